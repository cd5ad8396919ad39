"""What keeps a candidate out of the alignment: a conflict, a rival or a hard rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mamba_py.errors import InfeasibleError
from mamba_py.explanation import details
from mamba_py.explanation.reasons import Reasons, rivals
from mamba_py.logic.problem import FORCED, Problem
from mamba_py.logic.solve import solve
from mamba_py.logic.wording import Stance
from mamba_py.logic.world import World
from mamba_py.matching.decisions import Decision
from mamba_py.matching.phrasing import Contradiction, Phrasing, contradictions, demands
from mamba_py.matching.state import MapState
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.printable import listed

_CONFLICTS = 3
_CLAIMS = 2
_SHORT = 300
"""Characters. One conflict is reason enough, so a further one is told only if it is short."""


class Obstacle(NamedTuple):
    """`clause` is short enough for a summary. A conflict has a `gist`, and is spelt `in_full`."""

    clause: str
    detail: str = ""
    in_full: str = ""
    gist: str = ""

    def __str__(self) -> str:
        return self.in_full or self.clause


class Obstacles:
    """Those of the false atom `variable` in a result."""

    def __init__(self, result: MapState, phrasing: Phrasing, variable: int) -> None:
        self._result, self._phrasing, self._variable = result, phrasing, variable
        self._reasons = Reasons(result, phrasing)

    def conflicts(self) -> list[Obstacle]:
        """The simplest come first."""
        problem, variable = self._result.problem, self._variable
        world = self._reasons.world.flipping(variable)
        found = [
            (problem.program.rules[rule], (literals[rows == row] >> 1).tolist())
            for rule, rows, literals, _ in problem.conflicts(world.state)
            for row in rows[literals == 2 * variable].tolist()
        ]
        distinct = {tuple(x for x in members if x != variable): rule for rule, members in found}
        obstacles = []
        for others in sorted(distinct, key=len)[:_CONFLICTS]:
            rule = distinct[others]
            said = self._reasons.clauses(world, rule, Stance.AGAINST, variable)
            clause = said[0] if said else "the pair would be in a conflict"
            claims = listed(list(map(self._phrasing.claim, others)))
            if len(others) > _CLAIMS:
                claims = f"{len(others)} other pairs are mapped"
            steps, gist = self._contradiction(others)
            obstacles.append(
                Obstacle(
                    clause + f" as long as {claims}" * bool(others),
                    details.in_the_way(self._result, rule.name, others),
                    f"{clause}: {steps}" * bool(steps),
                    gist,
                )
            )
        obstacles.sort(key=lambda each: len(str(each)))
        return obstacles[:1] + [each for each in obstacles[1:] if len(str(each)) <= _SHORT]

    def rivals(self, opposite: MapState) -> list[Obstacle]:
        """The atoms that give way, in `opposite`, to the correspondence or to what it needs."""
        state = self._result.solution.state
        needed = [self._variable, *opposite.support.grounds(np.array([self._variable]))[1].tolist()]
        found: dict[int, Obstacle] = {}
        for atom in (atom for atom in needed if not state[atom]):
            for other, rule in rivals(self._result, atom):
                if not opposite.solution.state[other] and other not in found:
                    clause = self._reasons.rival(rule, atom, other) or self._phrasing.claim(other)
                    found[other] = Obstacle(
                        clause, details.in_the_way(self._result, rule.name, [other])
                    )
        return list(found.values())

    def hard_rules(self, forced: Problem, broken: Sequence[str]) -> list[Obstacle]:
        """Why `forced`, in which the atom is true, has no valid state."""
        world = self._reasons.world.flipping(self._variable)
        if direct := self._reasons.forbidding(world, self._variable, broken):
            return list(map(Obstacle, direct))
        found = self.conflicts() or list(map(Obstacle, self._breaches(forced, broken)))
        found = found or list(map(Obstacle, demands(self._phrasing.program, broken)))
        accepted = map(self._phrasing.names.decision, self._accepted_partners())
        return found + [Obstacle(f"a curator {decision}") for decision in accepted]

    def _contradiction(self, others: Sequence[int]) -> Contradiction:
        untold = Contradiction("", "")
        atoms = [self._result.problem.atom(each) for each in (self._variable, *others)]
        if any(atom.predicate != "map" for atom in atoms):
            return untold
        pairs = [atom.arguments for atom in atoms]
        return next(contradictions(self._result.task, pairs, proposed=1), untold)

    def _accepted_partners(self) -> Iterator[Decision]:
        task = self._result.task
        entities = self._result.problem.atom(self._variable).arguments
        iris = set(map(task.symbols.iri, entities))
        for decision, cell in task.workspace[Resolver].stated(task.settings.decisions).items():
            if cell.relation == "=" and not iris.isdisjoint(cell[:2]):
                yield decision

    def _breaches(self, forced: Problem, broken: Sequence[str]) -> Iterator[str]:
        """For each broken rule that can tell: how it is broken where the other ones are kept."""
        program, settings = self._phrasing.program, self._result.task.settings
        rules = program.rules
        kept = [b for b in forced.constraints if b.rule == FORCED or rules[b.rule].name in broken]
        for block in (block for block in kept if block.rule != FORCED):
            rule = rules[block.rule]
            if not (rule.counted or program.wordings_of(rule.name, Stance.AGAINST)):
                continue
            others = tuple(other for other in kept if other is not block)
            lenient = replace(forced, constraints=others, groundings=(), conflicts=lambda _: [])
            try:
                state = solve(lenient, settings.solver, settings.time_limit).state
            except InfeasibleError:
                continue
            for row in np.flatnonzero(block.violated(state))[:1]:
                members = block.literals[block.rows == row] >> 1
                atoms = members[state[members] & (members < forced.first_gate)].tolist()
                if rule.counted:
                    claims = listed([f"that {self._phrasing.claim(atom)}" for atom in atoms])
                    limits = demands(program, [rule.name])
                    yield ", but ".join((f"it would follow {claims}", *limits))
                elif atoms:
                    yield from self._reasons.forbidding(World(forced, state), atoms[0], [rule.name])
