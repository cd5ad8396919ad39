"""`POST /match`: a bounded queue in front of a few worker processes."""

import asyncio
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from mamba_py.children import kill_worker, python_environment, scratch_folder, watching_worker
from mamba_py.options import Options
from mamba_py.settings import DEFAULT_TIME_LIMIT
from mamba_py.web import worker
from mamba_py.web.limits import RequestError, ServiceLimits
from mamba_py.web.uploads import receive_files

_BRIEF_SECONDS = 5.0
"""Starting up is most of a match this short, so its worker is kept. Others give memory back."""
_BRIEF_SECONDS_WITH_MODEL = 30.0
# Each thread reserves address space, which counts against the cap.
_FEW_THREADS = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


class MatchService:
    def __init__(self, options: Options, limits: ServiceLimits) -> None:
        self._options = pickle.dumps(options)
        self._limits = limits
        self._seconds = options.get("time_limit", DEFAULT_TIME_LIMIT) + limits.reading_seconds
        self._brief = _BRIEF_SECONDS_WITH_MODEL if options.get("embeddings") else _BRIEF_SECONDS
        self._turns = asyncio.Semaphore(limits.jobs)
        self._workers: set[Process] = set()
        self._idle: list[Process] = []
        self._requests = 0

    async def answer(self, request: Request) -> Response:
        if self._requests >= self._limits.jobs + self._limits.waiting:
            raise RequestError(429, "too many matches are waiting; try again later")
        self._requests += 1
        try:
            with scratch_folder() as folder:
                files = await receive_files(request, folder, self._limits.upload_mib)
                async with self._turns:
                    status = await self._run(folder, files, request)
                content = (folder / worker.ANSWER).read_bytes()
        except asyncio.CancelledError as error:
            raise RequestError(503, "the server is stopping") from error
        finally:
            self._requests -= 1
        if status != 200:
            raise RequestError(status, content.decode())
        return Response(content, media_type="application/xml")

    async def close(self) -> None:
        """Busy workers too: their requests are cancelled, but nothing waits for those to end."""
        self._idle.clear()
        while self._workers:
            await self._stop(next(iter(self._workers)))

    async def _run(self, folder: Path, files: dict[str, str], request: Request) -> int:
        self._workers = {process for process in self._workers if process.returncode is None}
        self._idle = [process for process in self._idle if process in self._workers]
        process = self._idle.pop() if self._idle else await self._start()
        assert process.stdin and process.stdout
        started, is_reusable = time.monotonic(), False
        reply = asyncio.ensure_future(process.stdout.readline())
        # The body has been read, so the next message says that the client has gone.
        gone = asyncio.ensure_future(request.receive())
        try:
            # An idle worker needs no watching: it ends when its input does.
            with watching_worker(process.pid):
                process.stdin.write(pickle.dumps((folder, files)))
                await asyncio.wait(
                    (reply, gone), timeout=self._seconds, return_when=asyncio.FIRST_COMPLETED
                )
            if not reply.done():
                raise RequestError(422, f"the match did not end within {self._seconds:g} s")
            if not reply.result():
                raise RequestError(
                    422,
                    "the match ended without a result; most likely it needs more memory than the "
                    f"limit of {self._limits.memory_mib} MiB",
                )
            is_reusable = time.monotonic() - started < self._brief
            return int(reply.result())
        finally:
            reply.cancel()
            gone.cancel()
            if is_reusable:
                self._idle.append(process)
            else:
                await self._stop(process)

    async def _start(self) -> Process:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker.__name__, str(self._limits.memory_mib)),
            stdin=PIPE,
            stdout=PIPE,
            # The worker must be this same package, however it came to be on the path.
            env=python_environment() | _FEW_THREADS,
            start_new_session=True,
        )
        self._workers.add(process)
        assert process.stdin
        process.stdin.write(self._options)
        return process

    async def _stop(self, process: Process) -> None:
        """With the solver or parser that it has started."""
        kill_worker(process.pid)
        await process.wait()
        self._workers.discard(process)
