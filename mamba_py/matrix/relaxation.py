"""Upper bounds on Q for each size of match, from assignment problems.

With W the sum of values, D that of Δ and k the size, Q = W^b · D^a / k^a for a = β/2, b = 1 - β.
For any ratio r > 0 the inequality of the means gives W^b · (rD)^a ≤ (S / (a + b))^(a + b), where
S = bW + arD, with equality when r = W / D. S is a sum over cells. Subtract a Lagrange multiplier,
the *toll*, from each cell and solve the assignment problem: its optimum plus k tolls bounds S, and
so Q, for every k at once.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, chain
from mamba_py.deadline import check_deadline
from mamba_py.matrix.assignment import best_assignment
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.objective import Objective, quality

TOLERANCE = 1e-10
"""A bound within this share of the best Q proves it."""
_ROUNDING = 1e-13


class Point(NamedTuple):
    """A 1:1 match with its sums."""

    chosen: Ints
    size: int
    weight: float
    delta: float

    @property
    def ratio(self) -> float:
        return self.weight / self.delta if self.delta else math.inf


@dataclass
class Incumbent:
    """The best match seen anywhere in the search."""

    objective: Objective
    chosen: Ints
    q: float

    def offer(self, chosen: Ints) -> Point:
        sums = self.objective.sums(chosen)
        q = float(quality(*sums, self.objective.beta))
        if q > self.q:
            self.chosen, self.q = chosen, q
        return Point(chosen, *sums)

    def meets(self, bound: float) -> bool:
        return bound <= self.q * (1 + TOLERANCE)


class Relaxation:
    """The matches made of all `forced` cells and any `free` ones, with `bounds` on Q by size."""

    def __init__(
        self, best: Incumbent, forced: Ints, free: Ints, bounds: Floats, known: Iterable[Ints]
    ) -> None:
        self.best, self.forced, self.free, self.bounds = best, forced, free, bounds
        self.points = [best.offer(chosen) for chosen in (forced, *known)]
        self._a, self._b = best.objective.beta / 2, 1 - best.objective.beta
        cells = best.objective.cells
        self._rows, self._columns = cells.match(free)
        self._values, self._deltas = cells.values[free], best.objective.deltas[free]

    def climb(self) -> None:
        """Follow Q's gradient from the incumbent, since a good incumbent rules out most sizes."""
        before = 0.0
        while self.best.q > before:
            before, point = self.best.q, self.best.offer(self.best.chosen)
            self._solve(point.ratio, self._a * point.weight / point.size)

    def tighten(self, size: int) -> tuple[Point, Point] | None:
        """Lower one size's bound until the incumbent meets it, and return None.

        If no assignment problem can do that, return two matches with the bound between them: the
        *heavy* one has the greater W, and the *deviant* one the greater D.
        """
        ratio = min(reversed(self.points), key=lambda p: (not p.delta, abs(p.size - size))).ratio
        heavy = deviant = None
        while True:
            if is_extreme := ratio == math.inf:
                # Any Δ at all then outweighs every value.
                least = self._deltas[self._deltas > 0].min(initial=1.0)
                ratio = 2 * size / self._a / float(least)
            point = self._best_of_size(size, ratio)
            if point is None or self.best.meets(self.bounds[size]):
                return None
            if is_extreme and not point.delta:
                self.bounds[size] = 0
                return None
            if heavy and deviant:
                reached = max(self._score(heavy, ratio), self._score(deviant, ratio))
                if self._score(point, ratio) <= reached * (1 + _ROUNDING):
                    return heavy, deviant
            if point.ratio > ratio:
                heavy = point
            else:
                deviant = point
            ratio = self._best_ratio(heavy, deviant) if heavy and deviant else point.ratio

    def _best_ratio(self, heavy: Point, deviant: Point) -> float:
        """W / D where Q is greatest on the line from one match to the other."""
        if deviant.delta <= heavy.delta:
            return heavy.ratio
        slope = (heavy.weight - deviant.weight) / (deviant.delta - heavy.delta)
        return min(max(self._b / self._a * slope, deviant.ratio), heavy.ratio)

    def _best_of_size(self, size: int, ratio: float) -> Point | None:
        """The match of this size with the greatest S, or None once the size is ruled out."""
        if size == len(self.forced):
            self.bounds[size] = 0
            return None
        if all(point.size <= size for point in self.points):
            # This subsidy makes one more cell worth any loss, so no match is larger than the next.
            subsidy = len(self.bounds) * float(self._weights(ratio).max(initial=0))
            for toll in (0.0, -subsidy):
                point = self._solve(ratio, toll)
                if point.size >= size or self.best.meets(self.bounds[size]):
                    break
            else:
                self.bounds[point.size + 1 :] = 0
            if point.size == size:
                return point
        while not self.best.meets(self.bounds[size]):
            smaller, larger = self._neighbours(size, ratio)
            low = self._score(smaller, ratio)
            toll = (self._score(larger, ratio) - low) / (larger.size - smaller.size)
            point = self._solve(ratio, toll)
            if point.size == size:
                return point
            expected = low + toll * (point.size - smaller.size)
            if self._score(point, ratio) - expected <= _ROUNDING * self._score(larger, ratio):
                return self._blend(smaller, larger, size)
        return None

    def _neighbours(self, size: int, ratio: float) -> tuple[Point, Point]:
        """The known matches of other sizes whose chord passes highest over this size."""
        tops: dict[int, tuple[int, float, Point]] = {}
        for point in self.points:
            score = self._score(point, ratio)
            if point.size != size and (point.size not in tops or score > tops[point.size][1]):
                tops[point.size] = point.size, score, point
        hull: list[tuple[int, float, Point]] = []
        for x, y, point in (tops[key] for key in sorted(tops)):
            while len(hull) > 1:
                (x0, y0, _), (x1, y1, _) = hull[-2:]
                if (y1 - y0) * (x - x0) > (y - y0) * (x1 - x0):
                    break
                hull.pop()
            hull.append((x, y, point))
        return next((left[2], right[2]) for left, right in pairwise(hull) if right[0] > size)

    def _blend(self, smaller: Point, larger: Point, size: int) -> Point:
        """Both are optimal under one toll, and so is any mix of the paths in which they differ."""
        paths = differences(self.best.objective.cells, smaller.chosen, larger.chosen)
        growing = [path for path in paths if 2 * np.isin(path, larger.chosen).sum() > len(path)]
        point = self.best.offer(np.setxor1d(smaller.chosen, chain(growing[: size - smaller.size])))
        self.points.append(point)
        return point

    def _solve(self, ratio: float, toll: float) -> Point:
        check_deadline()
        found = best_assignment(self._rows, self._columns, self._weights(ratio) - toll)
        point = self.best.offer(np.sort(np.concatenate([self.forced, self.free[found]])))
        self.points.append(point)
        a, b, sizes = self._a, self._b, np.arange(1, len(self.bounds))
        most = np.maximum(self._score(point, ratio) + toll * (sizes - point.size), 0)
        bounds = (most / (a + b)) ** (a + b) / (ratio * sizes) ** a
        self.bounds[1:] = np.minimum(self.bounds[1:], bounds)
        return point

    def _weights(self, ratio: float) -> Floats:
        return self._b * self._values + self._a * ratio * self._deltas

    def _score(self, point: Point, ratio: float) -> float:
        return self._b * point.weight + self._a * ratio * point.delta


def differences(cells: MatrixCells, one: Ints, other: Ints) -> list[Ints]:
    """The alternating paths and cycles in which two 1:1 matches differ."""
    changed = np.setxor1d(one, other)
    rows, columns = cells.match(changed)
    lines = zip(rows.tolist(), (~columns).tolist(), strict=True)
    unvisited = dict(zip(changed.tolist(), lines, strict=True))
    on_line: dict[int, list[int]] = {}
    for cell, ends in unvisited.items():
        for line in ends:
            on_line.setdefault(line, []).append(cell)
    paths = []
    while unvisited:
        path, waiting = [], [next(iter(unvisited))]
        while waiting:
            if (cell := waiting.pop()) in unvisited:
                path.append(cell)
                waiting += [near for line in unvisited.pop(cell) for near in on_line[line]]
        paths.append(np.array(path, np.int64))
    return paths
