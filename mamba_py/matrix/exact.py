"""The 1:1 match of greatest Q, with a proof, by branch and bound."""

import time
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask
from mamba_py.deadline import OutOfTimeError, ending_at
from mamba_py.matrix.assignment import best_assignment
from mamba_py.matrix.baselines import most_deviant
from mamba_py.matrix.objective import Objective, quality
from mamba_py.matrix.relaxation import Incumbent, Point, Relaxation, differences

_INHERITED = 8
"""How many of its parent's latest matches a branch starts with."""
_NO_CELLS: Ints = np.zeros(0, np.int64)


class BoundedMatch(NamedTuple):
    chosen: Ints
    bound: float
    """No 1:1 match has a greater Q."""
    optimal: bool


class _Branch(NamedTuple):
    """The matches of one size that hold every forced cell and no banned one."""

    size: int
    bound: float
    forced: Ints
    banned: Ints
    known: list[Ints]
    """Good matches of the parent, which save assignment problems."""


def exact(objective: Objective, time_limit: float) -> BoundedMatch:
    deadline = time.monotonic() + time_limit
    cells = objective.cells
    if objective.beta == 0:
        chosen = best_assignment(cells.rows, cells.columns, cells.values)
    elif objective.beta == 1 or not objective.deltas.any():
        chosen = most_deviant(objective)
    else:
        start = objective.greedy()
        with ending_at(deadline):
            return _search(Incumbent(objective, start, objective.q(start)))
    return BoundedMatch(chosen, objective.q(chosen), True)


def _search(best: Incumbent) -> BoundedMatch:
    everything = np.arange(len(best.objective.cells))
    root = Relaxation(best, _NO_CELLS, everything, _first_bounds(best.objective), [best.chosen])
    branches: list[_Branch] = []
    try:
        root.climb()
        while not best.meets(root.bounds.max()):
            size = int(root.bounds.argmax())
            branches += _split(root, size, _NO_CELLS)
            root.bounds[size] = 0
        branches.sort(key=lambda branch: branch.bound)
        while branches:
            # A branch stays on the stack while it is worked on, for its bound at the deadline.
            branch = branches[-1]
            is_open = not best.meets(branch.bound)
            branches[-1:] = (
                _split(_relax(best, branch), branch.size, branch.banned) if is_open else []
            )
    except OutOfTimeError:
        # The incumbent and all bounds are still valid.
        bound = float(max([root.bounds.max(), *(branch.bound for branch in branches)]))
        if not best.meets(bound):
            return BoundedMatch(best.chosen, bound, False)
    return BoundedMatch(best.chosen, best.q, True)


def _first_bounds(objective: Objective) -> Floats:
    """By size from 0: no k cells beat the k best rows, nor the k best columns."""
    cells = objective.cells
    largest = cells.most_pairs()

    def most(amounts: Floats) -> Floats:
        by_row, by_column = (
            np.sort(maxima)[::-1][:largest].cumsum()
            for maxima in (cells.row_maxima(amounts), cells.column_maxima(amounts))
        )
        return np.concatenate([[0], np.minimum(by_row, by_column)])

    sizes = np.arange(largest + 1)
    return quality(sizes, most(cells.values), most(objective.deltas), objective.beta)


def _relax(best: Incumbent, branch: _Branch) -> Relaxation:
    is_free = best.objective.cells.fit_beside(branch.forced)
    is_free[branch.banned] = False
    known = (np.union1d(branch.forced, chosen[is_free[chosen]]) for chosen in branch.known)
    bounds = np.full(branch.size + 1, branch.bound)
    return Relaxation(best, branch.forced, np.flatnonzero(is_free), bounds, known)


def _split(relaxation: Relaxation, size: int, banned: Ints) -> list[_Branch]:
    """Nothing if this size holds no better match; else its matches without a cell, and with it."""
    rivals = relaxation.tighten(size)
    if rivals is None:
        return []
    objective, forced = relaxation.best.objective, relaxation.forced
    cell = _disputed(objective, *rivals)
    bound = float(relaxation.bounds[size])
    known = [point.chosen for point in relaxation.points[-_INHERITED:]]
    twins = _twins(objective, relaxation.free, cell)
    return [
        _Branch(size, bound, forced, np.append(banned, twins), known),
        _Branch(size, bound, np.append(forced, cell), banned, known),
    ]


def _disputed(objective: Objective, heavy: Point, deviant: Point) -> int:
    """A cell of the path that moves most Δ. Many paths are mere ties, and decide nothing."""

    def moved(path: Ints) -> float:
        return abs(float(objective.deltas[path] @ np.where(np.isin(path, heavy.chosen), 1, -1)))

    path = max(differences(objective.cells, heavy.chosen, deviant.chosen), key=moved)
    return int(path[objective.deltas[path].argmax()])


def _twins(objective: Objective, free: Ints, cell: int) -> Ints:
    """The cells that become this one when equal rows, or equal columns, swap places.

    A match with one of them is as good as some match with the cell, so they are banned together.
    Repeated names would otherwise multiply the branches.
    """
    cells = objective.cells
    rows, columns = cells.match(free)
    values, deltas = cells.values[free], objective.deltas[free]

    def on_equal_line(lines: Ints, across: Ints, line: int) -> Mask:
        own = lines == line
        model = np.zeros((2, max(cells.shape)))
        model[:, across[own]] = values[own], deltas[own]
        agrees = (model[0, across] == values) & (model[1, across] == deltas)
        is_equal = (np.bincount(lines) == own.sum()) & (np.bincount(lines, agrees) == own.sum())
        found: Mask = is_equal[lines]
        return found

    in_rows = on_equal_line(rows, columns, cells.rows[cell])
    return free[in_rows & on_equal_line(columns, rows, cells.columns[cell])]
