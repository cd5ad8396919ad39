"""Whether an option has a value that it may take. Each check raises `OptionError` if not."""

from enum import StrEnum
from typing import TypeVar

from mamba_py.errors import OptionError

_Choice = TypeVar("_Choice", bound=StrEnum)


def check_choice(name: str, given: str, choices: type[_Choice]) -> _Choice:
    if given not in list(choices):
        *others, last = choices
        raise OptionError(f"{name} must be {', '.join(others)} or {last}, not {given!r}")
    return choices(given)


def check_share(name: str, given: float) -> None:
    if not 0 <= given <= 1:
        raise OptionError(f"{name} must be between 0 and 1, not {given:g}")


def check_at_least(name: str, given: int, least: int) -> None:
    if given < least:
        raise OptionError(f"{name} must be at least {least}, not {given}")


def check_seconds(name: str, given: float) -> float:
    if not given > 0:
        raise OptionError(f"{name} must be a number of seconds above 0, not {given:g}")
    return given
