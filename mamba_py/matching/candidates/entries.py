"""Whole labels that WordNet lists, such as `boat house` and `thyroid gland`."""

import numpy as np

from mamba_py.arrays import Ints, Mask, Pairs, among, find_all, join_rare, mark, unique
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.symbols.table import Symbols

_LONGEST = 4
"""In words."""


class Entries:
    """The noun senses of the names, as a table sorted by label."""

    def __init__(self, symbols: Symbols, index: LabelIndex) -> None:
        labels = unique(index.names)
        is_name = (index.scope[labels] == 0) & ~index.is_reworded[labels]
        labels = labels[is_name & (index.lengths[labels] <= _LONGEST)]
        senses = read_wordnet().senses([" ".join(words) for words in symbols.words(labels)])
        is_noun = senses.part_of_speech == PartOfSpeech.NOUN
        self.labels, self.synsets = labels[senses.word[is_noun]], senses.synset[is_noun]
        self.ranks = senses.rank[is_noun]
        self.counts = np.bincount(self.labels, minlength=index.size)
        self.common_counts = np.bincount(
            self.labels[~senses.is_capitalised[is_noun]], minlength=index.size
        )
        """Without the senses that are proper names, as `Numbers` is that of a book."""
        self._index = index

    def share_a_sense(self, ones: Ints, others: Ints, rarest: float = np.inf) -> Mask:
        width = int(self.synsets.max(initial=0)) + 1
        rows, senses = find_all(self.labels, ones)
        rows, senses = rows[self.ranks[senses] <= rarest], senses[self.ranks[senses] <= rarest]
        known = np.sort((self.labels * width + self.synsets)[self.ranks <= rarest])
        return mark(rows[among(known, others[rows] * width + self.synsets[senses])], len(ones))

    def are_kinds_of(self, ones: Ints, others: Ints) -> Mask:
        """Whether the commonest sense of each label lies below that of the other."""
        commonest = np.full(self._index.size, -1)
        commonest[self.labels[self.ranks == 1]] = self.synsets[self.ranks == 1]
        known = np.flatnonzero(commonest[ones] >= 0)
        rows, above = read_wordnet().ancestors(commonest[ones[known]])
        return mark(known[rows[above == commonest[others[known[rows]]]]], len(ones))

    def synonymous_phrases(self, most_pairs: float) -> Pairs:
        """Labels of the first and second side with one commonest sense. One has several words."""
        index = self._index
        is_first = self.labels < index.second_start
        left, right = (np.flatnonzero(side & (self.ranks == 1)) for side in (is_first, ~is_first))
        i, j = join_rare(self.synsets[left], self.synsets[right], most_pairs)
        ones, others = self.labels[left[i]], self.labels[right[j]]
        kept = (index.lengths[ones] + index.lengths[others] > 2) & (
            index.content[ones] != index.content[others]
        )
        return ones[kept], others[kept]
