import random
from collections import Counter
from functools import partial
from itertools import product

import Levenshtein
import numpy as np
import pytest

from mamba_py import bounds
from mamba_py.lexicon import edits
from mamba_py.lexicon.similarity import (
    close_spellings,
    equal_words,
    initials,
    shared_modifiers,
    synonyms,
)

PAIR_FUNCTIONS = [equal_words, synonyms, partial(close_spellings, limit=0.25), initials]


def rows(columns):
    return list(zip(*(column.tolist() for column in columns), strict=True))


def vocabularies(seed):
    """Short words over few letters, so that near misses and repeats are common."""
    generator = random.Random(seed)
    return [
        ["".join(generator.choices("aabé1", k=generator.randrange(10))) for _ in range(150)]
        for _ in range(2)
    ]


def all_pairs(left, right):
    return ((i, j, a, b) for (i, a), (j, b) in product(enumerate(left), enumerate(right)))


@pytest.mark.parametrize("seed", range(3))
def test_equal_words_and_initials_match_brute_force(seed):
    def abbreviates(a, b):
        return len(a) == 1 < len(b) and a.isalpha() and b.startswith(a)

    left, right = vocabularies(seed)
    pairs = list(all_pairs(left, right))
    assert rows(equal_words(left, right)) == [(i, j) for i, j, a, b in pairs if a == b]
    assert rows(initials(left, right)) == [
        (i, j) for i, j, a, b in pairs if abbreviates(a, b) or abbreviates(b, a)
    ]


@pytest.mark.parametrize("limit", [0, 0.2, 0.25, 1 / 3, 0.6, 1])
@pytest.mark.parametrize("cells_per_key", [0, 0.2, 1000], ids=["joined", "mixed", "in tables"])
@pytest.mark.parametrize("key_letters", [2, 6])
def test_close_spellings_match_brute_force(limit, cells_per_key, key_letters, monkeypatch):
    monkeypatch.setattr(edits, "_BLOCK", 7)
    monkeypatch.setattr(edits, "_CELLS_PER_KEY", cells_per_key)
    monkeypatch.setattr(edits, "_KEY_LETTERS", key_letters)
    left, right = vocabularies(0)
    distances = [
        (i, j, Levenshtein.distance(a, b) / max(len(a), len(b)))
        for i, j, a, b in all_pairs(left, right)
        if a != b and a and b and not a.isdigit() and not b.isdigit()
    ]
    assert rows(close_spellings(left, right, limit)) == [d for d in distances if d[2] <= limit]


def test_spelling_variants_are_close_but_numbers_are_not():
    left, right = ["colour", "10000", "1000+", "paper"], ["10001", "1000-", "color", "paper"]
    assert rows(close_spellings(left, right, 0.25)) == [(0, 2, 1 / 6)]


def test_very_long_tokens_get_their_true_distance():
    right = ["a" * 9_700 + "b" * 300, "b" * 10_000, "a"]
    assert rows(close_spellings(["a" * 10_000], right, 0.25)) == [(0, 0, 0.03)]


def test_only_letters_with_case_are_initials_and_only_of_longer_words():
    left, right = ["c", "1", "肺", "н"], ["c++", "committee", "12", "肺炎", "наука", "c"]
    assert rows(initials(left, right)) == [(0, 1), (3, 4)]


def test_synonyms_are_different_words_in_one_synset_under_any_inflection():
    left, right = ["topic", "paper", "cars", "xyzzy"], ["automobile", "paper", "subject", "papers"]
    assert rows(synonyms(left, right)) == [(0, 2), (1, 3), (2, 0)]


@pytest.mark.parametrize("function", PAIR_FUNCTIONS)
def test_swapping_the_sides_mirrors_the_pairs(function):
    left, right = vocabularies(5)
    left, right = [*left, "topic", "car"], [*right, "auto", "theme"]
    mirrored = sorted((i, j, *rest) for j, i, *rest in rows(function(right, left)))
    assert rows(function(left, right)) == mirrored != []


@pytest.mark.parametrize("function", PAIR_FUNCTIONS)
@pytest.mark.parametrize("sides", [([], []), (["car"], []), ([], ["car"]), (["qqq"], [""])])
def test_no_pairs_are_empty_integer_arrays(function, sides):
    i, j, *_ = function(*sides)
    assert (i.dtype, j.dtype, len(i), len(j)) == (np.int64, np.int64, 0, 0)


def shared_heads(*sides):
    """`shared_modifiers` on labels, with its answer in words."""
    words = sorted({word for side in sides for label in side for word in label})
    number = {word: at for at, word in enumerate(words)}
    endings = ({(number[x[-2]], number[x[-1]]) for x in side if len(x) > 1} for side in sides)
    found = shared_modifiers(*(np.array([*x], np.int64).reshape(-1, 2).T for x in endings))
    return [(words[one], words[other], count) for one, other, count in zip(*found, strict=True)]


@pytest.mark.parametrize("seed", range(3))
def test_shared_modifiers_match_brute_force(seed):
    generator = random.Random(seed)
    left, right = (
        [tuple(generator.choices("abcdefgh", k=generator.randrange(4))) for _ in range(60)]
        for _ in range(2)
    )
    shared = {
        (a[-1], b[-1], a[-2])
        for a, b in product(left, right)
        if len(a) > 1 and len(b) > 1 and a[-2] == b[-2]
    }
    counts = Counter((a, b) for a, b, _ in shared)
    expected = sorted((a, b, count) for (a, b), count in counts.items() if count >= 2)
    assert shared_heads(left, right) == expected != []


def test_a_modifier_on_thousands_of_heads_is_not_counted():
    everywhere = [(modifier, f"head{n}") for modifier in ("left", "right") for n in range(20_000)]
    left, right = (
        everywhere + [(modifier, head) for modifier in ("accepted", "reviewed", "left")]
        for head in ("contribution", "paper")
    )
    assert shared_heads(left, right) == [("contribution", "paper", 2)]


def test_a_modifier_counts_up_to_the_cap():
    def labels(heads):
        return [(modifier, f"head{n}") for modifier in "ab" for n in range(heads)]

    cap = bounds.MOST_PAIRS_PER_MODIFIER
    assert len(shared_heads(labels(1), labels(cap))) == cap
    assert shared_heads(labels(1), labels(cap + 1)) == []
    assert shared_heads([], []) == []
