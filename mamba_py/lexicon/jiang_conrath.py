"""Jiang and Conrath's similarity of words, from WordNet's hierarchy and tag counts."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mamba_py.arrays import Floats, Ints, greatest, group_rows, total
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.wordnet import read_wordnet


def jiang_conrath(left: Sequence[str], right: Sequence[str]) -> Floats:
    """1 / (1 + distance) for the closest senses of each left and each right word.

    The distance is IC(a) + IC(b) - 2 IC(c), for the most informative synset c above both. Words
    with no such synset have 0, unless they are the same word.

    >>> jiang_conrath(["car", "xyzzy"], ["automobile", "xyzzy"]).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    (above_left, ones, up), (above_right, others, down) = _climbs(left), _climbs(right)
    shared = np.intersect1d(above_left, above_right)
    distances = np.full((len(left), len(right)), np.inf)
    for a, b in zip(_runs(above_left, shared), _runs(above_right, shared), strict=True):
        block = np.ix_(ones[a], others[b])
        distances[block] = np.minimum(distances[block], up[a, None] + down[b])
    distances[equal_words(left, right)] = 0
    similarity: Floats = 1 / (1 + distances)
    return similarity


def _climbs(words: Sequence[str]) -> tuple[Ints, Ints, Floats]:
    """Sorted by synset: a synset, a word at or below it, and the least IC lost in between."""
    senses, information = read_wordnet().senses(words), _information_content()
    rows, above = read_wordnet().ancestors(senses.synset)
    owners = senses.word[rows]
    first, groups = group_rows((above, owners), len(rows))
    gains = information[above] - information[senses.synset[rows]]
    return above[first], owners[first], -greatest(groups, gains, len(first), -np.inf)


def _runs(ordered: Ints, keys: Ints) -> list[slice]:
    return list(map(slice, np.searchsorted(ordered, keys), np.searchsorted(ordered, keys, "right")))


@cache
def _information_content() -> Floats:
    """Minus the log of the share of tagged words at or below each synset, with add-one counts."""
    counts = read_wordnet().synset_tag_counts() + 1
    synsets, above = read_wordnet().ancestors(np.arange(len(counts)))
    content: Floats = -np.log(total(above, counts[synsets], len(counts)) / counts.sum())
    return content
