"""Words that two languages have from one root, and the parts of words that are written as one."""

import re
import unicodedata
from collections.abc import Collection, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from mamba_py import bounds
from mamba_py.arrays import Floats, Ints
from mamba_py.lexicon.nearest import nearest
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.lexicon.rewording import Words

_IN_LATIN_LETTERS = str.maketrans(
    dict(
        zip(
            "абвгґдеёєжзиіїйјклмнопрстуўфхцчшщыэюя",
            "abvggdeeejziiiiiklmnoprstuufhccssieua",
            strict=True,
        )
    )
    | dict(zip("αβγδεζηθικλμνξοπρσςτυφχω", "abgdezetiklmnxoprsstifko", strict=True))
    | dict.fromkeys("ъь", "")
)
# Languages spell one sound with different letters: conference, Konferenz.
_SOUNDS = (
    ("ph", "f"),
    ("th", "t"),
    ("ch|qu|[kqz]", "c"),
    ("y", "i"),
    ("w", "v"),
    (r"(.)\1", r"\1"),
)
_SHORTEST_COGNATE = 4
_COMPARED_PER_WORD = 5
_LEAST_SHARED_TRIGRAMS = 0.15

_SHORTEST_PART = 5
_STEM = 6
_LINKS = ("", "s", "n", "en", "es", "e")
"""What may stand between two parts of a compound, as in `Arbeit-s-gruppe`."""
_STARTS_WITH_LINK = re.compile("e?(?:s[^aeiouycpt]|n[^aeiouy])")
"""A rest such as `sgruppe` is no word."""
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


def sounds(word: str) -> str:
    """A spelling that leaves out what differs between languages by convention alone.

    >>> sounds("photographie"), sounds("фотография")
    ('fotografie', 'fotografia')
    """
    word = word.translate(_IN_LATIN_LETTERS)
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word


def cognates(ones: Sequence[str], others: Sequence[str], least: float) -> tuple[Ints, Ints, Floats]:
    """The positions of words that sound alike, and 1 less their relative edit distance."""
    spelt = np.array([sounds(word) for word in (*ones, *others)], object)
    vectors = Trigrams(spelt.tolist())
    firsts, seconds = nearest(vectors, len(ones), _COMPARED_PER_WORD, _LEAST_SHARED_TRIGRAMS)
    likeness = cpdist(spelt[firsts], spelt[seconds], scorer=Levenshtein.normalized_similarity)
    is_word = np.array([len(x) >= _SHORTEST_COGNATE and x.isalpha() for x in spelt], np.bool_)
    kept = (likeness >= least) & is_word[firsts] & is_word[seconds]
    return firsts[kept], seconds[kept] - len(ones), likeness[kept].astype(np.float64)


def compound_parts(own: Collection[str], others: Collection[str]) -> dict[str, Words]:
    """Each of a file's words that holds another of them, or a word of the other file, cut there.

    >>> compound_parts(["programmausschuss", "konferenzband", "ausschuss"], ["conference"])
    {'konferenzband': ('konferenz', 'band'), 'programmausschuss': ('programm', 'ausschuss')}
    >>> compound_parts(["会议论文", "论文"], [])
    {'会议论文': ('会议', '论文')}
    """
    cutter = _Cutter(own, others)
    words = sorted(word for word in own if len(word) <= bounds.LONGEST_COMPOUND)
    return {word: parts for word in words if len(parts := cutter.cut(word)) > 1}


class _Cutter:
    def __init__(self, own: Collection[str], others: Collection[str]) -> None:
        self._own = set(own)
        # The last letter of a borrowed word often differs: conferenc-e, Konferenz.
        spelt = {sounds(word) for word in others if len(word) >= _STEM}
        self._borrowed = spelt | {word[:-1] for word in spelt if len(word) > _STEM}

    def cut(self, word: str) -> Words:
        if unicodedata.name(word[0], "").startswith(_UNSPACED_SCRIPTS):
            return self._cut_run(word)
        return self._cut_compound(word) if word.isalpha() else (word,)

    def _cut_compound(self, word: str) -> Words:
        """In two, where the most letters are in known words. A rest is longer than an ending."""
        best: tuple[int, Words] = (0, (word,))
        for at in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 2):
            start, end = word[:at], word[at:]
            stems = (start.removesuffix(link) for link in _LINKS)
            stem = next(filter(self._is_known, stems), "")
            known = len(stem) + len(end) * self._is_known(end)
            if known > best[0] and (self._is_known(end) or not _STARTS_WITH_LINK.match(end)):
                best = known, (stem or start, end)
        if not best[0]:
            return (word,)
        return tuple(part for half in best[1] for part in self._cut_compound(half))

    def _is_known(self, part: str) -> bool:
        return len(part) >= _SHORTEST_PART and (part in self._own or sounds(part) in self._borrowed)

    def _cut_run(self, run: str) -> Words:
        """Around the longest other word in it."""
        for length in range(len(run) - 1, 1, -1):
            for start in range(len(run) - length + 1):
                if (word := run[start : start + length]) in self._own:
                    pieces = filter(None, (run[:start], word, run[start + length :]))
                    return tuple(part for piece in pieces for part in self._cut_run(piece))
        return (run,)
