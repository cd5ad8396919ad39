"""What a worker does with one pair. It writes no file, and sends its warnings back."""

import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any, NamedTuple

from mamba_py.aligner import align
from mamba_py.alignment.formats import serialise
from mamba_py.errors import MambaError, MambaWarning
from mamba_py.evaluation.batch.journal import digesting_imports
from mamba_py.options import Options


class AlignedPair(NamedTuple):
    content: bytes
    correspondences: int
    objective: float
    optimal: bool
    gap: float
    imports: dict[str, str]
    """A digest of each further file that the two inputs drew in."""


class Reply(NamedTuple):
    result: AlignedPair | str
    """The alignment, or why there is none."""
    warnings: list[str]
    seconds: float


def align_pair(source: str, target: str, extension: str, options: Options) -> Reply:
    started = time.perf_counter()
    found: AlignedPair | str
    with _WARNINGS.collecting() as messages, digesting_imports(source, target) as imports:
        try:
            result = align(source, target, **options)
            content, size = serialise(result.alignment, extension), len(result.alignment)
            found = AlignedPair(
                content, size, result.objective, result.optimal, result.gap, imports
            )
        except Exception as error:
            found = describe(error)
    return Reply(found, list(dict.fromkeys(messages)), time.perf_counter() - started)


def describe(error: BaseException) -> str:
    if isinstance(error, MambaError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


class _WarningsByThread:
    """Gives each thread its own warnings. `catch_warnings` alone acts on the whole process."""

    def __init__(self) -> None:
        self._messages: ContextVar[list[str] | None] = ContextVar("messages", default=None)
        self._lock = Lock()
        self._users = 0
        self._installed = ExitStack()

    @contextmanager
    def collecting(self) -> Iterator[list[str]]:
        messages: list[str] = []
        token = self._messages.set(messages)
        with self._lock:
            if not self._users:
                self._install()
            self._users += 1
        try:
            yield messages
        finally:
            self._messages.reset(token)
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._installed.close()

    def _install(self) -> None:
        show = warnings.showwarning

        def route(message: Warning | str, *details: Any, **named: Any) -> None:
            if (messages := self._messages.get()) is None:
                show(message, *details, **named)
            else:
                messages.append(str(message))

        self._installed.enter_context(warnings.catch_warnings())
        warnings.simplefilter("always", MambaWarning)
        warnings.showwarning = route


_WARNINGS = _WarningsByThread()
