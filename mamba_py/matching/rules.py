"""Finding a rule file, and checking that it is a model for matching."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from mamba_py.errors import RuleError
from mamba_py.logic.checks import check_wording, suggestion
from mamba_py.logic.compiled import read_cached_program
from mamba_py.logic.program import Mode, Parameter, Program
from mamba_py.logic.wording import Wording
from mamba_py.matching.criteria import KINDS, Criteria
from mamba_py.matching.evidence.catalogue import PROVIDERS

Rules: TypeAlias = str | os.PathLike[str] | Program

_PACKAGE = Path(__file__).parent.parent
# A wheel has the rule files inside the package, and a checkout has them beside it.
RULES_FOLDER = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"
_BUILT_IN = {"default": RULES_FOLDER / "default.mln", "paper": RULES_FOLDER / "paper.mln"}


def load_rules(rules: Rules) -> Program:
    """The program that `default`, `paper` or the path of a rule file stands for."""
    if isinstance(rules, str) and rules in _BUILT_IN:
        rules = read_cached_program(_BUILT_IN[rules])
    elif not isinstance(rules, Program):
        from mamba_py.logic.parser import read_program

        rules = read_program(rules)
    for name, mode, types, place in rules.observed:
        if name not in PROVIDERS:
            raise rules.error(place, f"there is no evidence {name}{suggestion(name, PROVIDERS)}")
        if (mode, types) != (PROVIDERS[name].mode, PROVIDERS[name].types):
            raise rules.error(place, f"declare this as: {PROVIDERS[name].declaration}")
    result = rules.predicates.get("map")
    if not result or (result.mode, result.types) != (Mode.HIDDEN, ("entity", "entity")):
        cause = "the alignment is read from 'hidden map(entity, entity).', which is not declared"
        raise RuleError(rules.file, cause, *(result.place if result else ()))
    read_criteria(rules)
    return rules


def is_default(program: Program) -> bool:
    return program.text == _BUILT_IN["default"].read_text("utf-8")


def equal_name_rules() -> Program:
    """What stands in for the default rules if time is short."""
    return read_cached_program(RULES_FOLDER / "equal-names.mln")


def with_wording(program: Program) -> Program:
    """A copy of a built-in file that has no wording at all borrows what fits from that file."""
    if program.wordings:
        return program
    rules = {rule.name: rule for rule in program.rules}

    def shared(other: Program) -> int:
        return sum(rule.name in rules for rule in other.rules)

    def fits(wording: Wording) -> bool:
        try:
            check_wording(program, wording, rules.get(wording.subject))
        except RuleError:
            return False
        return wording.arguments is not None or (is_copy and wording.subject in rules)

    lender = max(_lenders(), key=shared)
    is_copy = 2 * shared(lender) > len(rules)
    return replace(program, wordings=tuple(filter(fits, lender.wordings)))


@cache
def _lenders() -> list[Program]:
    return [
        read_cached_program(RULES_FOLDER / f"{name}.mln") for name in ("paper", "default", "repair")
    ]


def read_criteria(program: Program) -> Criteria:
    """A number or a whole table that the file does not state is as in unstated.mln."""
    stated = _values(program)
    is_complete = stated.keys() == Criteria.__annotations__.keys()
    return Criteria(**(stated if is_complete else _unstated() | stated))


@cache
def _unstated() -> dict[str, Any]:
    from mamba_py.logic.parser import read_parameters

    return _values(read_parameters(RULES_FOLDER / "unstated.mln"))


def _values(program: Program) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for parameter in program.parameters:
        if cause := _fault(parameter):
            raise program.error(parameter.place, cause)
        name, kind, value, _ = parameter
        if kind is None:
            values[name] = Criteria.__annotations__[name](value)
        else:
            values.setdefault(name, {}).update({kind: value} if value else {})
    return values


def _fault(parameter: Parameter) -> str | None:
    name, kind, value, _ = parameter
    types = Criteria.__annotations__
    if name not in types:
        return f"there is no parameter {name}{suggestion(name, types)}"
    if name in KINDS and kind not in KINDS[name]:
        return f"{name} takes one of these in brackets: {', '.join(KINDS[name])}"
    if name not in KINDS and kind is not None:
        return f"{name} takes nothing in brackets"
    is_share = name == "credit" or (types[name] in (float, bool) and name != "contrast_of_rivals")
    if is_share and not 0 <= value <= 1:
        return f"{name} must lie between 0 and 1"
    if not is_share and (value < 0 or value != int(value)):
        return f"{name} must be a whole number, and not negative"
    return None
