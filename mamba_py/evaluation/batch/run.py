"""Running a batch: name the files, hand out what is not done, and write what comes back."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Unpack

from mamba_py.alignment.formats import serialise
from mamba_py.alignment.model import Alignment
from mamba_py.children import cores
from mamba_py.errors import FileError, MambaError, MambaWarning
from mamba_py.evaluation.batch.cluster import cluster
from mamba_py.evaluation.batch.journal import (
    Journal,
    JournalEntry,
    digest,
    digest_options,
    digest_suggestions,
)
from mamba_py.evaluation.batch.names import extension_of, name_files
from mamba_py.evaluation.batch.pairs import ListedPair, list_pairs, read_pairs
from mamba_py.evaluation.batch.processes import Processes
from mamba_py.evaluation.batch.task import Reply, align_pair, describe
from mamba_py.evaluation.case_suggestions import suggestions_by_case
from mamba_py.files import check_not_an_input, check_writable, replacing
from mamba_py.matching.outside import Suggestions
from mamba_py.matching.rules import load_rules
from mamba_py.option_checks import check_at_least
from mamba_py.options import Options, check_options
from mamba_py.printable import stopped_early
from mamba_py.progress import begin
from mamba_py.sources import Location


class Status(StrEnum):
    ALIGNED = "aligned"
    KEPT = "kept"
    """An earlier run proved it optimal, for the same inputs and options."""
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    """What became of one pair. A failed one has an `error`, and no figures.

    A URL is given without its credentials.
    """

    source: str
    target: str
    file: Path
    status: Status
    correspondences: int | None = None
    objective: float | None = None
    optimal: bool | None = None
    seconds: float | None = None
    error: str | None = None


def batch(
    pairs: Location | Iterable[Sequence[Location]],
    output: str | os.PathLike[str],
    *,
    executor: Executor | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    format: str = "rdf",
    report: Callable[[Outcome], None] = lambda _: None,
    **options: Unpack[Options],
) -> tuple[Outcome, ...]:
    """Align many pairs into the folder `output`, and tell what became of each, in their order.

    `pairs` is a table's path or URL, or rows of source, target and perhaps name. They run on `jobs`
    local processes, one for each core by default, or on the Dask `scheduler` at that address, or
    on your own `executor`, which stays open. A failed pair raises nothing. `report` hears of each
    pair as it ends, and `time_limit` holds for each. A folder among the `suggestions` has a file
    for each pair, named as its output is.
    """
    if sum(choice is not None for choice in (executor, jobs, scheduler)) > 1:
        raise MambaError("give only one of jobs, scheduler and executor")
    if jobs is not None:
        check_at_least("jobs", jobs, 1)
    extension = "." + format.lower().removeprefix(".")
    serialise(Alignment(()), format)
    program = load_rules(options.get("rules", "default"))
    settings = check_options(options, many_pairs=True)
    check_not_an_input(output, settings.suggestion_folders)
    # A worker has another working folder, and need not have the rule file at all.
    options["rules"], options["background"] = program, settings.background
    if settings.embeddings and Path(settings.embeddings).is_dir():
        options["embeddings"] = Path(settings.embeddings).resolve()
    if isinstance(pairs, str | os.PathLike):
        listed, used = read_pairs(pairs), [program.file, os.fspath(pairs)]
    else:
        listed, used = list_pairs(pairs), [program.file]
    if isinstance(decisions := options.get("decisions"), str | os.PathLike):
        used.append(os.fspath(decisions))
        options["decisions"] = settings.decisions
    used += map(os.fspath, settings.outside_files)
    if "metadata" in options:
        options["metadata"] = settings.metadata
    if "mapping_set_id" in settings.metadata and len(listed) > 1:
        raise MambaError(
            "each pair needs a mapping_set_id of its own; leave it out of the metadata"
        )

    folder = Path(output)
    journal = Journal(folder, settings.reading)
    named = name_files(listed, folder, extension, journal, used)
    stems = {file: file.removesuffix(extension_of(file)) for file in named}
    by_stem = suggestions_by_case(settings, list(stems.values()))
    suggestions = {file: by_stem[stem] for file, stem in stems.items()}
    with ExitStack() as stack:
        if scheduler is not None:
            executor = stack.enter_context(cluster(scheduler))
        elif executor is None:
            executor = Processes(jobs or cores())
            stack.callback(executor.shutdown, cancel_futures=True)
        _make_folder(folder)
        run = _Run(executor, journal, options, digest_options(program, settings), suggestions)
        stack.callback(run.cancel)
        outcomes: dict[str, Outcome] = {}
        begin(f"0 of {len(named)} pairs done")
        for outcome in run.outcomes({folder / file: pair for file, pair in named.items()}):
            outcomes[outcome.file.name] = outcome
            report(outcome)
            begin(f"{len(outcomes)} of {len(named)} pairs done")
    return tuple(outcomes[file] for file in named)


class _Run:
    def __init__(
        self,
        executor: Executor,
        journal: Journal,
        options: Options,
        digest: str,
        suggestions: Mapping[str, Sequence[Suggestions]],
    ) -> None:
        """`suggestions` are by the name of a pair's file."""
        self._suggestions = suggestions
        self._executor, self._journal = executor, journal
        self._options, self._options_digest = options, digest
        self._pending: dict[Future[Reply], Callable[[Reply], Outcome]] = {}
        self._ended: SimpleQueue[Future[Reply]] = SimpleQueue()
        self._said: set[str] = set()

    def outcomes(self, pairs: Mapping[Path, ListedPair]) -> Iterator[Outcome]:
        for file, pair in pairs.items():
            try:
                outcome = self._start(file, pair)
            except (MambaError, OSError, RuntimeError) as error:
                # An executor that has broken says so with a RuntimeError.
                outcome = _failure(file, pair, describe(error))
            if outcome:
                yield outcome
            while not self._ended.empty():
                yield self._collect()
        while self._pending:
            yield self._collect()

    def cancel(self) -> None:
        for future in self._pending:
            future.cancel()

    def _start(self, file: Path, pair: ListedPair) -> Outcome | None:
        """Submit a pair, unless its file is the result already."""
        self._journal.check_replaceable(file)
        inputs = self._journal.digest_inputs(pair.source, pair.target)
        if file.exists():
            reason = self._journal.reason_to_redo(file, pair, inputs, self._digest(file))
            if reason is None:
                old = self._journal.records[file.name]
                return Outcome(
                    *pair.public, file, Status.KEPT, old.correspondences, old.objective, True
                )
            self._warn(f"{file}: aligning again, as {reason}")
        check_writable(file)
        options = self._options | Options(suggestions=self._suggestions[file.name])
        future = self._executor.submit(
            align_pair, pair.source, pair.target, extension_of(file.name), options
        )
        self._pending[future] = partial(self._finish, file, pair, inputs)
        future.add_done_callback(self._ended.put)
        return None

    def _digest(self, file: Path) -> str:
        """Of the options of one pair."""
        return self._options_digest + digest_suggestions(self._suggestions[file.name])

    def _collect(self) -> Outcome:
        future = self._ended.get()
        if future.cancelled():
            reply = Reply("it was cancelled, or the scheduler was lost", [], 0)
        elif error := future.exception():
            reply = Reply(describe(error), [], 0)
        else:
            reply = future.result()
        return self._pending.pop(future)(reply)

    def _finish(self, file: Path, pair: ListedPair, inputs: str, reply: Reply) -> Outcome:
        for message in reply.warnings:
            self._warn(message)
        if isinstance(found := reply.result, str):
            return _failure(file, pair, found)
        figures = found.correspondences, found.objective, found.optimal
        source, target = pair.public
        made = inputs, self._digest(file), digest(found.content)
        warned = bool(reply.warnings)
        try:
            # Someone may have saved a file of this name while the pair ran.
            self._journal.check_replaceable(file)
            # A record without its file is harmless; a file without its record has no owner.
            self._journal.add(
                JournalEntry(file.name, source, target, *made, *figures, found.imports, warned)
            )
            with replacing(file) as draft:
                draft.write_bytes(found.content)
        except FileError as error:
            return _failure(file, pair, str(error))
        if not found.optimal:
            self._warn(f"{file}: {stopped_early(found.gap)}")
        return Outcome(source, target, file, Status.ALIGNED, *figures, seconds=reply.seconds)

    def _warn(self, message: str) -> None:
        """Once, though an ontology may be in many pairs."""
        if message not in self._said:
            self._said.add(message)
            warnings.warn(message, MambaWarning, stacklevel=2)


def _failure(file: Path, pair: ListedPair, cause: str) -> Outcome:
    note = f"; {file} is left as it was" if os.path.lexists(file) else ""
    return Outcome(*pair.public, file, Status.FAILED, error=cause + note)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, f"cannot be made a folder: {error.strerror}") from error
