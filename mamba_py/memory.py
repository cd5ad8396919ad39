"""Keeping the cyclic garbage collector out of the way of bulk work."""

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
