"""Words cut short or contracted, as `cust` and `qty` are."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from mamba_py.arrays import Floats, Ints, chain, distinct, total
from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.wordnet import read_wordnet

_LENGTHS = range(2, 7)
_INITIALS = range(2, 5)
_COMMON = 10
"""Uses in WordNet's tagged texts from which a word is taken for itself alone."""
_LEAST_CHANCE = 0.1
_BLOCK = 1_024
"""Short words in one table against the dictionary's words of their initial."""
IRREGULAR = (("n", "number"), ("no", "number"), ("id", "identifier"), ("id", "identification"))
"""Everyday abbreviations that are too short for any rule."""
_UNWRITTEN = re.compile(r"(?<=.)[aeiou]|(.)(?=\1)")


def abbreviations(left: Sequence[str], right: Sequence[str]) -> tuple[Ints, Ints, Floats]:
    """Positions in the two vocabularies, and minus the log of the chance that this word is meant.

    Of the words that an abbreviation fits, those of which it keeps most are the likeliest.

    >>> abbreviations(["cust", "qty", "car"], ["customer", "quantity", "carbonate"])[:2]
    (array([0, 1]), array([0, 1]))
    """
    (i, j, chances), (back_j, back_i, back) = _expansions(left, right), _expansions(right, left)
    i, j, chances = chain((i, back_i)), chain((j, back_j)), chain((chances, back))
    rows = distinct(i, j)
    rows = rows[chances[rows] >= _LEAST_CHANCE]
    return i[rows], j[rows], np.log(1 / chances[rows]).round(4)


def possible_initials(words: Sequence[str]) -> set[str]:
    """Those that are short, and no word or abbreviation in common use."""
    short = [word for word in words if len(word) in _INITIALS and word.isalpha()]
    rare = {word for word, count in zip(short, uses(short), strict=True) if count < _COMMON}
    return rare.difference(FUNCTION_WORDS, dict(IRREGULAR))


def runs_of(label: Sequence[str], initials: Container[str]) -> Iterator[tuple[Sequence[str], str]]:
    """The runs of a label's words that one of these stands for.

    >>> list(runs_of(["net", "promoter", "score", "today"], {"nps", "ab"}))
    [(['net', 'promoter', 'score'], 'nps')]
    """
    letters = "".join(word[0] for word in label)
    for length in _INITIALS:
        for start in range(len(label) - length + 1):
            if letters[start : start + length] in initials:
                yield label[start : start + length], letters[start : start + length]


def _expansions(shorts: Sequence[str], longs: Sequence[str]) -> tuple[Ints, Ints, Floats]:
    """An abbreviation is no word in common use, and the other side does not have it."""
    counts, others = uses(shorts), set(longs)
    rare = [
        at
        for at, word in enumerate(shorts)
        if len(word) in _LENGTHS and counts[at] < _COMMON and word.isalpha()
        if word not in others and not number(word)
    ]
    found = [(shorts.index(a), longs.index(b)) for a, b in IRREGULAR if b in others and a in shorts]
    found += [
        (i, j)
        for i, j in _spelt_within(shorts, rare, longs, np.flatnonzero(uses(longs)).tolist())
        if _abbreviates(shorts[i], longs[j], is_word=counts[i] > 0)
    ]
    fits = np.array([min(len(shorts[i]) / len(_skeleton(longs[j])), 1) ** 3 for i, j in found])
    i, j = np.array(found, np.int64).reshape(-1, 2).T
    return i, j, fits / total(i, fits, len(shorts))[i]


def _spelt_within(
    shorts: Sequence[str], rows: list[int], longs: Sequence[str], columns: list[int]
) -> Iterator[tuple[int, int]]:
    """Of these positions, the pairs with one initial whose long word has the other's letters."""
    groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for at in rows:
        groups[shorts[at][0]][0].append(at)
    for at in columns:
        groups[longs[at][0]][1].append(at)
    for own, opposite in groups.values():
        for start in range(0, len(own), _BLOCK):
            ones = [shorts[at] for at in own[start : start + _BLOCK]]
            words = [longs[at] for at in opposite]
            common = cdist(ones, words, scorer=LCSseq.similarity, dtype=np.uint8)
            is_within = common == np.array([*map(len, ones)], np.uint8)[:, None]
            yield from ((own[start + a], opposite[b]) for a, b in np.argwhere(is_within).tolist())


def _abbreviates(short: str, word: str, *, is_word: bool) -> bool:
    """The letters of `short` are known to be in the word, in their order.

    If it is a word itself, as `Niger` is, it has to be much shorter.
    """
    if len(word) < len(short) + 2 or (is_word and 3 * len(short) > 2 * len(word)):
        return False
    if word.startswith(short):
        return len(short) > 2
    if len(short) > 3 and short[-1] == word[-1] == "e":
        short = short[:-1]
    ends_alike = short[-1] == word.removesuffix("e")[-1]
    if not set("aeiou").intersection(short[1:]):
        return ends_alike or len(short) > 2
    return ends_alike and len(short) > 3 and word.startswith(short[:-1]) and short[-1] not in "aiou"


def _skeleton(word: str) -> str:
    """Its first letter and its consonants, none of them doubled."""
    return _UNWRITTEN.sub("", word)


def uses(words: Sequence[str]) -> Floats:
    """0 for a word that WordNet lacks, else 1 and how often it occurs in WordNet's tagged texts."""
    senses = read_wordnet().senses(words)
    counts: Floats = total(senses.word, senses.tag_count, len(words))
    counts[senses.word] += 1
    return counts
