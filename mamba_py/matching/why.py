"""Why two entities are mapped, or are not, found by solving again with the opposite forced."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from mamba_py.alignment.model import Correspondence
from mamba_py.arrays import Mask, mark
from mamba_py.errors import InfeasibleError
from mamba_py.logic.solve import solve
from mamba_py.matching import sentences
from mamba_py.matching.lookup import find_entity

if TYPE_CHECKING:
    from mamba_py.matching.result import Result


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

    def __str__(self) -> str:
        return "\n".join(self.reasons)

    def as_json(self) -> dict[str, Any]:
        changes = {
            name: [c._asdict() for c in getattr(self, name)] for name in ("added", "removed")
        }
        return {**vars(self), "reasons": list(self.reasons), **changes}


def why(result: "Result", source: str, target: str) -> Why:
    pair, problem = result.pair, result.problem
    entities = find_entity(pair.source, source), find_entity(pair.target, target)
    one, other = (pair.iri(entity) for entity in entities)
    subject = sentences.both(pair, entities)
    variable = problem.variable("map", entities)
    if variable is None:
        reasons = (f"{subject} are not mapped.", *sentences.lacking(result, entities))
        return Why(one, other, False, "no evidence", reasons)

    mapped = bool(result.solution.state[variable])
    reasons = (f"{subject} are {'mapped' if mapped else 'not mapped'}.",)
    if mapped:
        reasons += tuple(sentences.carrying(result, variable))
    try:
        forced = problem.including(result.solution.conflicts).forcing([2 * variable + mapped])
        opposite = result.with_solution(
            solve(forced, pair.settings.solver, pair.settings.time_limit)
        )
    except InfeasibleError as error:
        reasons += tuple(sentences.forbidden(result, variable, error.rules))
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


def _obstacles(result: "Result", opposite: "Result", variable: int) -> tuple[str, list[str]]:
    """What stands in the way of the correspondence, or of the atoms that it needs."""
    state = result.solution.state
    needed = [variable, *opposite.support.grounds(np.array([variable]))[1].tolist()]
    gone = state & ~opposite.solution.state
    conflicts = list(
        sentences.conflicts(result, state | mark(np.array([variable]), len(state)), variable)
    )
    rivals = [
        sentences.rival(result, atom, other, rule)
        for atom in needed
        if not state[atom]
        for other, rule in _rivals(result, atom, gone)
    ]
    if conflicts or rivals:
        return "conflict" if conflicts else "rival", [*conflicts, *dict.fromkeys(rivals)]
    return "price", ["Their evidence does not earn its price."]


def _rivals(result: "Result", atom: int, gone: Mask) -> Iterator[tuple[int, str]]:
    """The true atoms that an at-most-one rule sets against this one, with the rule's name."""
    problem, state = result.problem, result.solution.state
    seen = set()
    for rule, rows, literals in problem.rivalries():
        members = literals[np.isin(rows, rows[literals == 2 * atom])] >> 1
        for other in members[state[members] & (members < problem.first_gate)].tolist():
            # A rival that can stay at a price is in the way only through that price.
            if other not in seen and (gone[other] or rule.weight):
                seen.add(other)
                yield other, rule.name
