"""What can go wrong with a user's input. Only the command line turns these into a status."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from mamba_py.credentials import without_credentials


class MambaError(Exception):
    """Base of every error that mamba-py raises on purpose."""


class MambaWarning(UserWarning):
    """Something was skipped or assumed, and the work went on."""


class OptionError(MambaError, ValueError):
    """An option has a value that it cannot take."""


class FileError(MambaError):
    """A file cannot be read, understood or written."""

    def __init__(
        self,
        file: str | PathLike[str],
        cause: str,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        self.file = without_credentials(str(file))
        super().__init__(self.file, cause, line, column)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = "".join(
            f", {unit} {number}"
            for unit, number in (("line", self.line), ("column", self.column))
            if number is not None
        )
        return f"{self.file}{place}: {self.cause}"


class RuleError(FileError):
    """A rule file is malformed, or asks for something that cannot be grounded."""


class InfeasibleError(RuleError):
    """The hard rules named in `rules` cannot all hold."""

    rules: tuple[str, ...] = ()


class DecisionError(MambaError):
    """These decisions cannot all hold under these hard rules, though any fewer of them can."""

    def __init__(self, decisions: tuple[object, ...], rules: tuple[str, ...], message: str) -> None:
        super().__init__(decisions, rules, message)
        self.decisions = decisions
        self.rules = rules
        self.message = message

    def __str__(self) -> str:
        return self.message


class SolverError(MambaError):
    """The solver is missing, failed, or found no valid state in the time given."""


class MissingExtraError(MambaError):
    """A feature needs libraries that come with the package's `extra`."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)
        self.feature = feature
        self.extra = extra

    def __str__(self) -> str:
        return (
            f"{self.feature} needs the {self.extra} extra; in the project's folder, run: "
            f'pip install ".[{self.extra}]"'
        )


@contextmanager
def needing_extra(feature: str, extra: str) -> Iterator[None]:
    """Around the imports of a feature's libraries."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(feature, extra) from error
