"""Searching the other side for labels that share a label's rarest words, or related ones."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import (
    Floats,
    Ints,
    Mask,
    Pairs,
    among,
    chain,
    expand_ranges,
    find_all,
    order_within,
    places,
    ranks_within,
    sort,
    unique,
)
from mamba_py.matching.candidates.anchors import AnchorSearch
from mamba_py.matching.candidates.comparability import Languages
from mamba_py.matching.candidates.entries import Entries
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.token_alignment import similarities
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.table import Symbols
from mamba_py.threads import in_threads

_CHUNK = 300
"""Labels that are searched for at once. Each thread keeps the memory that so many take."""
_PREFERENCE = 8
"""A related word is looked up after the label's own words, unless its list is very much shorter."""


class _Postings(NamedTuple):
    """An inverted index: for each form, the labels that have it and its share in each."""

    starts: Ints
    sizes: Ints
    labels: Ints
    shares: Floats


class _Probes(NamedTuple):
    """The forms to look up: each with its query, its share there, and what a hit counts."""

    queries: Ints
    forms: Ints
    shares: Floats
    credits: Floats


class LabelSearch:
    def __init__(
        self,
        vocabulary: Vocabulary,
        index: LabelIndex,
        related: RelatedTokens,
        languages: Languages,
        criteria: Criteria,
    ) -> None:
        self._index, self._languages, self._criteria = index, languages, criteria
        order, self._tokens = sort(chain((related.firsts, related.seconds)))
        self._related_forms = vocabulary.form[chain((related.seconds, related.firsts))[order]]
        self._credits = np.tile(related.credits, 2)[order]

    def nearest(self, labels: Ints) -> Pairs:
        """The best hits of each label, from the first side to the second."""
        labels = self._short(labels)
        is_first = labels < self._index.second_start
        chunks = [
            (queries[start : start + _CHUNK], self._postings[not is_second])
            for is_second, queries in enumerate((labels[is_first], labels[~is_first]))
            for start in range(0, len(queries), _CHUNK)
        ]
        hits = in_threads(self._best_hits, chunks)
        return chain(ones for ones, _ in hits), chain(others for _, others in hits)

    @cached_property
    def _postings(self) -> list[_Postings]:
        index, labels = self._index, self._short(unique(self._index.names))
        found = []
        for side in np.split(labels, [np.searchsorted(labels, index.second_start)]):
            _, entries = index.entries(side)
            # Short labels come first, as they are the ones that a limited search should reach.
            entries = entries[order_within(index.forms[entries], -index.shares[entries])]
            sizes = np.bincount(index.forms[entries], minlength=index.size)
            starts = np.cumsum(sizes) - sizes
            found.append(_Postings(starts, sizes, index.labels[entries], index.shares[entries]))
        return found

    def _short(self, labels: Ints) -> Ints:
        return labels[self._index.lengths[labels] <= bounds.LONGEST_SEARCHED_LABEL]

    def _probes(self, queries: Ints) -> _Probes:
        """A weakly related word is looked up only if it is its label's only word."""
        index = self._index
        rows, entries = index.entries(queries)
        i, j = find_all(self._tokens, index.tokens[entries])
        is_close = self._credits[j] >= self._criteria.least_credit_to_search
        is_followed = is_close | (index.shares[entries[i]] == 1)
        i, j = i[is_followed], j[is_followed]
        return _Probes(
            chain((rows, rows[i])),
            chain((index.forms[entries], self._related_forms[j])),
            index.shares[chain((entries, entries[i]))],
            chain((np.ones(len(entries)), self._credits[j])),
        )

    def _best_hits(self, queries: Ints, postings: _Postings) -> Pairs:
        probes, criteria, size = self._probes(queries), self._criteria, self._index.size
        costs = postings.sizes[probes.forms] / probes.credits**_PREFERENCE
        order = order_within(probes.queries, costs)
        rows, forms = probes.queries[order], probes.forms[order]

        # Each query reads the lists of its rarest forms first, until it has read its allowance.
        sizes = postings.sizes[forms]
        read_before = np.cumsum(sizes) - sizes
        read_before -= read_before[np.arange(len(rows)) - places(rows)]
        allowed = np.clip(criteria.index_entries_per_search - read_before, 0, sizes)
        asked, hits = expand_ranges(postings.starts[forms], allowed)

        # A label's score estimates its similarity from the words that the search has seen.
        shares, halves = probes.shares[order], probes.credits[order] / 2
        gains = halves[asked] * (shares[asked] + postings.shares[hits])
        order, keys = sort((rows * size)[asked] + postings.labels[hits])
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        scores = np.add.reduceat(gains[order], starts)
        is_enough = scores >= criteria.least_search_score
        rows, others = np.divmod(keys[starts[is_enough]], size)
        grades = (scores[is_enough] * 2000).astype(np.int64)

        kept = np.flatnonzero(self._languages.agree(queries[rows], others))
        kept = kept[ranks_within(rows[kept], grades[kept]) < criteria.labels_per_search]
        ones, others = queries[rows[kept]], others[kept]
        return np.minimum(ones, others), np.maximum(ones, others)


class LabelPairs(NamedTuple):
    firsts: Ints
    seconds: Ints
    similarities: Floats


class SimilarLabels:
    """The labels that are similar enough to a label of an entity without an anchor."""

    def __init__(
        self,
        symbols: Symbols,
        index: LabelIndex,
        related: RelatedTokens,
        search: LabelSearch,
        anchors: AnchorSearch,
        entries: Entries,
        languages: Languages,
        criteria: Criteria,
    ) -> None:
        self._index, self._related, self._search = index, related, search
        self._least = criteria.least_similarity
        self._searches = _searching_labels(symbols)
        self._searched = self._open_labels(anchors.undecided.partners)
        ones, others = entries.synonymous_phrases(criteria.most_pairs.get("sameEntry", 0))
        agree = languages.agree(ones, others)
        phrases = (
            ones[agree],
            others[agree],
            np.full(agree.sum(), criteria.credit.get("shared_sense", 0)),
        )
        self._found = LabelPairs(
            *map(chain, zip(self._similar_to(self._searched), phrases, strict=True))
        )

    def given(self, partners: Ints) -> LabelPairs:
        """With these anchors. Only the labels that a curator has set free are searched for anew."""
        labels = self._open_labels(partners)
        freed = self._similar_to(labels[~among(self._searched, labels)])
        return LabelPairs(*map(chain, zip(self._found, freed, strict=True)))

    def _open_labels(self, partners: Ints) -> Ints:
        return unique(
            self._index.names[(partners[self._index.named] < 0) & self._searches[self._index.names]]
        )

    def _similar_to(self, labels: Ints) -> LabelPairs:
        ones, others = self._search.nearest(labels)
        scores = similarities(self._index, self._related, ones, others)
        is_near = scores >= self._least
        return LabelPairs(ones[is_near], others[is_near], scores[is_near])


def _searching_labels(symbols: Symbols) -> Mask:
    """Those of a far larger terminology are only found. Nearly all of them have no partner."""
    searches = np.zeros(len(symbols), np.bool_)
    for side, is_far_larger in zip(symbols.sides, symbols.are_far_larger, strict=True):
        searches[side.label_start : side.word_start] = not is_far_larger
    return searches
