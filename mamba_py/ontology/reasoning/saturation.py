"""Deriving all that follows for one individual, its neighbours included, or else a clash.

A neighbour is described by the atoms that it starts from, and is worked out once for all who
have one like it. Steps that need a neighbour yield its description to `_run`, which keeps them
on a stack of its own, since chains of existential restrictions have no bound.
"""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from mamba_py.deadline import check_deadline
from mamba_py.ontology.reasoning.cells import CellImplications
from mamba_py.ontology.reasoning.facts import Facts, Mark, Proof, reasons
from mamba_py.ontology.reasoning.projection import BOTTOM, BY_DEFINITION, TOP, Projection

_MAX_FAILED_CASES = 500
"""For one individual. Beyond that it passes as satisfiable."""


class _Neighbour(NamedTuple):
    clash: "Proof | None" = None
    returned: Sequence[tuple[int, Proof]] = ()
    """The atoms that it forces on whoever points to it."""
    roles: Sequence[tuple[int, Proof]] = ()
    """Further roles by which they must point to it."""
    qualifiers: Mapping[int, Proof] = {}
    """Those of its atoms that a qualified cardinality counts."""


_Seeds: TypeAlias = frozenset[int]
_Steps: TypeAlias = Generator[_Seeds, _Neighbour, "Proof | None"]


@dataclass
class _Split:
    mark: Mark
    position: int
    cases: list[int]
    failures: list[Proof] = field(default_factory=list)


