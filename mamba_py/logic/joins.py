"""Finding the values of a branch's variables by joining tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mamba_py.arrays import Column, Ints, Mask
from mamba_py.logic.evidence import PredicateEvidence, Table, Test
from mamba_py.logic.formulas import Argument, Atom, Constant

MAX_ROWS = 200_000_000
"""In one join. Only a product of unrelated tables comes near it."""


@dataclass(frozen=True)
class Bindings:
    """Rows of values for some variables. Each row extends the row `origins` of a former table."""

    columns: Mapping[str, Column]
    origins: Ints

    @classmethod
    def unit(cls) -> Bindings:
        return cls({}, np.zeros(1, np.int64))

    def __len__(self) -> int:
        return len(self.origins)

    def take(self, rows: Ints | Mask, added: Mapping[str, Column] | None = None) -> Bindings:
        kept = {variable: column[rows] for variable, column in self.columns.items()}
        return Bindings({**kept, **(added or {})}, self.origins[rows])

    def restart(self, variables: Iterable[str]) -> Bindings:
        """The same rows with only these variables, each row its own origin."""
        return Bindings({name: self.columns[name] for name in variables}, np.arange(len(self)))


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
        return self.table(atom).find(self.known(atom, bindings), len(bindings))

    def extend(
        self, bindings: Bindings, atoms: Sequence[Atom], tests: Sequence[Atom]
    ) -> tuple[Bindings, Atom]:
        """Bind more variables through the atom that gives the fewest rows, and say which it was."""
        bound = bindings.columns.keys()
        linked = [atom for atom in atoms if not bound.isdisjoint(atom.arguments)]
        if not linked:
            for atom in tests:
                if (followed := self._follow(atom, bindings)) is not None:
                    return followed, atom
        options = []
        for atom in linked or atoms:
            known = self.known(atom, bindings)
            _, _, counts = ranges = self.table(atom).ranges(known, len(bindings))
            options.append((int(counts.sum()), atom, known, ranges))
        size, atom, known, ranges = min(options, key=lambda option: option[0])
        if size > MAX_ROWS:
            raise MemoryError
        table = self.table(atom)
        probes, rows = table.hits(known, ranges)
        added: dict[str, Column] = {}
        agrees = np.ones(len(rows), np.bool_)
        for at, term in enumerate(atom.arguments):
            if at not in known and isinstance(term, str):
                values = table.columns[at][rows]
                agrees &= added.setdefault(term, values) == values
        joined = bindings.take(probes, added)
        return (joined if agrees.all() else joined.take(agrees)), atom

    def narrow(self, bindings: Bindings, atom: Atom) -> Bindings:
        """Drop the rows under which a test must fail, whatever its other arguments become."""
        test = self.relations[atom.predicate]
        if isinstance(test, Test) and test.occurs:
            for term in atom.arguments:
                if term in bindings.columns:
                    bindings = bindings.take(test.occurs(self.values(term, bindings)))
        return bindings

    def _follow(self, atom: Atom, bindings: Bindings) -> Bindings | None:
        test, known = self.relations[atom.predicate], self.known(atom, bindings)
        if not (isinstance(test, Test) and test.successors and list(known) == [0]):
            return None
        rows, seconds = test.successors(known[0])
        return bindings.take(rows, {str(atom.arguments[1]): seconds})
