"""From a pair of ontologies and rules to the MAP state, under the curator's decisions."""

from collections.abc import Sequence

from mamba_py.errors import DecisionError, InfeasibleError
from mamba_py.logic.clash import clashing_rules, minimal_clash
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
    settings = pair.settings

    def clashes(decisions: Sequence[Decision]) -> tuple[str, ...]:
        fewer = grounded(pair.under(Decisions.of(decisions)), program)
        return clashing_rules(fewer, settings.solver, settings.time_limit)

    try:
        return problem, solve(problem, settings.solver, settings.time_limit)
    except InfeasibleError:
        if not settings.decisions or clashes([]):
            raise
    clashing = minimal_clash(clashes, list(settings.decisions))
    raise DecisionError(tuple(clashing), clashes(clashing))
