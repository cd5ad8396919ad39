"""The agreement of the values of many pairs of columns, as arrays."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats, Pairs
from mamba_py.lexicon.cells import Sort
from mamba_py.matching.columns import agreement
from mamba_py.matching.columns.profile import Profile
from mamba_py.matching.columns.values import ColumnValues


class ValueScores:
    """For each pair of nodes, and 0 unless both of its columns have values."""

    def __init__(self, values: ColumnValues, pairs: Pairs) -> None:
        self._values, self._pairs = values, pairs
        profiles = values.profiles
        self._compared = {
            row: (profiles[one], profiles[other])
            for row, (one, other) in enumerate(zip(*(x.tolist() for x in pairs), strict=True))
            if one in profiles and other in profiles
        }

    def of(self, score: Callable[[Profile, Profile], float]) -> Floats:
        scores = np.zeros(len(self._pairs[0]))
        scores[list(self._compared)] = [score(*both) for both in self._compared.values()]
        return scores

    def of_numbers(self, score: Callable[[Profile, Profile], float]) -> Floats:
        """Where both hold numbers, or both dates."""
        return self.of(lambda a, b: score(a, b) if a.is_ordered and a.sort is b.sort else 0)

    @cached_property
    def overlap(self) -> agreement.Overlap:
        amounts = np.zeros((len(self._pairs[0]), 3))
        for row, both in self._compared.items():
            amounts[row] = agreement.overlap(*both, self._values.telling)
        return agreement.Overlap(*amounts.T)

    @cached_property
    def _are_texts(self) -> Floats:
        return self.of(lambda a, b: a.sort is b.sort is Sort.TEXT)

    @cached_property
    def words(self) -> Floats:
        return self._values.words.cosines(*self._pairs) * self._are_texts

    @cached_property
    def words_contained(self) -> Floats:
        return self._values.words.containments(*self._pairs) * self._are_texts

    @cached_property
    def shapes(self) -> Floats:
        return self.of(
            lambda a, b: agreement.shapes_agree(a, b) if a.sort is b.sort is Sort.TEXT else 0
        )

    @cached_property
    def distances(self) -> Floats:
        return self.of_numbers(agreement.distance_of_distributions)

    @cached_property
    def distributions(self) -> Floats:
        return (1 - self.distances) ** 2 * self.of_numbers(_telling_spread)

    @cached_property
    def counts(self) -> Floats:
        """The same for the columns that count from one, and less the fewer values they have."""
        sizes = self.of_numbers(
            lambda a, b: a.counts_from_one and b.counts_from_one and min(a.size, b.size)
        )
        scores: Floats = (1 - self.distances) ** 4 * np.tanh(np.log1p(sizes) / 3)
        return scores

    @cached_property
    def tallies(self) -> Floats:
        return self.of(agreement.tallies_agree)

    @cached_property
    def overall(self) -> Floats:
        """From 0 to 1: what rivals are compared by, and the matcher `values`."""
        shared = self.overlap.of_both + self.overlap.of_smaller
        overall: Floats = (
            shared
            + (self.words + self.words_contained) / 2
            + self.shapes / 2
            + self.distributions
            + self.tallies
        )
        return (overall / 3).clip(max=1)


def _telling_spread(one: Profile, other: Profile) -> float:
    """A few numbers may agree by accident, and a constant has no spread. One date tells much."""
    if one.sort is Sort.DATE:
        return 1
    if one.counts_from_one and other.counts_from_one:
        return 0
    return 1 - 0.5 ** (min(one.size, other.size) - 1)
