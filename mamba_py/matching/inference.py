"""From a pair of ontologies and rules to the MAP state, under the curator's decisions."""

from collections.abc import Callable, Sequence

from mamba_py.arrays import chain, unique
from mamba_py.errors import DecisionError, InfeasibleError, RuleError
from mamba_py.logic.clash import clashing_rules, minimal_clash
from mamba_py.logic.formulas import predicates_in
from mamba_py.logic.grounder import ground
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.logic.solve import Solution, solve
from mamba_py.matching.decided import warn_of_strays
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.evidence.gather import gather_evidence
from mamba_py.matching.options import Settings
from mamba_py.matching.pair import Pair
from mamba_py.progress import begin


def grounded(pair: Pair, program: Program) -> Problem:
    begin("gathering evidence")
    evidence = gather_evidence(pair, program)
    begin("grounding")
    return ground(program, evidence)


def infer(pair: Pair, program: Program) -> tuple[Problem, Solution]:
    _check_heeded(pair.settings, program)
    warn_of_strays(pair)

    def problem_under(decisions: Sequence[Decision]) -> Problem:
        is_all = len(decisions) == len(pair.settings.decisions)
        return grounded(pair if is_all else pair.under(Decisions.of(decisions)), program)

    problem, solution = under_decisions(problem_under, pair.settings)
    _check_one_to_one(pair.settings, problem, solution)
    return problem, solution


def under_decisions(
    problem_under: Callable[[Sequence[Decision]], Problem], settings: Settings
) -> tuple[Problem, Solution]:
    """Solve under all the decisions, or else name a minimal set of them that clash."""

    def clashes(decisions: Sequence[Decision]) -> tuple[str, ...]:
        return clashing_rules(problem_under(decisions), settings.solver, settings.time_limit)

    problem = problem_under(list(settings.decisions))
    try:
        return problem, solve(problem, settings.solver, settings.time_limit)
    except InfeasibleError:
        if not settings.decisions or clashes([]):
            raise
    clashing = minimal_clash(clashes, list(settings.decisions))
    raise DecisionError(tuple(clashing), clashes(clashing))


def _check_heeded(settings: Settings, program: Program) -> None:
    """An option acts only through the rules, so a file that has none for it would ignore it."""
    used = set().union(*(predicates_in(rule.formula) for rule in program.rules))
    for decision in settings.decisions:
        names = _evidence_of(decision)
        if names and used.isdisjoint(names):
            raise RuleError(
                program.file, f"no rule uses {names[0]}, so it would ignore: {decision}"
            )


def _evidence_of(decision: Decision) -> list[str]:
    """The predicates through which a decision binds, of which the rules must use one."""
    verdict = "accepted" if decision.accepted else "rejected"
    match decision.subject:
        case Subject.WORDS:
            return [f"{verdict}Words", f"{verdict}Forms"]
        case Subject.MODIFIER:
            return [f"{verdict}Ignore"]
        case Subject.NO_MATCH:
            return ["noMatch", "rejected"] if decision.accepted else []
    if decision.relation == "=":
        return [verdict]
    return ["rejected"] if decision.accepted else []


def _check_one_to_one(settings: Settings, problem: Problem, solution: Solution) -> None:
    maps = problem.candidates["map"]
    mapped = chain(column[solution.state[maps.variables]] for column in maps.table.columns)
    if settings.one_to_one and len(unique(mapped)) < len(mapped):
        raise RuleError(problem.program.file, "no rule makes the result one to one; see oneToOne()")
