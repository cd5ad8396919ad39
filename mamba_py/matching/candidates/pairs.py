"""The pairs of entities that the rules get to decide on, each with its closest labels."""

import numpy as np

from mamba_py.arrays import (
    Column,
    Floats,
    Ints,
    Mask,
    chain,
    distinct,
    greatest,
    group_rows,
    mark,
    occurrences,
    ranks_within,
)
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.background_links import BackgroundLinks
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.equal_labels import Compared
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes
from mamba_py.matching.candidates.links import Links
from mamba_py.matching.candidates.near_meanings import NearestByCosine, NearMeanings
from mamba_py.matching.candidates.node_pairs import NearestNodes
from mamba_py.matching.candidates.rejected_words import RejectedForms
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.repeated_names import RepeatedNames
from mamba_py.matching.candidates.search import SimilarLabels
from mamba_py.matching.candidates.shared_children import SharedChildren
from mamba_py.matching.candidates.suggested import Opinions
from mamba_py.matching.candidates.token_alignment import TokenAlignment
from mamba_py.matching.candidates.translations import NearestTranslations
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.decided import EntityDecisions


class AlikeEntities:
    """Every pair of entities whose labels were found equal or similar, before any is cut."""

    def __init__(
        self,
        index: LabelIndex,
        namesakes: Namesakes,
        kinds: Kinds,
        anchors: Anchors,
        similar: SimilarLabels,
        criteria: Criteria,
    ) -> None:
        ones, others, similarities = similar.given(anchors.partners)
        pairs = namesakes.counts[ones] * namesakes.counts[others]
        is_rare = pairs <= max(criteria.most_pairs.get("equalLabel", 0), 1)
        ones, others, similarities = ones[is_rare], others[is_rare], similarities[is_rare]
        rows, firsts, seconds = index.entities(ones, others)
        kept = kinds.are_comparable(firsts, seconds)
        found = anchors.equal.plus(Compared(firsts, seconds, ones[rows], others[rows]).take(kept))
        similarities = chain((np.ones(len(anchors.equal.firsts)), similarities[rows[kept]]))
        rows = distinct(*found)
        self.compared, self.similarities = found.take(rows), similarities[rows]


def least_beside_anchor(anchors: Anchors, criteria: Criteria) -> float:
    """The similarity that a rival of an anchor needs. Among few anchors, each may be doubted."""
    are_many = np.count_nonzero(anchors.partners >= 0) > 2 * criteria.few_anchors
    return criteria.least_similarity_beside_anchor if are_many else 0


class BestPartners:
    """Which of the alike entities stay: all with equal labels, and the best few of the others.

    A pair that a curator ruled out takes no place from another.
    """

    def __init__(
        self, alike: AlikeEntities, anchors: Anchors, decisions: EntityDecisions, criteria: Criteria
    ) -> None:
        rows, groups = group_rows(alike.compared[:2], len(alike.similarities))
        firsts, seconds = alike.compared.firsts[rows], alike.compared.seconds[rows]
        best = greatest(groups, alike.similarities, len(rows))
        is_forbidden = decisions.forbid(firsts, seconds)
        stays = (best == 1) | is_forbidden
        are_free = (anchors.partners[firsts] < 0) & (anchors.partners[seconds] < 0)
        is_close = are_free | (best >= least_beside_anchor(anchors, criteria))
        for entities in (firsts, seconds):
            is_among_best = (
                ranks_within(entities, best * ~is_forbidden) < criteria.partners_per_entity
            )
            stays |= (anchors.partners[entities] < 0) & is_among_best & is_close
        self.stays: Mask = stays[groups]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BestPartners) and np.array_equal(self.stays, other.stays)


class OverruledLabels:
    """Equal labels that rejected words keep apart, of entities that have other equal labels.

    The rules see only one pair of equal labels, so these have to make way for the others.
    """

    def __init__(self, index: LabelIndex, alike: AlikeEntities, rejected: RejectedForms) -> None:
        equal = alike.compared.take((alike.similarities == 1) & bool(len(rejected.firsts)))
        ones, others = equal.first_labels, equal.second_labels
        are_apart = rejected.keep_apart(index, ones, others)
        are_given = ~index.is_reworded[ones] & ~index.is_reworded[others]
        rows, groups = group_rows(equal[:2], len(ones))
        has_others = mark(groups[are_given & ~are_apart], len(rows))[groups]
        self._overruled = equal.take(are_apart & has_others)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OverruledLabels) and np.array_equal(
            self._overruled, other._overruled
        )

    def among(self, found: Compared) -> Mask:
        """Whether each of these is one."""
        count = len(found.firsts)
        if not len(self._overruled.firsts):
            return np.zeros(count, np.bool_)
        both = found.plus(self._overruled)
        rows, groups = group_rows(both, len(both.firsts))
        return mark(groups[count:], len(rows))[groups[:count]]


