"""Why two entities are mapped, or are not, found by solving again with the opposite forced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mamba_py.alignment.content import Correspondence
from mamba_py.arrays import mark
from mamba_py.errors import InfeasibleError
from mamba_py.explanation import sentences
from mamba_py.explanation.exclusion import why_no_candidate
from mamba_py.explanation.lookup import find_entity
from mamba_py.logic.problem import FORCED, Problem
from mamba_py.logic.program import Rule
from mamba_py.logic.solve import solve
from mamba_py.matching.state import MapState


@dataclass(frozen=True)
class Why:
    """`objective_change` is the optimum with the opposite forced, less the present one.

    It is None if the pair has no evidence, or if the opposite breaks a hard rule. `added` and
    `removed` are the other correspondences that would change. `cause` is `mapped`, `no evidence`,
    `hard rule`, `conflict`, `rival` or `price`.
    """

    source: str
    target: str
    mapped: bool
    cause: str
    reasons: tuple[str, ...]
    objective_change: float | None = None
    added: tuple[Correspondence, ...] = ()
    removed: tuple[Correspondence, ...] = ()
    exact: bool = True
    """False if a time limit ended either search."""

    speaks_for: tuple[str, ...] = ()
    speaks_against: tuple[str, ...] = ()
    details: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        return self.reasons[0]

    def __str__(self) -> str:
        return "\n".join(self.reasons)

    def as_json(self) -> dict[str, Any]:
        changes = {
            name: [c._asdict() for c in getattr(self, name)] for name in ("added", "removed")
        }
        return {**vars(self), "summary": self.summary, "reasons": list(self.reasons), **changes}


def why(result: MapState, source: str, target: str) -> Why:
    symbols, problem = result.symbols, result.problem
    entities = find_entity(symbols.source, source), find_entity(symbols.target, target)
    one, other = (symbols.iri(entity) for entity in entities)
    subject = sentences.both(symbols, entities)
    variable = problem.variable("map", entities)
    if variable is None:
        reasons = (f"{subject} are not mapped.", *why_no_candidate(result.task, entities))
        return Why(one, other, False, "no evidence", reasons)

    mapped = bool(result.solution.state[variable])
    reasons = (f"{subject} are {'mapped' if mapped else 'not mapped'}.",)
    if mapped:
        reasons += tuple(sentences.carrying(result, variable))
    forced = problem.including(result.solution.conflicts).forcing([2 * variable + mapped])
    try:
        opposite = result.with_solution(
            solve(forced, result.task.settings.solver, result.task.settings.time_limit)
        )
    except InfeasibleError as error:
        reasons += tuple(sentences.forbidden(result, variable, error.rules))
        reasons += tuple(_too_many(result, forced, error.rules))
        return Why(one, other, mapped, "mapped" if mapped else "hard rule", reasons)

    cause = "mapped"
    if not mapped:
        cause, obstacles = _obstacles(result, opposite, variable)
        reasons += (
            *obstacles,
            "Mapping them would take this:",
            *sentences.carrying(opposite, variable),
        )
    added, removed = (
        tuple(
            cell
            for v, cell in has.all_correspondences.items()
            if v != variable and not lacks.solution.state[v]
        )
        for has, lacks in ((opposite, result), (result, opposite))
    )
    change = min(round(opposite.objective - result.objective, 9), 0) + 0.0
    exact = result.optimal and opposite.optimal
    reasons += tuple(sentences.consequences(result, mapped, change, added, removed, exact=exact))
    return Why(one, other, mapped, cause, reasons, change, added, removed, exact)


def _obstacles(result: MapState, opposite: MapState, variable: int) -> tuple[str, list[str]]:
    """What stands in the way of the correspondence, or of the atoms that it needs."""
    state = result.solution.state
    needed = [variable, *opposite.support.grounds(np.array([variable]))[1].tolist()]
    gone = state & ~opposite.solution.state
    conflicts = list(
        sentences.conflicts(result, state | mark(np.array([variable]), len(state)), variable)
    )
    contests = [found for atom in needed if not state[atom] for found in _rivals(result, atom)]
    beaten = {
        other: sentences.rival(result, other, rule.name) for other, rule in contests if gone[other]
    }
    if conflicts or beaten:
        return "conflict" if conflicts else "rival", [*conflicts, *beaten.values()]
    # A rival that can stay is in the way only through its price.
    priced = {
        other: sentences.surcharge(result, other, rule.name)
        for other, rule in contests
        if rule.weight
    }
    return "price", ["Their evidence does not earn its price.", *priced.values()]


def _rivals(result: MapState, atom: int) -> Iterator[tuple[int, Rule]]:
    """The true atoms that an at-most-one rule sets against this one."""
    problem, state = result.problem, result.solution.state
    for rule, rows, literals in problem.rivalries():
        members = literals[np.isin(rows, rows[literals == 2 * atom])] >> 1
        for other in members[state[members] & (members < problem.first_gate)].tolist():
            yield other, rule


def _too_many(result: MapState, forced: Problem, broken: Sequence[str]) -> Iterator[str]:
    """What would have to hold together against an at-most-one rule among the broken ones."""
    rules, settings = forced.program.rules, result.task.settings
    for block in forced.constraints:
        if block.rule != FORCED and rules[block.rule].counted and rules[block.rule].name in broken:
            kept = [
                b for b in forced.constraints if b.rule == FORCED or rules[b.rule].name in broken
            ]
            lenient = replace(
                forced, constraints=tuple(b for b in kept if b is not block), groundings=()
            )
            try:
                state = solve(
                    replace(lenient, conflicts=lambda _: []), settings.solver, settings.time_limit
                ).state
            except InfeasibleError:
                continue
            for row in np.flatnonzero(block.violated(state))[:1]:
                members = block.literals[block.rows == row] >> 1
                atoms = members[state[members] & (members < forced.first_gate)].tolist()
                yield sentences.too_many(result, atoms, rules[block.rule].name)
