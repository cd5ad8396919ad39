"""From a pair of ontologies and rules to the MAP state, under the curator's decisions."""

import math
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from mamba_py.arrays import chain, unique
from mamba_py.deadline import OutOfTimeError, ending_at
from mamba_py.errors import DecisionError, InfeasibleError, MambaWarning, RuleError, SolverError
from mamba_py.logic.clash import clashing_rules, minimal_clash
from mamba_py.logic.evidence import Evidence
from mamba_py.logic.formulas import predicates_in
from mamba_py.logic.grounder import ground
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.logic.solve import GRACE, Solution, solve
from mamba_py.matching.candidates.background_terms import BackgroundTerms
from mamba_py.matching.candidates.related_tokens import RelationsUnderWay
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.inputs import Settings
from mamba_py.matching.rules import equal_name_rules, is_default, with_wording
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.matching.task import Task
from mamba_py.progress import begin

_LISTED = 5
_SHARE_BEFORE_SOLVING = 0.8
"""Of the time limit, for evidence and grounding. The rest is needed to make a result coherent."""
_LEAST_SECONDS = 2.0
"""Evidence and grounding may take this long under any limit."""


def infer(task: Task, providers: Mapping[str, Provider]) -> tuple[Problem, Solution]:
    _check_heeded(task.settings, task.program)
    _warn_of_unused_knowledge(task.settings, task.program)
    with indexing_in_time(task):
        _warn_of_strays(task)
        _warn_of_unrelated_backgrounds(task)

    problem, is_stand_in = _grounded_in_time(task, providers)
    task = replace(task, program=problem.program)

    def problem_under(decisions: Sequence[Decision]) -> Problem:
        is_all = len(decisions) == len(task.settings.decisions)
        return problem if is_all else grounded(task.under(Decisions.of(decisions)), providers)

    _, solution = under_decisions(problem_under, task.settings, partial(_clash, task), task.started)
    _check_one_to_one(task.settings, problem, solution)
    return problem, replace(solution, bound=math.inf, optimal=False) if is_stand_in else solution


def indexing_in_time(task: Task) -> AbstractContextManager[None]:
    """Even equal names need the labels' index, so it may take all the time that there is."""
    return in_time(task.started, task.settings.time_limit, "index the labels")


@contextmanager
def in_time(started: float, limit: float, work: str) -> Iterator[None]:
    """For work that nothing can stand in for. Raises `SolverError` once the grace has passed."""
    try:
        with ending_at(started + limit + GRACE):
            yield
    except OutOfTimeError:
        raise SolverError(f"{_too_short(limit, work)}; give a longer one") from None


def _too_short(limit: float, work: str) -> str:
    return f"the time limit of {limit:g} s is too short to {work}"


def _grounded_in_time(task: Task, providers: Mapping[str, Provider]) -> tuple[Problem, bool]:
    """The problem of the task's rules, or else of those that stand in for them, and which it is."""
    limit = task.settings.time_limit
    seconds = (
        max(_SHARE_BEFORE_SOLVING * limit, _LEAST_SECONDS)
        if is_default(task.program)
        else max(limit, GRACE)
    )
    with suppress(OutOfTimeError), ending_at(task.started + seconds):
        return grounded(task, providers), False
    cause = _too_short(limit, "gather the evidence and ground the rules")
    if is_default(task.program) and not _unheeded(task.settings, stand_in := equal_name_rules()):
        with suppress(OutOfTimeError), ending_at(task.started + limit + GRACE):
            problem = grounded(replace(task, program=stand_in), providers)
            warnings.warn(f"{cause}, so only equal names are matched", MambaWarning, stacklevel=2)
            return problem, True
    raise SolverError(f"{cause}; give a longer one")


def grounded(task: Task, providers: Mapping[str, Provider]) -> Problem:
    begin("gathering evidence")
    evidence = gather_evidence(task, providers)
    begin("grounding")
    return ground(task.program, evidence)


def gather_evidence(task: Task, providers: Mapping[str, Provider]) -> Evidence:
    """The evidence that the rule file declares, and no other."""
    # Asking for this step sets a second process to find the related words, if there is one.
    task.workspace[RelationsUnderWay]
    # The evidence that does not need them is gathered meanwhile.
    has_to_wait = task.workspace.dependants(RelationsUnderWay)
    wanted = [providers[predicate.name] for predicate in task.program.observed]
    wanted.sort(key=lambda provider: has_to_wait(provider.step))
    relations = {provider.name: task.workspace[provider.step] for provider in wanted}
    return Evidence(task.symbols, relations, task.symbols.constants)


