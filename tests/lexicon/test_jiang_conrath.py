import math

import numpy as np
import pytest

from mamba_py.lexicon.jiang_conrath import _information_content, jiang_conrath
from mamba_py.lexicon.soundex import soundex
from mamba_py.lexicon.wordnet import read_wordnet

WORDS = ["car", "bicycles", "teacher", "instructor", "write", "city", "large", "big", "entity"]


def above(synset):
    found, level = set(), {synset}
    while level:
        found |= level
        level = set(read_wordnet().hypernyms(np.array(list(level)))[1].tolist()) - found
    return found


def naive(one, other):
    content = _information_content()
    ones, others = (read_wordnet().senses([word]).synset.tolist() for word in (one, other))
    distances = (
        content[a] + content[b] - 2 * content[c]
        for a in ones
        for b in others
        for c in above(a) & above(b)
    )
    return 1 / (1 + min(distances, default=math.inf))


def test_it_equals_a_search_over_all_senses():
    expected = [[naive(one, other) for other in WORDS[2:]] for one in WORDS[:4]]
    assert jiang_conrath(WORDS[:4], WORDS[2:]) == pytest.approx(np.array(expected))


def test_closer_meanings_score_higher():
    ((synonym, cousin, stranger, unknown),) = jiang_conrath(
        ["car"], ["auto", "truck", "idea", "qx"]
    )
    assert 1 == synonym > cousin > stranger > unknown == 0


def test_soundex_gives_the_published_codes():
    names = ["robert", "rupert", "ashcraft", "tymczak", "pfister", "honeyman", "lee", "12", "мир"]
    codes = ["r163", "r163", "a261", "t522", "p236", "h555", "l000", "12", "мир"]
    assert list(map(soundex, names)) == codes
