"""Whether two entities stand in places that correspond, as far as the anchors above them show."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Ints, Mask, Pairs, among, chain, find_both, mark, unique
from mamba_py.matching.candidates.neighbours import followed, merged


class Placing(NamedTuple):
    """For pairs of entities. An entity *fits* if the partner of a nearest anchor above it is above
    the other entity.
    """

    alike: Mask
    """Both fit."""
    apart: Mask
    """Both are below anchors, and neither fits."""
    outside: Mask
    """One is below an anchor. The other has something above it, but no anchor."""


class Places:
    def __init__(self, just_above: Pairs, partners: Ints) -> None:
        self._partners, self._size = partners, len(partners)
        self._has_above = mark(just_above[0], self._size)
        self.nearest_anchors = lower, upper = _nearest_anchors(just_above, partners >= 0)
        is_anchor = partners[lower] >= 0
        self._above_anchors = _closure((lower[is_anchor], upper[is_anchor]), self._size)

    def of(self, firsts: Ints, seconds: Ints) -> Placing:
        is_placed = mark(self.nearest_anchors[0], self._size)
        one_fits, other_fits = self._fit(firsts, seconds), self._fit(seconds, firsts)
        have_above = self._has_above[firsts] & self._has_above[seconds]
        return Placing(
            one_fits & other_fits,
            is_placed[firsts] & is_placed[seconds] & ~one_fits & ~other_fits,
            (is_placed[firsts] != is_placed[seconds]) & have_above,
        )

    @cached_property
    def is_misplaced(self) -> Mask:
        """By entity: whether it has an anchor that stands in another place."""
        entities = np.flatnonzero(self._partners >= 0)
        _, apart, outside = self.of(entities, self._partners[entities])
        return mark(entities[apart | outside], self._size)

    def _fit(self, entities: Ints, others: Ints) -> Mask:
        lower, upper = self.nearest_anchors
        rows, own, opposite = find_both(lower, entities, others)
        wanted, start = self._partners[upper[own]], upper[opposite]
        is_above = (wanted == start) | among(self._above_anchors, start * self._size + wanted)
        return mark(rows[is_above], len(entities))


def _nearest_anchors(just_above: Pairs, is_anchor: Mask) -> Pairs:
    """Each entity with the first anchor on each way up, sorted."""
    found, (starts, ends) = [], just_above
    for _ in range(bounds.DEEPEST_CLIMB):
        found.append((starts[is_anchor[ends]], ends[is_anchor[ends]]))
        starts, ends = followed((starts[~is_anchor[ends]], ends[~is_anchor[ends]]), just_above)
        if not len(starts):
            break
    return merged(*found)


def _closure(relation: Pairs, size: int) -> Ints:
    """As sorted keys."""
    levels = [relation]
    while len(levels[-1][0]) and len(levels) < bounds.DEEPEST_CLIMB:
        levels.append(followed(levels[-1], relation))
    return unique(chain(starts * size + ends for starts, ends in levels))
