"""MAP inference: the most probable state of a ground problem."""

import time
from dataclasses import dataclass, replace

import numpy as np

from mamba_py.errors import InfeasibleError, SolverError
from mamba_py.logic.arrays import Mask, mark
from mamba_py.logic.canonical import canonical, variable_hashes
from mamba_py.logic.components import batches
from mamba_py.logic.linear import LinearProgram, linearise
from mamba_py.logic.presolve import presolve
from mamba_py.logic.problem import Problem
from mamba_py.settings import DEFAULT_TIME_LIMIT, SolverName

_RESCUE_SECONDS = 10.0
"""Given beyond the limit to find any valid state, where the all-false one is not valid."""


@dataclass(frozen=True)
class Solution:
    """A state that satisfies every hard rule. No such state has an objective above `bound`."""

    state: Mask
    objective: float
    bound: float
    optimal: bool


def solve(
    problem: Problem, solver: SolverName = SolverName.CBC, time_limit: float = DEFAULT_TIME_LIMIT
) -> Solution:
    deadline = time.monotonic() + time_limit
    linear = linearise(problem)
    found = _search(problem, linear, solver, deadline)
    if found is None:
        raise _clash(problem, linear, solver, deadline)
    values = _without_idle_variables(linear, found.state[linear.variables])
    atoms = mark(linear.variables[values], problem.circuit.variables)[: problem.first_gate]
    state = problem.circuit.evaluate(atoms)
    objective = problem.objective(state)
    bound = objective if found.optimal else max(found.bound, objective)
    return Solution(state, objective, bound, found.optimal)


def _search(
    problem: Problem, linear: LinearProgram, solver: SolverName, deadline: float
) -> Solution | None:
    """None if the rows cannot all hold. The state's gates may still be slack."""
    if (presolved := presolve(linear)) is None:
        return None
    rest, ones = presolved
    state = mark(ones, problem.circuit.variables)
    objective = bound = rest.constant
    optimal = True
    for batch in batches(canonical(rest, variable_hashes(problem))):
        # PuLP is slow to import, and a small problem may never get here.
        from mamba_py.logic.solvers import optimise

        values, finished, proved = optimise(batch, solver, deadline)
        if values is None and not finished:
            values = problem.all_false[batch.variables]
            if batch.violated(values).any():
                any_state = replace(batch, weights=np.zeros(batch.width))
                values, settled, _ = optimise(any_state, solver, time.monotonic() + _RESCUE_SECONDS)
                if values is None and not settled:
                    raise SolverError("time ran out before any state satisfied the hard rules")
        if values is None:
            return None
        state[batch.variables] = values
        gained = float(batch.weights[values].sum())
        objective += gained
        bound += gained if finished else min(proved, float(batch.weights.clip(0).sum()))
        optimal &= finished
    return Solution(state, objective, bound, optimal)


def _without_idle_variables(linear: LinearProgram, values: Mask) -> Mask:
    """Keep true only what is rewarded, and whatever that needs."""
    kept = values & (linear.weights > 0)
    helps = (linear.coefficients < 0) & values[linear.columns]
    while (violated := linear.violated(kept)).any():
        kept[linear.columns[helps & violated[linear.rows]]] = True
    return kept


def _clash(
    problem: Problem, linear: LinearProgram, solver: SolverName, deadline: float
) -> InfeasibleError:
    """Name hard rules that cannot all hold, leaving out each one that the clash can do without."""
    linear = replace(linear, weights=np.zeros(linear.width))
    clashing = []
    for rule in sorted({block.rule for block in problem.constraints}):
        others = linear.part(np.ones(linear.width, np.bool_), linear.rules != rule)
        if others.height == linear.height:
            continue
        if _search(problem, others, solver, deadline) is None:
            linear = others
        else:
            clashing.append(problem.program.rules[rule])
    names = ", ".join(f"{rule.name} (line {rule.place.line})" for rule in clashing)
    cause = f"the hard rules cannot all hold for this input: {names}"
    error = InfeasibleError(problem.program.file, cause, *clashing[0].place)
    error.rules = tuple(rule.name for rule in clashing)
    return error
