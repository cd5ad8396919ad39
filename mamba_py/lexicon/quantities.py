"""Labels that have the same numbers, and use them in other ways."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.lexicon.notation import in_symbols
from mamba_py.lexicon.numbers import ORDINAL_ENDINGS, ORDINALS, is_roman, number
from mamba_py.lexicon.rewording import Words

_COMPARISONS = frozenset("<>≠")
_STEM = 3
"""Letters that a noun's singular and plural have in common."""


def use_numbers_differently(one: Words, other: Words) -> bool:
    """Whether they rank and count, or differ in a bound, a prime or what a number goes with.

    >>> use_numbers_differently(("third", "party"), ("three", "parties"))
    True
    >>> use_numbers_differently(("third", "ventricle"), ("ventricle", "3"))
    False
    """
    one, other = in_symbols(one), in_symbols(other)
    return (
        _counts_what_is_ranked(one, other)
        or _counts_what_is_ranked(other, one)
        or _bounds(one) != _bounds(other)
        or _primed(one) != _primed(other)
        or _exchange_followers(one, other)
    )


def _counts_what_is_ranked(counting: Words, ranking: Words) -> bool:
    """Whether a cardinal stands where the other label has its ordinal, and so counts what follows.

    It does not if it numbers the word before it, as in `type 2 error`.
    """
    ranks = {(value, after) for _, value, after, ranks in _places(ranking) if ranks}
    return any(
        (value, after) in ranks
        and not is_rank
        and (not before or (after and before in FUNCTION_WORDS))
        for before, value, after, is_rank in _places(counting)
    )


def _places(words: Words) -> Iterator[tuple[str, str, str, bool]]:
    """For each number but Roman ones, which may rank or count: the word before it, its value, the
    start of the word after it, and whether it is an ordinal.
    """
    padded = ("", *words, "", "")
    for at, word in enumerate(words, 1):
        if (value := number(word)) and not is_roman(word):
            has_ending = word.isdigit() and padded[at + 1] in ORDINAL_ENDINGS
            after = padded[at + 1 + has_ending][:_STEM]
            yield padded[at - 1], value, after, has_ending or word in ORDINALS


def _bounds(words: Sequence[str]) -> list[tuple[str, str]]:
    """Each number that follows a comparison, with its signs."""
    found, signs = [], ""
    for word in words:
        if word in _COMPARISONS or (signs and word == "="):
            signs += word
        elif signs and (value := number(word)):
            found.append((value, signs))
            signs = ""
    return sorted(found)


def _followers(words: Sequence[str]) -> list[tuple[str, str]]:
    return sorted((value, after) for word, after in pairwise(words) if (value := number(word)))


def _primed(words: Sequence[str]) -> list[tuple[str, str]]:
    """What has a prime, in order: `2'` is another place than `2`, and `5'-3'` a direction."""
    pairs = pairwise(words if "prime" in words else ())
    return [(number(word) or word, after) for word, after in pairs if after in ("prime", "double")]


def _exchange_followers(one: Words, other: Words) -> bool:
    """As the letters of `2R,3S` and `2S,3R` do, or the units of `5 mg 2 ml` and `5 ml 2 mg`."""
    ones, others = (
        [(value, after) for value, after in _followers(words) if after not in FUNCTION_WORDS]
        for words in (one, other)
    )
    is_same_order = [*filter(None, map(number, one))] == [*filter(None, map(number, other))]
    are_same_words = sorted(x[1] for x in ones) == sorted(x[1] for x in others)
    return is_same_order and are_same_words and ones != others
