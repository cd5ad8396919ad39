"""Keeping the cyclic garbage collector out of the way of bulk work."""

import atexit
import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Each full collection visits every live object, so building millions is superlinear.

    The collector belongs to the process. Among nested or concurrent blocks, only the one that
    stopped it starts it again.
    """
    with _lock:
        was_enabled = gc.isenabled()
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            with _lock:
                gc.enable()


def collector_retired() -> None:
    """For a process that does one job and ends: collecting would only cost it time."""
    gc.disable()
    # Otherwise the interpreter visits every object once more as it shuts down.
    atexit.register(gc.freeze)