class Saturation:
    """Derives only `relevant` atoms. Proofs name cells, and with `trace` also axioms."""

    def __init__(
        self,
        rules: Projection,
        links: CellImplications,
        relevant: Sequence[int],
        *,
        trace: bool = False,
    ) -> None:
        self._rules = rules
        self._links = links
        self._relevant = relevant
        self._trace = trace
        self.derived: set[int] = set()
        """With `trace`, every atom that has held of any individual."""
        self._neighbours: dict[_Seeds, _Neighbour] = {}
        self._wider: dict[int, dict[int, Proof]] = {}

    def clash(self, atom: int) -> "Proof | None":
        """Why the atom has no instance, or None if that does not follow."""
        facts = Facts()
        facts.add(TOP, ())
        return self.extend(facts, atom)

    def extend(self, facts: Facts, atom: int) -> "Proof | None":
        """As `clash`, given facts that the atom implies. They gain its other consequences."""
        facts.add(atom, ())
        clash = self._propagate(facts)
        if clash is None and (facts.unchecked or facts.choices):
            return self._run(self._complete(facts))
        return clash

    def _propagate(self, facts: Facts) -> "Proof | None":
        """Apply the rules that need no neighbour and no case split."""
        implied, has_rule = self._rules.implied, self._rules.has_rule
        links, relevant, trace = self._links, self._relevant, self._trace
        proofs, unapplied, clash = facts.proofs, facts.unapplied, None
        for atom in unapplied:
            proof = proofs[atom]
            for conclusion, reason in implied[atom]:
                if conclusion not in proofs and relevant[conclusion]:
                    proofs[conclusion] = (proof, reason) if trace else proof
                    unapplied.append(conclusion)
            if atom in links:
                for conclusion, reason in links[atom]:
                    if conclusion not in proofs and relevant[conclusion]:
                        proofs[conclusion] = proof, reason
                        unapplied.append(conclusion)
            if has_rule[atom] and (clash := self._apply(facts, atom)) is not None:
                break
        if trace:
            self.derived.update(unapplied)
        unapplied.clear()
        return clash

    def _apply(self, facts: Facts, atom: int) -> "Proof | None":
        rules, proofs = self._rules, facts.proofs
        if atom == BOTTOM:
            return proofs[atom]
        if atom in rules.groups:
            for group, reason in rules.groups[atom]:
                if group in facts.group_members:
                    because = reason if self._trace else ()
                    return proofs[atom], proofs[facts.group_members[group]], because
                facts.group_members[group] = atom
        if atom in rules.conjunctions:
            partners = rules.conjunctions[atom]
            for partner in partners.keys() & proofs.keys():
                if self._relevant[partners[partner]]:
                    facts.add(partners[partner], (proofs[atom], proofs[partner]))
        if atom in rules.at_least:
            facts.list_in(atom, facts.at_least[rules.at_least[atom].role])
        elif atom in rules.only:
            facts.list_in(atom, facts.only[rules.only[atom].role])
        elif atom in rules.at_most:
            facts.list_in(atom, facts.at_most[rules.at_most[atom].role])
        else:
            if atom in rules.choices and all(map(self._relevant.__getitem__, rules.choices[atom])):
                facts.list_in(atom, facts.choices)
            return None
        facts.unchecked.append(atom)
        return None

    def _run(self, steps: _Steps) -> "Proof | None":
        known = self._neighbours
        waiting: list[tuple[_Steps, _Seeds, int]] = []
        consulted: set[_Seeds] = set()
        answer: _Neighbour | None = None
        while True:
            try:
                seeds = next(steps) if answer is None else steps.send(answer)
            except StopIteration as stop:
                clash: Proof | None = stop.value
                if not waiting:
                    return clash
                steps, seeds, count = waiting.pop()
                if clash is not None:
                    if seeds in consulted:
                        # In a cycle, later neighbours took this one to be satisfiable.
                        later = [known.popitem() for _ in range(len(known) - count)]
                        known.update(each for each in later if each[1].clash is not None)
                    # Flattened, or each class on a long chain would walk all of it again.
                    known[seeds] = _Neighbour(clash if self._trace else tuple(reasons(clash)))
                answer = known[seeds]
                continue
            answer = known.get(seeds)
            if answer is None:
                check_deadline()
                known[seeds] = _Neighbour()
                waiting.append((steps, seeds, len(known)))
                steps = self._describe(seeds)
            else:
                consulted.add(seeds)

    def _complete(self, facts: Facts) -> _Steps:
        clash = yield from self._saturate(facts)
        return (yield from self._split(facts)) if clash is None and facts.choices else clash

    def _describe(self, seeds: _Seeds) -> _Steps:
        """Work out a neighbour. The role `~r` among its seeds is one that leads back."""
        facts = Facts()
        for seed in sorted(seeds):
            facts.add(max(seed, ~seed), ())
        back = sorted(~seed for seed in seeds if seed < 0)
        if (clash := self._propagate(facts)) is not None:
            return clash
        # A cycle that returns here sees what is known so far.
        self._neighbours[seeds] = self._summary(facts, back)
        size = len(facts.proofs)
        if (clash := (yield from self._saturate(facts))) is not None:
            return clash
        if len(facts.proofs) > size:
            self._neighbours[seeds] = self._summary(facts, back)
        return (yield from self._split(facts)) if facts.choices else None

    def _summary(self, facts: Facts, back: Iterable[int]) -> _Neighbour:
        rules, proofs = self._rules, facts.proofs
        returned: list[tuple[int, Proof]] = []
        roles: list[tuple[int, Proof]] = []
        for start in back:
            for role, path in self._wider_roles(start).items():
                for atom in facts.only.get(role, ()):
                    returned.append((rules.only[atom].filler, (path, proofs[atom])))
                for limit in facts.at_most.get(role, ()):
                    if rules.at_most[limit] == (role, TOP, 1):
                        # The one value that it may have is whoever points to it.
                        for atom, proof in self._values(facts, role):
                            other, filler, _ = rules.at_least[atom]
                            returned.append((filler, (path, proofs[limit], proof)))
                            roles.append((rules.inverse[other], (path, proofs[limit], proof)))
        qualifiers = {atom: proofs[atom] for atom in proofs.keys() & rules.qualifiers}
        return _Neighbour(None, returned, roles, qualifiers)

    def _saturate(self, facts: Facts) -> _Steps:
        rules = self._rules
        while (clash := self._propagate(facts)) is None and facts.unchecked:
            atoms, narrowed = [], set()
            for atom in facts.unchecked:
                if atom in rules.at_least:
                    atoms.append(atom)
                else:
                    narrowed.add((rules.only.get(atom) or rules.at_most[atom]).role)
            facts.unchecked.clear()
            if narrowed:
                for role, older in facts.at_least.items():
                    if older and not narrowed.isdisjoint(self._wider_roles(role)):
                        atoms += older
            for atom in dict.fromkeys(atoms):
                if (clash := (yield from self._follow(facts, atom))) is not None:
                    return clash
        return clash

    def _follow(self, facts: Facts, atom: int) -> _Steps:
        """Check one value that an existential restriction asks for, and take what it returns."""
        rules, proofs = self._rules, facts.proofs
        first, filler, count = rules.at_least[atom]
        roles, fillers = {first: proofs[atom]}, {filler: proofs[atom]}
        while True:
            size = len(roles) + len(fillers)
            seeds = self._seeds(facts, roles, fillers)
            neighbour = yield frozenset(seeds)
            given = tuple(seeds.values())
            if neighbour.clash is not None:
                return neighbour.clash, given
            for limit, proof in self._limits(facts, roles, neighbour) if facts.at_most else ():
                role, qualifier, most = rules.at_most[limit]
                if count > most:
                    return proof, given
                for other, held in self._values(facts, role) if most == 1 else ():
                    other_role, other_filler, _ = rules.at_least[other]
                    if qualifier != TOP:
                        alone = self._seeds(facts, {other_role: held}, {other_filler: held})
                        counted = (yield frozenset(alone)).qualifiers.get(qualifier)
                        if counted is None:
                            continue
                        held = counted, given, *alone.values()
                    roles.setdefault(other_role, (proof, held))
                    fillers.setdefault(other_filler, (proof, held))
            for role, proof in neighbour.roles:
                roles.setdefault(role, (proof, given))
            if len(roles) + len(fillers) == size:
                break
            # What was merged in holds of this value, and not of the others that were asked for.
            count = 1
        for returned, proof in neighbour.returned:
            if returned not in proofs and self._relevant[returned]:
                facts.add(returned, (proof, given))
        for role, proof in roles.items():
            facts.add(role, proof)
        return None

    def _seeds(
        self, facts: Facts, roles: Mapping[int, Proof], fillers: Mapping[int, Proof]
    ) -> dict[int, Proof]:
        rules = self._rules
        seeds = dict(fillers)
        seeds.pop(TOP, None)
        for start, proof in roles.items():
            seeds[~rules.inverse[start]] = proof
            if start in rules.object_roles:
                seeds[TOP] = ()
            for role, path in self._wider_roles(start).items():
                for atom in facts.only.get(role, ()):
                    seeds.setdefault(rules.only[atom].filler, (path, facts.proofs[atom]))
        return seeds

    def _limits(
        self, facts: Facts, roles: Mapping[int, Proof], neighbour: _Neighbour
    ) -> list[tuple[int, Proof]]:
        """The cardinality limits that count this neighbour."""
        found: list[tuple[int, Proof]] = []
        for start, proof in roles.items():
            for role, path in self._wider_roles(start).items():
                for limit in facts.at_most.get(role, ()):
                    qualifier = self._rules.at_most[limit].filler
                    counted = () if qualifier == TOP else neighbour.qualifiers.get(qualifier)
                    if counted is not None:
                        found.append((limit, (proof, path, counted, facts.proofs[limit])))
        return found

    def _values(self, facts: Facts, role: int) -> list[tuple[int, Proof]]:
        """The existential restrictions on the role and on those below it."""
        return [
            (atom, (facts.proofs[atom], wider[role]))
            for start, atoms in facts.at_least.items()
            if atoms and role in (wider := self._wider_roles(start))
            for atom in atoms
        ]

    def _wider_roles(self, start: int) -> dict[int, Proof]:
        wider = self._wider.get(start)
        if wider is None:
            wider = self._wider[start] = {start: ()}
            pending = [start]
            for role in pending:
                for other, reason in (*self._rules.role_order[role], *self._links.get(role, ())):
                    if other not in wider:
                        is_shown = self._trace or self._rules.cell_of(reason) >= 0
                        wider[other] = (wider[role], reason) if is_shown else wider[role]
                        pending.append(other)
        return wider

    def _split(self, facts: Facts) -> _Steps:
        """Look for one member of each union that can hold together, leaving the facts as they are.

        Each assumption is a reason of its own, so that a clash skips the splits it does not need.
        """
        choices, proofs = self._rules.choices, facts.proofs
        start = facts.mark()
        splits: list[_Split] = []
        position = failed = 0
        while position < len(facts.choices) and failed < _MAX_FAILED_CASES:
            cases = choices[facts.choices[position]]
            if not proofs.keys().isdisjoint(cases):
                position += 1
                continue
            split = _Split(facts.mark(), position, list(cases), [proofs[facts.choices[position]]])
            splits.append(split)
            while True:
                facts.add(split.cases.pop(), BY_DEFINITION - len(splits))
                if (clash := (yield from self._saturate(facts))) is None:
                    break
                failed += 1
                causes = _backjump(splits, reasons(clash))
                if not splits:
                    facts.restore(start)
                    return tuple(causes)
                split = splits[-1]
                facts.restore(split.mark)
            position = split.position + 1
        facts.restore(start)
        return None


def _backjump(splits: list[_Split], causes: set[int]) -> set[int]:
    """Drop splits until the last has an untried case that might avoid the clash."""
    while splits:
        split, assumption = splits[-1], BY_DEFINITION - len(splits)
        if assumption in causes:
            split.failures.append(tuple(causes - {assumption}))
            if split.cases:
                break
            causes = reasons(tuple(split.failures))
        splits.pop()
    return causes
