"""Child processes and temporary folders that go when this process does, however it ends.

They are listed with one watchdog process, started when first needed. Linux's parent-death signal
would serve on one system only, remove no files, and need a slow `fork` for each child.

A child is listed just after it starts, so it must do no work before it has read its input.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from mamba_py import watchdog


def run_child(
    command: Sequence[str | Path],
    *,
    input: bytes,
    timeout: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Like `subprocess.run` with captured output."""
    with started_child(command, cwd=cwd, env=env) as child:
        output, errors = child.communicate(input, timeout)
    return subprocess.CompletedProcess(command, child.returncode, output, errors)


@contextmanager
def started_child(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    errors: int = subprocess.PIPE,
) -> Iterator[subprocess.Popen[bytes]]:
    """A child with pipes, which is killed at the end of the block."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=errors, cwd=cwd, env=env
    ) as child:
        try:
            with _WATCHDOG.listing(watchdog.PROCESS, str(child.pid)):
                yield child
        finally:
            child.kill()


def python_environment() -> dict[str, str]:
    """In which `python -P` finds the modules that this process finds."""
    # Scripts add `Path` objects to the list, which imports pass over.
    folders = [folder for folder in sys.path if isinstance(folder, str)]
    return os.environ | {"PYTHONPATH": os.pathsep.join(folders)}


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, by its real path."""
    scratch = TemporaryDirectory(prefix="mamba-py-", ignore_cleanup_errors=True)
    folder = Path(scratch.name).resolve()
    with _WATCHDOG.listing(watchdog.FOLDER, os.fsencode(folder).hex()), scratch:
        yield folder


def watching_worker(process_id: int) -> AbstractContextManager[None]:
    """For a child with a session of its own, which ends together with all that it has started."""
    return _WATCHDOG.listing(watchdog.PROCESS, str(_group(process_id)))


def kill_worker(process_id: int) -> None:
    watchdog.kill(_group(process_id))


def become_worker() -> None:
    """The parent clears up after a worker, which then needs no watchdog of its own."""
    global _is_worker
    _is_worker = True
    _WATCHDOG.is_needed = not _HAS_GROUPS


def is_worker() -> bool:
    return _is_worker


_is_worker = False
_HAS_GROUPS = sys.platform != "win32"


def _group(process_id: int) -> int:
    return -process_id if _HAS_GROUPS else process_id


class _Watchdog:
    def __init__(self) -> None:
        self.is_needed = True
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def listing(self, kind: bytes, value: str) -> Iterator[None]:
        self._send(b"+" + kind + value.encode())
        try:
            yield
        finally:
            self._send(b"-" + kind + value.encode())

    def dismiss(self) -> None:
        """Have it clear up now, after the threads that are still at work."""
        with self._lock:
            self.is_needed = False
            if self._process:
                self._process.communicate()

    def disown(self) -> None:
        """A forked copy of this process must not keep the original's watchdog waiting."""
        if self._process and self._process.stdin:
            self._process.stdin.close()
            # This finds that it is no child of the copy, which spares a warning that it still runs.
            self._process.poll()
        self._lock, self._process = Lock(), None

    def _send(self, line: bytes) -> None:
        # The work is worth doing without a watchdog too.
        with self._lock, suppress(OSError):
            if self.is_needed:
                self._process = self._process or _start_watchdog()
                assert self._process.stdin
                self._process.stdin.write(line + b"\n")


def _start_watchdog() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I", "-S", watchdog.__file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # It must outlive a signal to our whole process group, and keep no folder of ours in use.
        start_new_session=True,
        cwd=os.sep,
    )


_WATCHDOG = _Watchdog()
atexit.register(_WATCHDOG.dismiss)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_WATCHDOG.disown)
