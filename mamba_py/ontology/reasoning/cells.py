"""Cells as numbers, and the implications between atoms that they state."""

from bisect import insort
from collections.abc import Iterable
from typing import TypeAlias

from mamba_py.ontology.reasoning.facts import Proof, reasons
from mamba_py.ontology.reasoning.projection import Projection

CellImplications: TypeAlias = dict[int, list[tuple[int, int]]]
"""What cells add to `Projection.implied`."""


def number_of(rules: Projection, one: str, other: str, relation: str, is_class: bool) -> int | None:
    """The same for all cells that say the same. None if the cell says nothing."""
    atoms = rules.named if is_class else rules.roles
    left, right = atoms.get(one), atoms.get(other)
    if left is None or right is None or relation not in ("=", "<", ">"):
        return None
    if relation == ">" or (relation == "=" and right < left):
        left, right = right, left
    return 2 * (left * len(rules.implied) + right) + (relation == "=")


def edges(rules: Projection, cell: int) -> list[tuple[int, int]]:
    """Each implication that the cell states, as an atom and what follows from it."""
    left, right = divmod(cell >> 1, len(rules.implied))
    found = [(left, right), (right, left)] if cell & 1 else [(left, right)]
    if left in rules.inverse:
        found += [(rules.inverse[narrow], rules.inverse[wide]) for narrow, wide in found]
    return found


def cells_in(rules: Projection, proof: Proof) -> frozenset[int]:
    return frozenset(map(rules.cell_of, reasons(proof)))


class ActiveCells:
    """The implications of a set of cells that changes little at a time."""

    def __init__(self, rules: Projection, cells: Iterable[int] = ()) -> None:
        self._rules = rules
        self.cells: set[int] = set()
        self.implied: CellImplications = {}
        self.change_to(set(cells))

    def change_to(self, cells: set[int]) -> set[int]:
        """Returns the cells that came in."""
        rules, implied = self._rules, self.implied
        added = cells - self.cells
        for cell in self.cells - cells:
            for atom, conclusion in edges(rules, cell):
                implied[atom].remove((conclusion, rules.reason_of(cell)))
            self.cells.remove(cell)
        for cell in added:
            for atom, conclusion in edges(rules, cell):
                insort(implied.setdefault(atom, []), (conclusion, rules.reason_of(cell)))
        self.cells |= added
        return added
