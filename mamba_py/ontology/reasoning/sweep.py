"""Testing many classes in linear memory, each on top of the facts of one told superclass."""

from collections.abc import Collection, Iterator
from itertools import islice

from mamba_py.deadline import check_deadline
from mamba_py.ontology.reasoning.facts import Facts, Mark, Proof
from mamba_py.ontology.reasoning.projection import TOP, Projection
from mamba_py.ontology.reasoning.saturation import Saturation


class Sweep:
    """A spanning tree of the told hierarchy among some atoms, with `TOP` as its root."""

    def __init__(self, rules: Projection, atoms: Collection[int]) -> None:
        self.depth = {TOP: 0}
        self._parent: dict[int, int] = {}
        self._choose_parents(rules, atoms)
        height = dict.fromkeys(self.depth, 0)
        for atom, parent in reversed(self._parent.items()):
            height[parent] = max(height[parent], height[atom] + 1)
        children: dict[int, list[int]] = {atom: [] for atom in self.depth}
        # Deep subtrees go first: a satisfiable class proves all that it implies satisfiable.
        for atom in sorted(self._parent, key=height.__getitem__):
            children[self._parent[atom]].append(atom)
        self._position: dict[int, int] = {}
        pending = [TOP]
        while pending:
            atom = pending.pop()
            self._position[atom] = len(self._position)
            pending += children[atom]

    def failures(self, saturation: Saturation, unproven: set[int]) -> Iterator[tuple[int, Proof]]:
        """Unsatisfiable atoms whose parent is not, each with a proof.

        The satisfiable ones are taken out of `unproven`.
        """
        facts = Facts()
        proofs = facts.proofs
        path: list[tuple[int, Mark]] = []
        on_path: set[int] = set()
        failed: set[int] = set()
        for goal in sorted(unproven, key=self._position.__getitem__):
            if goal not in unproven:
                continue
            check_deadline()
            missing, above = [], goal
            while above >= 0 and above not in on_path and above not in failed:
                missing.append(above)
                above = self._parent.get(above, -1)
            if above in failed:
                failed.update(missing)
                continue
            while path and path[-1][0] != above:
                left, mark = path.pop()
                on_path.remove(left)
                facts.restore(mark)
            while missing:
                atom, mark = missing.pop(), facts.mark()
                if (clash := saturation.extend(facts, atom)) is not None:
                    yield goal if atom == TOP else atom, clash
                    failed.update((atom, *missing))
                    facts.restore(mark)
                    break
                # All that holds of a satisfiable class is satisfiable.
                unproven.difference_update(islice(reversed(proofs), len(proofs) - mark[0]))
                path.append((atom, mark))
                on_path.add(atom)

    def _choose_parents(self, rules: Projection, atoms: Collection[int]) -> None:
        """Give each atom its deepest parent, and list parents before their children."""
        depth, entered = self.depth, set()
        pending = sorted(atoms, reverse=True)
        while pending:
            atom = pending.pop()
            if atom in depth:
                continue
            parent, unseen = TOP, []
            for above, _ in rules.implied[atom]:
                if above in depth:
                    parent = above if depth[above] > depth[parent] else parent
                elif above in atoms and above not in entered:
                    unseen.append(above)
            if unseen and atom not in entered:
                entered.add(atom)
                pending += (atom, *unseen)
            else:
                self._parent[atom], depth[atom] = parent, depth[parent] + 1
