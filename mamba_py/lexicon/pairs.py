"""Pairs of positions, found by sorting and never by trying them all."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Pairs = tuple[Indices, Indices]


def expand(starts: Indices, stops: Indices) -> Pairs:
    """Every `(i, j)` with `starts[i] <= j < stops[i]`, in order."""
    sizes = stops - starts
    i = np.repeat(np.arange(len(sizes), dtype=np.int64), sizes)
    return i, np.arange(len(i), dtype=np.int64) + (stops - np.cumsum(sizes))[i]


def join(left: Indices, right: Indices) -> Pairs:
    """Every `(i, j)` with `left[i] == right[j]`, in order."""
    order = np.argsort(right, kind="stable")
    keys = right[order]
    i, j = expand(np.searchsorted(keys, left, "left"), np.searchsorted(keys, left, "right"))
    return i, order[j]


def distinct(*columns: Indices) -> Indices:
    """The position of one copy of each row, in the order that sorts the rows."""
    order = np.lexsort(columns[::-1])
    first = np.ones(len(order), dtype=bool)
    first[1:] = np.any([np.diff(column[order]) != 0 for column in columns], axis=0)
    return order[first]
