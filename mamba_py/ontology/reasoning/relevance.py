"""Which atoms can lead to a clash, and which to a given atom. Both err on the side of more."""

from collections import defaultdict
from collections.abc import Container, Iterable

from mamba_py.ontology.reasoning.projection import BOTTOM, TOP, Projection
from mamba_py.ontology.reasoning.saturation import CellImplications


class Influence:
    """The rules read backwards, from conclusion to premise."""

    def __init__(self, rules: Projection) -> None:
        self._rules = rules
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
        self._carriers = {atom: each.role for atom, each in (rules.only | rules.at_most).items()}
        self._clashing = [BOTTOM, *rules.groups, *rules.at_most, *rules.qualifiers]
        self._unlinked = bytearray(len(premises))
        self._spread(self._unlinked, self._clashing, {})

    def relevant(self, links: CellImplications, tested: Container[int]) -> bytearray:
        """A flag for each atom that can take part in a clash.

        A restriction to a class in `tested`, by a role that nothing constrains, is left out: it
        clashes only if that class does. Most of a typical partonomy is of this kind.
        """
        flags = self._unlinked.copy()
        backwards = _reversed(links)
        starts = [atom for wide, atoms in backwards.items() if flags[wide] for atom in atoms]
        self._spread(flags, starts, backwards)
        inverse = self._rules.inverse
        for atom, (role, filler, _) in self._rules.at_least.items():
            if not flags[role] and not flags[inverse[role]] and filler in tested:
                flags[atom] = False
        return flags

    def affected(
        self, atoms: Iterable[int], links: CellImplications, relevant: bytearray
    ) -> set[int] | None:
        """The relevant atoms from which these may be derived. None if that is all of them."""
        backwards, premises = _reversed(links), self._premises
        found = {atom for atom in atoms if relevant[atom]}
        pending = list(found)
        for atom in pending:
            for premise in (
                premises[atom] + backwards[atom] if atom in backwards else premises[atom]
            ):
                if premise not in found and relevant[premise]:
                    found.add(premise)
                    pending.append(premise)
        return None if TOP in found else found

    def _spread(self, flags: bytearray, atoms: list[int], backwards: dict[int, list[int]]) -> None:
        premises, carriers = self._premises, self._carriers
        pending = list(atoms)
        while pending:
            atom = pending.pop()
            if not flags[atom]:
                flags[atom] = True
                pending += premises[atom]
                if atom in backwards:
                    pending += backwards[atom]
                if atom in carriers:
                    pending.append(carriers[atom])


def _reversed(links: CellImplications) -> dict[int, list[int]]:
    backwards = defaultdict(list)
    for atom, conclusions in links.items():
        for conclusion, _ in conclusions:
            backwards[conclusion].append(atom)
    return backwards
