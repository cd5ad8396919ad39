"""Finding the values of a branch's variables by joining tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Column, Ints, Mask, chain, unique
from mamba_py.logic.evidence import PredicateEvidence, Table, Test
from mamba_py.logic.formulas import And, Argument, Atom, Constant, Exists, Formula, Or, children

MAX_ROWS = 200_000_000
"""In one join. Only a product of unrelated tables comes near it."""


@dataclass(frozen=True)
class Bindings:
    """Rows of values for some variables. Each row extends the row `origins` of a former table."""

    columns: Mapping[str, Column]
    origins: Ints
    matches: Mapping[Atom, Ints] = field(default_factory=dict)
    """For some atoms, the row of its table that each binding makes of it."""

    @classmethod
    def unit(cls) -> Bindings:
        return cls({}, np.zeros(1, np.int64))

    @classmethod
    def end_to_end(cls, parts: Sequence[Bindings], variables: Iterable[str]) -> Bindings:
        if len(parts) == 1:
            return replace(parts[0], columns={name: parts[0].columns[name] for name in variables})
        columns = {name: chain(part.columns[name] for part in parts) for name in variables}
        return cls(columns, chain(part.origins for part in parts))

    def __len__(self) -> int:
        return len(self.origins)

    def take(self, rows: Ints) -> Bindings:
        return Bindings(
            {variable: column[rows] for variable, column in self.columns.items()},
            self.origins[rows],
            {atom: column[rows] for atom, column in self.matches.items()},
        )

    def where(self, is_kept: Mask) -> Bindings:
        (rows,) = is_kept.nonzero()
        return self if len(rows) == len(self) else self.take(rows)

    def matching(self, atom: Atom, rows: Ints) -> Bindings:
        return Bindings(self.columns, self.origins, {**self.matches, atom: rows})

    def restart(self, variables: Iterable[str]) -> Bindings:
        """The same rows with only these variables, each row its own origin."""
        return Bindings({name: self.columns[name] for name in variables}, np.arange(len(self)))


class Join(NamedTuple):
    """A way to bind more variables, through an atom. It gives at most `size` rows."""

    size: int
    atom: Atom
    table: Table
    known: Mapping[int, Column]
    ranges: tuple[Ints, Ints, Ints] | None
    """None if nothing is known, so that every row fits."""

    def capped(self, most: int) -> Join:
        """With only so many rows for each binding, if it is sure that they all fit."""
        arguments = self.atom.arguments
        is_exact = len(self.table.indexed(self.known)) == len(self.known)
        if self.ranges is None or not is_exact or len(set(arguments)) < len(arguments):
            return self
        order, starts, counts = self.ranges
        counts = np.minimum(counts, most)
        return self._replace(size=int(counts.sum()), ranges=(order, starts, counts))

    def extend(self, bindings: Bindings) -> tuple[Bindings, Ints]:
        """The longer bindings, and the row of the table that each has."""
        if self.size > MAX_ROWS:
            raise MemoryError
        if self.ranges is None and len(bindings) == 1:
            probes, rows = np.zeros(self.size, np.int64), np.arange(self.size)
        elif self.ranges is None:
            probes, rows = np.divmod(np.arange(self.size), max(self.table.size, 1))
        else:
            probes, rows = self.table.hits(self.known, self.ranges)
        places: dict[str, int] = {}
        for at, term in enumerate(self.atom.arguments):
            if at not in self.known and (first := places.setdefault(str(term), at)) != at:
                agrees = self.table.columns[first][rows] == self.table.columns[at][rows]
                probes, rows = probes[agrees], rows[agrees]
        joined = bindings.take(probes)
        added = {variable: self.table.columns[at][rows] for variable, at in places.items()}
        return Bindings({**joined.columns, **added}, joined.origins, joined.matches), rows


class Database:
    """The relations so far, and the numbers of the constants that the rules name."""

    def __init__(
        self, relations: Mapping[str, PredicateEvidence], constants: Mapping[Constant, int]
    ) -> None:
        self.relations = dict(relations)
        self.constants = constants

    def values(self, term: Argument, bindings: Bindings) -> Column:
        if isinstance(term, str):
            return bindings.columns[term]
        return np.full(len(bindings), self.constants[term])

    def table(self, atom: Atom) -> Table:
        table = self.relations[atom.predicate]
        assert isinstance(table, Table)
        return table

    def known(self, atom: Atom, bindings: Bindings) -> dict[int, Column]:
        return {
            at: self.values(term, bindings)
            for at, term in enumerate(atom.arguments)
            if isinstance(term, Constant) or term in bindings.columns
        }

    def find(self, atom: Atom, bindings: Bindings) -> tuple[Ints, Ints]:
        """The bindings under which the atom is in its table, and its row there."""
        if atom in bindings.matches:
            return np.arange(len(bindings)), bindings.matches[atom]
        return self.table(atom).find(self.known(atom, bindings), len(bindings))

    def can_hold(self, formula: Formula) -> bool:
        """False if empty tables rule the formula out, as they do most rules for any one input."""
        if isinstance(formula, Atom):
            table = self.relations[formula.predicate]
            return not isinstance(table, Table) or table.size > 0
        if isinstance(formula, And | Or | Exists):
            return (all if isinstance(formula, And) else any)(map(self.can_hold, children(formula)))
        return True

    def smallest_join(
        self, bindings: Bindings, atoms: Sequence[Atom], tests: Sequence[Atom]
    ) -> Join:
        """Through the atom that gives the fewest rows, and by a product only as a last resort."""
        bound = bindings.columns.keys()
        joins = [self._join(a, bindings) for a in atoms if not bound.isdisjoint(a.arguments)]
        joins = joins or [*islice(self.joins_through_tests(bindings, tests), 1)]
        return min(joins or (self._join(a, bindings) for a in atoms), key=lambda join: join.size)

    def joins_through_tests(
        self, bindings: Bindings, tests: Iterable[Atom], tables: Sequence[Atom] = ()
    ) -> Iterator[Join]:
        """Through tests that can list their atoms, and of which one argument is known.

        If it is the second, the first arguments are those that one of the `tables` could bind.
        """
        for atom in tests:
            test, known = self.relations[atom.predicate], self.known(atom, bindings)
            if not (isinstance(test, Test) and test.successors and len(known) == 1):
                continue
            columns = [known[0]] if 0 in known else self._columns_with(atom.arguments[0], tables)
            if columns:
                firsts = min(map(unique, columns), key=len)
                rows, seconds = test.successors(firsts)
                yield self._join(atom, bindings, Table(firsts[rows], seconds))

    def narrow(self, bindings: Bindings, atom: Atom) -> Bindings:
        """Drop the rows under which a test must fail, whatever its other arguments become."""
        test = self.relations[atom.predicate]
        if isinstance(test, Test) and test.occurs:
            for term in atom.arguments:
                if term in bindings.columns:
                    bindings = bindings.where(test.occurs(self.values(term, bindings)))
        return bindings

    def _columns_with(self, term: Argument, atoms: Iterable[Atom]) -> list[Column]:
        return [
            self.table(a).columns[a.arguments.index(term)] for a in atoms if term in a.arguments
        ]

    def _join(self, atom: Atom, bindings: Bindings, table: Table | None = None) -> Join:
        table, known = table or self.table(atom), self.known(atom, bindings)
        if not known:
            return Join(len(bindings) * table.size, atom, table, known, None)
        _, _, counts = ranges = table.ranges(known, len(bindings))
        return Join(int(counts.sum()), atom, table, known, ranges)
