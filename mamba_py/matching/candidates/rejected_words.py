"""What a curator's rejection of two words reaches: their forms, and the labels that have them."""

import numpy as np

from mamba_py.arrays import Ints, Mask, among, chain, mark
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.related_tokens import in_all_forms
from mamba_py.matching.symbols.decided import RejectedWords, as_pairs
from mamba_py.matching.symbols.table import Symbols


class RejectedForms:
    """The rejected pairs of words in all their inflections.

    To reject `arteries = artery` is about these two forms, and leaves `artery = artery` alone.
    """

    def __init__(self, symbols: Symbols, vocabulary: Vocabulary, words: RejectedWords) -> None:
        firsts, seconds = as_pairs(words.pairs)
        is_exact = vocabulary.form[firsts] == vocabulary.form[seconds]
        is_exact &= np.not_equal(*(np.array(symbols.texts(x), object) for x in (firsts, seconds)))
        ones, others = in_all_forms(vocabulary, firsts[~is_exact], seconds[~is_exact])
        self.firsts = chain((firsts[is_exact], ones))
        self.seconds = chain((seconds[is_exact], others))

    def keep_apart(self, index: LabelIndex, ones: Ints, others: Ints) -> Mask:
        """Whether each pair of labels shares a word only in two forms that were rejected."""
        rows, entries = index.entries(ones)
        is_shared, opposite = index.find(others[rows], index.forms[entries])
        words = index.tokens[entries] * index.size + index.tokens[opposite]
        is_rejected = among(np.sort(self.firsts * index.size + self.seconds), words)
        return mark(rows[is_shared & is_rejected], len(ones))
