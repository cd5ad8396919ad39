"""Evidence from where two candidates stand among the anchors."""

from functools import cache

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Ints, Pairs, among, chain, find_all, mark
from mamba_py.lexicon.statistics import fit_names
from mamba_py.matching.candidates.anchors import Anchors, AnchorSearch
from mamba_py.matching.candidates.entries import Entries
from mamba_py.matching.candidates.heads import Heads
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.contradictions import say_the_opposite
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.labels import NormalisedLabel
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()

_FEW_ANCHORS = 100


class _Placed:
    def __init__(self, anchors: Anchors, pairs: CandidatePairs) -> None:
        self.placing = anchors.places.of(pairs.firsts, pairs.seconds)


@PROVIDERS.across("placedAlike(entity, entity)")
def placed_alike(pairs: CandidatePairs, placed: _Placed) -> Columns:
    return pairs.such(placed.placing.alike)


@PROVIDERS.across("placedApart(entity, entity)")
def placed_apart(pairs: CandidatePairs, placed: _Placed) -> Columns:
    return pairs.such(placed.placing.apart)


@PROVIDERS.across("placedOutside(entity, entity)")
def placed_outside(pairs: CandidatePairs, placed: _Placed) -> Columns:
    return pairs.such(placed.placing.outside)


# These two leave a curator's decisions out, so that one of them changes nothing far away.
@PROVIDERS.within("anchorCount(number)")
def anchor_count(search: AnchorSearch) -> Columns:
    """As a logarithm to the base 10."""
    return [np.log10([1 + np.count_nonzero(search.undecided.partners >= 0) / 2]).round(1)]


@PROVIDERS.within("misplacement(number)")
def misplacement(index: LabelIndex, search: AnchorSearch) -> Columns:
    """The share of the anchors that stand apart. A few of them show no trend."""
    partners, _, places = search.undecided
    firsts = np.flatnonzero(partners[: index.second_start] >= 0)
    alike, apart, _ = places.of(firsts, partners[firsts])
    return [np.array([apart.sum() / (alike.sum() + apart.sum() + _FEW_ANCHORS)]).round(1)]


@PROVIDERS.across("anchoredToRelative(entity, entity)")
def anchored_to_relative(
    neighbours: Neighbours, anchors: Anchors, pairs: CandidatePairs
) -> Columns:
    """The anchor of one lies above or below the other."""
    partners, size, (lower, upper) = anchors.partners, len(anchors.partners), neighbours.above
    relatives = np.sort(chain((lower * size + upper, upper * size + lower)))
    ends = (pairs.firsts, pairs.seconds), (pairs.seconds, pairs.firsts)
    found = [
        (partners[own] >= 0) & among(relatives, opposite * size + partners[own])
        for own, opposite in ends
    ]
    return pairs.such(found[0] | found[1])


@PROVIDERS.across("belowOtherCategories(entity, entity)")
def below_other_categories(
    index: LabelIndex, heads: Heads, neighbours: Neighbours, pairs: CandidatePairs
) -> Columns:
    """WordNet knows what each is said to be a kind of, and these are of different categories."""
    lower, upper = neighbours.kinds_above
    is_name = mark(upper, index.size)[index.named] & (index.scope[index.names] == 0)
    is_name &= ~index.is_reworded[index.names]
    own, above = np.zeros((2, index.size), np.int64)
    np.bitwise_or.at(own, index.named[is_name], heads.categories(index.names[is_name]))
    np.bitwise_or.at(above, lower, own[upper])
    ones, others = above[pairs.firsts], above[pairs.seconds]
    return pairs.such((ones > 0) & (others > 0) & (ones & others == 0))


@PROVIDERS.across("parentsOpposed(entity, entity)")
def parents_opposed(
    symbols: Symbols,
    index: LabelIndex,
    neighbours: Neighbours,
    anchors: Anchors,
    pairs: CandidatePairs,
) -> Columns:
    """Each has one parent, and the parents' main names are opposites: `income`, `expense`."""
    lower, upper = neighbours.just_above
    parent = np.full(index.size, -1)
    parent[lower] = np.where(np.bincount(lower)[lower] == 1, upper, -1)
    is_name = (index.scope[index.names] == 0) & ~index.is_reworded[index.names]
    name = np.full(index.size + 1, -1)
    name[index.named[is_name]] = index.names[is_name]
    ones, others = parent[pairs.firsts], parent[pairs.seconds]
    is_open = (name[ones] >= 0) & (name[others] >= 0) & (anchors.partners[ones] != others)
    rows = np.flatnonzero(is_open & (pairs.similarities == 1))
    return pairs.such(rows[say_the_opposite(symbols, index, name[ones[rows]], name[others[rows]])])


@PROVIDERS.across("otherSenses(entity, entity, number)")
def other_senses(
    symbols: Symbols,
    index: LabelIndex,
    entries: Entries,
    neighbours: Neighbours,
    anchors: Anchors,
    pairs: CandidatePairs,
    placed: _Placed,
) -> Columns:
    """Two entities with one name of several senses, which are kinds of different things.

    The number says in how many of the two places WordNet has a sense for it. None fits both.
    """
    firsts, seconds, ones, others = pairs.compared
    alike, apart, outside = (column[pairs.rows(firsts, seconds)] for column in placed.placing)
    is_polysemous = np.minimum(entries.counts[ones], entries.counts[others]) > 1
    rows = np.flatnonzero(~alike & is_polysemous & (index.content[ones] == index.content[others]))
    lower, upper = neighbours.kinds_above if len(rows) else (rows, rows)
    is_below_anchor = mark(lower[anchors.partners[upper] >= 0], index.size)
    below_anchors = is_below_anchor[firsts[rows]] * 1 + is_below_anchor[seconds[rows]]
    # The anchors that part them must be near enough to say what they are kinds of.
    rows = rows[below_anchors == 2 * apart[rows] + outside[rows]]
    has_kinds = mark(lower, index.size)
    rows = rows[has_kinds[firsts[rows]] & has_kinds[seconds[rows]]]

    @cache
    def main_names(entity: int) -> list[NormalisedLabel]:
        side = symbols.side(entity)
        return [x for x in side.given[entity - side.start] if not x.scope][: bounds.MOST_NAMES]

    def senses_in_place(entities: Ints, labels: Ints) -> Pairs:
        """As (position, synset)."""
        positions, links = find_all(lower, entities)
        names = [
            (position, label.words)
            for position, above in zip(positions.tolist(), upper[links].tolist(), strict=True)
            for label in main_names(above)
        ]
        positions, senses = find_all(entries.labels, labels)
        owners, synsets = np.array([at for at, _ in names], np.int64), entries.synsets[senses]
        fits = fit_names((positions, synsets), owners, [words for _, words in names])
        return positions[fits], synsets[fits]

    (i, own), (j, opposite) = (
        senses_in_place(entities[rows], labels[rows])
        for entities, labels in ((firsts, ones), (seconds, others))
    )
    size = len(rows)
    differ = ~mark(i[among(np.sort(opposite * size + j), own * size + i)], size)
    confirmed = mark(i, size) * 1.0 + mark(j, size)
    return firsts[rows[differ]], seconds[rows[differ]], confirmed[differ]
