"""What the grounder is told about the world."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from mamba_py.arrays import Column, Ints, Mask, expand_ranges, group_rows, locate, sort


class Table:
    """The true atoms of a predicate, sorted and distinct, with a column for each argument."""

    def __init__(self, *columns: Column, size: int | None = None) -> None:
        """`size` is for a predicate without arguments: 1 if it is true, else 0."""
        first, _ = group_rows(columns, len(columns[0]) if size is None else size)
        self.columns = tuple(column[first] for column in columns)
        self.size = len(first)
        self._indexes: dict[tuple[int, ...], tuple[Ints, Ints]] = {}

    def ranges(self, known: Mapping[int, Column], size: int) -> tuple[Ints, Ints, Ints]:
        """For `size` probes: an order of the rows, and where in it each probe's hits may be."""
        keyed = tuple(at for at in known if self.columns[at].dtype.kind != "f")[:2]
        if keyed not in self._indexes:
            self._indexes[keyed] = sort(
                self._keys({at: self.columns[at] for at in keyed}, self.size)
            )
        order, keys = self._indexes[keyed]
        return order, *locate(keys, self._keys({at: known[at] for at in keyed}, size))

    def _keys(self, columns: Mapping[int, Ints], size: int) -> Ints:
        keys = np.zeros(size, np.int64)
        for at, column in columns.items():
            # A value beyond the table's own must not spill into the other column.
            beyond = self.columns[at].max(initial=0) + 1
            keys = keys * (beyond + 1) + np.minimum(column, beyond)
        return keys

    def hits(
        self, known: Mapping[int, Column], ranges: tuple[Ints, Ints, Ints]
    ) -> tuple[Ints, Ints]:
        """Every (probe, row) in the ranges that agrees on all known arguments."""
        order, starts, counts = ranges
        probes, rows = expand_ranges(starts, counts)
        rows = order[rows]
        for number, (at, values) in enumerate(known.items()):
            if number >= 2 or values.dtype.kind == "f":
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
