"""Evidence about a head that only one of two labels has."""

import numpy as np

from mamba_py.arrays import find_all, total
from mamba_py.lexicon.statistics import categories, fit_names, generality
from mamba_py.matching.candidates.entries import Entries
from mamba_py.matching.candidates.heads import Heads
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.pairs import ComparedTokens
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


class _OddHeads:
    """`is_head` is by unmatched token. Where such a head is all that tells two labels apart,
    `added` has the word, and `added_to` the label that lacks it.
    """

    def __init__(self, index: LabelIndex, tokens: ComparedTokens, heads: Heads) -> None:
        rows, entries = tokens.unmatched_rows, tokens.unmatched_entries
        self.is_head = heads.tokens(index.labels[entries]) == index.tokens[entries]
        is_added = self.is_head & (np.bincount(rows)[rows] == 1)
        rows, self.added = rows[is_added], index.tokens[entries[is_added]]
        is_first = self.added < index.second_start
        self.added_to = np.where(is_first, tokens.seconds[rows], tokens.firsts[rows])


@PROVIDERS.across("oddHead(label, label, token)")
def odd_head(tokens: ComparedTokens, odd: _OddHeads) -> Columns:
    return tokens.unmatched(odd.is_head)


@PROVIDERS.within("changesCategory(token, number)")
def changes_category(symbols: Symbols, odd: _OddHeads, heads: Heads) -> Columns:
    """The share of the names, of those that a head is added to, that are in none of its categories.

    Measles is a state and a vaccine a substance, but the heart is, in one sense, a structure.
    """
    own, other = categories(symbols.texts(odd.added), np.inf), heads.categories(odd.added_to)
    are_known = (own > 0) & (other > 0)
    words, uses = np.unique(odd.added[are_known], return_inverse=True)
    changes = total(uses, (own & other == 0)[are_known], len(words))
    return words, (changes / np.bincount(uses)).round(4)


@PROVIDERS.within("namesKindOf(token)")
def names_kind_of(symbols: Symbols, entries: Entries, odd: _OddHeads) -> Columns:
    """A head that is added to the name of one of its own kinds, as in `oak tree`."""
    rows, senses = find_all(entries.labels, odd.added_to)
    names = [(word,) for word in symbols.texts(odd.added)]
    fits = fit_names((rows, entries.synsets[senses]), np.arange(len(names)), names)
    return [odd.added[rows[fits]]]


@PROVIDERS.across("headForHead(label, label, token, token, number)")
def head_for_head(symbols: Symbols, tokens: ComparedTokens, odd: _OddHeads) -> Columns:
    """Only the labels' heads differ, and WordNet has them this far apart in generality."""
    size = len(tokens.firsts)
    is_exchange = (np.bincount(tokens.unmatched_rows, minlength=size) == 2) & (
        total(tokens.unmatched_rows, odd.is_head, size) == 2
    )
    rows, ones, others = (
        column[is_exchange[tokens.unmatched_pairs[0]]] for column in tokens.unmatched_pairs
    )
    one, other = generality(symbols.texts(ones)), generality(symbols.texts(others))
    known = np.minimum(one, other) > 0
    return tokens.at(rows[known], ones[known], others[known], np.abs(one - other)[known].round(4))
