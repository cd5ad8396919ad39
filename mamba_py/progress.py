"""Telling whoever listens what long work is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None]] = ContextVar("listener", default=lambda _: None)


def begin(stage: str) -> None:
    _listener.get()(stage)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    """Within the block, and in this thread alone, `listener` hears each stage begin."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
