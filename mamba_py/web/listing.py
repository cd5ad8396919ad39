"""The lists of the page, and the tally of the work."""

from collections import Counter
from typing import Literal, TypeAlias

from mamba_py.matching.decisions import Subject
from mamba_py.web.catalogue import Search
from mamba_py.web.snapshot import Snapshot
from mamba_py.web.topics import Json, Topic

View: TypeAlias = Literal["pairs", "words", "decisions", "unmatched"]
Show: TypeAlias = Literal["open", "mapped", "unmapped", "all", "source", "target"]


def page(
    snapshot: Snapshot, view: View, show: Show, search: str, at: int, size: int, kept: Topic | None
) -> Json:
    """The part of a list that has the `kept` topic, or else the position `at`.

    `hidden` counts the rows that match the search, but that `show` leaves out.
    """
    whole = _matching(snapshot, _listing(snapshot, view, is_searched=bool(search)), search)
    topics = [topic for topic in whole if _is_shown(snapshot, topic, view, show)]
    at = topics.index(kept) if kept and kept in topics else max(min(at, len(topics) - 1), 0)
    offset = at - at % size
    return {
        "revision": snapshot.revision,
        "total": len(topics),
        "hidden": len(whole) - len(topics) if search.strip() else 0,
        "position": at,
        "offset": offset,
        "rows": [_row(snapshot, view, topic) for topic in topics[offset : offset + size]],
        "kept": kept and snapshot.row(kept),
        "tally": _tally(snapshot),
    }


def undecided_correspondences(snapshot: Snapshot) -> list[Json]:
    """What accepting in bulk chooses from."""
    left = (pair for pair in snapshot.mapped.items() if pair[0] not in snapshot.decided)
    return [{**pair._asdict(), "confidence": confidence} for pair, confidence in left]


def _row(snapshot: Snapshot, view: View, topic: Topic) -> Json:
    """An undecided entity without a partner is listed beside its nearest candidate."""
    row = snapshot.row(topic)
    if view == "unmatched" and not row["verdict"] and (nearest := snapshot.unmatched.get(topic)):
        others = snapshot.catalogues[bool(topic.source)]
        return row | {"nearest": others.name(nearest[0].iri), "similarity": nearest[0].similarity}
    return row


def _listing(snapshot: Snapshot, view: View, *, is_searched: bool) -> list[Topic]:
    """The undecided rows, and then the decided ones."""
    decided = snapshot.decided
    match view:
        case "decisions":
            return list(decided)
        case "pairs":
            return snapshot.to_review + [topic for topic in decided if topic.is_on_entities]
        case "words":
            # That a word means itself is no news, and would bury the rest.
            in_use = (t for t in snapshot.carried if is_searched or t.source != t.target)
            on_words = [topic for topic in decided if not topic.is_on_entities]
            return [topic for topic in in_use if topic not in decided] + on_words
        case "unmatched":
            alone = [topic for topic in decided if topic.subject is Subject.NO_MATCH]
            return [topic for topic in snapshot.unmatched if topic not in decided] + alone


def _is_shown(snapshot: Snapshot, topic: Topic, view: View, show: Show) -> bool:
    if view not in ("pairs", "unmatched") or show == "all":
        return True
    if show in ("mapped", "unmapped"):
        return (topic in snapshot.mapped) == (show == "mapped")
    is_on_side = {"source": topic.source, "target": topic.target}.get(show, True)
    return bool(is_on_side) and topic not in snapshot.decided


def _matching(snapshot: Snapshot, topics: list[Topic], text: str) -> list[Topic]:
    for term in map(Search, text.split()):
        topics = [
            topic
            for topic in topics
            if any(snapshot.catalogues[side].mentions(name, term) for side, name in topic.ends)
        ]
    return topics


def _tally(snapshot: Snapshot) -> Json:
    verdicts = Counter(map(snapshot.verdict, snapshot.decided))
    mapped = sum(pair in snapshot.mapped for pair in snapshot.to_review)
    return {
        "accepted": verdicts["accepted"],
        "rejected": verdicts["rejected"],
        "mapped": mapped,
        "near_misses": len(snapshot.to_review) - mapped,
    }
