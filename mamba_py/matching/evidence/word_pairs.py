"""What tells two related words that mean the same from two that only look alike."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from mamba_py.arrays import Mask, among, chain, distinct, mark, total, unique
from mamba_py.lexicon.opposites import differ_in_voice
from mamba_py.lexicon.relatedness import are_prefixed_adjectives
from mamba_py.lexicon.spelling import are_regular_adjectives, differ_by_next_key
from mamba_py.lexicon.statistics import are_mostly, have_contrasting_endings, relatedness_of_endings
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet
from mamba_py.matching.candidates.pairs import ComparedTokens
from mamba_py.matching.candidates.usage import Usage
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()

_AFFIX = 3


class _Related:
    """The pairs of related words in the compared labels."""

    def __init__(self, tokens: ComparedTokens) -> None:
        _, firsts, seconds = tokens.related
        rows = distinct(firsts, seconds)
        self.firsts, self.seconds = firsts[rows], seconds[rows]


@PROVIDERS.across("endings_differ(token, token, number)")
def endings_differ(symbols: Symbols, related: _Related) -> Columns:
    texts = symbols.texts(related.firsts), symbols.texts(related.seconds)
    return related.firsts, related.seconds, 1 - relatedness_of_endings(*texts)


@PROVIDERS.across("inner_edits(token, token, number)")
def inner_edits(symbols: Symbols, related: _Related) -> Columns:
    """Words that start differently have other prefixes, as `hypaxial` and `epaxial` do, and a
    letter changed near the end makes another suffix, as in `selenate` and `selenite`.
    """

    def edits(one: str, other: str) -> int:
        stem = Prefix.similarity(one, other)
        count = OSA.distance(one, other)
        is_other_suffix = len(one) == len(other) and stem >= len(one) - _AFFIX - (count > 1)
        is_other_prefix = stem < _AFFIX - (abs(len(one) - len(other)) == 1)
        return 0 if is_other_prefix or is_other_suffix else count

    counts = np.array(
        [*map(edits, symbols.texts(related.firsts), symbols.texts(related.seconds))], np.float64
    )
    return [column[counts > 0] for column in (related.firsts, related.seconds, counts)]


@PROVIDERS.across("contrasting_endings(token, token)")
def contrasting_endings(symbols: Symbols, related: _Related) -> Columns:
    rows = have_contrasting_endings(symbols.texts(related.firsts), symbols.texts(related.seconds))
    return related.firsts[rows], related.seconds[rows]


@PROVIDERS.across("told_apart(token, token, number)")
def told_apart(related: _Related, usage: Usage) -> Columns:
    contrasts = usage.contrasts(related.firsts, related.seconds).round(4)
    return [column[contrasts > 0] for column in (related.firsts, related.seconds, contrasts)]


def _either_way(predicate: str, holds: Callable[[str, str], bool]) -> None:
    @PROVIDERS.across(f"{predicate}(token, token)")
    def pairs(symbols: Symbols, related: _Related) -> Columns:
        words = zip(symbols.texts(related.firsts), symbols.texts(related.seconds), strict=True)
        rows = np.array([holds(a, b) or holds(b, a) for a, b in words], np.bool_)
        return related.firsts[rows], related.seconds[rows]


_either_way("next_key", differ_by_next_key)
_either_way("one_extends_other", str.startswith)
_either_way("one_ends_other", str.endswith)


@PROVIDERS.across("other_voice(token, token)")
def other_voice(symbols: Symbols, related: _Related) -> Columns:
    rows = differ_in_voice(symbols.texts(related.firsts), symbols.texts(related.seconds))
    return related.firsts[rows], related.seconds[rows]


def _related_words(predicate: str, hold: Callable[[Sequence[str]], Mask]) -> None:
    @PROVIDERS.within(f"{predicate}(token)")
    def words(symbols: Symbols, related: _Related) -> Columns:
        tokens = unique(chain((related.firsts, related.seconds)))
        return [tokens[hold(symbols.texts(tokens))]]


_related_words("regular_adjective", are_regular_adjectives)
_related_words("prefixed_adjective", are_prefixed_adjectives)


@PROVIDERS.within("mostly_adjective(token)")
def mostly_adjective(symbols: Symbols, related: _Related, compared: ComparedTokens) -> Columns:
    tokens = unique(chain((related.firsts, related.seconds, *compared.common[1:])))
    return [tokens[are_mostly(PartOfSpeech.ADJECTIVE, symbols.texts(tokens))]]


class _Senses:
    """For the first and the second of the related words: its senses, and which the other has."""

    def __init__(self, symbols: Symbols, related: _Related) -> None:
        ones, others = (
            read_wordnet().senses(symbols.texts(x)) for x in (related.firsts, related.seconds)
        )
        width = int(chain((ones.synset, others.synset)).max(initial=0)) + 1
        own, opposite = (senses.word * width + senses.synset for senses in (ones, others))
        self.first = ones, among(np.sort(opposite), own)
        self.second = others, among(np.sort(own), opposite)


@PROVIDERS.across("unshared_senses(token, token, number)")
def unshared_senses(related: _Related, senses: _Senses) -> Columns:
    """For synonyms: 1 less the geometric mean of the shares of their uses in shared senses."""
    size, shares = len(related.firsts), []
    for own, is_shared in (senses.first, senses.second):
        uses = own.uses
        shares.append(
            total(own.word, uses * is_shared, size) / total(own.word, uses, size).clip(1e-9)
        )
    overlap = np.sqrt(shares[0] * shares[1])
    return (
        related.firsts[overlap > 0],
        related.seconds[overlap > 0],
        (1 - overlap[overlap > 0]).round(4),
    )


@PROVIDERS.across("synonyms_as_nouns(token, token)")
def synonyms_as_nouns(related: _Related, senses: _Senses) -> Columns:
    own, is_shared = senses.first
    rows = own.word[is_shared & (own.part_of_speech == PartOfSpeech.NOUN)]
    return related.firsts[rows], related.seconds[rows]


@PROVIDERS.across("nouns_apart(token, token)")
def nouns_apart(related: _Related, senses: _Senses) -> Columns:
    are_apart = np.ones(len(related.firsts), np.bool_)
    for own, is_shared in (senses.first, senses.second):
        is_noun = own.part_of_speech == PartOfSpeech.NOUN
        are_apart &= mark(own.word[is_noun], len(are_apart))
        are_apart[own.word[is_noun & is_shared & (own.rank == 1)]] = False
    return related.firsts[are_apart], related.seconds[are_apart]
