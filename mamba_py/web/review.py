"""A review in progress. The decisions file is its only state; the result follows the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from threading import Lock

from mamba_py.alignment.output import EXTENSIONS
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.errors import DecisionError, FileError, MambaError
from mamba_py.matching.decisions import Decision, Decisions
from mamba_py.result import Result
from mamba_py.web.catalogue import Catalogue, Json
from mamba_py.web.limits import RequestError
from mamba_py.web.snapshot import Snapshot, Topic, Verdict

_UNREAD = (-1,)
_OUTDATED = "The result is out of date until the decisions are mended"


class Review:
    """`names` are those of source and target, for people."""

    def __init__(self, result: Result, file: DecisionFile, names: tuple[str, str]) -> None:
        self.names = names
        self._file = file
        file.restrict_to(result.task.ontologies.source, result.task.ontologies.target)
        catalogues = Catalogue(result.symbols.source), Catalogue(result.symbols.target)
        self._snapshot = Snapshot(result, result.task.settings.decisions, catalogues)
        self._stamp: tuple[int, ...] = _UNREAD
        self._problem: MambaError | None = None
        # Undo brings these back as they were, even if they name what the ontologies no longer have.
        self._retracted: dict[Topic, list[Decision]] = {}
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

    def decide(self, topic: Topic, previous: Verdict | None, verdict: Verdict | None) -> Json:
        """Change a verdict, provided that it still is the `previous` one. None is no verdict."""
        with self.current() as before:
            topic = before.known(topic) or topic
            result = self._tried(topic, previous, verdict)
            # Solving takes a while, and others may have written to the file meanwhile.
            while self._follow_file():
                result = self._tried(topic, previous, verdict)
            earlier = self._snapshot.decided(topic)
            if verdict is None:
                for decision in earlier:
                    self._file.retract(decision)
                    self._retracted[topic] = earlier
            else:
                earlier = earlier or self._retracted.pop(topic, [])
                for decision in _restated(topic, earlier, verdict):
                    self._file.record(decision, before.labels(topic))
            self._stamp = _UNREAD
            self._follow_file(result)
            after = self._snapshot
            return {
                "state": self._state(),
                "row": after.row(topic),
                "added": after.rows([each for each in after.mapped if each not in before.mapped]),
                "removed": after.rows([each for each in before.mapped if each not in after.mapped]),
            }

    def _tried(self, topic: Topic, previous: Verdict | None, verdict: Verdict | None) -> Result:
        """The result with the change, which comes first so that no clash reaches the file."""
        if isinstance(self._problem, FileError):
            raise RequestError(422, f"not saved: {self._problem}")
        snapshot = self._snapshot
        if (found := snapshot.verdict(topic)) != previous:
            change = found or "retracted"
            raise RequestError(409, f"not saved: meanwhile this was {change} elsewhere")
        if verdict and not snapshot.known(topic) and topic not in self._retracted:
            raise RequestError(422, "not saved: the ontologies have no such entity or word")
        earlier = snapshot.decided(topic)
        is_new = not earlier and topic not in self._retracted
        if verdict == "accepted" and is_new and snapshot.has_other_relation(topic):
            cause = "the two are accepted under another relation; retract that first"
            raise RequestError(422, f"not saved: {cause}")
        decisions = snapshot.decisions.members.difference(earlier)
        try:
            return snapshot.result.resolve(decisions.union(_restated(topic, earlier, verdict)))
        except DecisionError as error:
            if verdict is None:
                # The file has several clashes, and they are retracted one at a time.
                return snapshot.result
            raise RequestError(422, f"not saved: {error}") from error

    def _follow_file(self, likely: Result | None = None) -> bool:
        """Whether the file has changed. `likely` saves solving if it has the same decisions."""
        stamp = _stamp(self._file.path)
        if stamp == self._stamp:
            return False
        self._problem = None
        result, decisions = likely or self._snapshot.result, self._snapshot.decisions
        try:
            decisions = self._file.read()
            if decisions != result.task.settings.decisions:
                result = result.resolve(decisions)
            else:
                # The solution stands, but a comment or the licence may be new.
                result = replace(result, task=result.task.under(decisions))
        except MambaError as error:
            self._problem = error
        if result is not self._snapshot.result or decisions != self._snapshot.decisions:
            self._snapshot = Snapshot(result, decisions, self._snapshot.catalogues)
        self._stamp = stamp
        return True

    def _state(self) -> Json:
        snapshot, path = self._snapshot, self._file.path
        return {
            "review": sha256(os.fsencode(path.absolute())).hexdigest(),
            "revision": snapshot.revision,
            "names": self.names,
            "file": path.name,
            "problem": self._problem and f"{_OUTDATED}: {self._problem}",
            "mapped": len(snapshot.mapped),
            "decisions": len(snapshot.decisions),
            "optimal": snapshot.result.optimal,
            "formats": EXTENSIONS,
        }


def _restated(topic: Topic, earlier: list[Decision], verdict: Verdict | None) -> Decisions:
    """The verdict in the file's own spelling, so that it takes the place of the earlier one."""
    decisions = (earlier or [topic.decision()]) if verdict else []
    return Decisions.of(each._replace(accepted=verdict == "accepted") for each in decisions)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