class CandidatePairs:
    """`firsts` and `seconds` are the candidates, and `compared` the closest labels of each."""

    def __init__(
        self,
        index: LabelIndex,
        alike: AlikeEntities,
        best: BestPartners,
        overruled: OverruledLabels,
        anchors: Anchors,
        repeated: RepeatedNames,
        links: Links,
        background: BackgroundLinks,
        opinions: Opinions,
        parents: SharedChildren,
        nearest: NearestByCosine,
        meanings: NearMeanings,
        translations: NearestTranslations,
        nodes: NearestNodes,
        criteria: Criteria,
    ) -> None:
        self._size = index.size
        found, similarities = alike.compared.take(best.stays), alike.similarities[best.stays]
        anchored = np.flatnonzero(anchors.partners[: index.second_start] >= 0)
        linked = [(anchored, anchors.partners[anchored]), *links.all, parents.pairs]
        linked += [nearest.pairs, meanings.pairs, translations.pairs, nodes.pairs]
        linked += [background.pairs, opinions.pairs]
        ones, others = map(chain, zip(*linked, strict=True))

        firsts, seconds = chain((found.firsts, ones)), chain((found.seconds, others))
        rows, groups = group_rows((firsts, seconds), len(firsts))
        scores = greatest(groups, chain((similarities, np.ones(len(ones)))), len(rows))
        placed, placed_similarities = repeated.below(firsts[rows], seconds[rows], scores)
        found, similarities = found.plus(placed), chain((similarities, placed_similarities))
        rows = distinct(*found)
        rows = rows[~overruled.among(found.take(rows))]
        found, similarities = found.take(rows), similarities[rows]
        self.compared = _closest_labels(index, found, similarities, criteria)

        firsts, seconds = chain((found.firsts, ones)), chain((found.seconds, others))
        rows, groups = group_rows((firsts, seconds), len(firsts))
        self.firsts, self.seconds = firsts[rows], seconds[rows]
        self.similarities = greatest(groups[: len(similarities)], similarities, len(rows))
        """Of each pair's closest labels, or 0 if it is a candidate for another reason."""

    def rows(self, firsts: Ints, seconds: Ints) -> Ints:
        """The positions of these candidates."""
        return np.searchsorted(
            self.firsts * self._size + self.seconds, firsts * self._size + seconds
        )

    def such(self, chosen: Column) -> tuple[Ints, Ints]:
        return self.firsts[chosen], self.seconds[chosen]

    def count(self, firsts: Ints, seconds: Ints) -> Floats:
        """How often each candidate is among these pairs."""
        listed = np.sort(firsts * self._size + seconds)
        return occurrences(listed, self.firsts * self._size + self.seconds).astype(np.float64)

    def scored(self, scores: Floats) -> tuple[Ints, Ints, Floats]:
        """The candidates whose score is not 0, as evidence."""
        scores = scores.round(4)
        rows = scores != 0
        return self.firsts[rows], self.seconds[rows], scores[rows]


class ComparedTokens(TokenAlignment):
    """The token alignment of each pair of compared labels."""

    def __init__(self, index: LabelIndex, related: RelatedTokens, pairs: CandidatePairs) -> None:
        ones, others = pairs.compared[2:]
        rows = distinct(ones, others)
        super().__init__(index, related, ones[rows], others[rows])

    def at(self, rows: Column, *columns: Column) -> tuple[Column, ...]:
        """As evidence: the labels of these rows, and the columns that go with them."""
        return self.firsts[rows], self.seconds[rows], *columns

    def unmatched(self, chosen: Mask) -> tuple[Column, ...]:
        """As evidence: some of the unmatched tokens, each after its two labels."""
        return self.at(
            self.unmatched_rows[chosen], self._index.tokens[self.unmatched_entries[chosen]]
        )


def _closest_labels(
    index: LabelIndex, found: Compared, similarities: Floats, criteria: Criteria
) -> Compared:
    """Of equally similar labels, names go before synonyms, given ones before reworded ones, and one
    order before two. Equal labels need no second pair beside them, unless they are abbreviations.
    """
    firsts, groups = group_rows(found[:2], len(similarities))
    ones, others = found.first_labels, found.second_labels
    is_shorthand = index.is_shorthand[ones] | index.is_shorthand[others]
    flaws = 10 * (index.scope[ones] + index.scope[others]) + 50 * is_shorthand
    flaws += 2 * (index.is_reworded[ones] | index.is_reworded[others])
    flaws += index.sequence[ones] != index.sequence[others]
    ranks = ranks_within(groups, similarities - flaws / 1000)
    is_enough = mark(groups[(ranks == 0) & (similarities == 1) & ~is_shorthand], len(firsts))
    return found.take(ranks < np.where(is_enough, 1, criteria.label_pairs_per_candidate)[groups])
