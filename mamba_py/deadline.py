"""Ending long work that has no partial result of its own, from wherever it has got to."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class OutOfTimeError(Exception):
    """Whoever set the deadline catches this."""


def check_deadline() -> None:
    """Call this often, wherever the work can be left."""
    if time.monotonic() > _deadline.get():
        raise OutOfTimeError


@contextmanager
def ending_at(deadline: float) -> Iterator[None]:
    """Within the block, and in this thread alone, `check_deadline` heeds this `time.monotonic`."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)
