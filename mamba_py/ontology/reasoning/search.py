"""Finding many small sets of cells that each make some class unsatisfiable."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from mamba_py.deadline import OutOfTimeError, check_deadline
from mamba_py.ontology.reasoning.cells import ActiveCells, cells_in, edges
from mamba_py.ontology.reasoning.facts import Proof
from mamba_py.ontology.reasoning.pairs import conflicting_pairs
from mamba_py.ontology.reasoning.projection import TOP, Projection
from mamba_py.ontology.reasoning.relevance import PremiseGraph
from mamba_py.ontology.reasoning.saturation import Saturation
from mamba_py.ontology.reasoning.sweep import Sweep

_MAX_PASSES = 12
_MAX_MINIMISED_CELLS = 40
_MAX_MINIMISED_DEPTH = 200
"""Minimising derives the clash anew for each cell, which is quadratic in a deep hierarchy."""


class MinimalConflicts:
    """Conflicts, each as its cells and an atom that they empty."""

    def __init__(self) -> None:
        self._atoms: dict[frozenset[int], int] = {}
        self._by_cell: dict[int, list[frozenset[int]]] = defaultdict(list)

    def add(self, cells: frozenset[int], atom: int) -> None:
        if cells not in self._atoms:
            self._atoms[cells] = atom
            # Filed under its rarest cell, since one bad cell may be in thousands of conflicts.
            min((self._by_cell[cell] for cell in cells), key=len).append(cells)

    def has_subset_of(self, cells: frozenset[int]) -> bool:
        return cells in self._atoms or self._has_smaller(cells)

    def minimal(self) -> dict[frozenset[int], int]:
        return {cells: atom for cells, atom in self._atoms.items() if not self._has_smaller(cells)}

    def _has_smaller(self, cells: frozenset[int]) -> bool:
        if len(cells) == 2:
            return any(frozenset([cell]) in self._atoms for cell in cells)
        return any(other < cells for cell in cells for other in self._by_cell.get(cell, ()))


class ConflictSearch:
    """Remembers which atoms were satisfiable, and tests again only what a new cell can reach.

    The `atoms` are those of the classes if `of_classes`, and else those of the properties.
    """

    def __init__(
        self, rules: Projection, graph: PremiseGraph, atoms: set[int], *, of_classes: bool
    ) -> None:
        self._rules = rules
        self._graph = graph
        self._sweep = Sweep(rules, atoms)
        self._classes_are_tested = of_classes
        self._atoms = atoms
        self._active = ActiveCells(rules)
        self._seen_cells: set[int] = set()
        """Every cell so far."""
        self._unproven = self._relevant_atoms()
        """The atoms that are not known to be satisfiable with the present cells."""
        self._unproven_for_some_cells = set(self._unproven)
        """Those that are not known to be so with any choice among the cells so far."""
        self._unsatisfiable: set[int] | None = None

    def unsatisfiable(self) -> set[int]:
        """With no cell at all. What is satisfiable with some need not be tested for that."""
        if self._unsatisfiable is not None:
            return self._unsatisfiable
        failed = self._unsatisfiable_without_cells(self._unproven)
        if failed and self._classes_are_tested:
            # These are never reported as conflicts, so the search must not stop short at them.
            self._classes_are_tested = False
            self._unproven = self._relevant_atoms()
            self._unproven_for_some_cells = set(self._unproven)
            failed = self._unsatisfiable_without_cells(self._unproven)
        self._unsatisfiable = failed
        self._leave_out(failed)
        return failed

    def search(self, cells: set[int], found: MinimalConflicts, *, all_pairs: bool = False) -> None:
        """One conflict hides others on the same class and below it. So each pass sets aside a cell
        of every conflict so far, and looks again. If that is not enough, conflicts are dense, and
        with `all_pairs` the cells are also tried two at a time.
        """
        active = cells
        for _ in range(_MAX_PASSES):
            self._change_to(active)
            if not (new := self._new_conflicts(found)):
                return
            active = active - _hitting_set(new)
        if all_pairs:
            around = self._rules, self._graph, self._relevant()
            for causes, atom in conflicting_pairs(*around, cells, self._unproven_for_some_cells):
                found.add(causes, atom)

    def _relevant(self) -> bytearray:
        return self._graph.relevant(classes_are_tested=self._classes_are_tested)

    def _relevant_atoms(self) -> set[int]:
        relevant = self._relevant()
        return {atom for atom in self._atoms if relevant[atom] or relevant[TOP]}

    def _unsatisfiable_without_cells(self, atoms: set[int]) -> set[int]:
        saturation = Saturation(self._rules, {}, self._relevant())
        failed = set(atoms)
        for _ in self._sweep.failures(saturation, failed):
            pass
        return failed

    def _leave_out(self, atoms: set[int]) -> None:
        for each in (self._atoms, self._unproven, self._unproven_for_some_cells):
            each -= atoms

    def _change_to(self, cells: set[int]) -> None:
        added = self._active.change_to(cells)
        novel = added - self._seen_cells
        self._graph.add_cells(novel)
        reached = self._affected(novel, self._atoms) if self._seen_cells else self._relevant_atoms()
        self._seen_cells |= novel
        self._unproven_for_some_cells |= reached
        self._unproven |= reached | self._affected(added - novel, self._unproven_for_some_cells)

    def _affected(self, cells: Iterable[int], atoms: set[int]) -> set[int]:
        starts = [atom for cell in cells for atom, _ in edges(self._rules, cell)]
        affected = self._graph.affected(starts, self._relevant())
        return atoms if affected is None else affected & atoms

    def _new_conflicts(self, found: MinimalConflicts) -> list[frozenset[int]]:
        saturation = Saturation(self._rules, self._active.implied, self._relevant())
        failures: list[tuple[int, Proof]] = []
        try:
            failures += self._sweep.failures(saturation, self._unproven)
            if len(self._active.cells) == len(self._seen_cells):
                self._unproven_for_some_cells = set(self._unproven)
            if failures and self._unsatisfiable is None and self.unsatisfiable():
                return self._new_conflicts(found)
            return self._record(failures, found, minimise=True)
        except OutOfTimeError:
            # Until this is known, a failure may not be the cells' fault.
            if self._unsatisfiable is not None:
                self._record(failures, found, minimise=False)
            raise

    def _record(
        self, failures: list[tuple[int, Proof]], found: MinimalConflicts, *, minimise: bool
    ) -> list[frozenset[int]]:
        """Returns the conflicts that are new."""
        depth, new = self._sweep.depth, []
        # Upper classes first, so that a conflict is named after its root cause.
        for atom, proof in sorted(failures, key=lambda each: (depth[each[0]], each[0])):
            causes = cells_in(self._rules, proof)
            if found.has_subset_of(causes):
                continue
            ends = (end for cell in causes for edge in edges(self._rules, cell) for end in edge)
            deepest = max(depth.get(each, 0) for each in (atom, *ends))
            if minimise and len(causes) <= _MAX_MINIMISED_CELLS and deepest <= _MAX_MINIMISED_DEPTH:
                causes = self._minimise(atom, causes)
            if causes:
                found.add(causes, atom)
                new.append(causes)
            else:
                self.unsatisfiable().add(atom)
                self._leave_out({atom})
        return new

    def _minimise(self, atom: int, causes: frozenset[int]) -> frozenset[int]:
        check_deadline()
        relevant = self._relevant()
        for cell in sorted(causes):
            if cell in causes and len(causes) > 1:
                links = ActiveCells(self._rules, causes - {cell}).implied
                if (proof := Saturation(self._rules, links, relevant).clash(atom)) is not None:
                    causes = cells_in(self._rules, proof)
        return causes


def _hitting_set(conflicts: Collection[frozenset[int]]) -> set[int]:
    counts: Mapping[int, int] = Counter(cell for conflict in conflicts for cell in conflict)
    chosen: set[int] = set()
    for conflict in conflicts:
        if chosen.isdisjoint(conflict):
            chosen.add(max(conflict, key=lambda cell: (counts[cell], cell)))
    return chosen
