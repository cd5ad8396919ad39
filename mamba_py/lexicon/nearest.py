"""The texts of one side that look most like each text of the other, by sparse products."""

import numpy as np

from mamba_py.arrays import Pairs, chain, ranks_within
from mamba_py.lexicon.ngrams import Trigrams

NEAREST = 10
MIN_COSINE = 0.25
MAX_PRODUCTS = 200_000_000
"""The commonest trigrams are left out of the search until it needs no more than this."""
_CHUNK_PRODUCTS = 2_000_000


def nearest_texts(trigrams: Trigrams, split: int) -> Pairs:
    """Positions of a text before `split` and one after, if either is among the other's nearest."""
    from scipy.sparse import csr_array

    owners, grams = trigrams.owners, trigrams.grams
    before, after = (
        np.bincount(grams[side], minlength=trigrams.width)
        for side in (owners < split, owners >= split)
    )
    costs = before * after
    order = np.argsort(costs, kind="stable")
    costs[order[np.cumsum(costs[order]) > MAX_PRODUCTS]] = 0
    used = costs[grams] > 0
    vectors = csr_array(
        (
            trigrams.weights[used].astype(np.float32),
            (owners[used].astype(np.int32), grams[used].astype(np.int32)),
        ),
        shape=(len(trigrams.sizes), trigrams.width),
    )
    indexed = vectors[split:].T.tocsr()
    step = max(1, split * _CHUNK_PRODUCTS // max(1, int(costs.sum())))
    parts = []
    for start in range(0, split, step):
        block = vectors[start : min(start + step, split)] @ indexed
        near = np.flatnonzero(block.data >= MIN_COSINE)
        rows = np.searchsorted(block.indptr, near, "right") - 1
        parts.append((start + rows, split + block.indices[near], block.data[near]))
    ones, others, cosines = map(chain, zip(*parts, strict=True))
    kept = (ranks_within(ones, cosines) < NEAREST) | (ranks_within(others, cosines) < NEAREST)
    return ones[kept], others[kept]
