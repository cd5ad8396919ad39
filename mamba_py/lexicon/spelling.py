"""One word written in two ways, with a slip of the pen."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA

from mamba_py.arrays import Mask, Pairs, mark
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet

_SHORTEST_SLIP = 5
_SHORTEST_MISTYPED = 8
_KEYS = "qw rt sdfghjkl zxcvbnm"
"""Neighbouring consonants. A changed vowel more often makes another word."""
_SOUNDS = {"ph": "f", "k": "c", "y": "i", "z": "s", "ae": "e", "oe": "e", "ou": "o"}
_SPELLINGS = re.compile("|".join(_SOUNDS))
_SILENT = re.compile(r"(?<=[rtg])h|e\b|(\w)(?=\1)")
_ADJECTIVE = re.compile(r"(.{4,})(?:al|ar|ic|ous|oid|ary)$")
_NOUN_ENDINGS = ("", "a", "e", "y", "us", "um", "is")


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
    spoken = _SPELLINGS.sub(lambda found: _SOUNDS[found[0]], " ".join(words))
    return _SILENT.sub("", spoken).split(" ") if words else []


def differ_by_next_key(one: str, other: str) -> bool:
    """Whether two long words differ in one inner consonant, by its neighbour on the keyboard.

    >>> differ_by_next_key("chromosone", "chromosome"), differ_by_next_key("clavinet", "clarinet")
    (True, False)
    """
    if len(one) != len(other) or len(one) < _SHORTEST_MISTYPED or one[0] != other[0]:
        return False
    changes = [a + b for a, b in zip(one, other, strict=True) if a != b]
    return len(changes) == 1 and (changes[0] in _KEYS or changes[0][::-1] in _KEYS)


def are_regular_adjectives(words: Sequence[str]) -> Mask:
    """Whether each word is a dictionary's noun with an adjective's ending, and so no misspelling.

    >>> are_regular_adjectives(["ureteral", "uretheral"]).tolist()
    [True, False]
    """
    stems = [(at, found[1]) for at, word in enumerate(words) if (found := _ADJECTIVE.match(word))]
    senses = read_wordnet().senses([stem + end for _, stem in stems for end in _NOUN_ENDINGS])
    nouns = senses.word[senses.part_of_speech == PartOfSpeech.NOUN] // len(_NOUN_ENDINGS)
    return mark(np.array([at for at, _ in stems], np.int64)[nouns], len(words))
