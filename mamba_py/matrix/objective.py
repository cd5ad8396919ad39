"""Q = MCD^β · MWBM^(1-β), which depends on a match only through three sums."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mamba_py.arrays import Floats, Ints
from mamba_py.matrix.assignment import greedy_assignment
from mamba_py.matrix.cells import MatrixCells


class Sums(NamedTuple):
    size: int
    weight: float
    delta: float


def competitor_deviation(size: ArrayLike, delta: ArrayLike) -> Floats:
    """MCD of matches with these sizes and sums of Δ."""
    found: Floats = np.sqrt(np.divide(delta, np.maximum(size, 1)))
    return found


def quality(size: ArrayLike, weight: ArrayLike, delta: ArrayLike, beta: float) -> Floats:
    """Q of matches with these sizes, sums of values and sums of Δ."""
    mcd = competitor_deviation(size, delta)
    found: Floats = mcd**beta * np.asarray(weight, np.float64) ** (1 - beta)
    return found


@dataclass(frozen=True)
class Objective:
    """Q over the non-zero cells of one matrix."""

    cells: MatrixCells
    deltas: Floats
    beta: float

    @classmethod
    def from_cells(cls, cells: MatrixCells, beta: float) -> "Objective":
        return cls(cells, cells.deviations((cells.rows, cells.columns), cells.values) ** 2, beta)

    def sums(self, chosen: Ints) -> Sums:
        weight, delta = self.cells.values[chosen].sum(), self.deltas[chosen].sum()
        return Sums(len(chosen), float(weight), float(delta))

    def q(self, chosen: Ints) -> float:
        return float(quality(*self.sums(chosen), self.beta))

    def gains(self, sums: Sums) -> Floats:
        """What each cell would add to log Q near a match with these sums, to first order."""
        gains = (1 - self.beta) / sums.weight * self.cells.values
        if self.beta:
            gains += self.beta / 2 * (self.deltas / sums.delta - 1 / sums.size)
        return gains

    def greedy(self) -> Ints:
        """A good 1:1 match to start from. It is empty only if every match has a Q of 0."""
        values = self.cells.values
        alone = quality(1, values, self.deltas, self.beta)
        order = greedy_assignment(self.cells.rows, self.cells.columns, alone)
        if not len(order):
            return order
        sizes = np.arange(1, len(order) + 1)
        prefixes = quality(sizes, values[order].cumsum(), self.deltas[order].cumsum(), self.beta)
        return np.sort(order[: prefixes.argmax() + 1])
