"""What is known of one individual, and why. Facts can be taken back, latest first."""

from collections import defaultdict
from typing import TypeAlias

Proof: TypeAlias = "int | tuple[Proof, ...]"
"""The reasons that a fact rests on. Joining two proofs copies neither."""
Mark: TypeAlias = tuple[int, int, int]


def reasons(proof: Proof) -> set[int]:
    found: set[int] = set()
    seen: set[int] = set()
    pending = [proof]
    while pending:
        part = pending.pop()
        if isinstance(part, int):
            found.add(part)
        elif id(part) not in seen:
            seen.add(id(part))
            pending += part
    return found


class Facts:
    def __init__(self) -> None:
        self.proofs: dict[int, Proof] = {}
        self.unapplied: list[int] = []
        """The atoms whose rules have not been applied yet."""
        self.unchecked: list[int] = []
        """The restrictions that the individual's neighbours have not been checked against yet."""
        self.group_members: dict[int, int] = {}
        """For a group of disjoint atoms, the one that holds."""
        self.choices: list[int] = []
        self.at_least: dict[int, list[int]] = defaultdict(list)
        """By role, as are the next two."""
        self.at_most: dict[int, list[int]] = defaultdict(list)
        self.only: dict[int, list[int]] = defaultdict(list)
        self._appended_to: list[list[int]] = []

    def add(self, atom: int, proof: Proof) -> None:
        if atom not in self.proofs:
            self.proofs[atom] = proof
            self.unapplied.append(atom)

    def list_in(self, atom: int, index: list[int]) -> None:
        """Append it to one of the lists above, so that `restore` can take it out again."""
        index.append(atom)
        self._appended_to.append(index)

    def mark(self) -> Mark:
        """A state to return to. Nothing may be unapplied or unchecked."""
        return len(self.proofs), len(self.group_members), len(self._appended_to)

    def restore(self, mark: Mark) -> None:
        proofs, group_members, appended = mark
        for _ in range(len(self.proofs) - proofs):
            self.proofs.popitem()
        while len(self.group_members) > group_members:
            self.group_members.popitem()
        while len(self._appended_to) > appended:
            self._appended_to.pop().pop()
        self.unapplied.clear()
        self.unchecked.clear()
