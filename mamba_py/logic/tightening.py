"""Rows that allow the same 0-1 values and fewer fractions, so that a solver needs less search."""

from collections import defaultdict

import numpy as np

from mamba_py.arrays import Ints, chain, distinct, flatten, group_rows, join, mark
from mamba_py.logic.linear import LinearProgram


def tightened(linear: LinearProgram) -> LinearProgram:
    return _with_shared_conclusions(_with_cliques(linear))


def _with_cliques(linear: LinearProgram) -> LinearProgram:
    """Variables that exclude each other in pairs get one row: at most one of them is true."""
    entries = np.flatnonzero(linear.is_exclusive[linear.rows])
    members: dict[int, list[int]] = defaultdict(list)
    for row, column in zip(
        *(x[entries].tolist() for x in (linear.rows, linear.columns)), strict=True
    ):
        members[row].append(column)
    pairs = {row: columns for row, columns in members.items() if len(columns) == 2}

    # A set of columns is the bits of an integer.
    rivals: dict[int, int] = defaultdict(int)
    together: dict[int, int] = defaultdict(int)
    for columns in members.values():
        _relate(columns, rivals)
    cliques = []
    for one, other in pairs.values():
        if not together[one] >> other & 1:
            clique, eligible = [one, other], rivals[one] & rivals[other]
            while eligible:
                # A member that covers a further pair spares a row.
                preferred = eligible & ~together[one] or eligible
                clique.append(preferred.bit_length() - 1)
                eligible &= rivals[clique[-1]]
            _relate(clique, together)
            cliques.append(clique)
    rows, chosen = flatten(cliques)
    replaced = np.array(list(pairs), np.int64)
    return _exchanged(
        linear, replaced, rows, chosen, np.ones_like(rows), np.ones(len(cliques), np.int64)
    )


def _relate(columns: list[int], related: dict[int, int]) -> None:
    bits = sum(1 << column for column in columns)
    for column in columns:
        related[column] |= bits ^ 1 << column


def _with_shared_conclusions(linear: LinearProgram) -> LinearProgram:
    """If `a -> y` and `b -> y`, and at most one of `a` and `b` is true, then `a + b <= y`."""
    implications, conditions, conclusions = linear.implications
    entries = np.flatnonzero(linear.is_exclusive[linear.rows])
    i, j = join(conditions, linear.columns[entries])
    exclusions = linear.rows[entries[j]]
    once = distinct(exclusions, conclusions[i], conditions[i])
    i, exclusions = i[once], exclusions[once]
    _, groups = group_rows((exclusions, conclusions[i]), len(i))
    is_shared = np.bincount(groups)[groups] > 1
    i = i[is_shared]
    first, rows = group_rows((groups[is_shared],), len(i))
    return _exchanged(
        linear,
        implications[i],
        chain((rows, np.arange(len(first)))),
        chain((conditions[i], conclusions[i[first]])),
        np.repeat([1, -1], [len(i), len(first)]),
        np.zeros(len(first), np.int64),
    )


def _exchanged(
    linear: LinearProgram, old: Ints, rows: Ints, columns: Ints, coefficients: Ints, limits: Ints
) -> LinearProgram:
    kept = linear.part(np.ones(linear.width, np.bool_), ~mark(old, linear.height))
    return kept.with_rows(rows, columns, coefficients, limits)
