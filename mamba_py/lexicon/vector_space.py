"""Comparing vectors in ways that do not depend on a model's scale."""

from functools import cache
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.lexicon.vector_cache import Matrix
from mamba_py.lexicon.wordnet import read_wordnet

_ARBITRARY_WORDS = 256
_WEIGHT_OF_ARBITRARY_WORDS = 20
"""In a mean, they count as much as this many of a file's own texts."""
_CELLS_AT_ONCE = 4_000_000


@cache
def arbitrary_vectors(model: str) -> Matrix:
    """Of words spread evenly over the dictionary: what the model makes of unrelated texts."""
    lemmas = read_wordnet().lemmas()
    words = lemmas[:: len(lemmas) // _ARBITRARY_WORDS]
    return load_embedder(model).embed([word.replace("_", " ") for word in words])


def centre_of(vectors: Matrix, model: str) -> Matrix:
    """Their mean. A few texts say little of it, so arbitrary words have a part in it."""
    prior = _WEIGHT_OF_ARBITRARY_WORDS * arbitrary_vectors(model).mean(axis=0)
    centre: Matrix = (vectors.sum(axis=0) + prior) / (len(vectors) + _WEIGHT_OF_ARBITRARY_WORDS)
    return centre


def unit(vectors: Matrix) -> Matrix:
    """Each with a length of 1, unless it is 0."""
    scaled: Matrix = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return scaled


def cosines(ones: Matrix, others: Matrix) -> Floats:
    """Of unit vectors, row by row."""
    products: Floats = np.einsum("ij,ij->i", ones, others).astype(np.float64).round(3)
    return products


class Nearest(NamedTuple):
    """A row for each vector that was asked about, with the nearest first."""

    positions: Ints
    cosines: Floats


def nearest_vectors(asking: Matrix, asked: Matrix, most: int) -> Nearest:
    most = min(most, len(asked))
    found = Nearest(np.zeros((len(asking), most), np.int64), np.zeros((len(asking), most)))
    step = 1 + _CELLS_AT_ONCE // (1 + len(asked))
    for start in range(0, len(asking), step):
        block = asking[start : start + step] @ asked.T
        rows = np.arange(len(block))
        for rank in range(most):
            best = block.argmax(axis=1)
            found.positions[start + rows, rank] = best
            found.cosines[start + rows, rank] = block[rows, best]
            block[rows, best] = -np.inf
    return found._replace(cosines=found.cosines.round(3))
