"""What the grounder is told about the world."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import TypeAlias

import numpy as np

from mamba_py.arrays import Column, Ints, Mask, expand_ranges, find, group_rows, locate, sort


class Table:
    """The true atoms of a predicate, sorted and distinct, with a column for each argument."""

    def __init__(self, *columns: Column, size: int | None = None) -> None:
        """`size` is for a predicate without arguments: 1 if it is true, else 0."""
        first, _ = group_rows(columns, len(columns[0]) if size is None else size)
        self.columns = tuple(column[first] for column in columns)
        self.size = len(first)
        self._indexes: dict[tuple[int, ...], tuple[Ints, Ints]] = {}

    def subset(self, chosen: Mask) -> "Table":
        return Table(*(column[chosen] for column in self.columns), size=int(chosen.sum()))

    def find(self, known: Mapping[int, Column], size: int) -> tuple[Ints, Ints]:
        """For `size` probes that give every argument: those that are in the table, and where."""
        if self._row_keys is None:
            return self.hits(known, self.ranges(known, size))
        return find(self._row_keys, self._keys(known, size))

    @cached_property
    def _row_keys(self) -> Ints | None:
        """Sorted, if there are arguments and they fit into one integer."""
        fits = self.columns and 0 < prod(self._widths) < 2**63
        return self._keys(dict(enumerate(self.columns)), self.size) if fits else None

    @cached_property
    def _widths(self) -> list[int]:
        """Of each column in a key, with one value for all that lie beyond it. Scores have none."""
        return [0 if c.dtype.kind == "f" else int(c.max(initial=0)) + 2 for c in self.columns]

    def ranges(self, known: Mapping[int, Column], size: int) -> tuple[Ints, Ints, Ints]:
        """For `size` probes: an order of the rows, and where in it each probe's hits may be."""
        keyed = self.indexed(known)
        if keyed not in self._indexes:
            self._indexes[keyed] = sort(
                self._keys({at: self.columns[at] for at in keyed}, self.size)
            )
        order, keys = self._indexes[keyed]
        return order, *locate(keys, self._keys({at: known[at] for at in keyed}, size))

    def indexed(self, known: Iterable[int]) -> tuple[int, ...]:
        """The known arguments that `ranges` heeds."""
        return tuple(at for at in known if self._widths[at])[:2]

    def _keys(self, columns: Mapping[int, Ints], size: int) -> Ints:
        if len(columns) < 2:
            return next(iter(columns.values())) if columns else np.zeros(size, np.int64)
        (first, column), *others = columns.items()
        keys: Ints = np.minimum(column, self._widths[first] - 1, dtype=np.int64)
        for at, column in others:
            keys *= self._widths[at]
            keys += np.minimum(column, self._widths[at] - 1)
        return keys

    def hits(
        self, known: Mapping[int, Column], ranges: tuple[Ints, Ints, Ints]
    ) -> tuple[Ints, Ints]:
        """Every (probe, row) in the ranges that agrees on all known arguments."""
        order, starts, counts = ranges
        probes, rows = expand_ranges(starts, counts)
        rows = order[rows]
        keyed = self.indexed(known)
        for at, values in known.items():
            if at not in keyed:
                agrees = self.columns[at][rows] == values[probes]
                probes, rows = probes[agrees], rows[agrees]
        return probes, rows


@dataclass(frozen=True)
class Test:
    """A predicate with too many true atoms to list, which is asked about bound arguments.

    The two hints change no result. They spare the grounder a product of unrelated tables.
    """

    holds: Callable[..., Mask]
    """Takes a column for each argument."""
    occurs: Callable[[Ints], Mask] | None = None
    """False for constants that are in no true atom."""
    successors: Callable[[Ints], tuple[Ints, Ints]] | None = None
    """For first arguments: each true atom, as a position among them and a second argument."""


@dataclass(frozen=True)
class Judge:
    """A reasoner that says which tuples cannot hold together.

    `conflicts` takes a column for each argument, and returns sets of rows, each of which is
    unacceptable whatever else is added. It may leave some out, but not all.
    """

    conflicts: Callable[..., Iterable[Collection[int]]]


PredicateEvidence: TypeAlias = Table | Test | Judge


@dataclass(frozen=True)
class Evidence:
    """The constant `i` is called `names[i]`. Atoms that no relation gives are false."""

    names: Sequence[str]
    relations: Mapping[str, PredicateEvidence]
    constants: Callable[[str], Mapping[str, int]]
    """The constants of a type, by the names that a rule may use for them."""
