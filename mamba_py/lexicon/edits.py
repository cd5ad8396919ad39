"""The words of two lists that are a few edits apart.

If two words are `k` edits apart, each has at most `k` letters that the other does not match. So
the first `n` letters that they match are among the first `n + k` of both. Long lists are joined on
every such choice of letters, and only the pairs that share one are measured. Short lists are
measured pair by pair, which is faster for them.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import TypeAlias

import Levenshtein
import numpy as np
from rapidfuzz.process import cdist, cpdist

from mamba_py.arrays import Ints, expand_ranges, locate, mix, sort, unique

_Found: TypeAlias = Iterator[tuple[Ints, Ints, Ints]]

_KEY_LETTERS = 6
_BLOCK = 2_048
"""Words a side in one table of edit distances, which so takes 4 MB."""
_CELLS_PER_KEY = 25
"""How many cells of such a table take as long as one key, or one pair that shares it."""
_CELLS_WORTH_THREADS = 200_000


def within_edits(left: Sequence[str], right: Sequence[str], allowed: int) -> _Found:
    """Batches of positions in both lists, with their Levenshtein distance.

    The words of each list have one length.
    """
    letters = min(_KEY_LETTERS, max(len(left[0]), len(right[0])) - allowed)
    keys = comb(letters + allowed, letters) * (len(left) + len(right))
    is_joined = letters > 0 and keys * _CELLS_PER_KEY < len(left) * len(right)
    index = _Index(right, letters, allowed) if is_joined else None
    for start in range(0, len(left), _BLOCK):
        block = left[start : start + _BLOCK]
        for i, j, edits in index.near(block) if index else _tables(block, right, allowed):
            yield start + i, j, edits


class _Index:
    """Words by each choice of so many letters from their start."""

    def __init__(self, words: Sequence[str], letters: int, allowed: int) -> None:
        self._words, self._letters, self._allowed = np.array(words, object), letters, allowed
        order, self._keys = sort(self._keys_of(words))
        self._owners = order % len(words)

    def near(self, words: Sequence[str]) -> _Found:
        starts, counts = locate(self._keys, self._keys_of(words))
        if counts.sum() * _CELLS_PER_KEY > len(words) * len(self._words):  # Most start alike.
            yield from _tables(words, self._words.tolist(), self._allowed)
            return
        keys, places = expand_ranges(starts, counts)
        pairs = unique(keys % len(words) * len(self._words) + self._owners[places])
        i, j = np.divmod(pairs, len(self._words))
        ones, others = np.array(words, object)[i], self._words[j]
        edits = cpdist(ones, others, scorer=Levenshtein.distance, dtype=np.int64)
        is_near = edits <= self._allowed
        yield i[is_near], j[is_near], edits[is_near]

    def _keys_of(self, words: Sequence[str]) -> Ints:
        """The first choice's hash for each word, then the second's, and so on."""
        width = min(len(words[0]), self._letters + self._allowed)
        columns = np.array(words, f"U{width}").view(np.uint32).reshape(-1, width).T
        # Hashes of 36 bits leave `sort` room for its fast way.
        hashed = [mix(columns + (place << 21)) >> np.uint64(31) for place in range(self._letters)]
        choices = combinations(range(width), self._letters)
        sums = [sum(hashed[place][at] for place, at in enumerate(choice)) for choice in choices]
        return np.array(sums, np.int64).ravel()


def _tables(left: Sequence[str], right: Sequence[str], allowed: int) -> _Found:
    for start in range(0, len(right), _BLOCK):
        block = right[start : start + _BLOCK]
        edits = cdist(
            left,
            block,
            scorer=Levenshtein.distance,
            score_cutoff=allowed,
            dtype=np.min_scalar_type(allowed + 1).type,
            workers=-1 if len(left) * len(block) > _CELLS_WORTH_THREADS else 1,
        ).ravel()
        cells = np.flatnonzero(edits <= allowed)
        i, j = np.divmod(cells, len(block))
        yield i, start + j, edits[cells].astype(np.int64)
