"""The entities' names as vectors, and the nearest to each that has no anchor."""

import numpy as np

from mamba_py.arrays import Floats, Ints, Pairs, chain, distinct
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.description import display_name
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.anchors import anchors

MIN_COSINE = 0.5
_CHUNK = 1000


class Vectors:
    """Without an embedding model no entity has one."""

    def __init__(self, pair: Pair) -> None:
        model = pair.settings.embeddings
        self.rows = np.full(len(pair), -1)
        self.matrix = np.zeros((0, 1), np.float32)
        named = [e for side in pair.sides for e in side.ontology.entities if model and e.labels]
        if model and named:
            names = np.array([" ".join(tokenise(display_name(e))) for e in named], object)
            texts, rows = np.unique(names, return_inverse=True)
            self.rows[np.flatnonzero(pair.of_entities(lambda entity: bool(entity.labels)))] = rows
            self.matrix = load_embedder(model).embed(texts.tolist())

    def cosines(self, ones: Ints, others: Ints) -> Floats:
        products = self.matrix[self.rows[ones]] * self.matrix[self.rows[others]]
        cosines: Floats = products.sum(axis=1, dtype=np.float64).round(3)
        return cosines


def nearest_in_meaning(pair: Pair) -> Pairs:
    vectors = pair.once(Vectors)
    free = np.flatnonzero((vectors.rows >= 0) & (pair.once(anchors) < 0))
    found = [(chain([]), chain([]))]
    for alike in (free[~pair.is_property[free]], free[pair.is_property[free]]):
        halves = np.split(alike, [np.searchsorted(alike, pair.second.start)])
        for asking, asked in (halves, halves[::-1]):
            others = vectors.matrix[vectors.rows[asked]].T
            for start in range(0, len(asking) if len(asked) else 0, _CHUNK):
                ones = asking[start : start + _CHUNK]
                nearest = asked[(vectors.matrix[vectors.rows[ones]] @ others).argmax(axis=1)]
                found.append((np.minimum(ones, nearest), np.maximum(ones, nearest)))
    firsts, seconds = map(chain, zip(*found, strict=True))
    rows = distinct(firsts, seconds)
    rows = rows[vectors.cosines(firsts[rows], seconds[rows]) >= MIN_COSINE]
    rows = rows[pair.comparable(firsts[rows], seconds[rows])]
    return firsts[rows], seconds[rows]
