"""Which atoms can lead to a clash, and which to a given atom. Both err on the side of more."""

from collections.abc import Container, Iterable

from mamba_py.ontology.reasoning.cells import edges
from mamba_py.ontology.reasoning.projection import BOTTOM, TOP, Projection


class PremiseGraph:
    """The rules and the cells so far, read backwards from conclusion to premise."""

    def __init__(self, rules: Projection, classes: Container[int]) -> None:
        self._rules, self._classes = rules, classes
        self._premises: list[list[int]] = [[] for _ in rules.implied]
        premises = self._premises
        for atom, conclusions in enumerate(rules.implied):
            for conclusion, _ in conclusions:
                premises[conclusion].append(atom)
        for atom, partners in rules.conjunctions.items():
            for conclusion in partners.values():
                premises[conclusion].append(atom)
        for atom, cases in rules.choices.items():
            for case in cases:
                premises[case].append(atom)
        for atom, (role, filler, _) in rules.at_least.items():
            premises[rules.inverse[role]].append(atom)
            premises[filler].append(atom)
        for atom, (_, filler, _) in rules.only.items():
            premises[filler].append(atom)
        # A restriction takes effect through its role, though the role does not imply it.
        self._role_of = {atom: each.role for atom, each in (rules.only | rules.at_most).items()}
        self._flags = bytearray(len(premises))
        self._mark_relevant([BOTTOM, *rules.groups, *rules.at_most, *rules.qualifiers])
        self._flags_for_classes: bytearray | None = None
        self._cells: set[int] = set()

    def add_cells(self, cells: Iterable[int]) -> None:
        """From now on, reckon with these cells too."""
        premises, flags = self._premises, self._flags
        starts = []
        for cell in set(cells) - self._cells:
            self._cells.add(cell)
            for atom, conclusion in edges(self._rules, cell):
                premises[conclusion].append(atom)
                if flags[conclusion] and not flags[atom]:
                    starts.append(atom)
        if starts:
            self._mark_relevant(starts)
            self._flags_for_classes = None

    def relevant(self, *, classes_are_tested: bool) -> bytearray:
        """A flag for each atom that can take part in a clash.

        If the classes are tested, a restriction to one by a role that nothing constrains is left
        out: it clashes only if that class does. Most of a typical partonomy is of this kind.
        """
        if not classes_are_tested:
            return self._flags
        if self._flags_for_classes is None:
            flags = self._flags_for_classes = self._flags.copy()
            inverse = self._rules.inverse
            for atom, (role, filler, _) in self._rules.at_least.items():
                if not flags[role] and not flags[inverse[role]] and filler in self._classes:
                    flags[atom] = False
        return self._flags_for_classes

    def premises(self, atom: int) -> Iterable[int]:
        """Those by the axioms come first."""
        return self._premises[atom]

    def affected(self, atoms: Iterable[int], relevant: bytearray) -> set[int] | None:
        """The relevant atoms from which these may be derived. None if that is all of them."""
        premises = self._premises
        found = {atom for atom in atoms if relevant[atom]}
        pending = list(found)
        for atom in pending:
            for premise in premises[atom]:
                if premise not in found and relevant[premise]:
                    found.add(premise)
                    pending.append(premise)
        return None if TOP in found else found

    def _mark_relevant(self, atoms: list[int]) -> None:
        premises, role_of, flags = self._premises, self._role_of, self._flags
        pending = list(atoms)
        while pending:
            atom = pending.pop()
            if not flags[atom]:
                flags[atom] = True
                pending += premises[atom]
                if atom in role_of:
                    pending.append(role_of[atom])
