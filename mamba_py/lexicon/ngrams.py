"""How alike texts look, by their character trigrams."""

from collections.abc import Sequence

import numpy as np

from mamba_py.arrays import Floats, Ints, expand_ranges, find, group_rows, total


class Trigrams:
    """Each text as a unit vector over its trigrams, in which the rare ones weigh more."""

    def __init__(self, texts: Sequence[str]) -> None:
        padded = [f" {text} " for text in texts]
        letters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.int64)
        lengths = np.array([len(text) for text in padded], np.int64)
        owners, at = expand_ranges(np.cumsum(lengths) - lengths, lengths - 2)
        kinds, grams = group_rows((letters[at], letters[at + 1], letters[at + 2]), len(at))
        first, _ = group_rows((owners, grams), len(owners))
        self.width = len(kinds)
        self.owners, self.grams = owners[first], grams[first]
        weights = 1 + np.log((1 + len(texts)) / (1 + np.bincount(self.grams)))[self.grams]
        self.weights = weights / np.sqrt(total(self.owners, weights**2, len(texts)))[self.owners]
        self.sizes = np.bincount(self.owners, minlength=len(texts))

    def cosines(self, ones: Ints, others: Ints) -> Floats:
        """The cosine of each pair of texts, given by position."""
        starts = np.cumsum(self.sizes) - self.sizes
        pairs, entries = expand_ranges(starts[ones], self.sizes[ones])
        keys, probes = (
            self.owners * self.width + self.grams,
            others[pairs] * self.width + self.grams[entries],
        )
        shared, at = find(keys, probes)
        products = self.weights[entries[shared]] * self.weights[at]
        return total(pairs[shared], products, len(ones)).clip(0, 1)
