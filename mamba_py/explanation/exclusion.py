"""Why a pair of entities is no candidate: the step or limit that left it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Pairs, chain
from mamba_py.lexicon.forms import content_words
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds, Languages
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes, Vocabulary
from mamba_py.matching.candidates.pairs import AlikeEntities, CandidatePairs, least_beside_anchor
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.token_alignment import TokenAlignment
from mamba_py.matching.candidates.translations import TranslatedNames
from mamba_py.matching.columns.values import ColumnValues
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.decisions import Subject
from mamba_py.matching.phrasing import Phrasing
from mamba_py.matching.symbols.decided import EntityDecisions, Resolver
from mamba_py.matching.symbols.labels import normalised_labels
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Kind
from mamba_py.ontology.names import local_name
from mamba_py.printable import listed

_INEXACT = {
    **dict.fromkeys("<>", "one is broader than the other"),
    "closeMatch": "they are only a close match",
    "relatedMatch": "they are only related",
}


class Exclusion(NamedTuple):
    """Clauses for and against the pair, and sentences that name the rule file's parameters."""

    pros: list[str]
    cons: list[str]
    details: list[str]


class _Limit(NamedTuple):
    clause: str
    detail: str


def why_no_candidate(task: Task, entities: tuple[int, int], phrasing: Phrasing) -> Exclusion:
    first, second = (np.array([entity]) for entity in sorted(entities))
    if task.workspace[Kinds].are_comparable(first, second)[0]:
        pros, cons, details = _by_their_labels(task, (first, second), phrasing)
        if task.workspace[ColumnValues].profiles.keys() >= set(entities):
            cons = [*cons, "their values do not single out this pair"]
    else:
        pros, cons, details = _other_kinds(task.symbols, entities, phrasing)
    if task.workspace[EntityDecisions].forbid(first, second)[0]:
        cons = [*_decisions_against(task, entities, phrasing), *cons]
    return Exclusion(pros, cons, details)


def _decisions_against(task: Task, entities: Sequence[int], phrasing: Phrasing) -> Iterator[str]:
    """Among them is a broader or close match, which says that the two are not the same."""
    resolver = task.workspace[Resolver]
    for decision in task.settings.decisions:
        named = resolver.constants(decision)
        if not named or not set(named) <= set(entities):
            continue
        if decision.subject is Subject.NO_MATCH and decision.accepted:
            yield f"a curator decided that {phrasing.all(named)} has no match"
        elif decision.subject is Subject.ENTITIES and decision.accepted != (
            decision.relation == "="
        ):
            kind = _INEXACT.get(local_name(decision.relation), "they are not the same")
            yield f"a curator decided that {kind}"


def _other_kinds(symbols: Symbols, entities: Sequence[int], phrasing: Phrasing) -> Exclusion:
    kinds = [found.kind for entity in entities if (found := symbols.side(entity).entity(entity))]
    one, other = (
        f"{phrasing.name(entity)} is {'an' if kind[0] == 'o' else 'a'} {kind}"
        for entity, kind in zip(entities, kinds, strict=True)
    )
    limit = "" if Kind.CLASS in kinds else ", as compare_object_with_data_properties = 0"
    return Exclusion([], [f"{one} and {other}"], [f"The two kinds are not compared{limit}."])


def _by_their_labels(task: Task, entities: Pairs, phrasing: Phrasing) -> Exclusion:
    index = task.workspace[LabelIndex]
    ones, others = (index.names[index.named == entity] for entity in entities)
    ones, others = np.repeat(ones, len(others)), np.tile(others, len(ones))
    agree = task.workspace[Languages].agree(ones, others)
    translated = task.workspace[TranslatedNames].labels
    are_translated = np.isin(ones, translated) & np.isin(others, translated)
    if are_translated.any() and not agree[are_translated].any():
        cause = "their names are in different languages, and not spelt alike"
        if task.settings.embeddings:
            cause = "the language model does not take one name for a translation of the other"
        return Exclusion([], [cause], ["Their names were too far apart to be weighed."])
    if not agree.any():
        cause = "they have no labels in a common language" if len(ones) else "one has no label"
        return Exclusion([], [cause], ["They were not compared."])

    related = task.workspace[RelatedTokens]
    best = TokenAlignment(index, related, ones[agree], others[agree]).similarities.argmax()
    closest = TokenAlignment(index, related, ones[agree][[best]], others[agree][[best]])
    labels = sorted((int(closest.firsts[0]), int(closest.seconds[0])), reverse=task.symbols.swapped)
    if (
        "compared" not in task.program.predicates
        or task.workspace[CandidatePairs].count(*entities).any()
    ):
        limit = _by_the_rules(task)
    else:
        limit = _by_a_limit(task, entities, closest)
    details = [f"Their closest labels are {phrasing.all(labels)}.", limit.detail]
    words, others_words = task.symbols.words(np.array(labels))
    shared = [f'"{word}"' for word in dict.fromkeys(content_words(words)) if word in others_words]
    are_all_unmatched = len(closest.credits) >= index.lengths[labels].sum()
    if not shared and are_all_unmatched and not closest.credits.any():
        return Exclusion([], ["their labels have no common or related words"], details)
    likeness = f"share {listed(shared)}" if shared else "have related words"
    pros = [f"their closest labels, {phrasing.all(labels)}, {likeness}"]
    differences = list(_differences(task, closest, labels, phrasing))
    cons = [*differences, *filter(None, [limit.clause])]
    return Exclusion(pros, cons or ["their labels are not alike enough"], details)


