"""Words that one ontology adds to its names by habit, as in `Structure of heart` for `heart`."""

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Floats, distinct, greatest, join_rare, mix, total
from mamba_py.matching.candidates.anchors import AnchorSearch
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary

_ENOUGH_ANCHORS = 12
"""Beside this many exact matches, a word needs as many uses to be half a convention."""


class Conventions:
    """`strengths` has for each token, from 0 to 1, how surely its side adds it and means nothing.

    A word is *added* in a name that is, without it, a name on the other side. That speaks for a
    convention if both entities are otherwise without a partner. It speaks against if either has
    one, or if a word with more uses is added to the same name: then the word tells things apart.
    """

    def __init__(self, vocabulary: Vocabulary, index: LabelIndex, anchors: AnchorSearch) -> None:
        size, partners = index.size, anchors.undecided.partners
        is_name = (index.scope[index.names] == 0) & ~index.is_reworded[index.names]
        entities, labels = index.named[is_name], index.names[is_name]
        is_second = entities >= index.second_start
        rows, entries = index.entries(labels)
        rests = index.content[labels[rows]] - mix(index.forms[entries]) + mix(~is_second[rows])
        longer, shorter = join_rare(
            rests, index.content[labels] + mix(is_second), bounds.MOST_PAIRS_PER_CONTEXT
        )
        words = 2 * index.forms[entries[longer]] + is_second[rows[longer]]
        with_word, without = entities[rows[longer]], entities[shorter]
        uses = distinct(words, with_word)
        words, with_word, without = words[uses], with_word[uses], without[uses]

        is_free = (partners[with_word] < 0) & (partners[without] < 0)
        popularity = total(words, is_free, 2 * size)[words]
        is_best = popularity == greatest(without, popularity * is_free, size)[without]
        speaks_for = (is_free & is_best) | (partners[with_word] == without)
        support = total(words, speaks_for, 2 * size)
        precision = support / np.bincount(words, minlength=2 * size).clip(1)
        exact = min(int((partners >= 0).sum()) // 2, _ENOUGH_ANCHORS)
        # One use is no habit.
        repeats = (support - 1).clip(0)
        strengths = precision**2 * repeats / (repeats + exact + 1)
        rivalled = total(words, is_free & ~is_best, 2 * size)
        by_token = 2 * vocabulary.form + (np.arange(size) >= index.second_start)
        self.strengths: Floats = (strengths[by_token] * ~vocabulary.is_numeral).round(4)
        self.uses: Floats = support[by_token]
        """The names that speak for a convention."""
        self.outdone: Floats = (rivalled / (rivalled + support + 1))[by_token]
        """How often the word is added to a name to which a word with more uses is added too."""
