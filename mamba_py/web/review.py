"""A review in progress. The decisions file is its lasting state; the result follows the file."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from threading import Lock

from mamba_py.alignment.output import EXTENSIONS
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.errors import DecisionError, FileError, MambaError
from mamba_py.matching.decisions import Decision
from mamba_py.result import Result
from mamba_py.web import questions, steps
from mamba_py.web.limits import RequestError
from mamba_py.web.snapshot import Snapshot
from mamba_py.web.steps import Change, Step
from mamba_py.web.topics import Json, Topic, Verdict
from mamba_py.web.vanished import Vanished

_UNREAD = (-1,)
_OUTDATED = "The result is out of date until the decisions are mended"
_ANSWERS_KEPT = 100


class Review:
    """`names` are those of source and target, for people."""

    def __init__(self, result: Result, file: DecisionFile, names: tuple[str, str]) -> None:
        self.names = names
        self._file = file
        file.restrict_to(result.task.ontologies.source, result.task.ontologies.target)
        self._snapshot = Snapshot(result, file.contents())
        self._stamp: tuple[int, ...] = _UNREAD
        self._problem: MambaError | None = None
        self._vanished = Vanished()
        self._answers: dict[str, Json] = {}
        # A step is often solved twice running: for its preview or question, and to be saved.
        self._last_tried = result
        # A task computes its evidence on demand, which two threads must not do at once.
        self._lock = Lock()

    @contextmanager
    def current(self, *, sound: bool = False) -> Iterator[Snapshot]:
        """What the file says now. Unless `sound`, the last good result may stand in for it."""
        with self._lock:
            self._follow_file()
            if sound and self._problem:
                raise self._problem.with_traceback(None)
            yield self._snapshot

    def state(self) -> Json:
        with self.current():
            return self._state()

    def take(self, step: Step) -> Json:
        """Solve, write and answer. A step that was taken before gets its first answer again."""
        with self.current():
            answer = self._answers.get(step.id or "") or self._taken(step)
            if step.id:
                self._answers[step.id] = answer
                if len(self._answers) > _ANSWERS_KEPT:
                    del self._answers[next(iter(self._answers))]
            return {**answer, "state": self._state()}

    def preview(self, topic: Topic, verdict: Verdict) -> Json:
        """What a decision on words would change."""
        with self.current() as snapshot:
            change = Change.of(topic, snapshot.verdict(topic), verdict)
            return questions.effect(snapshot, change, self._solved([change]))

    def vanished(self) -> list[Json]:
        """Each vanished decision as a row, with the change that brings it back."""
        with self.current() as snapshot:
            return [
                {"row": snapshot.row(change.topic), "change": asdict(change)}
                for change in self._vanished.restoring(snapshot)
            ]

    def dismiss(self, topics: Iterable[Topic]) -> Json:
        with self.current():
            self._vanished.dismiss(topics)
            return self._state()

    def _taken(self, step: Step) -> Json:
        if step.review not in (None, self._identity):
            raise RequestError(409, "not saved: the server has restarted with another review")
        changes, result = self._tried(step)
        # Solving takes a while, and others may have written to the file meanwhile.
        while self._follow_file():
            changes, result = self._tried(step)
        before = self._snapshot
        steps.write(self._file, before, changes)
        self._stamp = _UNREAD
        self._follow_file(result, changes)
        after = self._snapshot
        added, removed = before.difference(after.mapped)
        return {
            "row": after.row(changes[0].topic),
            "second": after.row(changes[1].topic) if len(changes) == 2 else None,
            "changed": len(changes),
            "undo": [asdict(steps.reverse(before, change)) for change in changes],
            "added": after.rows(added),
            "removed": after.rows(removed),
        }

    def _tried(self, step: Step) -> tuple[list[Change], Result]:
        """The result with the step, which comes first so that no clash reaches the file."""
        if isinstance(self._problem, FileError):
            raise RequestError(422, f"not saved: {self._problem}")
        changes = steps.checked_changes(self._snapshot, step)
        questions.check_relations(self._snapshot, changes)
        result = self._solved(changes)
        if not (step.is_confirmed or step.is_undo):
            questions.check_effect(self._snapshot, changes, result)
        return changes, result

    def _solved(self, changes: Sequence[Change]) -> Result:
        try:
            return self._under(steps.decisions_after(self._snapshot, changes))
        except DecisionError as error:
            if all(change.verdict is None for change in changes):
                # The file has several clashes, and they are retracted one at a time.
                return self._snapshot.result
            raise questions.clash(self._snapshot, changes, error) from error

    def _under(self, decisions: frozenset[Decision]) -> Result:
        for known in (self._snapshot.result, self._last_tried):
            if known.task.settings.decisions.members == decisions:
                return known
        self._last_tried = self._snapshot.result.resolve(decisions)
        return self._last_tried

    def _follow_file(self, likely: Result | None = None, own: Sequence[Change] = ()) -> bool:
        """Whether the file has changed, by our `own` changes or another's.

        `likely` saves solving if it has the same decisions.
        """
        stamp = _stamp(self._file.path)
        if stamp == self._stamp:
            return False
        self._problem = None
        before = self._snapshot
        result, contents = likely or before.result, before.file
        try:
            contents = self._file.contents()
            if contents.decisions != result.task.settings.decisions:
                result = result.resolve(contents.decisions)
            else:
                # The solution stands, but a comment or the licence may be new.
                result = replace(result, task=result.task.under(contents.decisions))
        except MambaError as error:
            self._problem = error
        if result is not before.result or contents is not before.file:
            self._snapshot = Snapshot(result, contents, before)
            self._vanished.follow(before, self._snapshot, own)
        self._stamp = stamp
        return True

    @property
    def _identity(self) -> str:
        return sha256(os.fsencode(self._file.path.absolute())).hexdigest()

    def _state(self) -> Json:
        snapshot = self._snapshot
        return {
            "review": self._identity,
            "revision": snapshot.revision,
            "names": self.names,
            "file": self._file.path.name,
            "problem": self._problem and f"{_OUTDATED}: {self._problem}",
            "idle": snapshot.file.idle,
            "obsolete": len(snapshot.obsolete),
            "strays": len(snapshot.strays.difference(snapshot.obsolete)),
            "vanished": len(self._vanished),
            "mapped": len(snapshot.mapped),
            "decisions": len(snapshot.decided),
            "optimal": snapshot.result.optimal,
            "formats": EXTENSIONS,
        }


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
