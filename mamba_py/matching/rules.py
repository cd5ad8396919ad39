"""Finding a rule file, and checking that it is a model for matching."""

import os
from pathlib import Path
from typing import TypeAlias

from mamba_py.errors import RuleError
from mamba_py.logic.checks import suggestion
from mamba_py.logic.parser import read_program
from mamba_py.logic.program import Mode, Program
from mamba_py.matching.evidence.gather import PROVIDERS

Rules: TypeAlias = str | os.PathLike[str] | Program

_PACKAGE = Path(__file__).parent.parent
# A wheel has the rule files inside the package, and a checkout has them beside it.
RULES_FOLDER = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"
_BUILT_IN = {"default": RULES_FOLDER / "default.mln", "paper": RULES_FOLDER / "paper.mln"}


def load_rules(rules: Rules) -> Program:
    """The program that `default`, `paper` or the path of a rule file stands for."""
    if not isinstance(rules, Program):
        rules = read_program(_BUILT_IN.get(rules, rules) if isinstance(rules, str) else rules)
    for name, mode, types, place in rules.observed:
        if name not in PROVIDERS:
            raise rules.error(place, f"there is no evidence {name}{suggestion(name, PROVIDERS)}")
        if (mode, types) != (PROVIDERS[name].mode, PROVIDERS[name].types):
            raise rules.error(place, f"declare this as: {PROVIDERS[name].declaration}")
    result = rules.predicates.get("map")
    if not result or (result.mode, result.types) != (Mode.HIDDEN, ("entity", "entity")):
        cause = "the alignment is read from 'hidden map(entity, entity).', which is not declared"
        raise RuleError(rules.file, cause, *(result.place if result else ()))
    return rules
