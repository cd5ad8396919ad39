"""Narrowing a set of demands that cannot all hold down to a minimal one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from mamba_py.errors import InfeasibleError
from mamba_py.logic.problem import Problem
from mamba_py.logic.solve import solve
from mamba_py.settings import SolverName

_Demand = TypeVar("_Demand")


def clashing_rules(
    problem: Problem, solver: SolverName | None, time_limit: float
) -> tuple[str, ...]:
    """Hard rules that cannot all hold, or none if there is a valid state."""
    try:
        solve(replace(problem, groundings=()), solver, time_limit)
    except InfeasibleError as error:
        return error.rules
    return ()


def minimal_clash(
    clashes: Callable[[Sequence[_Demand]], object],
    among: list[_Demand],
    given: Sequence[_Demand] = (),
) -> list[_Demand]:
    """A minimal part of `among` that clashes with `given`, which alone does not (QuickXplain).

    Earlier demands are preferred.
    """
    if len(among) == 1:
        return among
    front, back = among[: len(among) // 2], among[len(among) // 2 :]
    back = [] if clashes([*given, *front]) else minimal_clash(clashes, back, [*given, *front])
    if back and clashes([*given, *back]):
        return back
    return minimal_clash(clashes, front, [*given, *back]) + back
