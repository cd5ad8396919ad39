"""How the values of two columns compare."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats
from mamba_py.lexicon.cells import Sort
from mamba_py.matching.columns.profile import Profile

_PLAIN_WORDS = 0.4
_FEWEST_COUNTED = 30
"""Rows from which two equal tallies of values are no accident."""


class Overlap(NamedTuple):
    """For some pairs of columns, their different values, each counted by how telling it is."""

    shared: Floats
    in_one: Floats
    in_other: Floats

    @property
    def of_both(self) -> Floats:
        return self._share_of(self.in_one + self.in_other - self.shared)

    @property
    def of_smaller(self) -> Floats:
        return self._share_of(np.minimum(self.in_one, self.in_other))

    def _share_of(self, whole: Floats) -> Floats:
        """One or two shared values may be an accident, and count for less."""
        shares: Floats = (1 - np.exp(-self.shared / 2)) * self.shared / whole.clip(1e-9)
        return shares


def overlap(one: Profile, other: Profile, telling: Mapping[str, float]) -> tuple[float, ...]:
    """The fields of `Overlap`. A number tells as little as the columns are dense around it."""
    shared, in_one, in_other = (
        math.fsum(map(telling.__getitem__, texts))
        for texts in (one.texts & other.texts, one.texts, other.texts)
    )
    own, opposite = one.telling_numbers, other.telling_numbers
    if own and opposite:
        common = len(np.intersect1d(one.numbers, other.numbers, assume_unique=True))
        chances = [a.chances(b.numbers) for a, b in ((one, other), (other, one))]
        beyond_chance = min(
            common - chance.sum() - 2 * math.sqrt((chance * (1 - chance)).sum())
            for chance in chances
        )
        shared += min(max(float(beyond_chance), 0), own, opposite)
    return shared, in_one + own, in_other + opposite


def distance_of_distributions(one: Profile, other: Profile) -> float:
    """Kolmogorov and Smirnov's: the most by which the shares of rows up to a number differ."""
    points = np.concatenate((one.numbers, other.numbers))
    return float(np.abs(one.shares_up_to(points) - other.shares_up_to(points)).max())


def gap_between_scales(one: Profile, other: Profile) -> float:
    """From 0 to 1: how many powers of ten, of two at most, lie between their usual sizes."""
    own, opposite = (math.log10(1e-3 + x.usual_size) for x in (one, other))
    return min(abs(own - opposite) / 2, 1)


def tallies_agree(one: Profile, other: Profile) -> float:
    """From 0 to 1: how surely each number is as frequent in both because the rows are the same.

    Two samples of one population differ by chance, and columns that use every number equally often
    agree whatever they are about.
    """
    if min(len(one.numbers), len(other.numbers)) < 2:
        return 0
    _, i, j = np.intersect1d(one.numbers, other.numbers, assume_unique=True, return_indices=True)
    own, opposite = one.counts[i], other.counts[j]
    covered = min(own.sum() / one.filled, opposite.sum() / other.filled)
    if covered < 0.99 or own.sum() < _FEWEST_COUNTED or min(np.ptp(own), np.ptp(opposite)) <= 1:
        return 0
    spread = ((own - opposite) ** 2 / (own + opposite)).sum() / (len(own) - 1)
    if spread > 0.1:
        return 0
    surprise = np.log1p(np.sqrt(np.minimum(own - 1, own.std() ** 2))).sum() * (1 - 1 / len(own))
    return float(1 - np.exp(-surprise / 6))


def shapes_agree(one: Profile, other: Profile) -> float:
    """The share of their values that have the same patterns. That of plain words tells less."""
    return math.fsum(
        min(share, other.shapes[shape]) * (_PLAIN_WORDS if set(shape) <= set("~Aa ") else 1)
        for shape, share in one.shapes.items()
        if shape in other.shapes
    )


def sorts_clash(one: Profile, other: Profile) -> bool:
    """Yes and no may be written as any two values, and groups of digits as a number."""
    sorts = {one.sort, other.sort}
    if sorts == {Sort.TEXT, Sort.NUMBER}:
        return not (one.is_all_digits and other.is_all_digits)
    if Sort.TRUTH_VALUE in sorts:
        return (
            len(sorts) == 2 and max(x.size for x in (one, other) if x.sort != Sort.TRUTH_VALUE) > 3
        )
    return len(sorts) == 2
