"""What a rule file says about its rules and hidden predicates in plain words."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from mamba_py.errors import RuleError
from mamba_py.logic.formulas import Formula, Place

Values: TypeAlias = Mapping[str, int | float]
"""A constant or a score for each of some variables."""

_BRACES = re.compile(r"\{[^{}]*\}|[{}]")
_PLACEHOLDER = re.compile(r"\{(\w+)(?:([=&~+-])(\w+)|(\.\.\.))?\}")


class Stance(StrEnum):
    FOR = "for"
    AGAINST = "against"
    SAYS = "says"


class Placeholder(NamedTuple):
    """`{a}` is one value, and `{a...}` all values of `a`. `{a=b}` is two that stand for one thing,
    and `{a&b}` examples of what two have in common. `{a~b}` is what links two, and `{a+b}`
    and `{a-b}` are the sources that speak for and against them.
    """

    variables: tuple[str, ...]
    sign: str
    place: Place

    def values(self, instances: Sequence[Values]) -> list[int | float]:
        chosen = instances if self.sign == "..." else instances[:1]
        return list(dict.fromkeys(each[name] for each in chosen for name in self.variables))


class Wording(NamedTuple):
    """A clause about the rule `subject`, or about that predicate if it has `arguments`."""

    stance: Stance
    subject: str
    arguments: tuple[str, ...] | None
    parts: tuple[str | Placeholder, ...]
    condition: Formula | None
    place: Place

    @property
    def placeholders(self) -> list[Placeholder]:
        return [part for part in self.parts if isinstance(part, Placeholder)]

    def filled(self, fill: Callable[[Placeholder], str]) -> str:
        return "".join(part if isinstance(part, str) else fill(part) for part in self.parts)


def split_text(text: str, file: str, start: Place) -> tuple[str | Placeholder, ...]:
    """The text as its placeholders and what stands between them."""
    parts: list[str | Placeholder] = []
    end = 0
    for braces in _BRACES.finditer(text):
        place = Place(start.line, start.column + braces.start())
        found = _PLACEHOLDER.fullmatch(braces[0])
        if not found:
            forms = "{x}, {x=y}, {x&y}, {x~y}, {x+y}, {x-y} or {x...}"
            cause = f"{braces[0]!r} is no placeholder; write {forms}"
            raise RuleError(file, cause, *place)
        variables = tuple(filter(None, found.group(1, 3)))
        parts += [
            text[end : braces.start()],
            Placeholder(variables, found[2] or found[4] or "", place),
        ]
        end = braces.end()
    return (*parts, text[end:])
