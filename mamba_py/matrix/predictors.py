"""Scores that foretell the quality of a match, or of one cell, with no reference.

A match need not be 1:1 and may hold zero cells. A repeated cell counts once, and the empty match
scores 0. The paper defines BMM, LMM, Max, STDEV and Avg on a matrix: here that is the matrix with
every cell outside the match set to 0. To score a whole matrix, pass `values.nonzero()`.
"""

import math
from collections.abc import Callable, Mapping

import numpy as np

from mamba_py.arrays import Floats, Ints, distinct, total
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.methods import DEFAULT_BETA
from mamba_py.matrix.model import Match, Values
from mamba_py.matrix.objective import competitor_deviation, quality


def mcd(values: Values, match: Match) -> float:
    """Match Competitor Deviation: the root of the mean Δ."""
    deltas = delta(values, _once(match))
    return float(competitor_deviation(len(deltas), deltas.sum()))


def mwbm(values: Values, match: Match) -> float:
    """The sum of the values."""
    return float(val(values, _once(match)).sum())


def q(values: Values, match: Match, beta: float = DEFAULT_BETA) -> float:
    """MCD^β · MWBM^(1-β)."""
    deltas = delta(values, _once(match))
    return float(quality(len(deltas), mwbm(values, match), deltas.sum(), beta))


def bmm(values: Values, match: Match) -> float:
    """The cosine to the same matrix rounded at 0.5."""
    found = val(values, _once(match))
    high = found[found >= 0.5]
    return _ratio(high.sum(), math.sqrt(len(high) * (found**2).sum()))


def lmm(values: Values, match: Match) -> float:
    """The cosine to a matrix with a single 1 in each row, at its greatest value."""
    kept = _restricted(values, match)
    norms = math.sqrt(kept.shape[0] * (kept.values**2).sum())
    return _ratio(kept.row_maxima(kept.values).sum(), norms)


def maximum(values: Values, match: Match) -> float:
    """The mean over all rows of the greatest value."""
    kept = _restricted(values, match)
    return _mean(kept.row_maxima(kept.values))


def stdev(values: Values, match: Match) -> float:
    """The mean over all rows of the population standard deviation."""
    kept = _restricted(values, match)
    width = max(kept.shape[1], 1)
    means = kept.row_sums(kept.values) / width
    zeros = width - kept.row_sums(np.ones(len(kept)))
    squares = kept.row_sums((kept.values - means[kept.rows]) ** 2) + zeros * means**2
    return _mean(np.sqrt(squares / width))


def average(values: Values, match: Match) -> float:
    """The mean over all rows of the mean value."""
    kept = _restricted(values, match)
    return _ratio(kept.values.sum(), math.prod(kept.shape))


def dominants(values: Values, match: Match) -> float:
    """The match's cells that top their row and column of the whole matrix, per row."""
    whole, match = MatrixCells.from_values(values), _once(match)
    return _ratio(int(whole.dominate(match, whole.at(match)).sum()), whole.shape[0])


def lc(values: Values, match: Match) -> float:
    """Local confidence: mean selected less mean unselected value, over rows with a selection."""
    whole, match = MatrixCells.from_values(values), _once(match)
    rows, place, counts = np.unique(match[0], return_inverse=True, return_counts=True)
    selected = total(place, whole.at(match), len(rows))
    others = whole.row_sums(whole.values)[rows] - selected
    return _mean(selected / counts - others / np.maximum(whole.shape[1] - counts, 1))


def delta(values: Values, cells: Match) -> Floats:
    """Δ: the squared distance from the mean of the cell's row and column."""
    whole, cells = MatrixCells.from_values(values), _indexes(cells)
    return whole.deviations(cells, whole.at(cells)) ** 2


def val(values: Values, cells: Match) -> Floats:
    """The value itself."""
    return MatrixCells.from_values(values).at(_indexes(cells))


def nnv(values: Values, cells: Match) -> Floats:
    """(v - min) / (max - min) over the cell's row and column; 0 where those are all equal."""
    whole, (rows, columns) = MatrixCells.from_values(values), _indexes(cells)
    height, width = whole.shape
    least = np.minimum(
        _minima(whole.rows, whole.values, height, width)[rows],
        _minima(whole.columns, whole.values, width, height)[columns],
    )
    spread = whole.rivals_maxima((rows, columns)) - least
    return (whole.at((rows, columns)) - least) / np.where(spread > 0, spread, 1)


def crv(values: Values, cells: Match) -> Floats:
    """The share of the other cells in the row and column that are lower."""
    whole, (rows, columns) = MatrixCells.from_values(values), _indexes(cells)
    found = whole.at((rows, columns))
    others = sum(whole.shape) - 2
    levels, ranks = np.unique(whole.values, return_inverse=True)
    rank, span = np.searchsorted(levels, found), len(levels)
    lower = np.full(len(found), others + 2)
    for lines, asked in ((whole.rows, rows), (whole.columns, columns)):
        keys = np.sort(lines * span + ranks)
        lower -= keys.searchsorted((asked + 1) * span) - keys.searchsorted(asked * span + rank)
    shares: Floats = np.where(found > 0, lower / max(others, 1), 0.0)
    return shares


MATCH_PREDICTORS: Mapping[str, Callable[[Values, Match], float]] = {
    predictor.__name__: predictor
    for predictor in (mcd, mwbm, q, bmm, lmm, maximum, stdev, average, dominants, lc)
}
ENTRY_PREDICTORS: Mapping[str, Callable[[Values, Match], Floats]] = {
    predictor.__name__: predictor for predictor in (delta, val, nnv, crv)
}


def _indexes(match: Match) -> Match:
    return np.asarray(match[0], np.int64), np.asarray(match[1], np.int64)


def _once(match: Match) -> Match:
    rows, columns = _indexes(match)
    kept = distinct(rows, columns)
    return rows[kept], columns[kept]


def _restricted(values: Values, match: Match) -> MatrixCells:
    whole, match = MatrixCells.from_values(values), _once(match)
    return MatrixCells(whole.shape, *match, whole.at(match))


def _minima(lines: Ints, values: Floats, count: int, length: int) -> Floats:
    """The least value of each row or column, which is 0 unless it is full."""
    least = np.where(np.bincount(lines, minlength=count) == length, np.inf, 0.0)
    np.minimum.at(least, lines, values)
    return least


def _mean(values: Floats) -> float:
    return _ratio(values.sum(), len(values))


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0
