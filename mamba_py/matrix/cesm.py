"""The Cross-Entropy Schema Matcher: the paper's Algorithm 2, and a way to run it at scale."""

import math

import numpy as np

from mamba_py.arrays import Ints, chain, mark, ranks_within, total
from mamba_py.deadline import OutOfTimeError, check_deadline
from mamba_py.matrix.assignment import renumber
from mamba_py.matrix.objective import Objective, quality
from mamba_py.matrix.sampling import draw_matches
from mamba_py.printable import counted

ELITE_SHARE = 0.01
SMOOTHING = 0.3
"""The share of a cell's old chance in its new one."""
MAX_CELLS = 5_000
MAX_SIZE = 100
"""With more non-zero cells, or room for a larger match, the matrix is pruned and cut up."""

_TOO_LARGE = f"The matrix has over {MAX_CELLS:,} non-zero cells or room for over {MAX_SIZE} pairs"
_PATIENCE = 3
_MAX_ROUNDS = 100
_FEWEST_ELITE = 10
_RIVALS = 4
_BLOCK_ROWS = 32
_PASSES = 4
_MOST_BLOCKS = 150
"""Passes are left out to stay below this many blocks in all, but two are always made."""
_SAMPLES_OVER_BLOCKS = 40_000
_FEWEST_SAMPLES = 300
_MOST_SAMPLES = 2_000


def cesm(objective: Objective, samples: int, seed: int) -> tuple[Ints, str]:
    """The best 1:1 match seen, and a sentence if the matrix was too large to sample whole."""
    cells, random = objective.cells, np.random.default_rng(seed)
    start = objective.greedy()
    if not len(start):
        return start, ""
    if len(cells) > MAX_CELLS or cells.most_pairs() > MAX_SIZE:
        return _in_blocks(objective, start, samples, random)
    return _learn(objective, np.arange(len(cells)), start[:0], samples, random), ""


def _learn(
    objective: Objective, block: Ints, fixed: Ints, samples: int, random: np.random.Generator
) -> Ints:
    """The cells of `block` that gave the greatest Q together with the `fixed` cells."""
    rows, columns = map(renumber, objective.cells.match(block))
    values, deltas = objective.cells.values[block], objective.deltas[block]
    rest = objective.sums(fixed)
    # From only a handful of samples, chances collapse before anything is learnt.
    elite_size = max(math.ceil(ELITE_SHARE * samples), min(_FEWEST_ELITE, samples))
    chances = np.full(len(block), 0.5)
    best, best_q, cutoff, unchanged = block[:0], 0.0, -1.0, 0
    for _ in range(_MAX_ROUNDS):
        owners, accepted = draw_matches(rows, columns, chances, samples, random)
        scores = quality(
            rest.size + np.bincount(owners, minlength=samples),
            rest.weight + total(owners, values[accepted], samples),
            rest.delta + total(owners, deltas[accepted], samples),
            objective.beta,
        )
        if scores.max() > best_q:
            best, best_q = np.sort(block[accepted[owners == scores.argmax()]]), scores.max()
        previous, cutoff = cutoff, np.partition(scores, -elite_size)[-elite_size]
        unchanged = unchanged + 1 if math.isclose(cutoff, previous, rel_tol=1e-12) else 0
        if unchanged == _PATIENCE:
            break
        # A sample adds its cells up in its own order, so equal matches differ by rounding.
        elite = scores >= cutoff * (1 - 1e-12)
        shares = np.bincount(accepted[elite[owners]], minlength=len(block)) / elite.sum()
        chances = SMOOTHING * chances + (1 - SMOOTHING) * shares
    return best


def _in_blocks(
    objective: Objective, chosen: Ints, samples: int, random: np.random.Generator
) -> tuple[Ints, str]:
    """Sample each block of rows afresh while the rest of the match stands, and keep any gain."""
    cells = objective.cells
    kept = _promising(objective, chosen)
    if not len(kept):
        return chosen, f"{_TOO_LARGE}, so CESM kept a greedy match, in which no cell is in doubt."
    # Each pass cuts in other places, so that rivals parted by one cut can meet in another.
    passes = [_blocks(objective, kept, random) for _ in range(_PASSES)]
    count = len(passes[0])
    del passes[max(_MOST_BLOCKS // count, 2) :]
    samples = min(samples, _MOST_SAMPLES, max(_SAMPLES_OVER_BLOCKS // count, _FEWEST_SAMPLES))
    for block in (block for blocks in passes for block in blocks):
        try:
            check_deadline()
        except OutOfTimeError:
            return chosen, f"{_TOO_LARGE}, so CESM improved a greedy match until the time limit."
        fixed = np.setdiff1d(chosen, block, assume_unique=True)
        free = block[~mark(cells.columns[fixed], cells.shape[1])[cells.columns[block]]]
        if len(free):
            found = np.union1d(fixed, _learn(objective, free, fixed, samples, random))
            chosen = max(chosen, found, key=objective.q)
    return chosen, (
        f"{_TOO_LARGE}, so CESM improved a greedy match on a pruned matrix ({len(kept):,} of "
        f"{len(cells):,} cells), in {counted(count, 'block')}, with {samples:,} samples a round."
    )


def _promising(objective: Objective, chosen: Ints) -> Ints:
    """The cells of the match that are in doubt, and the best few of each row that might raise Q."""
    cells, sums = objective.cells, objective.sums(chosen)
    gains = objective.gains(sums)
    # The gains hold only near this match, so cells that fall a little short get a chance too.
    margin = 0.1 * objective.beta / sums.size
    # A cell is beyond doubt if it gains more than its best rivals in row and column together.
    rivals = np.where(mark(chosen, len(cells)), 0, gains)
    rows, columns = cells.match(chosen)
    at_stake = cells.row_maxima(rivals)[rows] + cells.column_maxima(rivals)[columns]
    is_sure = gains[chosen] > at_stake + margin
    near = np.flatnonzero((gains > -margin) & cells.fit_beside(chosen[is_sure]))
    rows, columns = cells.match(near)
    by_row, by_column = ranks_within(rows, gains[near]), ranks_within(columns, gains[near])
    return np.union1d(chosen[~is_sure], near[ranks_within(rows, -(by_row + by_column)) < _RIVALS])


def _blocks(objective: Objective, kept: Ints, random: np.random.Generator) -> list[Ints]:
    """Cut the cells by row, so that rows which compete for a column tend to stay together."""
    cells = objective.cells
    in_row: dict[int, list[int]] = {}
    in_column: dict[int, list[int]] = {}
    for cell in kept[np.argsort(-cells.values[kept], kind="stable")].tolist():
        in_row.setdefault(int(cells.rows[cell]), []).append(cell)
        in_column.setdefault(int(cells.columns[cell]), []).append(int(cells.rows[cell]))
    ordered: list[Ints] = []
    for first in random.permutation(list(in_row)).tolist():
        queue = [first]
        for row in queue:
            if own := in_row.pop(row, None):
                ordered.append(np.array(own))
                queue += [
                    rival for cell in own for rival in in_column.pop(int(cells.columns[cell]), ())
                ]
                if len(ordered) % _BLOCK_ROWS == 0:
                    break
    return [chain(ordered[at : at + _BLOCK_ROWS]) for at in range(0, len(ordered), _BLOCK_ROWS)]
