"""Local worker processes that can die, and be stopped, one at a time.

In the standard `ProcessPoolExecutor` one death fails every task, a running task cannot be stopped,
and a killed worker leaves its solver running.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from threading import Lock, get_ident
from typing import Any, ParamSpec, TypeVar

from mamba_py.children import kill_worker, python_environment, scratch_folder, watching_worker
from mamba_py.errors import MambaError

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Processes(Executor):
    """Shutting down with `cancel_futures` also ends the tasks that are running."""

    def __init__(self, jobs: int) -> None:
        # Each thread waits on one process.
        self._threads = ThreadPoolExecutor(jobs)
        self._workers: dict[int, _Worker] = {}
        self._lock = Lock()
        self._is_cancelled = False

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        return self._threads.submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if cancel_futures:
            with self._lock:
                self._is_cancelled = True
                for worker in self._workers.values():
                    worker.kill()
        self._threads.shutdown(cancel_futures=cancel_futures)
        while self._workers:
            self._workers.popitem()[1].close()

    def _run(self, task: Callable[[], Any]) -> Any:
        with self._lock:
            if self._is_cancelled:
                raise CancelledError
            if get_ident() not in self._workers:
                self._workers[get_ident()] = _Worker()
            worker = self._workers[get_ident()]
        try:
            result, error = worker.ask(task)
        except (EOFError, OSError, pickle.UnpicklingError):
            with self._lock:
                del self._workers[get_ident()]
            status = worker.close()
            how = signal.strsignal(-status) if status < 0 else f"status {status}"
            raise MambaError(f"its worker died ({how}), perhaps for lack of memory") from None
        if error is not None:
            raise error
        return result


class _Worker:
    """With its own process group and temporary folder, all that it starts or leaves can go too."""

    def __init__(self) -> None:
        self._belongings = ExitStack()
        scratch = self._belongings.enter_context(scratch_folder())
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mamba_py.evaluation.batch.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **python_environment(), "TMPDIR": str(scratch)},
            start_new_session=True,
        )
        self._belongings.enter_context(watching_worker(self._process.pid))

    def ask(self, task: Callable[[], Any]) -> Any:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(pickle.dumps(task))
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def kill(self) -> None:
        kill_worker(self._process.pid)

    def close(self) -> int:
        # Leaving the process's context closes its pipes and waits for it.
        with self._belongings, suppress(OSError), self._process:
            self.kill()
        return self._process.wait()
