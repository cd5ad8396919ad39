"""One word written in two ways: with a slip of the pen, or cut short.

A function that takes two vocabularies returns positions in them.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA, LCSseq
from rapidfuzz.process import cdist

from mamba_py.arrays import Floats, Ints, Mask, Pairs, chain, distinct, mark, total
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet

_SHORTEST_SLIP = 5
_SOUNDS = {"ph": "f", "k": "c", "y": "i", "z": "s", "ae": "e", "oe": "e", "ou": "o"}
_SPELLINGS = re.compile("|".join(_SOUNDS))
_SILENT = re.compile(r"(?<=[rtg])h|e$|(.)(?=\1)")
_ADJECTIVE = re.compile(r"(.{4,})(?:al|ar|ic|ous|oid|ary)$")
_NOUN_ENDINGS = ("", "a", "e", "y", "us", "um", "is")
_VOWELS = frozenset("aeiou")
_ABBREVIATION_LENGTHS = range(2, 6)
_COMMON = 4
_BLOCK = 1_024
"""Short words in one table against the dictionary's words of their initial."""
_IRREGULAR = (("n", "number"), ("no", "number"), ("id", "identifier"), ("id", "identification"))
"""Everyday abbreviations that are too short for any rule."""


def slips(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """Different words that sound alike by their spelling, or have two letters exchanged.

    >>> slips(["rythm", "recieve", "nitrate"], ["rhythm", "receive", "nitrite"])
    (array([0, 1]), array([0, 1]))
    """
    at_left, at_right = (
        np.flatnonzero([len(word) >= _SHORTEST_SLIP and word.isalpha() for word in words])
        for words in (left, right)
    )
    ones, others = [left[at] for at in at_left.tolist()], [right[at] for at in at_right.tolist()]
    alike = equal_words(_sounds(ones), _sounds(others))
    anagrams = equal_words(*(["".join(sorted(word)) for word in side] for side in (ones, others)))
    found = {(i, j) for i, j in zip(*alike, strict=True) if ones[i] != others[j]}
    found |= {
        (i, j) for i, j in zip(*anagrams, strict=True) if OSA.distance(ones[i], others[j]) == 1
    }
    i, j = np.array(sorted(found), np.int64).reshape(-1, 2).T
    return at_left[i], at_right[j]


def _sounds(words: Sequence[str]) -> list[str]:
    return [_SILENT.sub("", _SPELLINGS.sub(lambda found: _SOUNDS[found[0]], w)) for w in words]


def are_regular_adjectives(words: Sequence[str]) -> Mask:
    """Whether each word is a dictionary's noun with an adjective's ending, and so no misspelling.

    >>> are_regular_adjectives(["ureteral", "uretheral"]).tolist()
    [True, False]
    """
    stems = [(at, found[1]) for at, word in enumerate(words) if (found := _ADJECTIVE.match(word))]
    senses = read_wordnet().senses([stem + end for _, stem in stems for end in _NOUN_ENDINGS])
    nouns = senses.word[senses.part_of_speech == PartOfSpeech.NOUN] // len(_NOUN_ENDINGS)
    return mark(np.array([at for at, _ in stems], np.int64)[nouns], len(words))


def abbreviations(left: Sequence[str], right: Sequence[str]) -> tuple[Ints, Ints, Floats]:
    """A word cut short or contracted, with the log of the number of words that it could stand for.

    >>> abbreviations(["cust", "qty", "cat"], ["customer", "quantity", "category"])[:2]
    (array([0, 1]), array([0, 1]))
    """
    (i, j, choices), (back_j, back_i, back) = _expansions(left, right), _expansions(right, left)
    i, j, choices = chain((i, back_i)), chain((j, back_j)), chain((choices, back))
    rows = distinct(i, j)
    return i[rows], j[rows], np.log(choices[rows])


def _expansions(shorts: Sequence[str], longs: Sequence[str]) -> tuple[Ints, Ints, Floats]:
    """An abbreviation is no word in common use, and the other side does not have it."""
    short_uses, long_uses = _uses(shorts), _uses(longs)
    others = set(longs)
    groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for at, word in enumerate(shorts):
        is_rare = len(word) in _ABBREVIATION_LENGTHS and short_uses[at] < _COMMON
        if is_rare and word.isalpha() and word not in others and not number(word):
            groups[word[0]][0].append(at)
    for at in np.flatnonzero(long_uses > 0).tolist():
        groups[longs[at][0]][1].append(at)

    found = [
        (shorts.index(a), longs.index(b)) for a, b in _IRREGULAR if b in others and a in shorts
    ]
    blocks = (
        (rows[start : start + _BLOCK], columns)
        for rows, columns in groups.values()
        for start in range(0, len(rows), _BLOCK)
    )
    for rows, columns in blocks:
        ones, words = [shorts[at] for at in rows], [longs[at] for at in columns]
        common = cdist(ones, words, scorer=LCSseq.similarity, dtype=np.uint8)
        is_within = common == np.array([*map(len, ones)], np.uint8)[:, None]
        for a, b in np.argwhere(is_within).tolist():
            if _abbreviates(ones[a], words[b], is_word=short_uses[rows[a]] > 0):
                found.append((rows[a], columns[b]))
    i, j = np.array(found, np.int64).reshape(-1, 2).T
    return i, j, np.bincount(i)[i].astype(np.float64)


def _abbreviates(short: str, word: str, *, is_word: bool) -> bool:
    """The letters of `short` are known to be in the word, in their order.

    If it is a word itself, as `Niger` is, it has to be much shorter.
    """
    if len(word) < len(short) + 2 or (is_word and 3 * len(short) > 2 * len(word)):
        return False
    if word.startswith(short):
        return len(short) > 2
    ends_alike = short[-1] == word[-1]
    if _VOWELS.isdisjoint(short[1:]):
        return ends_alike or len(short) > 2
    return (
        ends_alike and len(short) > 3 and word.startswith(short[:-1]) and short[-1] not in _VOWELS
    )


def _uses(words: Sequence[str]) -> Floats:
    """0 for a word that WordNet lacks, else 1 and how often it occurs in WordNet's tagged texts."""
    senses = read_wordnet().senses(words)
    counts: Floats = total(senses.word, senses.tag_count, len(words))
    counts[senses.word] += 1
    return counts
