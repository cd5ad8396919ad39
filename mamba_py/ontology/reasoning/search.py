"""Finding many small sets of cells that each make some class unsatisfiable."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from typing import TypeAlias

from mamba_py.ontology.reasoning.facts import Proof, reasons
from mamba_py.ontology.reasoning.projection import TOP, Projection
from mamba_py.ontology.reasoning.relevance import Influence
from mamba_py.ontology.reasoning.saturation import CellImplications, Saturation
from mamba_py.ontology.reasoning.sweep import Sweep

Edges: TypeAlias = tuple[tuple[int, int], ...]
"""A cell, as the implications between atoms that it states."""

_MAX_PASSES = 12
_MAX_MINIMISED_CELLS = 40
_MAX_MINIMISED_DEPTH = 200
"""Minimising derives the clash anew for each cell, which is quadratic in a deep hierarchy."""


class ConflictSearch:
    """Remembers which atoms were satisfiable, and tests again only what a new cell can reach.

    `tested` are the classes whose own conflicts are found by this search or another.
    """

    def __init__(
        self, rules: Projection, influence: Influence, atoms: set[int], tested: Container[int]
    ) -> None:
        self._rules = rules
        self._influence = influence
        self._sweep = Sweep(rules, atoms)
        self._tested = tested
        self.unsatisfiable = self._fail_unaided(atoms)
        """With no cell at all."""
        if self.unsatisfiable and tested:
            # These are never reported as conflicts, so the search must not stop short at them.
            self._tested = ()
            self.unsatisfiable = self._fail_unaided(atoms)
        self._atoms = atoms - self.unsatisfiable
        self._doubtful: set[int] = set()
        self._seen: set[Edges] = set()

    def conflicts(self, cells: Sequence[Edges]) -> dict[frozenset[int], int]:
        """Sets of positions in `cells`, none within another, and an atom that each empties.

        One conflict hides others on the same class and below it. So each pass sets aside a cell
        of every conflict so far, and looks again.
        """
        found = _Antichain()
        active = set(range(len(cells)))
        for _ in range(_MAX_PASSES):
            new = self._pass(cells, active, found)
            if not new:
                break
            active -= _hitting_set(new)
        return found.minimal()

    def _fail_unaided(self, atoms: set[int]) -> set[int]:
        relevant = self._influence.relevant({}, self._tested)
        doubtful = {atom for atom in atoms if relevant[atom] or relevant[TOP]}
        for _ in self._sweep.failures(Saturation(self._rules, {}, relevant), doubtful):
            pass
        return doubtful

    def _pass(
        self, cells: Sequence[Edges], active: set[int], found: "_Antichain"
    ) -> list[frozenset[int]]:
        present = {cells[i] for i in active}
        added = [atom for cell in present - self._seen for atom, _ in cell]
        self._seen = present
        if not added and not self._doubtful:
            return []
        links = link(self._rules, cells, active)
        relevant = self._influence.relevant(links, self._tested)
        affected = self._influence.affected(added, links, relevant)
        self._doubtful |= self._atoms if affected is None else affected & self._atoms
        saturation = Saturation(self._rules, links, relevant)
        depth = self._sweep.depth
        new = []
        # Upper classes first, so that a conflict is named after its root cause.
        failures = self._sweep.failures(saturation, self._doubtful)
        for atom, proof in sorted(failures, key=lambda each: (depth[each[0]], each[0])):
            causes = self._cells_in(proof)
            if found.has_subset_of(causes):
                continue
            involved = (atom, *(end for i in causes for edge in cells[i] for end in edge))
            deepest = max(depth.get(each, 0) for each in involved)
            if len(causes) <= _MAX_MINIMISED_CELLS and deepest <= _MAX_MINIMISED_DEPTH:
                causes = self._minimise(atom, causes, cells, relevant)
            if causes:
                found.add(causes, atom)
                new.append(causes)
            else:
                self.unsatisfiable.add(atom)
                self._atoms.discard(atom)
                self._doubtful.discard(atom)
        return new

    def _minimise(
        self, atom: int, causes: frozenset[int], cells: Sequence[Edges], relevant: bytearray
    ) -> frozenset[int]:
        for cell in sorted(causes):
            if cell in causes and len(causes) > 1:
                links = link(self._rules, cells, causes - {cell})
                if (proof := Saturation(self._rules, links, relevant).clash(atom)) is not None:
                    causes = self._cells_in(proof)
        return causes

    def _cells_in(self, proof: Proof) -> frozenset[int]:
        first = len(self._rules.axioms)
        return frozenset(reason - first for reason in reasons(proof))


def link(rules: Projection, cells: Sequence[Edges], chosen: Iterable[int]) -> CellImplications:
    first = len(rules.axioms)
    links = defaultdict(list)
    for i in sorted(chosen):
        for atom, conclusion in cells[i]:
            links[atom].append((conclusion, first + i))
    return links


class _Antichain:
    def __init__(self) -> None:
        self._atoms: dict[frozenset[int], int] = {}
        self._by_cell: dict[int, list[frozenset[int]]] = defaultdict(list)

    def add(self, cells: frozenset[int], atom: int) -> None:
        self._atoms[cells] = atom
        # Filed under its rarest cell, since one bad cell may be in thousands of conflicts.
        min((self._by_cell[cell] for cell in cells), key=len).append(cells)

    def has_subset_of(self, cells: frozenset[int]) -> bool:
        return cells in self._atoms or self._has_smaller(cells)

    def minimal(self) -> dict[frozenset[int], int]:
        return {cells: atom for cells, atom in self._atoms.items() if not self._has_smaller(cells)}

    def _has_smaller(self, cells: frozenset[int]) -> bool:
        return any(other < cells for cell in cells for other in self._by_cell.get(cell, ()))


def _hitting_set(conflicts: Collection[frozenset[int]]) -> set[int]:
    counts: Mapping[int, int] = Counter(cell for conflict in conflicts for cell in conflict)
    chosen: set[int] = set()
    for conflict in conflicts:
        if chosen.isdisjoint(conflict):
            chosen.add(max(conflict, key=lambda cell: (counts[cell], cell)))
    return chosen
