"""The entities' names as vectors, and the nearest to each that has no anchor."""

import numpy as np

from mamba_py.arrays import Floats, Ints, chain, distinct
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.description import display_name
from mamba_py.matching.inputs import EmbeddingModel
from mamba_py.matching.symbols.table import Symbols

_CHUNK = 1000


class Vectors:
    """`rows` has each entity's row of the `matrix`, or -1. Without a model no entity has one."""

    def __init__(self, symbols: Symbols, model: EmbeddingModel) -> None:
        self.second_start = symbols.second.start
        self.rows = np.full(len(symbols), -1)
        self.matrix = np.zeros((0, 1), np.float32)
        named = [e for side in symbols.sides for e in side.ontology.entities if model and e.labels]
        if named:
            names = np.array([" ".join(tokenise(display_name(e))) for e in named], object)
            texts, rows = np.unique(names, return_inverse=True)
            self.rows[np.flatnonzero(symbols.of_entities(lambda e: bool(e.labels)))] = rows
            self.matrix = load_embedder(model).embed(texts.tolist())

    def cosines(self, ones: Ints, others: Ints) -> Floats:
        products = self.matrix[self.rows[ones]] * self.matrix[self.rows[others]]
        cosines: Floats = products.sum(axis=1, dtype=np.float64).round(3)
        return cosines


class NearestInMeaning:
    def __init__(
        self, vectors: Vectors, kinds: Kinds, anchors: Anchors, criteria: Criteria
    ) -> None:
        free = np.flatnonzero((vectors.rows >= 0) & (anchors.partners < 0))
        found = [(chain([]), chain([]))]
        for alike in (free[kinds.is_class[free]], free[kinds.is_property[free]]):
            halves = np.split(alike, [np.searchsorted(alike, vectors.second_start)])
            for asking, asked in (halves, halves[::-1]):
                others = vectors.matrix[vectors.rows[asked]].T
                for start in range(0, len(asking) if len(asked) else 0, _CHUNK):
                    ones = asking[start : start + _CHUNK]
                    nearest = asked[(vectors.matrix[vectors.rows[ones]] @ others).argmax(axis=1)]
                    found.append((np.minimum(ones, nearest), np.maximum(ones, nearest)))
        firsts, seconds = map(chain, zip(*found, strict=True))
        rows = distinct(firsts, seconds)
        rows = rows[vectors.cosines(firsts[rows], seconds[rows]) >= criteria.least_cosine]
        rows = rows[kinds.are_comparable(firsts[rows], seconds[rows])]
        self.pairs = firsts[rows], seconds[rows]
