"""Decisions that left the file through no step of the review.

An editor that saves an old copy of the file takes with it all that was decided since. We cannot
tell that from deleting rows on purpose, so the curator is asked.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mamba_py.web.snapshot import Snapshot
from mamba_py.web.steps import Change
from mamba_py.web.topics import Topic


class Vanished:
    def __init__(self) -> None:
        self._lost: dict[Topic, Change] = {}
        """The verdict, comment and rows that each topic had."""
        self._retracted: set[Topic] = set()
        """An old copy also brings back what the review retracted."""

    def follow(self, before: Snapshot, after: Snapshot, own: Sequence[Change]) -> None:
        """`own` are the changes that the review made between the two."""
        changed = {change.topic for change in own}
        self.dismiss(changed)
        self._retracted -= changed
        for topic in dict.fromkeys([*before.decided, *self._retracted]):
            verdict, comment = before.verdict(topic), before.comment(topic)
            if topic not in changed and _lacks(after, topic, verdict, comment):
                written = before.file.written(before.decided[topic]) if verdict else None
                had = replace(Change.of(topic, None, verdict), written=written)
                self._lost.setdefault(topic, had)
        self._retracted |= {change.topic for change in own if change.verdict is None}
        self._retracted -= after.decided.keys()
        self._lost = {
            topic: had
            for topic, had in self._lost.items()
            if _lacks(
                after, topic, had.verdict, "".join(had.written.comments) if had.written else ""
            )
        }

    def __len__(self) -> int:
        return len(self._lost)

    def restoring(self, snapshot: Snapshot) -> list[Change]:
        return [replace(had, previous=snapshot.verdict(t)) for t, had in self._lost.items()]

    def dismiss(self, topics: Iterable[Topic]) -> None:
        for topic in topics:
            self._lost.pop(topic, None)


def _lacks(snapshot: Snapshot, topic: Topic, verdict: str | None, comment: str) -> bool:
    """A comment that is only reworded is no loss."""
    return snapshot.verdict(topic) != verdict or bool(comment and not snapshot.comment(topic))
