"""From a pair of ontologies and rules to the MAP state, under the curator's decisions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mamba_py.errors import DecisionError, InfeasibleError
from mamba_py.logic.grounder import ground
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.logic.solve import Solution, solve
from mamba_py.matching.decided import warn_of_strays
from mamba_py.matching.decisions import Decision, Decisions
from mamba_py.matching.evidence.gather import gather_evidence
from mamba_py.matching.pair import Pair
from mamba_py.progress import begin


def grounded(pair: Pair, program: Program) -> Problem:
    begin("gathering evidence")
    evidence = gather_evidence(pair, program)
    begin("grounding")
    return ground(program, evidence)


def infer(pair: Pair, program: Program) -> tuple[Problem, Solution]:
    warn_of_strays(pair)
    problem = grounded(pair, program)
    try:
        return problem, solve(problem, pair.settings.solver, pair.settings.time_limit)
    except InfeasibleError:
        if not pair.settings.decisions or _broken_rules(pair, program, []):
            raise

    def clashes(decisions: Sequence[Decision]) -> bool:
        return bool(_broken_rules(pair, program, decisions))

    clashing = _least(clashes, [], list(pair.settings.decisions))
    raise DecisionError(tuple(clashing), _broken_rules(pair, program, clashing))


def _broken_rules(pair: Pair, program: Program, decisions: Sequence[Decision]) -> tuple[str, ...]:
    problem = grounded(pair.under(Decisions.of(decisions)), program)
    try:
        solve(replace(problem, groundings=()), pair.settings.solver, pair.settings.time_limit)
    except InfeasibleError as error:
        return error.rules
    return ()


def _least(
    clashes: Callable[[Sequence[Decision]], bool], given: list[Decision], among: list[Decision]
) -> list[Decision]:
    """A minimal part of `among` that clashes with `given`, which alone does not (QuickXplain)."""
    if len(among) == 1:
        return among
    front, back = among[: len(among) // 2], among[len(among) // 2 :]
    back = [] if clashes(given + front) else _least(clashes, given + front, back)
    front = [] if back and clashes(given + back) else _least(clashes, given + back, front)
    return front + back
