"""Weights under which right correspondences have high shares, with each track counting equally."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from mamba_py.arrays import Floats, Mask

PRIOR = 0.3
"""How firmly a weight stays where it started: a normal prior's precision on its usual effect."""
CORRECT_WEIGHT = 1.3
"""F1 gains from any cell that is right more often than F1 / 2, so the fit leans towards recall."""
SHARPNESS = 4.0
"""Of the smooth step that stands in for "the share is above 0" in F1."""
F1_PRIOR = 1.0
_SMALLEST = 0.01


class Cells(NamedTuple):
    """A track's correspondences: what each weight is multiplied by, and whether they are right."""

    factors: Floats
    is_right: Floats
    expected: int


class Limits(NamedTuple):
    """No weight changes its sign. Those of 0, and those that are kept, stay."""

    start: Floats
    scales: Floats
    is_kept: Mask


def maximise_likelihood(tracks: Sequence[Cells], limits: Limits) -> Floats:
    """Logistic regression, which makes the shares log odds."""

    def loss(cells: Cells, shares: Floats) -> tuple[float, Floats]:
        counts = np.where(cells.is_right, CORRECT_WEIGHT, 1) / cells.expected
        misfit = counts @ (np.logaddexp(0, shares) - cells.is_right * shares)
        return float(misfit), counts * (expit(shares) - cells.is_right)

    return _minimise(loss, tracks, limits, PRIOR)


def maximise_f1(tracks: Sequence[Cells], limits: Limits) -> Floats:
    """Unlike the likelihood, F1 does not chase the errors that no weights could mend."""

    def loss(cells: Cells, shares: Floats) -> tuple[float, Floats]:
        chosen = expit(SHARPNESS * shares)
        size = chosen.sum() + cells.expected
        f1 = 2 * chosen @ cells.is_right / size
        return -f1, (f1 - 2 * cells.is_right) / size * SHARPNESS * chosen * (1 - chosen)

    return _minimise(loss, tracks, limits, F1_PRIOR)


def _minimise(
    loss: Callable[[Cells, Floats], tuple[float, Floats]],
    tracks: Sequence[Cells],
    limits: Limits,
    prior: float,
) -> Floats:
    start, scales, is_kept = limits
    # Every track counts as much as one of the middle size, which each holds twice.
    count = median(cells.expected for cells in tracks) / 2

    def objective(effects: Floats) -> tuple[float, Floats]:
        moved = effects - start * scales
        value, slope = prior * moved @ moved / 2, prior * moved
        for cells in tracks:
            misfit, slopes = loss(cells, cells.factors @ (effects / scales))
            value, slope = value + count * misfit, slope + count * (slopes @ cells.factors) / scales
        return float(value), slope

    is_fixed = is_kept | (start == 0)
    lower = np.where(is_fixed, start, np.where(start > 0, _SMALLEST, -np.inf)) * scales
    upper = np.where(is_fixed, start, np.where(start < 0, -_SMALLEST, np.inf)) * scales
    bounds = np.column_stack((lower, upper))
    fitted = minimize(objective, start * scales, jac=True, method="L-BFGS-B", bounds=bounds).x
    return np.where(is_fixed, start, (fitted / scales).round(2))