def under_decisions(
    problem_under: Callable[[Sequence[Decision]], Problem],
    settings: Settings,
    message: Callable[[Sequence[Decision], Sequence[str]], str],
    started: float,
    *,
    at_least_greedy: bool = False,
) -> tuple[Problem, Solution]:
    """Solve under all the decisions, or else name a minimal set of them that clash.

    `message` words a clash, given its decisions and hard rules. Time counts from `started`.
    """

    def seconds_left() -> float:
        return started + settings.time_limit - time.monotonic()

    def clashes(decisions: Sequence[Decision]) -> tuple[str, ...]:
        return clashing_rules(problem_under(decisions), settings.solver, seconds_left())

    problem = problem_under(list(settings.decisions))
    try:
        return problem, solve(
            problem, settings.solver, seconds_left(), at_least_greedy=at_least_greedy
        )
    except InfeasibleError:
        if not settings.decisions or clashes([]):
            raise
    clashing = minimal_clash(clashes, list(settings.decisions))
    rules = clashes(clashing)
    raise DecisionError(tuple(clashing), rules, message(clashing, rules))


def _clash(task: Task, decisions: Sequence[Decision], rules: Sequence[str]) -> str:
    from mamba_py.matching.phrasing import clash, contradictions, demands, names_in

    task = task.under(Decisions.of(decisions))
    source, target = task.symbols.source.entity_constants, task.symbols.target.entity_constants
    cells = task.workspace[Resolver].stated(task.settings.decisions).values()
    pairs = [(source[c.entity1], target[c.entity2]) for c in cells if c.relation == "="]
    causes = [each.steps for each in islice(contradictions(task, pairs), 1)]
    causes = causes or demands(with_wording(task.program), rules)
    return clash(decisions, task.workspace[names_in], causes)


def _warn_of_strays(task: Task) -> None:
    resolver = task.workspace[Resolver]
    unknown = [each for each in task.settings.decisions if resolver.constants(each) is None]
    # A decision on an obsolete term has a message of its own, which names the replacement.
    retired = task.ontologies.source.retired | task.ontologies.target.retired if unknown else set()
    strays = [str(each) for each in unknown if retired.isdisjoint(each[1:3])]
    if strays:
        more = f" and {len(strays) - _LISTED} more" if len(strays) > _LISTED else ""
        warnings.warn(
            f"{len(strays)} decision(s) name an entity or word that the ontologies do not have, "
            f"and are kept but have no effect: {'; '.join(strays[:_LISTED])}{more}",
            MambaWarning,
            stacklevel=2,
        )


def _check_heeded(settings: Settings, program: Program) -> None:
    """An option acts only through the rules, so a file that has none for it would ignore it."""
    if decision := _unheeded(settings, program):
        cause = f"no rule uses {_evidence_of(decision)[0]}, so it would ignore: {decision}"
        raise RuleError(program.file, cause)


def _unheeded(settings: Settings, program: Program) -> Decision | None:
    if not (decisions := settings.decisions.binding()):
        return None
    used = set().union(*(predicates_in(rule.formula) for rule in program.rules))
    return next(
        (d for d in decisions if _evidence_of(d) and used.isdisjoint(_evidence_of(d))), None
    )


def _warn_of_unused_knowledge(settings: Settings, program: Program) -> None:
    soft = [each for each in settings.suggestions if not each.may_be_certain]
    for option, given, evidence in (
        ("--background", settings.background, "linkedByBackground"),
        ("--suggestions", soft, "suggested"),
    ):
        if given and evidence not in program.predicates:
            message = f"{program.file}: it does not declare {evidence}, so {option} has no effect"
            warnings.warn(message, MambaWarning, stacklevel=2)


def _warn_of_unrelated_backgrounds(task: Task) -> None:
    for each in task.workspace[BackgroundTerms].unrelated if task.settings.background else ():
        warnings.warn(
            f"{each.name}: it has too few names in common with the source and the target "
            "(see least_share_in_background), and no identifier, so it is not used",
            MambaWarning,
            stacklevel=2,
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
