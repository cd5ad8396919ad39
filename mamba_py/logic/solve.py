"""MAP inference: the most probable state of a ground problem."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mamba_py.arrays import Mask, total
from mamba_py.errors import InfeasibleError, SolverError
from mamba_py.logic.linear import linearise
from mamba_py.logic.problem import FORCED, Constraints, Problem
from mamba_py.logic.repair_heuristic import repair_by_dropping
from mamba_py.logic.search import Found, IncrementalSearch
from mamba_py.progress import begin
from mamba_py.settings import DEFAULT_TIME_LIMIT, SolverName

_RESCUE_SECONDS = 10.0
"""Given beyond the limit to find any valid state, where dropping atoms finds none."""


@dataclass(frozen=True)
class Solution:
    """A state that satisfies every hard rule. No such state has an objective above `bound`.

    `conflicts` are the instances of lazy rules that the search ran into.
    """

    state: Mask
    objective: float
    bound: float
    optimal: bool
    conflicts: tuple[Constraints, ...]


def solve(
    problem: Problem, solver: SolverName | None = None, time_limit: float = DEFAULT_TIME_LIMIT
) -> Solution:
    conflicts: list[Constraints] = []
    rounds = list(_rounds(problem, solver, time.monotonic() + time_limit, conflicts))
    if rounds[-1].finished:
        objective = problem.objective(rounds[-1].state)
        return Solution(rounds[-1].state, objective, objective, True, tuple(conflicts))

    # The state of all atoms that cost nothing is often a better start than a stopped solver's.
    worth = total(problem.terms.owners, problem.terms.weights, problem.circuit.variables)
    free = problem.circuit.evaluate(worth[: problem.first_gate] >= 0)
    tried = (*(found.state for found in rounds[-2:]), free, problem.all_false)
    valid = [state for start in tried if (state := repair_by_dropping(problem, start)) is not None]
    if not valid:
        any_state = replace(problem, groundings=())
        *_, found = _rounds(any_state, solver, time.monotonic() + _RESCUE_SECONDS, conflicts)
        if not found.finished:
            raise SolverError("time ran out before any state satisfied the hard rules")
        valid = [found.state]
    state = max(valid, key=problem.objective)
    objective = problem.objective(state)
    bound = max(objective, min(found.bound for found in rounds))
    return Solution(state, objective, bound, False, tuple(conflicts))


def _rounds(
    problem: Problem, solver: SolverName | None, deadline: float, conflicts: list[Constraints]
) -> Iterator[Found]:
    """Solve, add to `conflicts` the lazy rows that the optimum breaks, and solve again."""
    search = IncrementalSearch(problem, solver)
    while True:
        begin("solving")
        known = problem.including(conflicts)
        found = search.run(linearise(known), deadline)
        if found is None:
            raise _clash(known, solver, deadline)
        begin("looking for conflicts")
        broken = problem.conflicts(found.state) if found.finished else []
        conflicts += broken
        is_late = bool(broken) and time.monotonic() >= deadline
        yield found._replace(finished=found.finished and not broken)
        if is_late or not broken:
            return


def _clash(problem: Problem, solver: SolverName | None, deadline: float) -> InfeasibleError:
    """Name hard rules that cannot all hold, leaving out each one that the clash can do without."""
    linear = linearise(replace(problem, groundings=()))
    search = IncrementalSearch(problem, solver)
    clashing = []
    rules = problem.program.rules
    # Of several ways to explain a clash, one with an at-most-one rule is the plainest.
    numbers = sorted({block.rule for block in problem.constraints} - {FORCED})
    for rule in sorted(numbers, key=lambda number: bool(rules[number].counted)):
        others = linear.part(np.ones(linear.width, np.bool_), linear.rules != rule)
        if others.height == linear.height:
            continue
        if search.run(others, deadline) is None:
            linear = others
        else:
            clashing.append(rules[rule])
    clashing.sort(key=lambda rule: rule.place)
    names = ", ".join(f"{rule.name} (line {rule.place.line})" for rule in clashing)
    cause = f"the hard rules cannot all hold for this input: {names}"
    error = InfeasibleError(problem.program.file, cause, *(clashing[0].place if clashing else ()))
    error.rules = tuple(rule.name for rule in clashing)
    return error
