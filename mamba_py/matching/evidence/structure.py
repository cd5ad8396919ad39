"""Evidence from the entities around each of two candidates."""

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Pairs,
    among,
    find_all,
    find_both,
    mark,
    set_cosines,
    total,
)
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.candidates.shared_children import SharedChildren
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.decided import EntityDecisions

PROVIDERS = Providers()


@PROVIDERS.within("justAbove(entity, entity)")
def just_above(neighbours: Neighbours) -> Columns:
    return neighbours.just_above


@PROVIDERS.within("isTop(entity)")
def is_top(index: LabelIndex, kinds: Kinds, neighbours: Neighbours) -> Columns:
    """In a flat list nothing is above any class, so neither side's tops can be set against it."""
    has_above = mark(neighbours.just_above[0], index.size)
    classes = np.flatnonzero(kinds.is_class)
    sides = np.split(classes, [np.searchsorted(classes, index.second_start)])
    are_hierarchies = all(2 * has_above[side].sum() >= len(side) for side in sides)
    return [classes[~has_above[classes] & are_hierarchies]]


@PROVIDERS.across("generalityGap(entity, entity, number)")
def generality_gap(index: LabelIndex, neighbours: Neighbours, pairs: CandidatePairs) -> Columns:
    generality = np.log1p(np.bincount(neighbours.above[1], minlength=index.size))
    return pairs.scored(np.tanh(np.abs(generality[pairs.firsts] - generality[pairs.seconds]) / 2))


@PROVIDERS.across("bothGeneral(entity, entity, number)")
def both_general(index: LabelIndex, neighbours: Neighbours, pairs: CandidatePairs) -> Columns:
    below = np.bincount(neighbours.above[1], minlength=index.size)
    return pairs.scored(
        np.tanh(np.log1p(np.minimum(below[pairs.firsts], below[pairs.seconds])) / 3)
    )


@PROVIDERS.across("anchorsJustAbove(entity, entity, number)")
def anchors_just_above(neighbours: Neighbours, anchors: Anchors, pairs: CandidatePairs) -> Columns:
    return pairs.scored(_shared_anchors(neighbours.just_above, anchors.partners, pairs))


@PROVIDERS.across("anchorsAbove(entity, entity, number)")
def anchors_above(neighbours: Neighbours, anchors: Anchors, pairs: CandidatePairs) -> Columns:
    return pairs.scored(_shared_anchors(neighbours.above, anchors.partners, pairs))


@PROVIDERS.across("anchorsBelow(entity, entity, number)")
def anchors_below(neighbours: Neighbours, anchors: Anchors, pairs: CandidatePairs) -> Columns:
    return pairs.scored(_shared_anchors(neighbours.just_below, anchors.partners, pairs))


@PROVIDERS.across("sharedChildren(entity, entity, number)")
def shared_children(parents: SharedChildren) -> Columns:
    return *parents.pairs, np.log(parents.counts).round(4)


class _ParentWords:
    def __init__(self, index: LabelIndex, neighbours: Neighbours, pairs: CandidatePairs) -> None:
        self.cosines = _shared_words(neighbours.just_above, index, pairs)


class WordsAbove:
    """How alike two candidates' parents are named, unless a curator has set the parents apart."""

    def __init__(
        self,
        words: _ParentWords,
        neighbours: Neighbours,
        pairs: CandidatePairs,
        decisions: EntityDecisions,
    ) -> None:
        self.cosines = words.cosines
        if decisions:
            lower, upper = neighbours.just_above
            rows, ones, others = find_both(lower, pairs.firsts, pairs.seconds)
            is_open = ~decisions.forbid(upper[ones], upper[others])
            self.cosines = self.cosines * mark(rows[is_open], len(self.cosines))


@PROVIDERS.across("wordsAbove(entity, entity, number)")
def words_above(pairs: CandidatePairs, above: WordsAbove) -> Columns:
    return pairs.scored(above.cosines)


@PROVIDERS.across("wordsLinked(entity, entity, number)")
def words_linked(index: LabelIndex, neighbours: Neighbours, pairs: CandidatePairs) -> Columns:
    return pairs.scored(_shared_words(neighbours.linked, index, pairs))


def _shared_anchors(relation: Pairs, partners: Ints, pairs: CandidatePairs) -> Floats:
    """The cosine between the two entities' sets of anchored neighbours."""
    size, (entities, neighbours) = len(partners), relation
    is_anchored = partners[neighbours] >= 0
    entities, neighbours = entities[is_anchored], neighbours[is_anchored]
    rows, links = find_all(entities, pairs.firsts)
    counterparts = pairs.seconds[rows] * size + partners[neighbours[links]]
    shared = total(rows, among(entities * size + neighbours, counterparts), len(pairs.firsts))
    counts = np.bincount(entities, minlength=size).clip(1)
    cosines: Floats = shared / np.sqrt(counts[pairs.firsts] * counts[pairs.seconds])
    return cosines


def _shared_words(relation: Pairs, index: LabelIndex, pairs: CandidatePairs) -> Floats:
    """The cosine between the words of the two entities' neighbours. Rare words weigh more."""
    entities, neighbours = relation
    users, used = np.divmod(index.mentions, index.size)
    links, uses = find_all(users, neighbours)
    return set_cosines(entities[links], used[uses], index.rarity, (pairs.firsts, pairs.seconds))
