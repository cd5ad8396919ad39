"""Ending long work that has no partial result of its own, from wherever it has got to."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
_ITEMS_BETWEEN_CHECKS = 1_000

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class OutOfTimeError(Exception):
    """Whoever set the deadline catches this."""


def check_deadline() -> None:
    """Call this often, wherever the work can be left."""
    if time.monotonic() > _deadline.get():
        raise OutOfTimeError


def until_deadline(items: Iterable[_Item]) -> Iterator[_Item]:
    """For a long loop of short steps, which calls `check_deadline` now and then."""
    rest = iter(items)
    while batch := list(islice(rest, _ITEMS_BETWEEN_CHECKS)):
        check_deadline()
        yield from batch


@contextmanager
def ending_at(deadline: float) -> Iterator[None]:
    """Within the block, and in this thread alone, `check_deadline` heeds this `time.monotonic`."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)
