"""Reading the target in a second process, while this one imports modules and reads the source.

That is only ever a short cut. Whenever it could behave otherwise than reading here, or the other
process fails, there is no result, and the caller reads the file itself.
"""

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from mamba_py.children import cores, is_worker, python_environment, started_child
from mamba_py.errors import FileError, MambaWarning
from mamba_py.settings import DATABASE_ENDINGS, TABLE_ENDINGS, ReadOptions
from mamba_py.sources import is_watched, local_path

if TYPE_CHECKING:
    from mamba_py.ontology.model import Ontology

# Each cost is given as the size of a file that takes as long to read.
IMPORTING_THE_MATCHER = 2_500_000
_STARTING_A_READER = 1_200_000
_LEAST_GAIN = 500_000
_HANDING_OVER = 0.2
"""As a share of the target's size."""
_USUAL_GZIP_RATIO = 8
_XSD_SLOWNESS = 30
"""An XML Schema is validated and built in Python."""
_SAMPLED = (*TABLE_ENDINGS, *DATABASE_ENDINGS)
"""The size of such a file says little about the time that it takes."""


class Job(NamedTuple):
    target: str
    options: ReadOptions
    file: tuple[int, int]
    """Its device and number. A name such as /dev/stdin means another file in another process."""


def job_for(target: str, options: ReadOptions) -> Job:
    status = os.stat(local_path(target) or "")  # noqa: PTH116
    return Job(target, options, (status.st_dev, status.st_ino))


class ReadAhead(ExitStack):
    """The other process, if there is one. It ends with its result, or else with the block."""

    _job: Job | None = None

    def start(self, job: Job) -> None:
        command = [sys.executable, "-P", "-m", "mamba_py.ontology.reader_process"]
        child = started_child(command, env=python_environment(), errors=subprocess.DEVNULL)
        self._child = self.enter_context(child)
        assert self._child.stdin
        with self._child.stdin as pipe:
            pickle.dump(job, pipe)
        self._job = job

    def is_reading(self, target: object, options: ReadOptions) -> bool:
        return self._job is not None and self._job[:2] == (_name(target), options)

    def result(self) -> "Ontology | None":
        """Waits for it. The reader's warnings and its error are raised here."""
        if self._job is None:
            return None
        from mamba_py.ontology.packing import unpacked

        self._job = None
        assert self._child.stdout
        with self:
            try:
                messages, outcome = pickle.load(self._child.stdout)
            except Exception:  # Unpickling may raise anything, at a line printed on start-up too.
                return None
            for message in messages:
                warnings.warn(message, MambaWarning, stacklevel=2)
            if isinstance(outcome, FileError):
                raise outcome
            return unpacked(outcome)


_under_way: ContextVar[ReadAhead | None] = ContextVar("under_way", default=None)


@contextmanager
def reading_ahead(
    source: object, target: object, options: ReadOptions, other_work: int = 0
) -> Iterator[ReadAhead]:
    """Starts on the target if that saves time, unless an enclosing block has done so.

    `other_work` is the cost of what this process does before it reads the source.
    """
    if (begun := _under_way.get()) and begun.is_reading(target, options):
        yield begun
        return
    with ReadAhead() as ahead:
        if _pays(source, target, other_work) and _may_start(options):
            with suppress(OSError):
                ahead.start(job_for(_name(target), options))
        token = _under_way.set(ahead)
        try:
            yield ahead
        finally:
            _under_way.reset(token)


def _may_start(options: ReadOptions) -> bool:
    """Workers share the cores already, and a download may depend on this process's settings."""
    # In a frozen or embedding program, the executable is that program.
    is_python = os.path.basename(sys.executable or "").lower().startswith("python")  # noqa: PTH119
    return is_python and cores() > 1 and not (is_worker() or is_watched() or options.fetch_imports)


def _pays(source: object, target: object, other_work: int) -> bool:
    here, there = other_work + _cost(source), _cost(target)
    overlap = min(here - _STARTING_A_READER, there)
    return _name(source) != _name(target) and overlap - _HANDING_OVER * there > _LEAST_GAIN


def _cost(location: object) -> int:
    """Nothing for what is no ordinary local file."""
    name = _name(location).lower()
    unpacked = name.removesuffix(".gz")
    with suppress(FileError, OSError, ValueError):
        path = local_path(_name(location))
        if path and path.is_file() and not unpacked.endswith(_SAMPLED):
            size = path.stat().st_size * (1 if name == unpacked else _USUAL_GZIP_RATIO)
            return size * (_XSD_SLOWNESS if unpacked.endswith(".xsd") else 1)
    return 0


def _name(location: object) -> str:
    return os.fspath(location) if isinstance(location, str | os.PathLike) else ""
