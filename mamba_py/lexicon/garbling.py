"""Words that may be others cut short, misspelt or in a kindred language: `descr`, `distretto`."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from mamba_py.arrays import Floats, Ints, chain
from mamba_py.lexicon.abbreviations import uses

_LEAST_SHARE = 0.6
_BLOCK = 1_024


def garbled(left: Sequence[str], right: Sequence[str]) -> tuple[Ints, Ints, Floats]:
    """Positions in the two vocabularies, and the share of their letters that they have in common.

    Two words of the dictionary are not each other's garbled form.

    >>> garbled(["distretto", "metas", "country"], ["district", "metastasis", "county"])[:2]
    (array([0, 1]), array([0, 1]))
    """
    (rows, ones, known), (columns, others, also_known) = map(_spelt, (left, right))
    lengths = np.array([len(word) for word in others], np.int64)
    found = [(chain([]), chain([]), np.zeros(0))]
    for start in range(0, len(ones), _BLOCK):
        block = ones[start : start + _BLOCK]
        common = cdist(block, others, scorer=LCSseq.similarity, dtype=np.int16)
        own = np.array([len(word) for word in block])[:, None]
        shares = 2 * common / (own + lengths)
        is_within = common == np.minimum(own, lengths)
        is_real = known[start : start + _BLOCK, None] & also_known
        i, j = np.nonzero(~is_real & ((shares >= _LEAST_SHARE) | is_within))
        pairs = zip(i.tolist(), j.tolist(), strict=True)
        kept = np.array([_may_be(block[a], others[b], shares[a, b]) for a, b in pairs], np.bool_)
        i, j = i[kept], j[kept]
        found.append((rows[start + i], columns[j], shares[i, j].clip(_LEAST_SHARE)))
    i, j, scores = map(chain, zip(*found, strict=True))
    return i, j, scores


def _spelt(words: Sequence[str]) -> tuple[Ints, list[str], np.ndarray]:
    """The positions of the words of several letters, those words, and which are in common use."""
    rows = [at for at, word in enumerate(words) if len(word) > 1 and word.isalpha()]
    spelt = [words[at] for at in rows]
    is_short = np.array([len(word) <= 4 for word in spelt], np.bool_)
    return np.array(rows, np.int64), spelt, uses(spelt) > is_short


def _may_be(one: str, other: str, share: float) -> bool:
    short, long = sorted((one, other), key=len)
    if one[0] != other[0]:
        return len(short) > 3 and (share >= 0.75 or long.endswith(short))
    has_no_vowel = set("aeiou").isdisjoint(short[1:])
    return (len(short) > 2 and (share >= _LEAST_SHARE or long.startswith(short))) or (
        has_no_vowel and len(long) <= 3 * len(short)
    )
