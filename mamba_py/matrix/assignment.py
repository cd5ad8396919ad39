"""1:1 matches among weighted cells. Only cells of positive weight are ever chosen."""

import math
from heapq import heappop, heappush

import numpy as np

from mamba_py.arrays import Floats, Ints

# With fewer cells the whole search here is quicker than importing scipy.optimize, and with a
# thinner fill SciPy's solver would spend its time and memory on zeros.
_MANY_CELLS = 2_000
_THINNEST_FILL = 0.03
_CHUNK = 4096


def best_assignment(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    """The positions, in order, of the 1:1 match of greatest weight. Cells are in reading order."""
    useful = np.flatnonzero(weights > 0)
    rows, columns, weights = renumber(rows[useful]), renumber(columns[useful]), weights[useful]
    if not len(useful):
        return useful
    height, width = int(rows[-1]) + 1, int(columns.max()) + 1
    if len(useful) < max(_MANY_CELLS, _THINNEST_FILL * height * width):
        return useful[_augment(rows, columns, weights, height, width)]

    from scipy.optimize import linear_sum_assignment

    costs = np.zeros((height, width))
    costs[rows, columns] = -weights
    paired_rows, paired_columns = linear_sum_assignment(costs)
    partner = np.full(height, -1)
    partner[paired_rows] = paired_columns
    chosen: Ints = useful[partner[rows] == columns]
    return chosen


def greedy_assignment(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    """The heaviest cell that still fits, again and again. Earlier cells win ties."""
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights > 0)]
    row_free = np.ones(rows.max(initial=0) + 1, np.bool_)
    column_free = np.ones(columns.max(initial=0) + 1, np.bool_)
    chosen = []
    for start in range(0, len(order), _CHUNK):
        chunk = order[start : start + _CHUNK]
        for cell in chunk[row_free[rows[chunk]] & column_free[columns[chunk]]].tolist():
            if row_free[rows[cell]] and column_free[columns[cell]]:
                row_free[rows[cell]] = column_free[columns[cell]] = False
                chosen.append(cell)
    return np.array(chosen, np.int64)


def renumber(lines: Ints) -> Ints:
    """Rows or columns numbered from 0 in their order, without gaps."""
    return (np.cumsum(np.bincount(lines) > 0) - 1)[lines]


def _augment(rows: Ints, columns: Ints, weights: Floats, height: int, width: int) -> Ints:
    """Shortest augmenting paths, row by row, where a path may also end by unmatching a row.

    SciPy's sparse solver must match every row, and so cannot end a search early in this way.
    """
    starts = np.searchsorted(rows, np.arange(height + 1)).tolist()
    row_of, column_of, weight_of = rows.tolist(), columns.tolist(), weights.tolist()
    prices, owners, held = [0.0] * width, [-1] * width, [-1] * height
    for first in range(height):
        losses: dict[int, float] = {}
        via: dict[int, int] = {}
        settled: set[int] = set()
        queue: list[tuple[float, bool, int]] = []
        row, base, least, leaver, end = first, 0.0, math.inf, first, -1
        while True:
            if base < least:
                least, leaver = base, row
            for cell in range(starts[row], starts[row + 1]):
                column = column_of[cell]
                loss = base + prices[column] - weight_of[cell]
                if loss < least and loss < losses.get(column, least) and column not in settled:
                    losses[column], via[column] = loss, cell
                    heappush(queue, (loss, owners[column] >= 0, column))
            while queue and queue[0][2] in settled:
                heappop(queue)
            if not queue or queue[0][0] >= least:
                break
            loss, is_owned, column = heappop(queue)
            if not is_owned:
                least, end = loss, column
                break
            settled.add(column)
            row = owners[column]
            base = loss + weight_of[held[row]] - prices[column]
        for column in settled:
            prices[column] += least - losses[column]
        if end < 0 and leaver != first:
            end, held[leaver] = column_of[held[leaver]], -1
        while end >= 0:
            cell = via[end]
            row = owners[end] = row_of[cell]
            end = column_of[held[row]] if row != first else -1
            held[row] = cell
    return np.array([cell for cell in held if cell >= 0], np.int64)
