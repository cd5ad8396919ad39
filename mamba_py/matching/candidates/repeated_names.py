"""Pairs of entities whose names repeat, found by their place below other candidates.

A schema may have a `Name` below each of a hundred elements. Only their parents tell them apart.
"""

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    among,
    chain,
    distinct,
    find_all,
    join,
    ranks_within,
    unique,
)
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.equal_labels import Compared, EqualLabels
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.search import LabelPairs, SimilarLabels
from mamba_py.matching.criteria import Criteria

_PART = 2_000
_MOST_PARTS = 16


class RepeatedNames:
    def __init__(
        self,
        index: LabelIndex,
        namesakes: Namesakes,
        kinds: Kinds,
        equal: EqualLabels,
        similar: SimilarLabels,
        neighbours: Neighbours,
        anchors: Anchors,
        criteria: Criteria,
    ) -> None:
        self._size, self._kinds, self._partners = index.size, kinds, criteria.partners_per_entity
        held, holders = neighbours.holders
        loose = np.flatnonzero(anchors.partners[index.named] < 0)
        rows, links = find_all(held, index.named[loose])
        self._entities, self._labels = index.named[loose[rows]], index.names[loose[rows]]
        self._holders = holders[links]
        """Each label of an entity without an anchor, once for each entity that holds it."""

        ones, others = equal.among(unique(self._labels))
        alike = zip(
            (ones, others, np.ones(len(ones))), similar.given(anchors.partners), strict=True
        )
        ones, others, similarities = map(chain, alike)
        rows = distinct(ones, others)
        rows = rows[namesakes.counts[ones[rows]] * namesakes.counts[others[rows]] > 1]
        self._alike = LabelPairs(ones[rows], others[rows], similarities[rows])

    def below(self, firsts: Ints, seconds: Ints, scores: Floats) -> tuple[Compared, Floats]:
        """The best pairs below these, and below those in turn, with their labels' similarity."""
        found, similarities = Compared(*[chain([])] * 4), np.zeros(0)
        seen = chain([])
        while len(firsts):
            level, similarity, parents = self._just_below(firsts, seconds)
            scores = similarity * scores[parents]
            is_best = ranks_within(level.firsts, scores) < self._partners
            is_best |= ranks_within(level.seconds, scores) < self._partners
            keys = level.firsts * self._size + level.seconds
            rows = np.flatnonzero(is_best & ~among(seen, keys))
            found, similarities = (
                found.plus(level.take(rows)),
                chain((similarities, similarity[rows])),
            )
            rows = rows[
                ranks_within(np.unique(keys[rows], return_inverse=True)[1], scores[rows]) == 0
            ]
            firsts, seconds, scores = level.firsts[rows], level.seconds[rows], scores[rows]
            seen = unique(chain((seen, keys[rows])))
        return found, similarities

    def _just_below(self, firsts: Ints, seconds: Ints) -> tuple[Compared, Floats, Ints]:
        """With each pair come its similarity, and the position of its parents among these."""
        held = self._labels * self._size + self._holders
        order = np.argsort(held, kind="stable")

        def joined(part: Ints) -> tuple[Ints, ...]:
            ones, alike = join(self._labels[part], self._alike.firsts)
            rows, parents = join(self._holders[part[ones]], firsts)
            ones, alike = part[ones[rows]], alike[rows]
            wanted = self._alike.seconds[alike] * self._size + seconds[parents]
            rows, at = find_all(held[order], wanted)
            return ones[rows], order[at], alike[rows], parents[rows]

        # Most of what is wanted is not there, so it is looked for in parts.
        parts = np.array_split(np.arange(len(held)), min(1 + len(held) // _PART, _MOST_PARTS))
        ones, others, alike, parents = map(chain, zip(*map(joined, parts), strict=True))
        entities, labels = self._entities, self._labels
        found = Compared(entities[ones], entities[others], labels[ones], labels[others])
        kept = self._kinds.are_comparable(found.firsts, found.seconds)
        return found.take(kept), self._alike.similarities[alike[kept]], parents[kept]
