"""MAP inference: the most probable state of a ground problem."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mamba_py.arrays import Mask
from mamba_py.deadline import OutOfTimeError, ending_at
from mamba_py.errors import InfeasibleError, SolverError
from mamba_py.logic.linear import linearise
from mamba_py.logic.presolve import presolve
from mamba_py.logic.problem import FORCED, Constraints, Problem, stacked
from mamba_py.logic.repair_heuristic import RepairHeuristic
from mamba_py.logic.search import Found, IncrementalSearch, without_idle
from mamba_py.progress import begin
from mamba_py.settings import DEFAULT_TIME_LIMIT, SolverName

GRACE = 10.0
"""Seconds beyond the limit in which a valid state must be found."""
_SHARE_BEFORE_GREEDY = 0.1
"""Of the time limit. Most searches end within it, and need no greedy choice."""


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
    problem: Problem,
    solver: SolverName | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    *,
    at_least_greedy: bool = False,
) -> Solution:
    """The search ends at the limit. Making its state valid may take up to `GRACE` seconds more.

    With `at_least_greedy`, a search that does not end soon waits until the greedy choice is made.
    """
    started = time.monotonic()
    deadline = started + time_limit
    conflicts: list[Constraints] = []
    heuristic = RepairHeuristic(problem, conflicts)
    with suppress(OutOfTimeError), ending_at(deadline + GRACE):
        pause = started + _SHARE_BEFORE_GREEDY * time_limit if at_least_greedy else deadline
        state, bound, finished = _rounds(problem, solver, pause, conflicts)
        if at_least_greedy and not finished:
            heuristic.choose_greedily()
            state, later_bound, finished = _rounds(problem, solver, deadline, conflicts)
            bound = min(bound, later_bound)
        if finished:
            objective = problem.objective(state)
            return Solution(state, objective, objective, True, tuple(conflicts))
        heuristic.run(state)
        if heuristic.best is None:
            any_state = replace(problem, groundings=())
            state, _, finished = _rounds(any_state, solver, deadline + GRACE, conflicts)
            heuristic.best = state if finished else None
    if heuristic.best is None:
        raise SolverError(
            "time ran out before any result was known to satisfy the hard rules; "
            "give a longer time limit"
        )
    if at_least_greedy and not heuristic.has_chosen_greedily:
        raise SolverError(
            "time ran out before even a greedy choice was made; give a longer time limit"
        )
    objective = problem.objective(heuristic.best)
    return Solution(heuristic.best, objective, max(objective, bound), False, tuple(conflicts))


def _rounds(
    problem: Problem, solver: SolverName | None, deadline: float, conflicts: list[Constraints]
) -> Found:
    """Solve, add to `conflicts` the lazy rows that the optimum breaks, and solve again."""
    begin("solving")
    linear = linearise(problem)
    # What no conflict can change is settled once.
    core = presolve(linear, problem.is_exposed)
    search, bound = IncrementalSearch(problem, solver), math.inf
    while True:
        found = search.run(core.including(stacked(conflicts)), deadline) if core else None
        if core is None or found is None:
            raise _clash(problem.including(conflicts), solver, deadline)
        values, bound = core.complete(found.values), min(bound, found.bound)
        begin("looking for conflicts")
        broken = problem.conflicts(values) if found.finished else []
        conflicts += broken
        if not broken or time.monotonic() >= deadline:
            break
        begin("solving")
    atoms = without_idle(linear, values)[: problem.first_gate]
    return Found(problem.circuit.evaluate(atoms), bound, found.finished and not broken)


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
