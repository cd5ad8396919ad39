"""A line on the terminal that says what a long run is doing."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

from mamba_py.progress import listening

_QUIET_SECONDS = 1.0
"""A run that is over by then shows nothing."""

_lock = Lock()
_line = ""
_stage = ""


@contextmanager
def showing_status() -> Iterator[None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    started, finished = time.monotonic(), Event()

    def tick() -> None:
        while not finished.wait(_QUIET_SECONDS):
            with _lock:
                _draw(_stage and f"{_stage} ({time.monotonic() - started:.0f} s)")

    Thread(target=tick, daemon=True).start()
    try:
        with listening(_hear):
            yield
    finally:
        finished.set()
        clear_status()


def clear_status() -> None:
    """Make room for other output. The line stays away until the next stage begins."""
    with _lock:
        _hear("")
        _draw("")


def _hear(stage: str) -> None:
    global _stage
    _stage = stage


def _draw(line: str) -> None:
    global _line
    line = line[: shutil.get_terminal_size().columns - 1]
    if line or _line:
        print(f"\r{' ' * len(_line)}\r{line}", end="", file=sys.stderr, flush=True)
    _line = line
