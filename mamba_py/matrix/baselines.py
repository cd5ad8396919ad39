"""The selectors that need no search. Each gives positions among the non-zero cells."""

import numpy as np

from mamba_py.arrays import Floats, Ints
from mamba_py.matrix.assignment import greedy_assignment
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.objective import Objective

_ROUNDING = 1e-12


def most_deviant(objective: Objective) -> Ints:
    """The paper's Algorithm 1. No mean exceeds its maximum, so MCD peaks at a single cell."""
    deltas = objective.deltas
    return np.flatnonzero((deltas > 0) & (deltas == deltas.max(initial=0)))[:1]


def stable_marriage(cells: MatrixCells) -> Ints:
    """Both sides rank by the same values, so the best remaining cell is always a stable pair."""
    return np.sort(greedy_assignment(cells.rows, cells.columns, cells.values))


def dominant(cells: MatrixCells) -> Ints:
    return np.flatnonzero(cells.dominate((cells.rows, cells.columns), cells.values))


def max_delta(cells: MatrixCells, scores: Floats, delta: float) -> Ints:
    """Cells within `delta` of the way from their row's best score down to its mean."""
    best = cells.row_maxima(scores)
    least = best - delta * (best - cells.row_sums(scores) / max(cells.shape[1], 1))
    return np.flatnonzero((scores > 0) & (scores >= least[cells.rows] * (1 - _ROUNDING)))


def max_delta_mcd(cells: MatrixCells, delta: float) -> Ints:
    """Max-Delta on Δ. That is a square, so cells below their mean must be kept from scoring."""
    above = cells.deviations((cells.rows, cells.columns), cells.values)
    return max_delta(cells, np.maximum(above, 0) ** 2, delta)
