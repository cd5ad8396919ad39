"""Words that one ontology adds to its names by habit, as in `Structure of heart` for `heart`."""

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Floats, Ints, Mask, distinct, greatest, join_rare, mix, tags, total
from mamba_py.matching.candidates.anchors import AnchorSearch
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary

_ENOUGH_ANCHORS = 12
"""Beside this many exact matches, a word needs as many uses to be half a convention."""
_WEIGHT_OF_A_CONTRAST = 3
"""That one ontology keeps a name and the longer one apart is proof, where a use is only a hint."""


class Conventions:
    """`strengths` has for each token, from 0 to 1, how surely its side adds it and means nothing.

    A word is *added* in a name that is, without it, a name on the other side. That speaks for a
    convention if both entities are otherwise without a partner. It speaks against if either has
    one, if a word with more uses is added to the same name, or if its own ontology has the shorter
    name too: then the word tells things apart.
    """

    def __init__(self, vocabulary: Vocabulary, index: LabelIndex, anchors: AnchorSearch) -> None:
        size, partners = index.size, anchors.undecided.partners
        is_name = (index.scope[index.names] == 0) & ~index.is_reworded[index.names]
        entities, labels = index.named[is_name], index.names[is_name]
        is_second = entities >= index.second_start
        rows, entries = index.entries(labels)
        rests = index.content[labels[rows]] - mix(index.forms[entries])

        def added_to_names(sides: Mask) -> tuple[Ints, Ints, Ints]:
            """Each word with its side, an entity that adds it, and one on these sides without."""
            names = index.content[labels] + tags(is_second)
            longer, shorter = join_rare(rests + tags(sides), names, bounds.MOST_PAIRS_PER_CONTEXT)
            words = 2 * index.forms[entries[longer]] + is_second[rows[longer]]
            uses = distinct(words, entities[rows[longer]])
            return words[uses], entities[rows[longer[uses]]], entities[shorter[uses]]

        words, with_word, without = added_to_names(is_second[rows])
        contrasts = total(words, (with_word != without) & (partners[without] < 0), 2 * size)

        words, with_word, without = added_to_names(~is_second[rows])
        is_free = (partners[with_word] < 0) & (partners[without] < 0)
        popularity = total(words, is_free, 2 * size)[words]
        is_best = popularity == greatest(without, popularity * is_free, size)[without]
        speaks_for = (is_free & is_best) | (partners[with_word] == without)
        support = total(words, speaks_for, 2 * size)
        trials = np.bincount(words, minlength=2 * size) + _WEIGHT_OF_A_CONTRAST * contrasts
        precision = support / trials.clip(1)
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
