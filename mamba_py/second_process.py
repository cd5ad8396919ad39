"""A second Python process, which takes calls off this one while it does something else.

That is only ever a short cut. If there is no such process, or a call fails there in any way, the
caller does the work itself.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any, TypeVar

from mamba_py.children import cores, is_worker, python_environment, started_child
from mamba_py.memory import collector_retired

if TYPE_CHECKING:
    from concurrent.futures import Future

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MARK = b"mamba-py"
"""Before each message. Python may print something else as it starts."""
_LENGTH_BYTES = 8
_MANY_ITEMS = 4_000
"""With fewer, handing them over costs what it saves."""
_OWN_SHARE = 0.57
"""More than half, since the other process also has to unpack its items and pack its results."""


class Attempt:
    """A call that has been handed over."""

    def __init__(self, answer: "Future[bytes | None] | None") -> None:
        self._answer = answer

    def withdraw(self) -> bool:
        """Take the call back, and say whether that worked. It does until the call is sent."""
        return self._answer is None or self._answer.cancel()

    def result(self) -> Any:
        """Waits for it, and gives it once. None if the call has failed."""
        answer, self._answer = self._answer and self._answer.result(), None
        return pickle.loads(answer) if answer else None


class SecondProcess(ExitStack):
    """It makes its calls in their order, and ends with the block at the latest."""

    is_open = False
    """Whether it takes further calls."""
    _preloaded = ""

    def start(self) -> None:
        """Does nothing on one core, or in a worker, which shares the cores with other workers."""
        # In a frozen or embedding program, the executable is that program.
        is_python = os.path.basename(sys.executable or "").lower().startswith("python")  # noqa: PTH119
        if self.is_open or not is_python or cores() < 2 or is_worker():
            return
        with suppress(OSError, RuntimeError):
            command = [sys.executable, "-P", "-m", __name__]
            child = started_child(command, env=python_environment(), errors=subprocess.DEVNULL)
            self._child = self.enter_context(child)

            from concurrent.futures import ThreadPoolExecutor

            # A thread waits at the pipes, so that neither process has to wait for the other.
            self._courier = self.enter_context(ThreadPoolExecutor(1))
            # The block is undone in reverse, so the kill frees that thread before it is joined.
            self.callback(self._child.kill)
            self.callback(setattr, self, "is_open", False)
            self.is_open = True

    def attempt(self, module: str, function: str, *arguments: Any) -> Attempt:
        """Hand a call over. If no process takes it, the attempt has no result."""
        # No thread is to be had once the script's main thread has ended, or at a limit.
        with suppress(RuntimeError):
            if self.is_open:
                call = pickle.dumps((module, function, arguments), pickle.HIGHEST_PROTOCOL)
                return Attempt(self._courier.submit(self._exchange, call))
        return Attempt(None)

    def preload(self, module: str) -> None:
        """Have it import a module now that later calls will need."""
        self.attempt(module, "__dir__")  # Any call would do.
        self._preloaded = module

    def renew(self) -> None:
        """End it now. If later calls are expected, a fresh one takes its place."""
        self.close()
        if self._preloaded:
            self.start()
            self.preload(self._preloaded)

    def finish(self) -> None:
        """Let it end, and give its memory back, once it has answered the calls so far."""
        if self.is_open:
            self.is_open = False
            with suppress(RuntimeError):
                self._courier.submit(self._child.kill)

    def _exchange(self, call: bytes) -> bytes | None:
        assert self._child.stdin
        assert self._child.stdout
        with suppress(OSError, ValueError):
            _send(self._child.stdin, call)
            if (answer := _receive(self._child.stdout)) is not None:
                return answer
        self._child.kill()
        # What it has not taken must not be sent again when the block ends.
        with suppress(OSError):
            self._child.stdin.close()
        return None


_current: ContextVar[SecondProcess | None] = ContextVar("second_process", default=None)


@contextmanager
def second_process() -> Iterator[SecondProcess]:
    """That of an enclosing block, or else a new one, which has not been started."""
    if (process := _current.get()) is not None:
        yield process
        return
    with SecondProcess() as process:
        token = _current.set(process)
        try:
            yield process
        finally:
            _current.reset(token)


def aside(
    function: Callable[..., _Result], *arguments: Any, is_last: bool = False
) -> Callable[[], _Result]:
    """Begin to call a module's function, which has no side effects. What is returned gives its
    result, and makes the call here if need be. After the last call the process may end.
    """
    with second_process() as process:
        attempt = process.attempt(function.__module__, function.__name__, *arguments)
        if is_last:
            process.finish()

    @cache
    def result() -> _Result:
        found: _Result | None = None if attempt.withdraw() else attempt.result()
        return function(*arguments) if found is None else found

    return result


def in_halves(
    function: Callable[..., list[_Result]], items: Sequence[_Item], *arguments: Any
) -> list[_Result]:
    """What a function gives for each of many items. Nearly half of them goes aside."""
    if len(items) < _MANY_ITEMS:
        return function(items, *arguments)
    middle = int(_OWN_SHARE * len(items))
    later = aside(function, items[middle:], *arguments)
    return function(items[:middle], *arguments) + later()


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_MARK + len(message).to_bytes(_LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    if pipe.read(len(_MARK)) != _MARK:
        return None
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    return message if len(message) == length else None


def _answer(call: bytes) -> bytes:
    """Empty if the call fails. The first process then meets the error itself."""
    with suppress(Exception):
        module, function, arguments = pickle.loads(call)
        result = getattr(import_module(module), function)(*arguments)
        return pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
    return b""


if __name__ == "__main__":
    collector_retired()
    while call := _receive(sys.stdin.buffer):
        _send(sys.stdout.buffer, _answer(call))
