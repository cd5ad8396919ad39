"""A step: changes that a curator makes together, and that reach the file whole or not at all.

Each change names the verdict that she saw, so none lands on a state that she did not mean. A step
has an identifier, so that sending it twice does it once. The answer to a step has the changes that
reverse it, and undoing is one more step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mamba_py.curation.decision_edits import Entry, Written
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.web.limits import RequestError
from mamba_py.web.snapshot import Snapshot
from mamba_py.web.topics import Topic, Verdict


@dataclass(frozen=True)
class Change:
    """From the `previous` verdict to this one, where None is no verdict.

    A `comment` of None leaves the row's own. `written` brings back rows that the file once had.
    """

    subject: Subject
    source: str
    target: str
    previous: Verdict | None
    verdict: Verdict | None
    relation: str = "="
    comment: str | None = None
    written: Written | None = None

    @classmethod
    def of(cls, topic: Topic, previous: Verdict | None, verdict: Verdict | None) -> "Change":
        return cls(*topic[:3], previous, verdict, topic.relation)

    @property
    def topic(self) -> Topic:
        return Topic(self.subject, self.source, self.target, self.relation)


@dataclass(frozen=True)
class Step:
    changes: list[Change]
    id: str | None = None
    review: str | None = None
    """The review that the page was showing, since a server may restart with other ontologies."""
    is_confirmed: bool = False
    """The curator has answered the question about its effect."""
    is_undo: bool = False
    """Of its changes, those that were overruled elsewhere are passed over."""
    is_resent: bool = False
    """The server may have done it, and have restarted before its answer arrived."""


def checked_changes(snapshot: Snapshot, step: Step) -> list[Change]:
    """Those to make, as the ontologies spell them. A change on an outdated verdict is refused."""
    changes: dict[Topic, Change] = {}
    overruled = None
    for change in step.changes:
        known = snapshot.known(change.topic)
        topic = known or change.topic
        found = snapshot.verdict(topic)
        if found != change.previous and not (step.is_resent and found == change.verdict):
            overruled = found or "retracted"
        elif change.verdict and not (known or found or change.written):
            raise RequestError(422, "not saved: the ontologies have no such entity or word")
        else:
            changes[topic] = replace(change, **topic._asdict())
    if overruled and not (step.is_undo and changes):
        what = "this" if len(step.changes) == 1 else "one of these"
        raise RequestError(409, f"not saved: meanwhile {what} was {overruled} elsewhere")
    return list(changes.values())


def decisions_after(snapshot: Snapshot, changes: Sequence[Change]) -> frozenset[Decision]:
    earlier = (each for change in changes for each in snapshot.decided.get(change.topic, ()))
    later = (each for change in changes for each in _restated(snapshot, change))
    return snapshot.file.decisions.members.difference(earlier).union(later)


def write(file: DecisionFile, snapshot: Snapshot, changes: Sequence[Change]) -> None:
    recorded = [
        Entry(decision, snapshot.labels(change.topic), change.comment, change.written)
        for change in changes
        for decision in _restated(snapshot, change)[:1]
    ]
    retracted = (change.topic for change in changes if change.verdict is None)
    file.revise(recorded, [each for topic in retracted for each in snapshot.decided.get(topic, ())])


def reverse(snapshot: Snapshot, change: Change) -> Change:
    """The change that undoes this one, which is about to be made on the snapshot."""
    back = Change.of(change.topic, change.verdict, change.previous)
    loses_cells = change.verdict is None or change.comment is not None or change.written
    if loses_cells and (decided := snapshot.decided.get(change.topic)):
        return replace(back, written=snapshot.file.written(decided))
    return back


def _restated(snapshot: Snapshot, change: Change) -> list[Decision]:
    """The verdict in the file's own spelling, so that it takes the place of the earlier one."""
    if change.verdict is None:
        return []
    decisions = snapshot.decided.get(change.topic) or [change.topic.decision()]
    return [each._replace(accepted=change.verdict == "accepted") for each in decisions]
