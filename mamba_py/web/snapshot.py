"""One result and the decisions on file, as the lists and details of the page."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias
from uuid import uuid4

import numpy as np

from mamba_py.alignment.relations import settles_equivalence
from mamba_py.curation.review_order import review_order, rivals
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.result import Result
from mamba_py.web.catalogue import Catalogue, Json

Verdict: TypeAlias = Literal["accepted", "rejected"]
View: TypeAlias = Literal["pairs", "words", "decisions"]
Show: TypeAlias = Literal["open", "mapped", "unmapped", "all"]

_WORD_ATOMS = {
    "equiv_t": (Subject.WORDS, slice(2)),
    "ignore": (Subject.MODIFIER, slice(1)),
    "drops": (Subject.MODIFIER, slice(-1, None)),
}
"""By predicate, the decision that overrules an atom, and which of its arguments are words."""
_RIVALS = 8
_LISTED = 100


class Topic(NamedTuple):
    """What a decision is about, without the verdict."""

    subject: Subject
    source: str
    target: str
    relation: str = "="

    @classmethod
    def of(cls, decision: Decision) -> "Topic":
        return cls(*decision[:3], decision.relation)

    @property
    def is_on_entities(self) -> bool:
        return self.subject in (Subject.ENTITIES, Subject.NO_MATCH)

    def decision(self) -> Decision:
        return Decision(self.subject, self.source, self.target, relation=self.relation)


class Snapshot:
    """`decisions` differ from those of the result only while the file holds a clash."""

    def __init__(
        self, result: Result, decisions: Decisions, catalogues: tuple[Catalogue, Catalogue]
    ) -> None:
        self.result = result
        self.decisions = decisions
        self.catalogues = catalogues
        self.revision = uuid4().hex
        self._reasons: dict[Topic, Json] = {}

    def known(self, topic: Topic) -> Topic | None:
        """The topic as the ontologies spell it, from source to target; None if they lack it."""
        found = self.result.task.workspace[Resolver].constants(topic.decision())
        if not found:
            return None
        known = self._topic(topic.subject, found)
        if topic.relation == "=" or topic.subject is not Subject.ENTITIES:
            return known
        cell = self.result.task.workspace[Resolver].placement.cell(topic.decision())
        return known._replace(relation=cell.relation) if cell else None

    def decided(self, topic: Topic) -> list[Decision]:
        """The decisions on a topic, as the file spells them."""
        return self._decided.get(topic, [])

    def verdict(self, topic: Topic) -> Verdict | None:
        if decided := self.decided(topic):
            return "accepted" if decided[0].accepted else "rejected"
        return None

    def has_other_relation(self, topic: Topic) -> bool:
        others = (each for each in self._decided if each[:3] == topic[:3] and each != topic)
        return settles_equivalence(topic.relation) and any(
            self.verdict(each) == "accepted" and settles_equivalence(each.relation)
            for each in others
        )

    def labels(self, topic: Topic) -> tuple[str, str]:
        if not topic.is_on_entities:
            return topic.source, topic.target
        sources, targets = self.catalogues
        source, target = topic.source, topic.target
        return source and sources.label(source), target and targets.label(target)

    @cached_property
    def mapped(self) -> dict[Topic, float]:
        """With their confidences."""
        return {Topic(Subject.ENTITIES, *c[:3]): c.confidence for c in self.result.alignment}

    def row(self, topic: Topic) -> Json:
        is_pair = topic.is_on_entities
        return {
            **topic._asdict(),
            "labels": self.labels(topic),
            "verdict": self.verdict(topic),
            "stray": self.known(topic) is None,
            "holds": topic in (self.mapped if is_pair else self._carried),
            "confidence": self.mapped.get(topic),
            "carries": None if is_pair else len(self._carried.get(topic, ())),
        }

    def rows(self, topics: Collection[Topic], limit: int = _LISTED) -> Json:
        return {"total": len(topics), "rows": [self.row(topic) for topic in islice(topics, limit)]}

    def page(
        self, view: View, show: Show, search: str, at: int, size: int, kept: Topic | None
    ) -> Json:
        """The part of a list that has the `kept` topic, or else the position `at`."""
        topics = self._listing(view, show)
        for term in search.casefold().split():
            topics = [topic for topic in topics if self._mentions(topic, term)]
        at = topics.index(kept) if kept and kept in topics else max(min(at, len(topics) - 1), 0)
        offset = at - at % size
        return {
            "revision": self.revision,
            "total": len(topics),
            "position": at,
            "offset": offset,
            "rows": [self.row(topic) for topic in topics[offset : offset + size]],
            "kept": kept and self.row(kept),
        }

    def detail(self, topic: Topic) -> Json:
        row = self.row(topic)
        if row["stray"] or topic.subject is not Subject.ENTITIES:
            return {"row": row, "carried": self.rows(self._carried.get(topic, []))}
        (sources, targets), source, target = self.catalogues, topic.source, topic.target
        ones, others = sources.neighbours(source), targets.neighbours(target)
        shared = [each for each in self.mapped if each.source in ones and each.target in others]
        others_wanting = [Topic(topic.subject, *i) for i in rivals(self.result, source, target)]
        return {
            "row": row,
            "entities": [
                sources.card(source, {each.source for each in shared}),
                targets.card(target, {each.target for each in shared}),
            ],
            "rivals": self.rows(others_wanting, _RIVALS),
            "words": self.rows(self._words_behind(topic)),
        }

    def why(self, topic: Topic) -> Json:
        if topic not in self._reasons:
            self._reasons[topic] = self.result.why(topic.source, topic.target).as_json()
        return self._reasons[topic]

    def _listing(self, view: View, show: Show) -> list[Topic]:
        if view == "decisions":
            return list(self._decided)
        decided = [t for t in self._decided if t.is_on_entities == (view == "pairs")]
        undecided = self._doubtful if view == "pairs" else self._carried
        topics = [topic for topic in undecided if topic not in self._decided]
        if view == "words" or show == "all":
            return topics + decided
        if show == "open":
            return topics
        return [t for t in topics + decided if (t in self.mapped) == (show == "mapped")]

    def _mentions(self, topic: Topic, term: str) -> bool:
        # Every IRI has its namespace, so only a term that looks like an IRI is sought there.
        is_iri = ":" in term or "#" in term
        return any(
            term in (catalogue.texts.get(name) or name.casefold())
            or (is_iri and term.replace(":", "_") in name.casefold().replace(":", "_"))
            for catalogue, name in zip(self.catalogues, topic[1:3], strict=True)
        )

    def _words_behind(self, topic: Topic) -> list[Topic]:
        """Those that a correspondence rests on, and the decided ones among its labels' words."""
        symbols = self.result.symbols
        ones, others = (
            {
                "",
                *(
                    w
                    for label in side.given[side.entity_constants[iri] - side.start]
                    for w in label.words
                ),
            }
            for side, iri in ((symbols.source, topic.source), (symbols.target, topic.target))
        )
        decided = [word for word in self._decided if word.source in ones and word.target in others]
        carrying = [word for word, carried in self._carried.items() if topic in carried]
        return list(dict.fromkeys(carrying + decided))

    @cached_property
    def _doubtful(self) -> list[Topic]:
        return [Topic(Subject.ENTITIES, *item[:2]) for item in review_order(self.result)]

    @cached_property
    def _decided(self) -> dict[Topic, list[Decision]]:
        found = defaultdict(list)
        for decision in self.decisions:
            topic = Topic.of(decision)
            found[self.known(topic) or topic].append(decision)
        return dict(found)

    @cached_property
    def _carried(self) -> dict[Topic, Collection[Topic]]:
        """The true atoms about words, the dearest first, with the correspondences on each.

        `Result.explain` has the same, but spells every atom, which is slow for a large pair.
        """
        problem, support = self.result.problem, self.result.support
        topics: dict[int, Topic] = {}
        weights: dict[Topic, float] = defaultdict(float)
        for predicate, (subject, words) in _WORD_ATOMS.items():
            if candidates := problem.candidates.get(predicate):
                variables = candidates.variables
                for variable in variables[self.result.solution.state[variables]].tolist():
                    topics[variable] = self._topic(subject, problem.atom(variable).arguments[words])
                    weights[topics[variable]] += support.weights[variable]
        carried: dict[Topic, dict[Topic, None]] = {topic: {} for topic in weights}
        pairs = [Topic(Subject.ENTITIES, *c[:2]) for c in self.result.correspondences.values()]
        positions, atoms = support.grounds(np.array(list(self.result.correspondences), np.int64))
        for position, atom in zip(positions.tolist(), atoms.tolist(), strict=True):
            if atom in topics:
                carried[topics[atom]][pairs[position]] = None
        order = sorted(carried, key=lambda t: (t.source == t.target, weights[t], -len(carried[t])))
        return {topic: carried[topic] for topic in order}

    def _topic(self, subject: Subject, arguments: Sequence[int]) -> Topic:
        symbols, names = self.result.symbols, ["", ""]
        for constant in arguments:
            side = symbols.side(constant)
            entity = side.entity(constant)
            names[side.number - 1] = entity.iri if entity else side.name(constant).partition(":")[2]
        return Topic(subject, *names)
