"""Evidence about the compared labels, word by word. Rules call an unmatched token *odd*."""

import numpy as np

from mamba_py.arrays import Ints, Mask, chain, greatest, mark
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.lexicon.opposites import heads_exchanged
from mamba_py.lexicon.typography import Style
from mamba_py.matching.candidates.comparability import Languages
from mamba_py.matching.candidates.entries import Entries
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.pairs import CandidatePairs, ComparedTokens
from mamba_py.matching.candidates.usage import Usage
from mamba_py.matching.evidence.contradictions import say_the_opposite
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


@PROVIDERS.across("oddOnBothSides(label, label)")
def odd_on_both_sides(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    is_first = index.labels[tokens.unmatched_entries] < index.second_start
    is_alone = tokens.credits == 0
    ones, others = (tokens.unmatched_rows[side & is_alone] for side in (is_first, ~is_first))
    return tokens.at(mark(ones, len(tokens.firsts)) & mark(others, len(tokens.firsts)))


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


def _are_reordered(index: LabelIndex, ones: Ints, others: Ints) -> Mask:
    are_equal: Mask = index.content[ones] == index.content[others]
    are_turned: Mask = index.sequence[ones] != index.sequence[others]
    return are_equal & are_turned


@PROVIDERS.across("reordered(label, label)")
def reordered(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    return tokens.at(_are_reordered(index, tokens.firsts, tokens.seconds))


@PROVIDERS.across("respelt(label, label)")
def respelt(symbols: Symbols, tokens: ComparedTokens) -> Columns:
    words = zip(symbols.words(tokens.firsts), symbols.words(tokens.seconds), strict=True)
    return tokens.at(np.array([one != other for one, other in words], np.bool_))


@PROVIDERS.across("opposed(label, label)")
def opposed(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    return tokens.at(say_the_opposite(symbols, index, tokens.firsts, tokens.seconds))


@PROVIDERS.across("otherHead(label, label)")
def other_head(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    ones, others = tokens.firsts, tokens.seconds
    is_fixed = (index.style[ones] | index.style[others]) & Style.FREE_ORDER.value == 0
    rows = np.flatnonzero(
        is_fixed & _are_reordered(index, ones, others) & (index.lengths[ones] > 1)
    )
    return tokens.at(rows[heads_exchanged(symbols.words(ones[rows]), symbols.words(others[rows]))])


@PROVIDERS.across("otherCase(label, label)")
def other_case(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    """Capitals say nothing in an ontology that writes most of its short names so."""
    cases = index.style & (Style.CAPITALS | Style.SMALL_FIRST).value
    for side in symbols.sides:
        own = cases[side.label_start : side.word_start]
        if (
            2 * np.count_nonzero(own)
            > np.count_nonzero(index.lengths[side.label_start : side.word_start] == 1)
            > 1
        ):
            return tokens.at(chain([]))
    ones, others = tokens.firsts, tokens.seconds
    return tokens.at(
        (cases[ones] != cases[others])
        & (index.scope[ones] + index.scope[others] == 0)
        & (index.content[ones] == index.content[others])
        & (index.lengths[ones] == 1)
    )


@PROVIDERS.across("sameEntry(label, label)")
def same_entry(index: LabelIndex, entries: Entries, tokens: ComparedTokens) -> Columns:
    ones, others = tokens.firsts, tokens.seconds
    has_phrase = index.lengths[ones] + index.lengths[others] > 2
    differ = index.content[ones] != index.content[others]
    return tokens.at(has_phrase & differ & entries.share_a_sense(ones, others, rarest=1))


@PROVIDERS.within("setPhrase(label)")
def set_phrase(index: LabelIndex, entries: Entries) -> Columns:
    return [np.flatnonzero((entries.counts > 0) & (index.lengths > 1))]


@PROVIDERS.across("otherEntries(label, label)")
def other_entries(index: LabelIndex, entries: Entries, tokens: ComparedTokens) -> Columns:
    ones, others = tokens.firsts, tokens.seconds
    are_listed = (entries.counts[ones] > 0) & (entries.counts[others] > 0)
    differ = (index.sequence[ones] != index.sequence[others]) & (
        index.lengths[ones] + index.lengths[others] > 2
    )
    return tokens.at(are_listed & differ & ~entries.share_a_sense(ones, others))


@PROVIDERS.across("pluralOfItsOwn(label, label)")
def plural_of_its_own(
    symbols: Symbols, index: LabelIndex, entries: Entries, tokens: ComparedTokens
) -> Columns:
    """A plural has the senses of its singular, so it has more only if it is a word of its own."""
    ones, others = tokens.firsts, tokens.seconds
    is_one_word = (index.sequence[ones] == index.sequence[others]) & (index.lengths[ones] == 1)
    counts = entries.counts[ones], entries.counts[others]
    rows = np.flatnonzero(is_one_word & (counts[0] != counts[1]) & (np.minimum(*counts) > 0))
    words = zip(symbols.words(ones[rows]), symbols.words(others[rows]), strict=True)
    return tokens.at(
        rows[
            np.array(
                [
                    a[-1][-1] != b[-1][-1] or a[-1].endswith("ss") != b[-1].endswith("ss")
                    for a, b in words
                ],
                np.bool_,
            )
        ]
    )


@PROVIDERS.across("foreignWords(label, label)")
def foreign_words(languages: Languages, tokens: ComparedTokens) -> Columns:
    return tokens.at(languages.likely_differ(tokens.firsts, tokens.seconds))
