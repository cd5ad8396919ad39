"""Why a pair of entities is no candidate: the step or limit that left it out."""

from collections.abc import Iterator, Sequence

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Pairs, chain
from mamba_py.explanation.sentences import both, name
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds, Languages
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes, Vocabulary
from mamba_py.matching.candidates.pairs import AlikeEntities, CandidatePairs
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.token_alignment import TokenAlignment
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Kind

_LISTED = 8


def why_no_candidate(task: Task, entities: tuple[int, int]) -> Iterator[str]:
    symbols, index = task.symbols, task.workspace[LabelIndex]
    first, second = (np.array([entity]) for entity in sorted(entities))
    if not task.workspace[Kinds].are_comparable(first, second)[0]:
        yield _other_kinds(symbols, entities)
        return
    ones, others = (index.names[index.named == entity] for entity in (first, second))
    ones, others = np.repeat(ones, len(others)), np.tile(others, len(ones))
    agree = task.workspace[Languages].agree(ones, others)
    if not agree.any():
        cause = (
            "no label of one is in a language of the other's" if len(ones) else "one has no label"
        )
        yield f"They were not compared: {cause}."
        return

    related = task.workspace[RelatedTokens]
    best = TokenAlignment(index, related, ones[agree], others[agree]).similarities.argmax()
    closest = TokenAlignment(index, related, ones[agree][[best]], others[agree][[best]])
    labels = sorted((int(closest.firsts[0]), int(closest.seconds[0])), reverse=symbols.swapped)
    yield f"Their closest labels are {both(symbols, labels)}."
    yield from _differences(task, closest)
    if (
        "compared" not in task.program.predicates
        or task.workspace[CandidatePairs].count(first, second).any()
    ):
        yield _by_the_rules(task)
    else:
        yield _by_a_limit(task, (first, second), closest)
    partners = task.workspace[Anchors].partners
    for entity in entities:
        if (partner := int(partners[entity])) >= 0 and partner not in entities:
            yield f"{name(symbols, entity)} already has a sure partner, {name(symbols, partner)}."


def _other_kinds(symbols: Symbols, entities: Sequence[int]) -> str:
    kinds = [found.kind for entity in entities if (found := symbols.side(entity).entity(entity))]
    one, other = (f"{'an' if kind[0] == 'o' else 'a'} {kind}" for kind in kinds)
    limit = "" if Kind.CLASS in kinds else " (compare_object_with_data_properties = 0)"
    return f"They were not compared: one is {one}, and the other {other}{limit}."


def _differences(task: Task, closest: TokenAlignment) -> Iterator[str]:
    symbols, index = task.symbols, task.workspace[LabelIndex]
    unmatched = index.tokens[closest.unmatched_entries]
    if len(alone := unmatched[closest.credits == 0]):
        words = ", ".join(name(symbols, word) for word in alone[:_LISTED].tolist())
        yield f"These words have no related word in the other label: {words}."
    if len(numbers := unmatched[task.workspace[Vocabulary].is_numeral[unmatched]]):
        yield f"The other label lacks the number {both(symbols, numbers[:_LISTED].tolist())}."
    elif index.numbers[closest.firsts[0]] != index.numbers[closest.seconds[0]]:
        yield "Their numbers differ."


def _by_the_rules(task: Task) -> str:
    program = task.program
    lines = [str(head.place.line) for head, _ in program.definitions if head.predicate == "map"]
    return f"They do not meet the rule file's conditions for a candidate (line {', '.join(lines)})."


def _by_a_limit(task: Task, entities: Pairs, closest: TokenAlignment) -> str:
    """The first limit that applies, in the order of the search."""
    workspace, similarity = task.workspace, float(closest.similarities[0])
    criteria, index = workspace[Criteria], workspace[LabelIndex]
    labels = chain((closest.firsts, closest.seconds))
    pairs = int(workspace[Namesakes].counts[labels].prod())
    most_pairs = criteria.most_pairs.get("equalLabel", 0)
    alike = workspace[AlikeEntities].compared
    start = "The search for candidates left them out"
    if similarity < criteria.least_similarity:
        return (
            f"{start}: the labels' similarity is {similarity:.2f}, "
            f"below least_similarity = {criteria.least_similarity:g}."
        )
    if pairs > most_pairs and (pairs > 1 or similarity == 1):
        return (
            f"{start}: {pairs:,} pairs of entities have these labels, above "
            f"most_pairs(equalLabel) = {most_pairs:g}, and their parents do not single them out."
        )
    if (workspace[Anchors].partners[chain(entities)] >= 0).all():
        return f"{start}: it looks only for entities that have no sure partner."
    if ((alike.firsts == entities[0]) & (alike.seconds == entities[1])).any():
        return (
            f"{start}: others are more similar, and an entity without a sure partner keeps "
            f"partners_per_entity = {criteria.partners_per_entity}."
        )
    if index.lengths[labels].max() > bounds.LONGEST_SEARCHED_LABEL:
        return (
            f"{start}: a label of over {bounds.LONGEST_SEARCHED_LABEL} words is not searched for."
        )
    return (
        f"{start}: other labels came first in the index, where a search reads "
        f"index_entries_per_search = {criteria.index_entries_per_search} entries, and keeps "
        f"labels_per_search = {criteria.labels_per_search} labels that reach "
        f"least_search_score = {criteria.least_search_score:g}."
    )
