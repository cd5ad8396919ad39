"""Evidence about the compared labels, word by word. Rules call an unmatched token *odd*."""

import numpy as np

from mamba_py.arrays import greatest, mark
from mamba_py.lexicon.ngrams import Trigrams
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


@PROVIDERS.across("englishAndForeign(label, label)")
def english_and_foreign(languages: Languages, tokens: ComparedTokens) -> Columns:
    return tokens.at(languages.are_english_and_foreign(tokens.firsts, tokens.seconds))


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


@PROVIDERS.across("opposed(label, label)")
def opposed(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    return tokens.at(say_the_opposite(symbols, index, tokens.firsts, tokens.seconds))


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
    counts = entries.common_counts[ones], entries.common_counts[others]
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
