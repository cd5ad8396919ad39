"""One result and the decisions on file, and the row that the page shows for any topic."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from uuid import uuid4

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.relations import settles_equivalence
from mamba_py.curation.decision_contents import Contents
from mamba_py.curation.obsolete import ObsoleteUse, on_obsolete_terms
from mamba_py.curation.review_order import review_order
from mamba_py.curation.unmatched import Candidate, unmatched
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.result import Result
from mamba_py.web.catalogue import Catalogue, word_name
from mamba_py.web.grounds import carried_by_words, topic_of
from mamba_py.web.topics import Json, Topic, Verdict


class Snapshot:
    """The file's decisions differ from those of the result only while it holds a clash.

    An `earlier` snapshot lends what no decision changes.
    """

    def __init__(self, result: Result, file: Contents, earlier: "Snapshot | None" = None) -> None:
        self.result = result
        self.file = file
        self.revision = uuid4().hex
        self.catalogues: tuple[Catalogue, Catalogue] = (
            earlier.catalogues
            if earlier and earlier.result.symbols is result.symbols
            else (Catalogue(result.symbols.source), Catalogue(result.symbols.target))
        )
        self._reasons: dict[Topic, Json] = {}

    def known(self, topic: Topic) -> Topic | None:
        """The topic as the ontologies spell it, from source to target; None if they lack it."""
        resolver = self.result.task.workspace[Resolver]
        if not (found := resolver.constants(topic.decision())):
            return None
        known = topic_of(self.result.symbols, topic.subject, found)
        if topic.relation == "=" or topic.subject is not Subject.ENTITIES:
            return known
        cell = resolver.placement.cell(topic.decision())
        return known._replace(relation=cell.relation) if cell else None

    @cached_property
    def decided(self) -> dict[Topic, list[Decision]]:
        """The decisions on each topic, as the file spells them."""
        found = defaultdict(list)
        for decision in self.file.decisions:
            topic = Topic.of(decision)
            found[self.known(topic) or topic].append(decision)
        return dict(found)

    def verdict(self, topic: Topic) -> Verdict | None:
        if decided := self.decided.get(topic):
            return "accepted" if decided[0].accepted else "rejected"
        return None

    def comment(self, topic: Topic) -> str:
        return self.file.comment(self.decided.get(topic, ()))

    def other_relations(self, topic: Topic) -> list[Topic]:
        """The accepted relations between the same two entities that rule this one out."""
        if not settles_equivalence(topic.relation):
            return []
        return [each for each in self._settled.get(topic[:3], ()) if each != topic]

    @cached_property
    def mapped(self) -> dict[Topic, float]:
        """With their confidences."""
        return mapped_in(self.result)

    def partners(self, is_target: bool, iri: str) -> list[Topic]:
        """The correspondences of one entity."""
        return self._by_entity.get((is_target, iri), [])

    @cached_property
    def to_review(self) -> list[Topic]:
        """The undecided pairs, the least certain first."""
        pairs = (Topic.pair(*item[:2]) for item in review_order(self.result))
        return [pair for pair in pairs if pair not in self.decided]

    @cached_property
    def unmatched(self) -> dict[Topic, tuple[Candidate, ...]]:
        """The entities without a partner, those with the likest candidate first."""
        found = sorted(
            unmatched(self.result), key=lambda e: -e.nearest[0].similarity if e.nearest else 0
        )
        return {Topic.alone(each.side == "target", each.iri): each.nearest for each in found}

    @cached_property
    def obsolete(self) -> dict[Topic, list[ObsoleteUse]]:
        """The decided topics that name obsolete terms."""
        topics = {decisions[0]: topic for topic, decisions in self.decided.items()}
        ontologies, found = self.result.task.ontologies, defaultdict(list)
        for use in on_obsolete_terms(topics, ontologies.source, ontologies.target):
            if isinstance(use.item, Decision):
                found[topics[use.item]].append(use)
        return dict(found)

    @cached_property
    def strays(self) -> set[Topic]:
        """The decided topics that name something the ontologies lack."""
        return {topic for topic in self.decided if self.known(topic) is None}

    @cached_property
    def carried(self) -> dict[Topic, Collection[Topic]]:
        return carried_by_words(self.result)

    def why(self, pair: Topic) -> Json:
        if pair not in self._reasons:
            self._reasons[pair] = self.result.why(pair.source, pair.target).as_json()
        return self._reasons[pair]

    def labels(self, topic: Topic) -> tuple[str, str]:
        """As the file gets them. The page has `names`, which tell namesakes apart."""
        if not topic.is_on_entities:
            return topic.source, topic.target
        sources, targets = self.catalogues
        source, target = topic.source, topic.target
        return source and sources.label(source), target and targets.label(target)

    def names(self, topic: Topic) -> list[str]:
        if not topic.is_on_entities:
            return [word_name(topic.source), word_name(topic.target)]
        return [
            end and side.name(end) for side, end in zip(self.catalogues, topic[1:3], strict=True)
        ]

    def holds(self, topic: Topic) -> bool:
        """Whether a pair is mapped, an entity has a partner, or words are in use."""
        if topic.subject is Subject.NO_MATCH:
            return any(self.partners(*end) for end in topic.ends)
        return topic in (self.mapped if topic.is_on_entities else self.carried)

    def is_idle(self, topic: Topic) -> bool:
        """Whether it is accepted, and yet leaves no trace in the alignment."""
        if self.verdict(topic) != "accepted" or topic.subject is Subject.NO_MATCH:
            return False
        if topic.is_on_entities:
            return topic not in self.mapped and not self.result.is_reported(
                Correspondence(*topic[1:])
            )
        return not self.carried.get(topic)

    def row(self, topic: Topic) -> Json:
        return {
            **topic._asdict(),
            "labels": self.names(topic),
            "verdict": self.verdict(topic),
            "comment": self.comment(topic),
            "stray": self.known(topic) is None,
            "obsolete": topic in self.obsolete,
            "holds": self.holds(topic),
            "idle": self.known(topic) is not None and self.is_idle(topic),
            "confidence": self.mapped.get(topic),
            "carries": None if topic.is_on_entities else len(self.carried.get(topic, ())),
        }

    def rows(self, topics: Iterable[Topic]) -> list[Json]:
        return list(map(self.row, topics))

    def difference(self, other: Collection[Topic]) -> tuple[list[Topic], list[Topic]]:
        """The correspondences that another alignment adds to this one, and those it removes."""
        added = [each for each in other if each not in self.mapped]
        return added, [each for each in self.mapped if each not in other]

    @cached_property
    def _by_entity(self) -> dict[tuple[bool, str], list[Topic]]:
        found = defaultdict(list)
        for pair in self.mapped:
            for end in pair.ends:
                found[end].append(pair)
        return found

    @cached_property
    def _settled(self) -> dict[tuple[str, ...], list[Topic]]:
        found: dict[tuple[str, ...], list[Topic]] = defaultdict(list)
        for topic in self.decided:
            if self.verdict(topic) == "accepted" and settles_equivalence(topic.relation):
                found[topic[:3]].append(topic)
        return found


def mapped_in(result: Result) -> dict[Topic, float]:
    return {Topic(Subject.ENTITIES, *cell[:3]): cell.confidence for cell in result.alignment}
