"""A Markov logic program: what a rule file says."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from mamba_py.errors import RuleError
from mamba_py.logic.formulas import Atom, Formula, Place, predicates_in
from mamba_py.logic.wording import Stance, Wording

NUMBER = "number"
"""The one argument type whose values are scores and not constants."""


class Mode(StrEnum):
    OBSERVED = "observed"
    TEST = "test"
    JUDGE = "judge"
    DERIVED = "derived"
    HIDDEN = "hidden"


_DEFINED = (Mode.DERIVED, Mode.HIDDEN)


class Predicate(NamedTuple):
    name: str
    mode: Mode
    types: tuple[str, ...]
    place: Place


class Parameter(NamedTuple):
    """A number that the file sets for whoever supplies the evidence: `name(kind) = value.`"""

    name: str
    kind: str | None
    value: float
    place: Place


class Definition(NamedTuple):
    """One source of a derived predicate's true atoms, or of a hidden one's candidates."""

    head: Atom
    body: Formula


class Coefficient(NamedTuple):
    """One summand of a weight: `value`, times the variable `score` if there is one."""

    value: float
    score: str | None
    span: tuple[int, int] = (0, 0)
    """Where the value stands in the text."""


@dataclass(frozen=True)
class Rule:
    """A hard rule has no weight.

    With `counted`, the rule allows one value of those variables, or prices each further one. With
    `judge`, the values that make the formula true must be acceptable to it, all together.
    """

    name: str
    place: Place
    formula: Formula
    weight: tuple[Coefficient, ...] = ()
    counted: tuple[str, ...] = ()
    best_of: str | None = None
    judge: Atom | None = None


@dataclass(frozen=True)
class Program:
    file: str
    predicates: Mapping[str, Predicate]
    definitions: tuple[Definition, ...]
    rules: tuple[Rule, ...]
    text: str = field(default="", repr=False)
    parameters: tuple[Parameter, ...] = ()
    wordings: tuple[Wording, ...] = ()

    @property
    def observed(self) -> list[Predicate]:
        """The predicates that the evidence has to supply."""
        return [p for p in self.predicates.values() if p.mode not in _DEFINED]

    @cached_property
    def defined(self) -> list[Predicate]:
        """The derived and hidden predicates, each after those that its definitions use."""
        uses: dict[str, list[str]] = {name: [] for name in self.predicates}
        for head, body in self.definitions:
            uses[head.predicate] += sorted(predicates_in(body))
        try:
            ordered = [self.predicates[name] for name in TopologicalSorter(uses).static_order()]
        except CycleError as cycle:
            names = cycle.args[1]
            cause = f"definitions depend on each other in a circle: {', '.join(names)}"
            raise self.error(self.predicates[names[0]].place, cause) from None
        return [p for p in ordered if p.mode in _DEFINED]

    @property
    def coefficients(self) -> list[Coefficient]:
        """Those of all weights, in the order of the file."""
        return [part for rule in self.rules for part in rule.weight]

    def reweighted(self, values: Iterable[float]) -> "Program":
        """The same program, text included, with other values for its coefficients."""
        new, pieces, end, length = iter(values), [], 0, 0
        rules = []
        for rule in self.rules:
            weight = []
            for at, part in enumerate(rule.weight):
                spelt = f"{next(new):{'+' if at else ''}.9f}".rstrip("0").removesuffix(".")
                spelt += "" if "." in spelt else ".0"
                pieces += [self.text[end : part.span[0]], spelt]
                length += len(pieces[-2]) + len(spelt)
                end = part.span[1]
                weight.append(Coefficient(float(spelt), part.score, (length - len(spelt), length)))
            rules.append(replace(rule, weight=tuple(weight)))
        return replace(self, rules=tuple(rules), text="".join(pieces) + self.text[end:])

    def wordings_of(self, rule: str, stance: Stance) -> list[Wording]:
        return [each for each in self._wordings_by_rule.get(rule, ()) if each.stance is stance]

    def is_worded(self, rule: str) -> bool:
        return rule in self._wordings_by_rule

    @cached_property
    def _wordings_by_rule(self) -> dict[str, list[Wording]]:
        found: dict[str, list[Wording]] = {}
        for wording in self.wordings:
            if wording.arguments is None:
                found.setdefault(wording.subject, []).append(wording)
        return found

    def mode(self, atom: Atom) -> Mode:
        return self.predicates[atom.predicate].mode

    def is_open(self, formula: Formula) -> bool:
        """Whether the formula's truth can depend on a hidden atom."""
        if isinstance(formula, Atom):
            return formula.predicate in self._hidden
        return not self._hidden.isdisjoint(predicates_in(formula))

    @cached_property
    def _hidden(self) -> set[str]:
        return {name for name, each in self.predicates.items() if each.mode is Mode.HIDDEN}

    def error(self, place: Place, cause: str) -> RuleError:
        return RuleError(self.file, cause, *place)
