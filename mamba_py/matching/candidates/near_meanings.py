"""The entities of the other side whose names a language model finds nearest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, Pairs, chain, mark
from mamba_py.lexicon.vector_cache import Matrix
from mamba_py.lexicon.vector_search import Nearest, nearest_vectors, unit
from mamba_py.lexicon.vector_space import arbitrary_vectors, cosines
from mamba_py.matching.candidates.anchors import Anchors, AnchorSearch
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


class _Search:
    """The nearest of the other side to each entity that is asked about, by one kind of vector.

    Arbitrary words compete too, since in a small file even a stranger is the nearest. They are -1.
    """

    def __init__(
        self, matrix: Matrix, model: LanguageModel, groups: Sequence[Pairs], most: int, usual: Mask
    ) -> None:
        self.matrix, self.most = matrix, most
        self._model, self._groups, self._usual = model, groups, usual
        shape = len(matrix), max(most, _CROWD)
        self._found = self._adding(Nearest(np.full(shape, -1), np.zeros(shape)), usual)

    def of(self, is_asked: Mask) -> Nearest:
        """A row for each entity. Only those that are not `usual` cost a new search."""
        found = self._adding(self._found, is_asked & ~self._usual)
        is_asked = is_asked[: len(self.matrix), None]
        return Nearest(np.where(is_asked, found.positions, -1), found.cosines * is_asked)

    def _adding(self, known: Nearest, is_asked: Mask) -> Nearest:
        found = Nearest(known.positions.copy(), known.cosines.copy())
        for own, opposite in self._groups:
            if len(asking := own[is_asked[own]]):
                strangers = arbitrary_vectors(self._model.name)
                rivals = np.vstack(
                    [self.matrix[opposite], unit(strangers - strangers.mean(axis=0))]
                )
                near = nearest_vectors(self.matrix[asking], rivals, found.cosines.shape[1])
                entities = chain((opposite, np.full(len(strangers), -1)))
                found.positions[asking] = entities[near.positions]
                found.cosines[asking] = near.cosines
        return found


class Searches:
    """The costly part, which a curator's decisions leave alone."""

    def __init__(
        self,
        symbols: Symbols,
        model: LanguageModel,
        vectors: Vectors,
        contexts: Contexts,
        kinds: Kinds,
        anchors: AnchorSearch,
        criteria: Criteria,
    ) -> None:
        is_apart = symbols.share_no_language
        most = criteria.partners_in_translation if is_apart else criteria.partners_in_meaning
        self._size, self._named = len(symbols), np.flatnonzero(vectors.is_named & (most > 0))
        groups = list(_groups(vectors, kinds, self._named))
        usual = self.without_anchor(anchors.undecided.partners)
        self.by_name = _Search(vectors.centred, model, groups, most, usual)
        self.in_context = _Search(contexts.with_names, model, groups, most, usual)

    def without_anchor(self, partners: Ints) -> Mask:
        return mark(self._named[partners[self._named] < 0], self._size)


class Ranking:
    """The nearest to each entity without an anchor, but for those that a curator ruled out."""

    def __init__(self, search: _Search, is_open: Mask, decisions: EntityDecisions) -> None:
        self._matrix, self._most = search.matrix, search.most
        found, near = search.of(is_open)
        ones, ranks = np.nonzero(found >= 0)
        others = found[ones, ranks]
        is_out = np.zeros(found.shape, np.bool_)
        is_out[ones, ranks] = decisions.forbid(np.minimum(ones, others), np.maximum(ones, others))
        order = np.argsort(is_out, axis=1, kind="stable")
        self._nearest = np.take_along_axis(np.where(is_out, -1, found), order, axis=1)
        self._best = (near * ~is_out).max(axis=1)
        self._crowds = near[:, 1:_CROWD].mean(axis=1)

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


class NearMeanings:
    """The candidates by meaning: by the names alone, and by the names in their context."""

    def __init__(
        self, searches: Searches, kinds: Kinds, anchors: Anchors, decisions: EntityDecisions
    ) -> None:
        self.is_open = searches.without_anchor(anchors.partners)
        """By entity: whether its nearest were looked for."""
        self.by_name = Ranking(searches.by_name, self.is_open, decisions)
        self.in_context = Ranking(searches.in_context, self.is_open, decisions)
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
