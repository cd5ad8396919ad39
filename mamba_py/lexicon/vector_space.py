"""Comparing vectors in ways that do not depend on a model's scale."""

from functools import cache

import numpy as np

from mamba_py.arrays import Floats
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.lexicon.vector_cache import Matrix
from mamba_py.lexicon.vector_search import nearest_vectors
from mamba_py.lexicon.wordnet import read_wordnet

_ARBITRARY_WORDS = 256
_WEIGHT_OF_ARBITRARY_WORDS = 20
"""In a mean, they count as much as this many of a file's own texts."""
_NEAREST_BY_CHANCE = 3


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


def cosines(ones: Matrix, others: Matrix) -> Floats:
    """Of unit vectors, row by row."""
    products: Floats = np.einsum("ij,ij->i", ones, others).astype(np.float64).round(3)
    return products


def near_by_chance(ones: Matrix, others: Matrix, model: str) -> Floats:
    """Row by row, the distance of two plain vectors over theirs to the nearest arbitrary words.

    A model finds all words alike that it does not know, and many arbitrary words are such. So this
    is near 0 for two names that it knows to mean the same, and up to 1 where it guesses.
    """
    strangers = arbitrary_vectors(model)
    levels = [nearest_vectors(x, strangers, _NEAREST_BY_CHANCE).cosines for x in (ones, others)]
    room = (1 - np.hstack(levels).mean(axis=1)).clip(1e-3)
    shares: Floats = ((1 - cosines(ones, others)) / room).clip(0, 1)
    return shares
