"""Entities without an anchor whose children are anchors of each other, whatever their names."""

import numpy as np

from mamba_py.arrays import find_all, group_rows, ranks_within
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.criteria import Criteria


class SharedChildren:
    """`pairs` has each entity with the few that share most of its children, `counts` how many."""

    def __init__(
        self, neighbours: Neighbours, anchors: Anchors, kinds: Kinds, criteria: Criteria
    ) -> None:
        partners, (lower, upper) = anchors.partners, neighbours.just_above
        is_open = (partners[lower] >= 0) & (partners[upper] < 0)
        lower, upper = lower[is_open], upper[is_open]
        is_first = lower < partners[lower]
        rows, links = find_all(lower, partners[lower[is_first]])
        firsts, seconds = upper[is_first][rows], upper[links]
        rows, groups = group_rows((firsts, seconds), len(firsts))
        firsts, seconds, counts = firsts[rows], seconds[rows], np.bincount(groups)
        kept = kinds.are_comparable(firsts, seconds)
        for entities in (firsts, seconds):
            kept &= ranks_within(entities, counts) < criteria.parents_by_children
        self.pairs, self.counts = (firsts[kept], seconds[kept]), counts[kept]
