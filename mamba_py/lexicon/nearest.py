"""The texts of one side that look most like each text of the other, by sparse products."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np

from mamba_py.arrays import (
    Column,
    Floats,
    Ints,
    Mask,
    Pairs,
    chain,
    distinct,
    group_rows,
    join,
    ranks_within,
    total,
)
from mamba_py.deadline import check_deadline
from mamba_py.lexicon.ngrams import TermVectors

MAX_PRODUCTS = 200_000_000
"""The commonest terms are left out of the search until it needs no more than this."""
_CHUNK_PRODUCTS = 2_000_000
_FEW_PRODUCTS = 1_000_000
"""Up to this many take less time than importing SciPy."""
_FEW_NEAREST = 20
"""If more are wanted, bounds on their cosines cost more than they spare."""

_Cells: TypeAlias = tuple[Ints, Ints, Floats]


def nearest(vectors: TermVectors, split: int, most: int, least_cosine: float) -> Pairs:
    """An owner before `split` and one after, if either is among the other's nearest."""
    owners, terms = vectors.owners, vectors.terms
    before, after = (
        np.bincount(terms[side], minlength=vectors.width)
        for side in (owners < split, owners >= split)
    )
    costs = before * after
    order = np.argsort(costs, kind="stable")
    costs[order[np.cumsum(costs[order]) > MAX_PRODUCTS]] = 0
    products, used = int(costs.sum()), costs[terms] > 0
    entries = owners[used], terms[used], vectors.weights[used]
    blocks: Iterable[_Cells]
    if products <= _FEW_PRODUCTS:
        blocks = [_joined(*entries, split)]
    else:
        blocks = _multiplied(*entries, split, rows=max(1, split * _CHUNK_PRODUCTS // products))
    blocks = (_filtered(block, block[2] >= least_cosine) for block in blocks)
    if products > _FEW_PRODUCTS and 0 < most <= _FEW_NEAREST:
        blocks = _contenders(blocks, int(owners.max()) + 1, most)
    parts = (_among_nearest(*block, most=most) for block in blocks)
    return _among_nearest(*map(chain, zip(*parts, strict=True)), most=most)[:2]


def nearest_in_any(
    views: Iterable[TermVectors], split: int, most: int, least_cosine: float
) -> Pairs:
    """The pairs that are `nearest` in one view or more, each once."""
    found = [nearest(view, split, most, least_cosine) for view in views]
    ones, others = (chain(pairs[side] for pairs in found) for side in (0, 1))
    rows = distinct(ones, others)
    return ones[rows], others[rows]


def _joined(owners: Ints, terms: Ints, weights: Floats, split: int) -> _Cells:
    firsts, seconds = np.flatnonzero(owners < split), np.flatnonzero(owners >= split)
    i, j = join(terms[firsts], terms[seconds])
    ones, others = owners[firsts[i]], owners[seconds[j]]
    rows, groups = group_rows((ones, others), len(ones))
    return (
        ones[rows],
        others[rows],
        total(groups, weights[firsts[i]] * weights[seconds[j]], len(rows)),
    )


def _multiplied(
    owners: Ints, terms: Ints, weights: Floats, split: int, rows: int
) -> Iterator[_Cells]:
    """The same cosines, for so many rows at a time."""
    from scipy.sparse import csr_array

    matrix = csr_array(
        (weights.astype(np.float32), (owners.astype(np.int32), terms.astype(np.int32)))
    )
    indexed = matrix[split:].T.tocsr()
    for start in range(0, split, rows):
        check_deadline()
        block = (matrix[start : min(start + rows, split)] @ indexed).tocoo()
        yield start + block.row.astype(np.int64), split + block.col.astype(np.int64), block.data


def _contenders(blocks: Iterable[_Cells], size: int, most: int) -> Iterator[_Cells]:
    """Of each block, the cells that may be among the nearest. Bounds spare most of the sorting."""
    # The rows are dealt into `most` groups. A cell that does not beat its column's best so far in
    # any group has that many ahead of it.
    best_by_group = np.full((most, size), -np.inf, np.float32)
    for ones, others, cosines in blocks:
        near_in_row = cosines >= _bound_in_runs(ones, cosines, most)
        near_in_column = cosines > best_by_group.min(axis=0)[others]
        rows, columns, values = _filtered((ones, others, cosines), near_in_column)
        np.maximum.at(best_by_group, (rows % most, columns), values)
        yield _filtered((ones, others, cosines), near_in_row | near_in_column)


def _bound_in_runs(groups: Ints, values: Floats, most: int) -> Floats:
    """For each row, a value that `most` rows in its run of equal groups reach, or else 0."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    lengths = np.diff(starts, append=len(groups))
    cuts = starts[:, None] + lengths[:, None] * np.arange(most) // most
    best_of_parts = np.maximum.reduceat(values, cuts.ravel()).reshape(cuts.shape)
    return np.repeat(np.where(lengths >= most, best_of_parts.min(axis=1), 0), lengths)


def _among_nearest(*cells: Column, most: int) -> _Cells:
    ones, others, cosines = cells
    # The bits of positive floats are in the same order, and spare `ranks_within` a search.
    scores = cosines.view(np.int32).astype(np.int64) if cosines.dtype == np.float32 else cosines
    kept = (ranks_within(ones, scores) < most) | (ranks_within(others, scores) < most)
    return _filtered((ones, others, cosines), kept)


def _filtered(cells: _Cells, kept: Mask) -> _Cells:
    return cells[0][kept], cells[1][kept], cells[2][kept]
