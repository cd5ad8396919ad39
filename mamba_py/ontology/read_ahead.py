"""Reading the target in a second process, while this one imports modules and reads the source.

That is only ever a short cut. Whenever it could behave otherwise than reading here, or the other
process fails, there is no result, and the caller reads the file itself.
"""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from mamba_py.errors import FileError, MambaWarning
from mamba_py.second_process import SecondProcess, second_process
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
_MANY_LABELS = 4_000_000
"""The size of two files together from which it pays to share the work on their labels."""
_FILLS_A_PROCESS = 15_000_000
"""A process gives back little of the memory that it took to read a file."""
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


class ReadAhead:
    """The reading in the other process, if there is any."""

    _job: Job | None = None

    def start(self, process: SecondProcess, job: Job) -> None:
        process.start()
        if process.is_open:
            self._attempt = process.attempt(f"{__package__}.reading_job", "read", job)
            self._process, self._job = process, job

    def is_reading(self, target: object, options: ReadOptions) -> bool:
        return self._job is not None and self._job[:2] == (_name(target), options)

    def result(self) -> "Ontology | None":
        """Waits for it. The reader's warnings and its error are raised here."""
        if self._job is None:
            return None
        from mamba_py.ontology.packing import unpacked

        answer = self._attempt.result()
        if _cost(self._job.target) > _FILLS_A_PROCESS:
            self._process.renew()
        self._job = None
        if answer is None:
            return None
        messages, outcome = answer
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
    ahead = ReadAhead()
    with second_process() as process:
        # A download may depend on this process's settings.
        if _pays(source, target, other_work) and not (is_watched() or options.fetch_imports):
            with suppress(OSError):
                ahead.start(process, job_for(_name(target), options))
        token = _under_way.set(ahead)
        try:
            yield ahead
        finally:
            _under_way.reset(token)


def are_large(source: object, target: object) -> bool:
    """Whether these files promise so many labels that a second process helps with them."""
    return _cost(source) + _cost(target) > _MANY_LABELS


def _pays(source: object, target: object, other_work: int) -> bool:
    """Whether reading side by side saves clearly more than starting and handing over cost."""
    here, there = other_work + _cost(source), _cost(target)
    overlap = min(here - _STARTING_A_READER, there)
    return _name(source) != _name(target) and overlap - _HANDING_OVER * there > _LEAST_GAIN


def _cost(location: object) -> int:
    """The time to read it, as a size. 0 for what is no ordinary local file."""
    name = _name(location).lower()
    without_gz = name.removesuffix(".gz")
    with suppress(FileError, OSError, ValueError):
        path = local_path(_name(location))
        if path and path.is_file() and not without_gz.endswith(_SAMPLED):
            size = path.stat().st_size * (1 if name == without_gz else _USUAL_GZIP_RATIO)
            return size * (_XSD_SLOWNESS if without_gz.endswith(".xsd") else 1)
    return 0


def _name(location: object) -> str:
    return os.fspath(location) if isinstance(location, str | os.PathLike) else ""
