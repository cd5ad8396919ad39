"""What speaks for and against a correspondence, in the rule file's words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mamba_py.logic.formulas import Atom, leaves
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Rule
from mamba_py.logic.wording import Stance, Values, Wording
from mamba_py.logic.world import World
from mamba_py.matching.phrasing import Phrasing, spaced
from mamba_py.matching.state import MapState

_LEAST_WEIGHT = 0.1
"""In log odds. Less moves a confidence by under 0.025, and is not worth a reader's time."""
_INSTANCES = 3
_REASONS = 6
"""On either side. The details have all."""


class Rank(NamedTuple):
    """The greater is the stronger reason.

    What a hard rule demands comes first. Then comes the evidence from a `best of` block, without
    which there would be no pair to weigh.
    """

    is_demanded: bool
    is_from_best_of: bool
    weight: float


class Reason(NamedTuple):
    rank: Rank
    stance: Stance
    clause: str


class Reasons:
    """Those that hold in one state."""

    def __init__(self, result: MapState, phrasing: Phrasing) -> None:
        self._result, self._phrasing = result, phrasing
        self._rules = {rule.name: rule for rule in phrasing.program.rules}
        self.world = World(result.problem, result.solution.state)

    def of_pair(self, variable: int) -> tuple[list[str], list[str]]:
        """The clauses for and against a true atom and all that it rests on, strongest first."""
        grounds = self._result.support.grounds(np.array([variable]))[1].tolist()
        found = list(self._demanding(variable))
        for atom in (variable, *grounds):
            found += [*self.weighing(atom), *self._sharing(atom)]
        return _strongest_first(found, Stance.FOR), _strongest_first(found, Stance.AGAINST)

    def weighing(self, atom: int) -> Iterator[Reason]:
        """What the weighted rules say of a true atom.

        A synonym has a negative weight, as it is less sure than the same word. To a reader it is
        still the reason for the pair. So the wording, and not the sign, says which side it is on.
        """
        for name, weight in self._result.support.rules(atom).items():
            rule = self._rules[name]
            if rule.counted:
                continue
            stances = {}
            if rule.best_of or abs(weight) >= _LEAST_WEIGHT:
                stances[Stance.FOR] = Rank(False, bool(rule.best_of), weight)
            if weight <= -_LEAST_WEIGHT:
                stances[Stance.AGAINST] = Rank(False, False, -weight)
            for stance, rank in stances.items():
                if self._phrasing.program.is_worded(name):
                    clauses = self.clauses(self.world, rule, stance, atom)
                else:
                    clauses = self._unworded(rule, stance, atom, weight)
                for clause in clauses:
                    yield Reason(rank._replace(weight=rank.weight / len(clauses)), stance, clause)

    def clauses(self, world: World, rule: Rule, stance: Stance, atom: int) -> list[str]:
        """What a rule says in each of its instances on an atom."""
        wordings = self._phrasing.program.wordings_of(rule.name, stance)
        instances = world.bearing_on(rule, atom) if wordings else []
        found = (self._first_that_holds(world, wordings, values) for values in instances)
        return list(dict.fromkeys(filter(None, found)))[:_INSTANCES]

    def forbidding(self, world: World, atom: int, rules: Sequence[str]) -> list[str]:
        """What those of these hard rules say that an atom breaks in some world."""
        plain = filter(_is_plain_and_hard, map(self._rules.__getitem__, rules))
        return [text for rule in plain for text in self.clauses(world, rule, Stance.AGAINST, atom)]

    def rival(self, rule: Rule, atom: int, other: int) -> str:
        """That the true atom `other` has the place that an at-most-one rule leaves for `atom`."""
        own = set(self._result.problem.atom(atom).arguments)
        wordings = self._phrasing.program.wordings_of(rule.name, Stance.AGAINST)
        for values in self.world.bearing_on(rule, other) if wordings else ():
            if own.issuperset(value for name, value in values.items() if name not in rule.counted):
                return self._first_that_holds(self.world, wordings, values)
        return self._phrasing.claim(other)

    def _first_that_holds(self, world: World, wordings: Sequence[Wording], values: Values) -> str:
        for wording in wordings:
            found = world.instances(wording.condition, values) if wording.condition else [values]
            if found:
                return self._phrasing.filled(wording, found)
        return ""

    def _demanding(self, atom: int) -> Iterator[Reason]:
        without = self.world.flipping(atom)
        for rule in filter(_is_plain_and_hard, self._rules.values()):
            for clause in self.clauses(without, rule, Stance.FOR, atom):
                yield Reason(Rank(True, False, 0), Stance.FOR, clause)

    def _sharing(self, atom: int) -> Iterator[Reason]:
        others = [(other, rule) for other, rule in rivals(self._result, atom) if other != atom]
        for other, rule in others[:_INSTANCES]:
            weight = sum(part.value for part in rule.weight)
            if weight <= -_LEAST_WEIGHT and (clause := self.rival(rule, atom, other)):
                yield Reason(Rank(False, False, -weight), Stance.AGAINST, clause)

    def _unworded(self, rule: Rule, stance: Stance, atom: int, weight: float) -> list[str]:
        """The rules of a `best of` block are kinds of evidence. For others the sign decides."""
        problem = self._result.problem
        is_for = weight >= 0 or bool(rule.best_of)
        if is_for != (stance is Stance.FOR):
            return []
        name, claim = spaced(rule.name), self._phrasing.claim(atom)
        if problem.atom(atom).predicate == "map":
            return [] if _holds_for_all(problem, rule) else [f'the rule file notes "{name}"']
        return [f"{claim} ({name})" if is_for else f"it is in doubt whether {claim} ({name})"]


def rivals(result: MapState, atom: int) -> Iterator[tuple[int, Rule]]:
    """The true atoms that an at-most-one rule sets against this one."""
    problem, state = result.problem, result.solution.state
    for rule, rows, literals in problem.rivalries():
        members = literals[np.isin(rows, rows[literals == 2 * atom])] >> 1
        for other in members[state[members] & (members < problem.first_gate)].tolist():
            yield other, rule


def _strongest_first(reasons: Sequence[Reason], stance: Stance) -> list[str]:
    """Rules that say the same make one reason, with the sum of their weights."""
    ranks: dict[str, Rank] = {}
    for rank, _, clause in (reason for reason in reasons if reason.stance is stance):
        known = ranks.get(clause, Rank(False, False, 0))
        ranks[clause] = max(known, rank)._replace(weight=known.weight + rank.weight)
    return sorted(ranks, key=ranks.__getitem__, reverse=True)[:_REASONS]


def _is_plain_and_hard(rule: Rule) -> bool:
    return not (rule.weight or rule.counted or rule.judge)


def _holds_for_all(problem: Problem, rule: Rule) -> bool:
    """Whether the rule has one hidden atom, and asks nothing about its arguments."""
    atoms = [leaf for leaf in leaves(rule.formula) if isinstance(leaf, Atom)]
    hidden = [atom for atom in atoms if problem.program.is_open(atom)]
    others = [atom for atom in atoms if atom not in hidden]
    return len(hidden) == 1 and all(hidden[0].variables.isdisjoint(x.variables) for x in others)
