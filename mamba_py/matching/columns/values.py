"""The values of both schemas' columns."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

import numpy as np

from mamba_py.lexicon.ngrams import TermVectors
from mamba_py.matching.columns.profile import Profile
from mamba_py.matching.symbols.nodes import Nodes
from mamba_py.matching.symbols.table import Symbols

_QUANTILES = (0.02, 0.25, 0.5, 0.75, 0.98)
_LETTER = 0.3
"""How telling a single letter is, beside a longer text."""
_MOST_TALLIES = 100


class ColumnValues:
    def __init__(self, symbols: Symbols, nodes: Nodes) -> None:
        self._nodes, self._second_start = nodes, symbols.second.start

    @cached_property
    def profiles(self) -> dict[int, Profile]:
        """Of the columns that have values, by constant. None unless both sides have such."""
        columns = {at: column for at, column in self._nodes.columns.items() if column.values}
        if len({at < self._second_start for at in columns}) < 2:
            return {}
        return {at: x for at, column in sorted(columns.items()) if (x := Profile(column)).filled}

    @cached_property
    def telling(self) -> dict[str, float]:
        """For each text, from 0 to 1. The more columns of one schema have it, the less it says."""
        ones, others = Counter[str](), Counter[str]()
        for at, profile in self.profiles.items():
            (ones if at < self._second_start else others).update(profile.texts)
        return {
            text: (1 if len(text) > 1 else _LETTER) / math.sqrt(columns)
            for text, columns in (ones | others).items()
        }

    @cached_property
    def words(self) -> TermVectors:
        return self._vectors(lambda profile: sorted(profile.words))

    @property
    def vectors(self) -> list[TermVectors]:
        """The views in which columns look for their nearest: values, words, shapes and so on."""
        if not self.profiles:
            return []
        return [
            self._vectors(lambda profile: (*profile.texts, *profile.numbers.tolist())),
            self.words,
            self._vectors(lambda profile: [x for x, s in profile.shapes.items() if s >= 0.05]),
            self._vectors(self._rough_quantiles),
            self._vectors(_tallies),
        ]

    def _rough_quantiles(self, profile: Profile) -> list[Hashable]:
        """Each as its bin among the quantiles of all columns, at several widths of bin."""
        if not profile.is_ordered:
            return []
        ranks = np.searchsorted(self._all_quantiles, profile.quantiles(_QUANTILES)).tolist()
        return [(at, bits, rank >> bits) for at, rank in enumerate(ranks) for bits in range(1, 6)]

    @cached_property
    def _all_quantiles(self) -> np.ndarray:
        return np.unique([x.quantiles(_QUANTILES) for x in self.profiles.values() if x.is_ordered])

    def _vectors(self, terms: Callable[[Profile], Iterable[Hashable]]) -> TermVectors:
        profiles = map(self.profiles.get, range(len(self._nodes.parents)))
        return TermVectors.of([terms(profile) if profile else () for profile in profiles])


def _tallies(profile: Profile) -> Iterable[Hashable]:
    """Each number with its count, where there are too few numbers to tell columns apart."""
    if len(profile.numbers) > _MOST_TALLIES:
        return ()
    tallies = zip(profile.numbers.tolist(), profile.counts.tolist(), strict=True)
    return [(number, count) for number, count in tallies if count > 1]
