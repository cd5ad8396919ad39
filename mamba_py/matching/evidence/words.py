"""Evidence that two words may mean the same."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from mamba_py.arrays import Column
from mamba_py.lexicon import similarity
from mamba_py.logic.evidence import Table
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair


def _compared(
    compare: Callable[[Sequence[str], Sequence[str]], Sequence[Column]], pair: Pair
) -> Table:
    first, second = pair.sides
    i, j, *scores = compare(first.words, second.words)
    return pair.across(first.word_start + i, second.word_start + j, *scores)


def _shared_modifiers(pair: Pair) -> Table:
    first, second = pair.sides
    labels = ([label.words for given in side.given for label in given] for side in pair.sides)
    found = similarity.shared_modifiers(*labels)
    return pair.across(
        np.array([first.word_constants[head] for head, _, _ in found], np.int64),
        np.array([second.word_constants[head] for _, head, _ in found], np.int64),
        np.array([count for _, _, count in found], np.float64),
    )


_WORDS = ("token", "token")
PROVIDERS = (
    Provider("equal", _WORDS, partial(_compared, similarity.equal_words)),
    Provider("synonym", _WORDS, partial(_compared, similarity.synonyms)),
    Provider("edit_distance", (*_WORDS, "number"), partial(_compared, similarity.close_spellings)),
    Provider("initial", _WORDS, partial(_compared, similarity.initials)),
    Provider("shared_modifiers", (*_WORDS, "number"), _shared_modifiers),
)
