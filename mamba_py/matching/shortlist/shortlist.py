"""The pairs of entities that the rules get to decide on, each with its closest labels."""

from functools import cached_property

import numpy as np

from mamba_py.arrays import (
    Floats,
    chain,
    distinct,
    find_all,
    greatest,
    group_rows,
    mark,
    ranks_within,
)
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import anchors as exact
from mamba_py.matching.shortlist.anchors import Compared
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.readings import Readings
from mamba_py.matching.shortlist.search import similar_labels
from mamba_py.matching.shortlist.vectors import nearest_in_meaning

MIN_OVERLAP = 0.5
PARTNERS = 3
"""The most similar entities that each entity without an anchor keeps."""
LABEL_PAIRS = 2
"""The closest pairs of labels that each pair of entities keeps."""
MAX_BEARERS = 20
"""A label of more entities than this is not searched for."""


class Shortlist:
    """Entities with equal labels or identifiers, and the nearest to each that has no anchor."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.bags = pair.once(Bags)
        self.partners = pair.once(exact.anchors)
        _, equal = pair.once(exact.anchoring)
        similar, overlaps = self._similar()
        found = Compared(*map(chain, zip(equal, similar, strict=True)))
        overlaps = np.concatenate((np.ones(len(equal.firsts)), overlaps))
        rows = distinct(*found)
        found, overlaps = found.take(rows), overlaps[rows]

        first, groups = group_rows(found[:2], len(overlaps))
        firsts, seconds = found.firsts[first], found.seconds[first]
        best = greatest(groups, overlaps, len(first))
        is_kept = best == 1
        for entities in (firsts, seconds):
            is_kept |= (self.partners[entities] < 0) & (ranks_within(entities, best) < PARTNERS)
        scopes = self.bags.scope[found.first_labels] + self.bags.scope[found.second_labels]
        is_turned = (
            self.bags.sequence[found.first_labels] != self.bags.sequence[found.second_labels]
        )
        ranks = ranks_within(groups, overlaps - 0.01 * scopes - 0.001 * is_turned)
        is_enough = mark(groups[(ranks == 0) & (overlaps == 1)], len(first))
        self.compared = found.take(
            is_kept[groups] & (ranks < np.where(is_enough, 1, LABEL_PAIRS)[groups])
        )

        relations = (exact.same_iri, exact.shared_xrefs, exact.referring, exact.shared_instances)
        linked = [pair.once(relation) for relation in (*relations, nearest_in_meaning)]
        firsts = chain((firsts[is_kept], *(ones for ones, _ in linked)))
        seconds = chain((seconds[is_kept], *(others for _, others in linked)))
        rows, groups = group_rows((firsts, seconds), len(firsts))
        self.firsts, self.seconds = firsts[rows], seconds[rows]
        self.overlaps = greatest(groups[: is_kept.sum()], best[is_kept], len(rows))
        """Of each pair's closest labels, or 0 if it is listed for another reason."""

    @cached_property
    def readings(self) -> Readings:
        rows = distinct(*self.compared[2:])
        return Readings(self.pair, *(labels[rows] for labels in self.compared[2:]))

    def _similar(self) -> tuple[Compared, Floats]:
        pair, bags = self.pair, self.bags
        counts = np.bincount(bags.borne, minlength=len(pair))
        is_usable = (counts > 0) & (counts <= MAX_BEARERS)
        is_open = is_usable & mark(bags.borne[self.partners[bags.bearers] < 0], len(pair))
        is_first = np.arange(len(pair)) < pair.second.start
        parts = [(chain([]), chain([]), np.zeros(0))]
        for asks in (is_first, ~is_first):
            queries, indexed = np.flatnonzero(is_open & asks), np.flatnonzero(is_usable & ~asks)
            for ones, others in similar_labels(pair, queries, indexed):
                ones, others = np.minimum(ones, others), np.maximum(ones, others)
                overlaps = Readings(pair, ones, others).overlaps.round(9)
                is_near = overlaps >= MIN_OVERLAP
                parts.append((ones[is_near], others[is_near], overlaps[is_near]))
        ones, others, overlaps = map(np.concatenate, zip(*parts, strict=True))
        rows, i = find_all(bags.borne, ones)
        again, j = find_all(bags.borne, others[rows])
        rows = rows[again]
        found = Compared(bags.bearers[i[again]], bags.bearers[j], ones[rows], others[rows])
        is_alike = pair.comparable(found.firsts, found.seconds)
        return found.take(is_alike), overlaps[rows][is_alike]
