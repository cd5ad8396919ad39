"""The nearest of some unit vectors to others, in about linear time."""

from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints
from mamba_py.lexicon.vector_cache import Matrix

MOST_COMPARED = 20_000
"""If both sides have more vectors than this, each is compared only with some clusters."""
_CLUSTER = 256
"""The mean size of one."""
_CLUSTERS_SEARCHED = 24
_ROUNDS_OF_CLUSTERING = 3
_CELLS_AT_ONCE = 4_000_000


class Nearest(NamedTuple):
    """A row for each vector that was asked about, with the nearest first."""

    positions: Ints
    cosines: Floats


def unit(vectors: Matrix) -> Matrix:
    """Each with a length of 1, unless it is 0."""
    scaled: Matrix = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return scaled


def nearest_vectors(asking: Matrix, asked: Matrix, most: int) -> Nearest:
    is_large = min(len(asking), len(asked)) > MOST_COMPARED
    found = (_among_clusters if is_large else _among_all)(asking, asked, most)
    return found._replace(cosines=found.cosines.round(3))


def _among_all(asking: Matrix, asked: Matrix, most: int) -> Nearest:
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
    return found


def _among_clusters(asking: Matrix, asked: Matrix, most: int) -> Nearest:
    centres = asked[::_CLUSTER]
    for _ in range(_ROUNDS_OF_CLUSTERING):
        clusters = [x for x in _closest_to_each(centres, asked, 1) if len(x)]
        centres = unit(np.array([asked[members].sum(axis=0) for members in clusters]))
    found = Nearest(np.zeros((len(asking), most), np.int64), np.full((len(asking), most), -1.0))
    searchers = _closest_to_each(centres, asking, _CLUSTERS_SEARCHED)
    for members, rows in zip(clusters, searchers, strict=True):
        near = _among_all(asking[rows], asked[members], most)
        positions = np.hstack([found.positions[rows], members[near.positions]])
        cosines = np.hstack([found.cosines[rows], near.cosines])
        best = np.argsort(-cosines, axis=1, kind="stable")[:, :most]
        found.positions[rows] = np.take_along_axis(positions, best, axis=1)
        found.cosines[rows] = np.take_along_axis(cosines, best, axis=1)
    return found


def _closest_to_each(centres: Matrix, vectors: Matrix, most: int) -> list[Ints]:
    """For each centre, the positions of the vectors that have it among their nearest."""
    chosen = _among_all(vectors, centres, most).positions
    ends = np.bincount(chosen.ravel(), minlength=len(centres)).cumsum()
    return np.split(np.argsort(chosen.ravel(), kind="stable") // chosen.shape[1], ends[:-1])
