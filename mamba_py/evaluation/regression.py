"""Weights under which right correspondences have high shares.

A coefficient's *effect* is its value times the usual size of the factors that it multiplies.
Effects are what the fits move, so that one prior suits them all.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from mamba_py.arrays import Floats, Mask, chain

PRIOR = 0.3
"""How firmly a weight stays where it started: a normal prior's precision on its effect."""
F1_PRIOR = 0.7
CORRECT_WEIGHT = 1.1
"""F1 gains from any cell that is right more often than F1 / 2, so the fit leans towards recall."""
SHARPNESS = 5.0
"""Of the smooth step that stands in for "the share is above 0" in F1."""
LIKELIHOOD_IN_F1 = 0.05
"""F1 alone would gain from ever larger weights, and confidences would lose their meaning."""
_NEUTRAL_EFFECT = 0.5
_SMALLEST = 0.01
_SMALLEST_SCALE = 0.2

_Loss: TypeAlias = Callable[[Floats], tuple[float, Floats]]
"""From the cells' shares to a loss, and its slope in each share."""


class JudgedCells(NamedTuple):
    """A track's correspondences: what each weight is multiplied by, and whether they are right."""

    factors: csr_array
    is_right: Mask
    expected: int

    def plus(self, *others: "JudgedCells") -> "JudgedCells":
        factors, is_right, expected = zip(self, *others, strict=True)
        return JudgedCells(vstack(factors, format="csr"), np.concatenate(is_right), sum(expected))


class Regression:
    """No weight changes its sign. Those of 0, and those that are kept, stay.

    A track counts as much as `importance` cells would in a plain regression, whatever its size.
    """

    def __init__(
        self, tracks: Sequence[JudgedCells], importance: Sequence[float], is_kept: Mask
    ) -> None:
        self._factors, self._is_right, _ = JudgedCells.plus(*tracks)
        self._tracks = chain(np.full(len(cells.is_right), at) for at, cells in enumerate(tracks))
        self._expected = np.array([max(cells.expected, 1) for cells in tracks], np.float64)
        self._importance, self._is_kept = np.array(importance, np.float64), is_kept
        squares, uses = self._factors.power(2).sum(axis=0), (self._factors != 0).sum(axis=0)
        self._scales = np.where(uses, np.sqrt(squares / uses.clip(1)), 1).clip(_SMALLEST_SCALE)

    def neutral(self, weights: Floats) -> Floats:
        """Nothing is left of the weights but their signs."""
        return np.where(self._is_kept, weights, np.sign(weights) * _NEUTRAL_EFFECT / self._scales)

    def maximise_likelihood(self, start: Floats) -> Floats:
        """Logistic regression, which makes the shares log odds."""
        return self._minimise(self._misfit, start, PRIOR)

    def maximise_f1(self, start: Floats) -> Floats:
        """Unlike the likelihood, F1 does not chase the errors that no weights could mend."""
        tracks, count = self._tracks, len(self._expected)

        def loss(shares: Floats) -> tuple[float, Floats]:
            chosen = expit(SHARPNESS * shares)
            sizes = np.bincount(tracks, chosen, count) + self._expected
            f1 = 2 * np.bincount(tracks, chosen * self._is_right, count) / sizes
            slopes = (self._importance / sizes)[tracks] * (f1[tracks] - 2 * self._is_right)
            misfit, misfit_slopes = self._misfit(shares)
            return (
                LIKELIHOOD_IN_F1 * misfit - float(self._importance @ f1),
                LIKELIHOOD_IN_F1 * misfit_slopes + slopes * SHARPNESS * chosen * (1 - chosen),
            )

        return self._minimise(loss, start, F1_PRIOR)

    def _misfit(self, shares: Floats) -> tuple[float, Floats]:
        counts = (self._importance / self._expected)[self._tracks]
        counts *= np.where(self._is_right, CORRECT_WEIGHT, 1)
        misfit = counts @ (np.logaddexp(0, shares) - self._is_right * shares)
        return float(misfit), counts * (expit(shares) - self._is_right)

    def _minimise(self, loss: _Loss, start: Floats, prior: float) -> Floats:
        scales = self._scales

        def objective(effects: Floats) -> tuple[float, Floats]:
            moved = effects - start * scales
            value, slopes = loss(self._factors @ (effects / scales))
            slope = self._factors.T @ slopes / scales + prior * moved
            return value + prior * float(moved @ moved) / 2, slope

        is_fixed = self._is_kept | (start == 0)
        lower = np.where(is_fixed, start, np.where(start > 0, _SMALLEST, -np.inf)) * scales
        upper = np.where(is_fixed, start, np.where(start < 0, -_SMALLEST, np.inf)) * scales
        bounds = np.column_stack((lower, upper))
        fitted = minimize(objective, start * scales, jac=True, method="L-BFGS-B", bounds=bounds).x
        return np.where(is_fixed, start, (fitted / scales).round(2))
