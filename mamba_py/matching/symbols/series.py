"""Whether a lone `I`, `V` or `X` is a numeral, by what other labels have in its place."""

from collections import defaultdict
from enum import Enum, auto
from functools import cached_property

import numpy as np

from mamba_py import bounds
from mamba_py.lexicon.numbers import is_roman
from mamba_py.lexicon.rewording import Words
from mamba_py.matching.symbols.side import Side

LONE_NUMERALS = frozenset("ivx")


class Reading(Enum):
    NUMERAL = auto()
    LETTER = auto()
    DOUBTFUL = auto()


class Series:
    """The numerals, digits and letters that one ontology has in each place of a label."""

    def __init__(self, side: Side) -> None:
        self._side = side

    def reading(self, label: Words, letter: str) -> Reading:
        """X is a numeral beside `factor IX`, and a letter beside `chromosome Y` or `9`."""
        at = label.index(letter)
        beside = self._members.get((label[:at], label[at + 1 :]), set())
        numerals, digits = sum(map(is_roman, beside)), sum(map(str.isdigit, beside))
        if numerals > len(beside) - numerals - digits:
            return Reading.NUMERAL
        # A series of digits may well start with I.
        if len(beside) > (digits if letter == "i" and "1" not in beside else 0):
            return Reading.LETTER
        if at and label[at - 1] in self._before_numerals:
            return Reading.NUMERAL
        # Without any series, X is mostly a letter.
        return Reading.LETTER if letter == "x" else Reading.DOUBTFUL

    @cached_property
    def _members(self) -> dict[tuple[Words, Words], set[str]]:
        """By the words before and after them."""
        side = self._side
        members = {
            x for x in side.words if x.isdigit() or is_roman(x) or (len(x) == 1 and x.isalpha())
        }
        members -= LONE_NUMERALS
        found = defaultdict(set)
        labels = side.labels_with(members)
        for label in labels[np.isin(labels, side.has_given[1])].tolist():
            words = side.labels[label - side.label_start].words
            for at, word in enumerate(words if len(words) <= bounds.LONGEST_SEARCHED_LABEL else ()):
                if word in members:
                    found[words[:at], words[at + 1 :]].add(word)
        return found

    @cached_property
    def _before_numerals(self) -> set[str]:
        places = self._members.items()
        return {before[-1] for (before, _), own in places if before and any(map(is_roman, own))}