def _differences(
    task: Task, closest: TokenAlignment, labels: Sequence[int], phrasing: Phrasing
) -> Iterator[str]:
    symbols, index = task.symbols, task.workspace[LabelIndex]
    unmatched = index.tokens[closest.unmatched_entries]
    is_numeral = task.workspace[Vocabulary].is_numeral[unmatched]
    if is_numeral.any() or index.numbers[labels[0]] != index.numbers[labels[1]]:
        yield f"the numbers in {phrasing.all(labels)} differ"
    alone = unmatched[(closest.credits == 0) & ~is_numeral].tolist()
    for label in reversed(labels):
        if lacking := [word for word in alone if symbols.side(word) is not symbols.side(label)]:
            words = listed([phrasing.name(word) for word in lacking], "or")
            yield f"nothing in {phrasing.name(label)} matches {words}"


def _by_the_rules(task: Task) -> _Limit:
    heads = [head for head, _ in task.program.definitions if head.predicate == "map"]
    lines = ", ".join(str(head.place.line) for head in heads)
    return _Limit(
        "", f"They do not meet the rule file's conditions for a candidate (line {lines})."
    )


def _has_unread_synonyms(task: Task, entities: Pairs) -> bool:
    return any(
        len(side.given[at]) < len(normalised_labels(side.ontology.entities[at]))
        for side, constants in zip(task.symbols.sides, entities, strict=True)
        for at in (constants - side.start).tolist()
    )


def _by_a_limit(task: Task, entities: Pairs, closest: TokenAlignment) -> _Limit:
    """The first limit that applies, in the order of the search."""
    workspace, similarity = task.workspace, float(closest.similarities[0])
    criteria, index = workspace[Criteria], workspace[LabelIndex]
    labels = chain((closest.firsts, closest.seconds))
    pairs = int(workspace[Namesakes].counts[labels].prod())
    most_pairs = criteria.most_pairs.get("equalLabel", 0)
    alike = workspace[AlikeEntities].compared
    start = "The search for candidates left them out"
    if _has_unread_synonyms(task, entities):
        return _Limit(
            "",
            f"{start}: in the far larger ontology, only the entity's main names count, as none "
            "of its labels reaches "
            f"least_share_of_known_words = {criteria.least_share_of_known_words:g}.",
        )
    if similarity < criteria.least_similarity:
        return _Limit(
            "",
            f"{start}: the labels' similarity is {similarity:.2f}, "
            f"below least_similarity = {criteria.least_similarity:g}.",
        )
    if pairs > most_pairs and (pairs > 1 or similarity == 1):
        return _Limit(
            f"{pairs:,} pairs have these labels and their parents do not single this one out",
            f"{start}: {pairs:,} pairs of entities have these labels, above "
            f"most_pairs(equalLabel) = {most_pairs:g}.",
        )
    are_anchored = workspace[Anchors].partners[chain(entities)] >= 0
    if are_anchored.all():
        return _Limit(
            "each already has a sure partner",
            f"{start}: it looks only for entities that have no anchor.",
        )
    if are_anchored.any() and similarity < least_beside_anchor(workspace[Anchors], criteria):
        return _Limit(
            "one of them already has a sure partner",
            f"{start}: the labels' similarity is {similarity:.2f}, below "
            f"least_similarity_beside_anchor = {criteria.least_similarity_beside_anchor:g}.",
        )
    if ((alike.firsts == entities[0]) & (alike.seconds == entities[1])).any():
        return _Limit(
            "the labels of other entities are more similar",
            f"{start}: an entity without an anchor keeps "
            f"partners_per_entity = {criteria.partners_per_entity}.",
        )
    if index.lengths[labels].max() > bounds.LONGEST_SEARCHED_LABEL:
        return _Limit(
            "a label is too long to be searched for",
            f"{start}: a label of over {bounds.LONGEST_SEARCHED_LABEL} words is not searched for.",
        )
    return _Limit(
        "the search for similar labels found others first",
        f"{start}: a search reads "
        f"index_entries_per_search = {criteria.index_entries_per_search} entries, and keeps "
        f"labels_per_search = {criteria.labels_per_search} labels that reach "
        f"least_search_score = {criteria.least_search_score:g}.",
    )
