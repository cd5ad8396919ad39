"""The head of each label, which says what kind of thing it names."""

import numpy as np

from mamba_py.arrays import Ints
from mamba_py.lexicon.forms import head_word
from mamba_py.lexicon.statistics import categories
from mamba_py.matching.symbols.table import Symbols


class Heads:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._categories = np.zeros(len(symbols) + 1, np.int64)
        for side in symbols.sides:
            self._categories[side.word_start : side.end] = categories(side.words)

    def tokens(self, labels: Ints) -> Ints:
        """-1 for a label without a head."""
        labels, at = np.unique(labels, return_inverse=True)
        heads = [
            self._symbols.side(label).word_constants.get(head_word(words), -1)
            for label, words in zip(labels.tolist(), self._symbols.words(labels), strict=True)
        ]
        return np.array(heads, np.int64)[at]

    def categories(self, labels: Ints) -> Ints:
        """WordNet's broad categories of each label's head, as bits."""
        return self._categories[self.tokens(labels)]
