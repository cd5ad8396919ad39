"""Evidence from how two compared labels are put together: order, joining words and capitals."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import ne

import numpy as np

from mamba_py.arrays import Ints, Mask, chain, mark
from mamba_py.lexicon.forms import (
    PREPOSITIONS,
    content_words,
    head_word,
    join_differently,
    normal_forms,
)
from mamba_py.lexicon.opposites import heads_exchanged
from mamba_py.lexicon.statistics import are_containers, are_nouns_of_their_own, are_proper_names
from mamba_py.lexicon.typography import Style
from mamba_py.lexicon.wordnet import read_wordnet
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.pairs import ComparedTokens
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()

_VOWELS = frozenset("aeiouy")
_TURNED = Style.FREE_ORDER | Style.CONJUNCTION
_Words = Sequence[str]
_TELLING_PREPOSITIONS = PREPOSITIONS - {"of"}


class _OtherWordings:
    """The compared labels whose words are not the very same."""

    def __init__(self, symbols: Symbols, tokens: ComparedTokens) -> None:
        pairs = zip(symbols.words(tokens.firsts), symbols.words(tokens.seconds), strict=True)
        self._pairs = {row: pair for row, pair in enumerate(pairs) if pair[0] != pair[1]}
        self.rows = np.array(list(self._pairs), np.int64)

    def where(self, holds: Callable[[_Words, _Words], bool], among: Mask | None = None) -> Ints:
        rows = self.rows if among is None else self.rows[among[self.rows]]
        return np.array([row for row in rows.tolist() if holds(*self._pairs[row])], np.int64)


def _have(index: LabelIndex, labels: Ints, style: Style) -> Mask:
    have: Mask = index.style[labels] & style.value > 0
    return have


@PROVIDERS.across("respelt(label, label)")
def respelt(tokens: ComparedTokens, wordings: _OtherWordings) -> Columns:
    return tokens.at(wordings.rows)


def _are_reordered(index: LabelIndex, ones: Ints, others: Ints) -> Mask:
    are_equal: Mask = index.content[ones] == index.content[others]
    are_turned: Mask = index.sequence[ones] != index.sequence[others]
    return are_equal & are_turned


@PROVIDERS.across("reordered(label, label)")
def reordered(index: LabelIndex, tokens: ComparedTokens) -> Columns:
    return tokens.at(_are_reordered(index, tokens.firsts, tokens.seconds))


@PROVIDERS.across("otherHead(label, label)")
def other_head(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    is_free = _have(index, tokens.firsts, Style.FREE_ORDER)
    is_free |= _have(index, tokens.seconds, Style.FREE_ORDER)
    return _with_heads_exchanged(symbols, index, tokens, ~is_free)


@PROVIDERS.across("otherHeadInIdentifier(label, label)")
def other_head_in_identifier(
    symbols: Symbols, index: LabelIndex, tokens: ComparedTokens
) -> Columns:
    """As `otherHead`, where only the lack of spaces frees the order: `RaceHorse`, `HorseRace`."""
    sides = np.stack((tokens.firsts, tokens.seconds))
    is_identifier = _have(index, sides, Style.IDENTIFIER)
    is_plain = is_identifier | ~_have(index, sides, Style.FREE_ORDER)
    among = is_plain[0] & is_plain[1] & (is_identifier[0] | is_identifier[1])
    return _with_heads_exchanged(symbols, index, tokens, among)


def _with_heads_exchanged(
    symbols: Symbols, index: LabelIndex, tokens: ComparedTokens, among: Mask
) -> Columns:
    ones, others = tokens.firsts, tokens.seconds
    rows = np.flatnonzero(among & _are_reordered(index, ones, others) & (index.lengths[ones] > 1))
    return tokens.at(rows[heads_exchanged(symbols.words(ones[rows]), symbols.words(others[rows]))])


@PROVIDERS.across("headMoved(label, label)")
def head_moved(
    symbols: Symbols, index: LabelIndex, tokens: ComparedTokens, wordings: _OtherWordings
) -> Columns:
    """Equal labels with other heads: `egg white`, `white egg`; `body of water`, `body water`."""
    ones, others = tokens.firsts, tokens.seconds
    may_turn = _have(index, ones, _TURNED) | _have(index, others, _TURNED)
    among = (index.content[ones] == index.content[others]) & ~may_turn
    rows = wordings.where(lambda one, other: head_word(one) != head_word(other), among)
    heads = (normal_forms([*map(head_word, symbols.words(x[rows]))]) for x in (ones, others))
    return tokens.at(rows[np.array([*map(ne, *heads)], np.bool_)])


class _Reordered:
    """The compared labels that are equal but for their order, each two taken both ways round."""

    def __init__(self, symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> None:
        rows = np.flatnonzero(_are_reordered(index, tokens.firsts, tokens.seconds))
        ones, others = symbols.words(tokens.firsts[rows]), symbols.words(tokens.seconds[rows])
        self.wordings = [
            wording
            for row, one, other in zip(rows.tolist(), ones, others, strict=True)
            for wording in ((row, one, other), (row, other, one))
        ]


@PROVIDERS.across("amountAgainstCompound(label, label)")
def amount_against_compound(tokens: ComparedTokens, reordered: _Reordered) -> Columns:
    """A `glass of wine` is no `wine glass`, and the `number of pages` no `page number`."""
    measures = {
        row: compound[-1]
        for row, phrase, compound in reordered.wordings
        if (compound[-1], "of") in pairwise(phrase) and compound[-1] != compound[0]
    }
    words = list(measures.values())
    is_amount = are_containers(words) | (np.array(words, object) == "number")
    return tokens.at(np.array(list(measures), np.int64)[is_amount])


@PROVIDERS.across("properNameMoved(label, label)")
def proper_name_moved(tokens: ComparedTokens, reordered: _Reordered) -> Columns:
    """As in `University of York` and `York University`."""
    moved = {
        row: compound[0]
        for row, phrase, compound in reordered.wordings
        if ("of", compound[0]) in pairwise(phrase)
    }
    return tokens.at(np.array(list(moved), np.int64)[are_proper_names(list(moved.values()))])


@PROVIDERS.across("linkedWordsExchanged(label, label)")
def linked_words_exchanged(
    index: LabelIndex, tokens: ComparedTokens, wordings: _OtherWordings
) -> Columns:
    """As in `EUR/USD rate` and `USD/EUR rate`."""

    def differ_by_one_swap(one: _Words, other: _Words) -> bool:
        moved = [at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b]
        return len(one) == len(other) and len(moved) == 2 and moved[1] == moved[0] + 1

    ones, others = tokens.firsts, tokens.seconds
    are_linked = _have(index, ones, Style.LINKED) & _have(index, others, Style.LINKED)
    among = are_linked & _are_reordered(index, ones, others)
    return tokens.at(wordings.where(differ_by_one_swap, among))


@PROVIDERS.across("modifierOfItsOwn(label, label)")
def modifier_of_its_own(
    index: LabelIndex, tokens: ComparedTokens, wordings: _OtherWordings
) -> Columns:
    """A modifier is plural in one label only, and the plural is a word of its own: `arms trade`."""

    def has_one(one: _Words, other: _Words) -> bool:
        if len(one) != len(other) or not PREPOSITIONS.isdisjoint(one):
            return False
        longer = (max(a, b, key=len) for a, b in zip(one[:-1], other, strict=False) if a != b)
        plurals = [word for word in longer if word.endswith("s")]
        return bool(plurals and are_nouns_of_their_own(plurals).any())

    are_equal = index.sequence[tokens.firsts] == index.sequence[tokens.seconds]
    return tokens.at(wordings.where(has_one, are_equal))


@PROVIDERS.across("repeatsWord(label, label)")
def repeats_word(
    symbols: Symbols, index: LabelIndex, tokens: ComparedTokens, wordings: _OtherWordings
) -> Columns:
    """Labels are compared as sets of words, in which `cell-cell adhesion` is `cell adhesion`."""
    rows = wordings.rows
    ones, others = (
        np.array([len(content_words(x)) for x in symbols.words(labels)]) - index.lengths[labels]
        for labels in (tokens.firsts[rows], tokens.seconds[rows])
    )
    return tokens.at(rows[ones != others])


class _OtherPrepositions:
    """The compared labels of which only one has some preposition, other than `of`."""

    def __init__(self, wordings: _OtherWordings) -> None:
        in_label = _TELLING_PREPOSITIONS.intersection
        self.rows = wordings.where(lambda one, other: in_label(one) != in_label(other))


@PROVIDERS.across("otherPrepositions(label, label)")
def other_prepositions(tokens: ComparedTokens, differing: _OtherPrepositions) -> Columns:
    return tokens.at(differing.rows)


@PROVIDERS.across("loosePreposition(label, label)")
def loose_preposition(
    tokens: ComparedTokens, wordings: _OtherWordings, differing: _OtherPrepositions
) -> Columns:
    """At either end of a label it joins nothing, and is a word of its own: `on command`."""

    def has_one(own: _Words, other: _Words) -> bool:
        return any(w in _TELLING_PREPOSITIONS and w not in other for w in (own[0], own[-1]))

    among = mark(differing.rows, len(tokens.firsts))
    return tokens.at(wordings.where(lambda a, b: has_one(a, b) or has_one(b, a), among))


@PROVIDERS.across("joinedOtherwise(label, label)")
def joined_otherwise(
    index: LabelIndex, tokens: ComparedTokens, wordings: _OtherWordings
) -> Columns:
    def differ_in_one_joint(one: _Words, other: _Words) -> bool:
        changes = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
        return len(one) == len(other) and len(changes) == 1 and join_differently(*changes[0])

    are_equal = index.sequence[tokens.firsts] == index.sequence[tokens.seconds]
    return tokens.at(wordings.where(differ_in_one_joint, are_equal))


@PROVIDERS.within("identifier(label)")
def identifier(index: LabelIndex) -> Columns:
    return [np.flatnonzero(index.style & Style.IDENTIFIER.value)]


@PROVIDERS.within("conjoined(label)")
def conjoined(index: LabelIndex) -> Columns:
    return [np.flatnonzero(index.style & Style.CONJUNCTION.value)]


@PROVIDERS.across("acronymWithS(label, label)")
def acronym_with_s(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    """One word is the other and a capital S, and is not the plural of a real word: HTTPS, HTTP."""
    found = []
    rows, firsts, seconds = tokens.common
    for labels, own, other in ((tokens.firsts, firsts, seconds), (tokens.seconds, seconds, firsts)):
        kept = np.flatnonzero(_have(index, labels[rows], Style.ENDS_IN_CAPITAL_S))
        words, others = symbols.texts(own[kept]), symbols.texts(other[kept])
        has_s = np.array([a == b + "s" for a, b in zip(words, others, strict=True)], np.bool_)
        is_word = mark(read_wordnet().senses(words).word, len(words))
        is_word &= np.array([not _VOWELS.isdisjoint(word) for word in words], np.bool_)
        found.append(rows[kept[has_s & ~is_word]])
    return tokens.at(chain(found))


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
        & (index.numbers[ones] == 0)
    )
