"""What the page shows beside the list: a row's entities, its rivals and its words."""

from collections.abc import Collection, Sequence
from itertools import product
from urllib.parse import unquote

from mamba_py.curation.review_order import rivals
from mamba_py.matching.decisions import Subject
from mamba_py.matching.symbols.labels import NormalisedLabel
from mamba_py.ontology.model import Scope
from mamba_py.ontology.schemas.nodes import split_iri
from mamba_py.web.grounds import matched_labels
from mamba_py.web.snapshot import Snapshot
from mamba_py.web.topics import Json, Topic


def detail(snapshot: Snapshot, topic: Topic) -> Json:
    found = {"row": snapshot.row(topic), "obsolete": _obsolete(snapshot, topic)}
    if snapshot.known(topic) is None:
        return found
    if topic.subject is Subject.ENTITIES:
        return found | _of_pair(snapshot, topic)
    if topic.subject is Subject.NO_MATCH:
        return found | _of_entity(snapshot, topic)
    return found | {"carried": snapshot.rows(snapshot.carried.get(topic, ()))}


def _obsolete(snapshot: Snapshot, topic: Topic) -> Json | None:
    """What became of a decision's obsolete terms, and the topics to which it could move."""
    if not (uses := snapshot.obsolete.get(topic)):
        return None
    successors = {use.iri: (*use.replaced_by, *use.consider) for use in uses}
    ends = product(*(successors.get(iri, (iri,)) for iri in (topic.source, topic.target)))
    moved = (snapshot.known(topic._replace(source=one, target=other)) for one, other in ends)
    return {
        "sentences": [use.sentence for use in uses],
        "replacements": snapshot.rows(filter(None, moved)),
    }


def _of_pair(snapshot: Snapshot, pair: Topic) -> Json:
    ones, others = (
        {
            iri
            for iris in snapshot.catalogues[side].neighbourhood.links(end).values()
            for iri in iris
        }
        for side, end in pair.ends
    )
    shared = [each for each in snapshot.mapped if each.source in ones and each.target in others]
    matched = _alike_labels(snapshot, pair)
    wanting = [Topic.pair(*iris) for iris in rivals(snapshot.result, pair.source, pair.target)]
    return {
        "entities": [
            _card(snapshot, False, pair.source, {each.source for each in shared}, matched[0]),
            _card(snapshot, True, pair.target, {each.target for each in shared}, matched[1]),
        ],
        "rivals": snapshot.rows([*snapshot.other_relations(pair), *wanting]),
        "words": snapshot.rows(_words_behind(snapshot, pair)),
    }


def _alike_labels(snapshot: Snapshot, pair: Topic) -> Sequence[Collection[NormalisedLabel]]:
    """For each side, those by which the pair is mapped, or else those with the same words."""
    if any(matched := matched_labels(snapshot.result, pair)):
        return matched
    ones, others = (snapshot.catalogues[side].normalised(iri) for side, iri in pair.ends)
    common = {label.words for label in ones} & {label.words for label in others}
    return [[label for label in labels if label.words in common] for labels in (ones, others)]


def _of_entity(snapshot: Snapshot, topic: Topic) -> Json:
    ((is_target, iri),) = topic.ends
    nearest = {
        Topic.pair(topic.source or other.iri, topic.target or other.iri): other.similarity
        for other in snapshot.unmatched.get(topic, ())
    }
    pairs = dict.fromkeys([*snapshot.partners(is_target, iri), *nearest])
    return {
        "entity": _card(snapshot, is_target, iri),
        "candidates": [
            snapshot.row(pair)
            | {
                "similarity": nearest.get(pair),
                "taken_by": _taken_by(snapshot, pair, not is_target),
            }
            for pair in pairs
        ],
    }


def _taken_by(snapshot: Snapshot, pair: Topic, is_target: bool) -> list[str]:
    """The names of the other partners of the entity on this side of the pair."""
    others = snapshot.partners(*pair.ends[is_target])
    return [snapshot.names(other)[not is_target] for other in others if other[:3] != pair[:3]]


def _card(
    snapshot: Snapshot,
    is_target: bool,
    iri: str,
    shared: Collection[str] = (),
    matched: Collection[NormalisedLabel] = (),
) -> Json:
    """`shared` are the neighbours that are mapped to neighbours of the entity beside it."""
    catalogue = snapshot.catalogues[is_target]
    entity, spelt = catalogue.entity(iri), catalogue.spelt(iri, matched)

    def neighbour(other: str) -> Json:
        partners = snapshot.partners(is_target, other)
        leads_to = partners[0] if partners else Topic.alone(is_target, other)
        return {
            "label": catalogue.label(other),
            "shared": other in shared,
            "topic": leads_to._asdict(),
        }

    return {
        # The IRI of a schema's node is our own invention, and its name has the path already.
        "origin": unquote(node.file) if (node := split_iri(iri)) else iri,
        "name": catalogue.name(iri),
        "noun": catalogue.noun(iri),
        "definition": entity.definition,
        "labels": [
            {
                "text": label.text,
                "language": label.language,
                "scope": label.scope.name.lower() if label.scope > Scope.EXACT else "",
                "matched": label in spelt,
            }
            for label in sorted(entity.labels, key=lambda each: (each not in spelt, each.scope))
        ],
        "links": {
            relation: list(map(neighbour, sorted(others, key=lambda each: each not in shared)))
            for relation, others in catalogue.neighbourhood.links(iri).items()
        },
        "instances": entity.instances,
        "values": catalogue.sample_values(iri),
    }


def _words_behind(snapshot: Snapshot, pair: Topic) -> list[Topic]:
    """The differing words that a correspondence rests on, and its labels' decided ones."""
    ones, others = ({"", *snapshot.catalogues[side].words(iri)} for side, iri in pair.ends)
    decided = [word for word in snapshot.decided if word.source in ones and word.target in others]
    carrying = [
        word
        for word, carried in snapshot.carried.items()
        if pair in carried and word.source != word.target
    ]
    return list(dict.fromkeys(carrying + decided))
