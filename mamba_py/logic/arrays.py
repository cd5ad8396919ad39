"""Grouping and expanding rows that are held as columns."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Column: TypeAlias = NDArray[Any]
"""Constants as integers from 0, or scores as floats."""


def group_rows(columns: Iterable[Column], size: int) -> tuple[Ints, Ints]:
    """One row of each group of equal rows, in sorted order, and the group of every row."""
    keys, span = np.zeros(size, np.int64), 1
    for column in columns:
        if column.dtype.kind == "f":
            column = np.unique(column, return_inverse=True)[1]
        width = int(column.max(initial=0)) + 1
        if span * width >= 2**63:
            keys, span = np.unique(keys, return_inverse=True)[1], size
        keys, span = keys * width + column, span * width
    order = np.argsort(keys)
    is_first = np.ones(size, np.bool_)
    is_first[1:] = keys[order[1:]] != keys[order[:-1]]
    groups = np.empty(size, np.int64)
    groups[order] = np.cumsum(is_first) - 1
    return order[is_first], groups


def expand_ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For every member of every range: which range it is in, and its value."""
    ranges = np.repeat(np.arange(len(counts)), counts)
    return ranges, np.arange(len(ranges)) + (starts - np.cumsum(counts) + counts)[ranges]


def total(groups: Ints, values: Column, size: int) -> Floats:
    """The sum of the values in each of `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def mark(indexes: Ints, size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[indexes] = True
    return mask


def chain(parts: Iterable[Column]) -> Column:
    """The parts end to end; no parts give no integers."""
    return np.concatenate([np.zeros(0, np.int64), *parts])
