"""How alike texts look, by their character trigrams or by any other terms that they hold."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count

import numpy as np

from mamba_py.arrays import Floats, Ints, expand_ranges, find, flatten, group_rows, total


class TermVectors:
    """Each of `size` owners as a unit vector over its terms, in which the rare ones weigh more."""

    def __init__(self, owners: Ints, terms: Ints, size: int) -> None:
        first, _ = group_rows((owners, terms), len(owners))
        self.width = int(terms.max(initial=-1)) + 1
        self.owners, self.terms = owners[first], terms[first]
        weights = 1 + np.log((1 + size) / (1 + np.bincount(self.terms)))[self.terms]
        self.weights = weights / np.sqrt(total(self.owners, weights**2, size))[self.owners]
        self.sizes = np.bincount(self.owners, minlength=size)

    @staticmethod
    def of(bags: Sequence[Iterable[Hashable]]) -> "TermVectors":
        numbers = defaultdict[Hashable, int](count().__next__)
        return TermVectors(*flatten(map(numbers.__getitem__, bag) for bag in bags), len(bags))

    def cosines(self, ones: Ints, others: Ints) -> Floats:
        """The cosine of each pair of owners, given by position."""
        pairs, own, opposite = self._shared(ones, others)
        return total(pairs, own * opposite, len(ones)).clip(0, 1)

    def containments(self, ones: Ints, others: Ints) -> Floats:
        """The share of one owner's terms that the other has, whichever way it is greater.

        One or two shared terms may be an accident, and count for less.
        """
        pairs, *weights = self._shared(ones, others)
        shares = np.maximum(*(total(pairs, x**2, len(ones)) for x in weights))
        found: Floats = shares * (1 - np.exp(-np.bincount(pairs, minlength=len(ones)) / 3))
        return found

    def _shared(self, ones: Ints, others: Ints) -> tuple[Ints, Floats, Floats]:
        """For each term that a pair shares: the pair's position, and its weight on either side."""
        starts = np.cumsum(self.sizes) - self.sizes
        pairs, entries = expand_ranges(starts[ones], self.sizes[ones])
        keys, probes = (
            self.owners * self.width + self.terms,
            others[pairs] * self.width + self.terms[entries],
        )
        shared, at = find(keys, probes)
        return pairs[shared], self.weights[entries[shared]], self.weights[at]


class Trigrams(TermVectors):
    def __init__(self, texts: Sequence[str]) -> None:
        padded = [f" {text} " for text in texts]
        letters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.int64)
        lengths = np.array([len(text) for text in padded], np.int64)
        owners, at = expand_ranges(np.cumsum(lengths) - lengths, lengths - 2)
        _, grams = group_rows((letters[at], letters[at + 1], letters[at + 2]), len(at))
        super().__init__(owners, grams, len(texts))
