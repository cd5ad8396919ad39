"""Evidence about labels: their words, their language, and the entities that bear them."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from mamba_py.arrays import Ints, Mask, flatten
from mamba_py.lexicon.similarity import equal_words
from mamba_py.logic.evidence import Table, Test
from mamba_py.logic.program import Mode
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.side import Side, Wording


def _borne(side: Side, labels: Iterable[Iterable[Wording]]) -> tuple[Ints, Ints]:
    return flatten((map(side.label_constants.__getitem__, own) for own in labels), side.start)


def _has_label(pair: Pair) -> Table:
    return pair.within(lambda side: _borne(side, side.given))


def _derived_label(pair: Pair) -> Table:
    return pair.within(lambda side: _borne(side, side.derived))


def _word_at(position: int, pair: Pair) -> Table:
    def columns(side: Side) -> tuple[Ints, Ints]:
        lengths = side.label_lengths
        labels = np.flatnonzero(lengths >= position)
        starts = (np.cumsum(lengths) - lengths)[labels]
        return side.label_start + labels, side.label_words[starts + position - 1]

    return pair.within(columns)


def _of_length(length: int, pair: Pair) -> Table:
    return pair.within(lambda s: [s.label_start + np.flatnonzero(s.label_lengths == length)])


def _equal_label(pair: Pair) -> Table:
    first, second = pair.sides
    i, j = equal_words(*([" ".join(label.words) for label in side.labels] for side in pair.sides))
    return pair.across(first.label_start + i, second.label_start + j)


def _same_language(pair: Pair) -> Test:
    numbers = {"": 0}
    languages = np.zeros(len(pair), np.int64)
    for side in pair.sides:
        languages[side.label_start : side.word_start] = [
            numbers.setdefault(label.language, len(numbers)) for label in side.labels
        ]

    def holds(ones: Ints, others: Ints) -> Mask:
        one, other = (languages.take(labels, mode="clip") for labels in (ones, others))
        agree: Mask = (one == other) | (one == 0) | (other == 0)
        return agree

    return Test(holds)


PROVIDERS = (
    Provider("hasLabel", ("entity", "label"), _has_label),
    Provider("derivedLabel", ("entity", "label"), _derived_label),
    *(Provider(f"pos{n}", ("label", "token"), partial(_word_at, n)) for n in (1, 2, 3)),
    *(Provider(f"has{n}Token", ("label",), partial(_of_length, n)) for n in (1, 2, 3)),
    Provider("equalLabel", ("label", "label"), _equal_label),
    Provider("sameLanguage", ("label", "label"), _same_language, Mode.TEST),
)
