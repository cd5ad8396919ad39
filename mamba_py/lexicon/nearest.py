"""The texts of one side that look most like each text of the other, by sparse products."""

from collections.abc import Iterable

import numpy as np

from mamba_py.arrays import Floats, Ints, Pairs, chain, distinct, ranks_within
from mamba_py.lexicon.ngrams import TermVectors

MAX_PRODUCTS = 200_000_000
"""The commonest terms are left out of the search until it needs no more than this."""
_CHUNK_PRODUCTS = 2_000_000


def nearest(vectors: TermVectors, split: int, most: int, least_cosine: float) -> Pairs:
    """An owner before `split` and one after, if either is among the other's nearest."""
    from scipy.sparse import csr_array

    owners, terms = vectors.owners, vectors.terms
    before, after = (
        np.bincount(terms[side], minlength=vectors.width)
        for side in (owners < split, owners >= split)
    )
    costs = before * after
    order = np.argsort(costs, kind="stable")
    costs[order[np.cumsum(costs[order]) > MAX_PRODUCTS]] = 0
    used = costs[terms] > 0
    matrix = csr_array(
        (
            vectors.weights[used].astype(np.float32),
            (owners[used].astype(np.int32), terms[used].astype(np.int32)),
        ),
        shape=(len(vectors.sizes), vectors.width),
    )
    indexed = matrix[split:].T.tocsr()
    step = max(1, split * _CHUNK_PRODUCTS // max(1, int(costs.sum())))
    parts = [(chain([]), chain([]), np.zeros(0))]
    for start in range(0, split, step):
        block = matrix[start : min(start + step, split)] @ indexed
        block.sort_indices()
        near = np.flatnonzero(block.data >= least_cosine)
        rows = np.searchsorted(block.indptr, near, "right") - 1
        found = start + rows, split + block.indices[near], block.data[near]
        parts.append(_among_nearest(*found, most))
    ones, others, cosines = map(chain, zip(*parts, strict=True))
    return _among_nearest(ones, others, cosines, most)[:2]


def nearest_in_any(
    views: Iterable[TermVectors], split: int, most: int, least_cosine: float
) -> Pairs:
    """The pairs that are `nearest` in one view or more, each once."""
    found = [nearest(view, split, most, least_cosine) for view in views]
    ones, others = (chain(pairs[side] for pairs in found) for side in (0, 1))
    rows = distinct(ones, others)
    return ones[rows], others[rows]


def _among_nearest(
    ones: Ints, others: Ints, cosines: Floats, most: int
) -> tuple[Ints, Ints, Floats]:
    kept = (ranks_within(ones, cosines) < most) | (ranks_within(others, cosines) < most)
    return ones[kept], others[kept], cosines[kept]
