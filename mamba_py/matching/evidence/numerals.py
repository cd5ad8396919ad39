"""Evidence about the numbers of two compared labels."""

import numpy as np

from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.rewording import Words
from mamba_py.lexicon.tokens import SIGNS
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.pairs import ComparedTokens
from mamba_py.matching.candidates.related_tokens import in_all_forms
from mamba_py.matching.evidence.contradictions import have_other_numbers
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.decided import AcceptedWords, as_pairs
from mamba_py.matching.symbols.series import LONE_NUMERALS, Reading, Series
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


class _LoneLetters:
    """The rows in which `I`, `V` or `X` stands for the other label's number, by how it reads."""

    def __init__(self, symbols: Symbols, vocabulary: Vocabulary, tokens: ComparedTokens) -> None:
        self.rows: dict[Reading, list[int]] = {reading: [] for reading in Reading}
        rows, firsts, seconds = (x[vocabulary.is_numeral[tokens.common[1]]] for x in tokens.common)
        for side, labels, own, opposite in (
            (symbols.first, tokens.firsts, firsts, seconds),
            (symbols.second, tokens.seconds, seconds, firsts),
        ):
            series = Series(side)
            texts = symbols.words(labels[rows]), symbols.texts(own), symbols.texts(opposite)
            for row, label, word, other in zip(rows.tolist(), *texts, strict=True):
                if word in LONE_NUMERALS and word != other:
                    self.rows[series.reading(label, word)].append(row)


@PROVIDERS.across("otherNumbers(label, label)")
def other_numbers(
    symbols: Symbols,
    vocabulary: Vocabulary,
    index: LabelIndex,
    tokens: ComparedTokens,
    letters: _LoneLetters,
    accepted: AcceptedWords,
) -> Columns:
    differ = have_other_numbers(symbols, index, tokens.firsts, tokens.seconds)
    differ[letters.rows[Reading.LETTER]] = True
    decided = set(zip(*in_all_forms(vocabulary, *as_pairs(accepted.pairs)), strict=True))
    for row, *pair in zip(*tokens.related, strict=True) if decided else ():
        if tuple(pair) in decided:
            labels = symbols.words(np.array([tokens.firsts[row], tokens.seconds[row]]))
            differ[row] &= not _explain_numbers(symbols.texts(np.array(pair)), *labels)
    return tokens.at(differ)


def _explain_numbers(equated: list[str], one: Words, other: Words) -> bool:
    """Whether the numbers differ only by two words that a curator equated: `4+` and `4`."""
    excused = {number(form) for word in equated for form in (word, word.rstrip(SIGNS))}
    unshared = set(map(number, one)) ^ set(map(number, other))
    return bool(unshared) and unshared <= excused | {None}


@PROVIDERS.across("doubtfulNumeral(label, label)")
def doubtful_numeral(tokens: ComparedTokens, letters: _LoneLetters) -> Columns:
    return tokens.at(np.array(letters.rows[Reading.DOUBTFUL], np.int64))
