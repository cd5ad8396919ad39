"""The entities of the other side whose names a language model finds nearest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, Pairs, chain, mark
from mamba_py.lexicon.vector_cache import Matrix
from mamba_py.lexicon.vector_space import (
    arbitrary_vectors,
    cosines,
    nearest_vectors,
    unit,
)
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.vectors import Contexts, LanguageModel, Vectors
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.inputs import Declared
from mamba_py.matching.symbols.decided import EntityDecisions
from mamba_py.matching.symbols.table import Symbols

_CROWD = 8
"""An entity's nearest this many show how near things are in its part of the model's space."""
_LEAST_ROOM = 0.05
_ROUNDING = 0.0011
"""Two ways to compute one cosine may differ by this much."""


class Standing(NamedTuple):
    """Of pairs. Both are in units of the room between their crowds and a cosine of 1.

    An entity's *crowd* is the mean cosine of its nearest few, without the very nearest.
    """

    prominence: Floats
    """How far the cosine is above the crowds."""
    lags: Floats
    """How far it is below that of either entity with its nearest."""


class Ranking:
    """The nearest of the other side to each entity without an anchor, by one kind of vector.

    Arbitrary words compete too, since in a small file even a stranger is the nearest. An entity
    that a curator ruled out does not.
    """

    def __init__(
        self,
        matrix: Matrix,
        model: LanguageModel,
        groups: Iterable[Pairs],
        decisions: EntityDecisions,
        most: int,
    ) -> None:
        self._matrix, self._most = matrix, most
        self._nearest = np.full((len(matrix), max(most, _CROWD)), -1)
        self._best, self._crowds = np.zeros(len(matrix)), np.zeros(len(matrix))
        for asking, asked in groups:
            strangers = arbitrary_vectors(model.name)
            self._search(asking, asked, unit(strangers - strangers.mean(axis=0)), decisions)

    def mutual(self) -> Pairs:
        """Those that are among each other's first few."""
        ones, ranks = np.nonzero(self._nearest[:, : self._most] >= 0)
        others = self._nearest[ones, ranks]
        kept = (ones < others) & (self._nearest[others, : self._most] == ones[:, None]).any(axis=1)
        return ones[kept], others[kept]

    def standing(self, firsts: Ints, seconds: Ints) -> Standing:
        near = cosines(self._matrix[firsts], self._matrix[seconds])
        crowd = (self._crowds[firsts] + self._crowds[seconds]) / 2
        room = (1 - crowd).clip(_LEAST_ROOM)
        rivals = np.array([self._best[firsts], self._best[seconds]])
        lags = ((rivals - near - _ROUNDING) / room).clip(0, 1).mean(axis=0)
        prominence = ((near - crowd) / room).clip(-1)
        return Standing(prominence, lags)

    def _search(
        self, asking: Ints, asked: Ints, strangers: Matrix, decisions: EntityDecisions
    ) -> None:
        width = self._nearest.shape[1]
        rivals = np.vstack([self._matrix[asked], strangers])
        near = nearest_vectors(self._matrix[asking], rivals, width)
        self._crowds[asking] = near.cosines[:, 1:_CROWD].mean(axis=1)

        found = chain((asked, np.full(len(strangers), -1)))[near.positions]
        ones, others = np.repeat(asking, width), found.ravel()
        is_out = decisions.forbid(np.minimum(ones, others), np.maximum(ones, others))
        is_out = is_out.reshape(found.shape) & (found >= 0)
        order = np.argsort(is_out, axis=1, kind="stable")
        self._nearest[asking] = np.take_along_axis(np.where(is_out, -1, found), order, axis=1)
        self._best[asking] = (near.cosines * ~is_out).max(axis=1)


class NearMeanings:
    """The candidates by meaning: by the names alone, and by the names in their context."""

    def __init__(
        self,
        symbols: Symbols,
        model: LanguageModel,
        vectors: Vectors,
        contexts: Contexts,
        kinds: Kinds,
        anchors: Anchors,
        decisions: EntityDecisions,
        criteria: Criteria,
    ) -> None:
        is_apart = symbols.share_no_language
        most = criteria.partners_in_translation if is_apart else criteria.partners_in_meaning
        named = np.flatnonzero(vectors.is_named & (most > 0))
        self.is_open: Mask = mark(named[anchors.partners[named] < 0], len(symbols))
        """By entity: whether its nearest were looked for."""
        groups = [
            (ones[self.is_open[ones]], others) for ones, others in _groups(vectors, kinds, named)
        ]
        self.by_name = Ranking(vectors.centred, model, groups, decisions, most)
        self.in_context = Ranking(contexts.with_names, model, groups, decisions, most)
        found = self.by_name.mutual(), self.in_context.mutual()
        firsts, seconds = map(chain, zip(*found, strict=True))
        kept = kinds.are_comparable(firsts, seconds)
        self.pairs = firsts[kept], seconds[kept]


class NearestByCosine:
    """For `nearestInMeaning`: the nearest to each entity without an anchor, by plain cosines."""

    def __init__(
        self,
        vectors: Vectors,
        kinds: Kinds,
        anchors: Anchors,
        criteria: Criteria,
        declared: Declared,
    ) -> None:
        self.pairs: Pairs = chain([]), chain([])
        if "nearestInMeaning" not in declared:
            return
        free = np.flatnonzero(vectors.is_named & (anchors.partners[: len(vectors.is_named)] < 0))
        found = [self.pairs]
        for asking, asked in _groups(vectors, kinds, free):
            own, opposite = vectors.plain[asking], vectors.plain[asked]
            best = nearest_vectors(own, opposite, 1).positions[:, 0]
            is_near = cosines(own, opposite[best]) >= criteria.least_cosine
            ones, others = asking[is_near], asked[best][is_near]
            found.append((np.minimum(ones, others), np.maximum(ones, others)))
        firsts, seconds = map(chain, zip(*found, strict=True))
        kept = kinds.are_comparable(firsts, seconds)
        self.pairs = firsts[kept], seconds[kept]


def _groups(vectors: Vectors, kinds: Kinds, entities: Ints) -> Iterator[Pairs]:
    """The classes of either side with those of the other, and the properties likewise."""
    for alike in (entities[kinds.is_class[entities]], entities[kinds.is_property[entities]]):
        ones, others = np.split(alike, [np.searchsorted(alike, vectors.second_start)])
        if len(ones) and len(others):
            yield from ((ones, others), (others, ones))
