"""Evidence about the compared labels, word by word. Rules call an unmatched token *odd*."""

import numpy as np

from mamba_py.arrays import Ints, Pairs, among, chain, find_all, greatest, join, mark
from mamba_py.lexicon.forms import head_word
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.lexicon.opposites import are_opposed, opposites
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.pairs import CandidatePairs, ComparedTokens
from mamba_py.matching.candidates.usage import Usage
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


@PROVIDERS.across("compared(entity, entity, label, label)")
def compared(pairs: CandidatePairs) -> Columns:
    return pairs.compared


@PROVIDERS.across("commonWord(label, label, token, token)")
def common_word(tokens: ComparedTokens) -> Columns:
    return tokens.at(*tokens.common)


@PROVIDERS.across("akinWords(label, label, token, token)")
def akin_words(tokens: ComparedTokens) -> Columns:
    return tokens.at(*tokens.related)


@PROVIDERS.across("oddWord(label, label, token, number)")
def odd_word(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    entries = tokens.unmatched_entries
    return tokens.at(tokens.unmatched_rows, index.tokens[entries], index.shares[entries])


@PROVIDERS.across("oddHead(label, label, token)")
def odd_head(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    labels, at = np.unique(index.labels[tokens.unmatched_entries], return_inverse=True)
    heads = [
        symbols.side(label).word_constants.get(head_word(words), -1)
        for label, words in zip(labels.tolist(), symbols.words(labels), strict=True)
    ]
    return tokens.unmatched(np.array(heads, np.int64)[at] == index.tokens[tokens.unmatched_entries])


@PROVIDERS.across("oddOnBothSides(label, label)")
def odd_on_both_sides(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    is_first = index.labels[tokens.unmatched_entries] < index.second_start
    is_alone = tokens.credits == 0
    ones, others = (tokens.unmatched_rows[side & is_alone] for side in (is_first, ~is_first))
    return tokens.at(np.intersect1d(ones, others))


class _Lacking:
    """Each unmatched token, with each two candidates whose labels it is unmatched between."""

    def __init__(self, index: LabelIndex, pairs: CandidatePairs, tokens: ComparedTokens) -> None:
        self._index, self._tokens = index, tokens
        firsts, seconds, ones, others = pairs.compared
        keys = (tokens.firsts * index.size + tokens.seconds)[tokens.unmatched_rows]
        self._unmatched, rows = join(keys, ones * index.size + others)
        self._entries = tokens.unmatched_entries[self._unmatched]
        is_first = index.labels[self._entries] < index.second_start
        self.having = np.where(is_first, firsts[rows], seconds[rows])
        self.lacking = np.where(is_first, seconds[rows], firsts[rows])

    def mentioned_by(self, relation: Pairs, *entities: Ints) -> Columns:
        """The tokens that are in a label of something to which one of the entities is related."""
        index, (starts, ends) = self._index, relation
        found = []
        for column in entities:
            rows, links = find_all(starts, column)
            hits = among(
                index.mentions, ends[links] * index.size + index.forms[self._entries[rows]]
            )
            found.append(self._unmatched[rows[hits]])
        return self._tokens.unmatched(mark(chain(found), len(self._tokens.unmatched_rows)))


@PROVIDERS.across("impliedAbove(label, label, token)")
def implied_above(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.above, tokens.lacking)


@PROVIDERS.across("namesEnd(label, label, token)")
def names_end(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.ends, tokens.lacking, tokens.having)


@PROVIDERS.across("impliedByLink(label, label, token)")
def implied_by_link(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.linked, tokens.lacking)


@PROVIDERS.across("impliedBySynonym(label, label, token)")
def implied_by_synonym(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.itself, tokens.lacking)


@PROVIDERS.across("contrast(label, label, number)")
def contrast(tokens: ComparedTokens, usage: Usage) -> Columns:
    rows, firsts, seconds = tokens.unmatched_pairs
    contrasts = greatest(rows, usage.contrasts(firsts, seconds), len(tokens.firsts))
    return tokens.at(contrasts > 0, contrasts[contrasts > 0].round(4))


@PROVIDERS.across("trigramDistance(label, label, number)")
def trigram_distance(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    rows = np.flatnonzero(index.content[tokens.firsts] != index.content[tokens.seconds])
    labels, at = np.unique([tokens.firsts[rows], tokens.seconds[rows]], return_inverse=True)
    trigrams = Trigrams([" ".join(words) for words in symbols.words(labels)])
    return tokens.at(rows, (1 - trigrams.cosines(*at.reshape(2, -1))).round(4))


@PROVIDERS.across("reordered(label, label)")
def reordered(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    ones, others = tokens.firsts, tokens.seconds
    are_equal = index.content[ones] == index.content[others]
    return tokens.at(are_equal & (index.sequence[ones] != index.sequence[others]))


@PROVIDERS.across("respelt(label, label)")
def respelt(symbols: Symbols, tokens: ComparedTokens) -> Columns:
    words = zip(symbols.words(tokens.firsts), symbols.words(tokens.seconds), strict=True)
    return tokens.at(np.array([one != other for one, other in words], np.bool_))


@PROVIDERS.across("opposed(label, label)")
def opposed(symbols: Symbols, tokens: ComparedTokens) -> Columns:
    words = zip(symbols.words(tokens.firsts), symbols.words(tokens.seconds), strict=True)
    # A phrase that was made one word is taken apart again.
    differing = [
        (row, "_".join(one).split("_"), "_".join(other).split("_"))
        for row, (one, other) in enumerate(words)
        if one != other
    ]
    known = opposites({word for _, one, other in differing for word in (*one, *other)})
    rows = [row for row, one, other in differing if are_opposed(one, other, known)]
    return tokens.at(np.array(rows, np.int64))


@PROVIDERS.across("otherNumbers(label, label)")
def other_numbers(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    return tokens.at(index.numbers[tokens.firsts] != index.numbers[tokens.seconds])
