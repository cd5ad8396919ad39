"""When a step is not saved until the curator has answered a question."""

from collections.abc import Sequence

from mamba_py.errors import DecisionError
from mamba_py.matching.decisions import Decision
from mamba_py.result import Result
from mamba_py.web.grounds import matched_labels
from mamba_py.web.limits import RequestError
from mamba_py.web.snapshot import Snapshot, mapped_in
from mamba_py.web.steps import Change
from mamba_py.web.topics import Json, Topic


class QuestionError(RequestError):
    """`question` has its `kind`, and the rows that the page shows with it."""

    def __init__(self, cause: str, question: Json) -> None:
        super().__init__(422, f"not saved: {cause}")
        self.question = question


def clash(snapshot: Snapshot, changes: Sequence[Change], error: DecisionError) -> QuestionError:
    """The clash is minimal, so retracting any one of the earlier decisions ends it."""
    named = (Topic.of(each) for each in error.decisions if isinstance(each, Decision))
    own = {change.topic for change in changes}
    topics = dict.fromkeys(snapshot.known(topic) or topic for topic in named)
    earlier = [topic for topic in topics if topic not in own]
    return _clashing(snapshot, earlier, str(error))


def check_relations(snapshot: Snapshot, changes: Sequence[Change]) -> None:
    """Two entities stand in one relation, though the rules would let some pairs of them pass."""
    own = {change.topic for change in changes}
    for change in changes:
        if change.verdict == "accepted" and change.previous != "accepted" and not change.written:
            earlier = [each for each in snapshot.other_relations(change.topic) if each not in own]
            if earlier:
                raise _clashing(snapshot, earlier, "the two are accepted under another relation")


def check_effect(snapshot: Snapshot, changes: Sequence[Change], result: Result) -> None:
    """Ask before a step that reaches beyond its own rows."""
    change = changes[0]
    if change.verdict in (None, change.previous) or change.written:
        return
    if len(changes) > 1 and all(_confirms_a_pair(snapshot, each) for each in changes):
        _check_others(snapshot, len(changes), result)
    elif not change.topic.is_on_entities:
        _check_words(snapshot, change, result)
    elif change.verdict == "accepted" and change.topic == Topic.pair(change.source, change.target):
        _check_partners(snapshot, change.topic, result)


def effect(snapshot: Snapshot, change: Change, result: Result) -> Json:
    """What a decision on words would change, and which of the pairs that they carry would stay."""
    after = mapped_in(result)
    carried = snapshot.carried.get(change.topic, ()) if change.verdict == "rejected" else ()
    return {
        **_coming_and_going(snapshot, result),
        "staying": [
            snapshot.row(pair) | {"matching": _matching(snapshot, result, pair)}
            for pair in carried
            if pair in after
        ],
    }


def _clashing(snapshot: Snapshot, earlier: list[Topic], cause: str) -> QuestionError:
    question = {"kind": "clash", "earlier": snapshot.rows(earlier), "reasons": cause.splitlines()}
    return QuestionError(cause, question)


def _coming_and_going(snapshot: Snapshot, result: Result) -> Json:
    added, removed = snapshot.difference(mapped_in(result))
    return {"added": snapshot.rows(added), "removed": snapshot.rows(removed)}


def _confirms_a_pair(snapshot: Snapshot, change: Change) -> bool:
    return change.verdict == "accepted" and change.topic in snapshot.mapped


def _check_others(snapshot: Snapshot, count: int, result: Result) -> None:
    """An accepted pair is sure, and so counts for its neighbours and against its rivals."""
    moved = _coming_and_going(snapshot, result)
    if any(moved.values()):
        question = {"kind": "others", "count": count, **moved}
        raise QuestionError("confirm what accepting these would do to other pairs", question)


def _check_words(snapshot: Snapshot, change: Change, result: Result) -> None:
    """Only to confirm words that are in use, and so change nothing, needs no question."""
    is_confirmation = change.verdict == "accepted" and snapshot.carried.get(change.topic)
    if not is_confirmation or any(snapshot.difference(mapped_in(result))):
        question = {"kind": "effect", "row": snapshot.row(change.topic)}
        question |= effect(snapshot, change, result)
        raise QuestionError("confirm what this decision on words would change", question)


def _check_partners(snapshot: Snapshot, pair: Topic, result: Result) -> None:
    """Two partners of one entity would be equivalent to each other."""
    if pair in snapshot.mapped:
        return
    partners = [
        other
        for other in mapped_in(result)
        if other.relation == "=" and (other.source == pair.source) != (other.target == pair.target)
    ]
    if partners:
        question = {
            "kind": "partners",
            "row": snapshot.row(pair),
            "partners": snapshot.rows(partners),
        }
        raise QuestionError("an entity would have two partners", question)


def _matching(snapshot: Snapshot, result: Result, pair: Topic) -> list[str]:
    """A label of each entity by which the result maps them. Empty if no labels are the reason."""
    found = []
    for (side, iri), labels in zip(pair.ends, matched_labels(result, pair), strict=True):
        texts = [label.text for label in snapshot.catalogues[side].spelt(iri, labels)]
        found += (texts or [" ".join(label.words) for label in labels])[:1]
    return found
