"""Random 1:1 matches, thousands at once: the paper's Algorithm 3."""

import numpy as np

from mamba_py.arrays import Column, Floats, Ints, Pairs, chain

_COINS_PER_BATCH = 1 << 22
_COIN_SIDES = 1 << 16


def draw_matches(
    rows: Ints, columns: Ints, chances: Floats, samples: int, random: np.random.Generator
) -> Pairs:
    """The sample and the cell of every acceptance.

    Each sample visits the cells in random order and, with its chance, accepts a cell whose row and
    column are free. As printed, the algorithm also drops the rivals of a cell that it rejects.
    """
    sides = np.rint(chances * _COIN_SIDES).astype(np.int64)
    live = np.flatnonzero(sides)
    highest_winning = (sides[live] - 1).astype(np.uint16)
    batch = max(_COINS_PER_BATCH // max(len(live), 1), 1)
    owners, accepted = [], []
    for start in range(0, samples if len(live) else 0, batch):
        visits = _shuffled_winners(highest_winning, min(batch, samples - start), random)
        sample, cell = _accept_in_order(rows[live], columns[live], visits)
        owners.append(sample + start)
        accepted.append(live[cell])
    return chain(owners), chain(accepted)


def _shuffled_winners(highest_winning: Column, samples: int, random: np.random.Generator) -> Column:
    """A column per sample: the cells that won their coin, padded with one past the last cell."""
    count = len(highest_winning)
    coins = _random_integers(samples * count, "<u2", random).reshape(samples, count)
    winners = np.flatnonzero(coins <= highest_winning)
    firsts = np.arange(samples + 1) * count
    lengths = np.diff(np.searchsorted(winners, firsts))
    cells = (winners - np.repeat(firsts[:-1], lengths)).astype(np.uint32)
    # Sorting random high bits above the cell's number is much faster than a shuffle.
    low = np.uint32((1 << count.bit_length()) - 1)
    keys = np.full((samples, lengths.max()), ~low | np.uint32(count))
    keys[np.arange(keys.shape[1]) < lengths[:, None]] = (
        _random_integers(len(cells), "<u4", random) & ~low | cells
    )
    keys.sort(axis=1)
    keys &= low
    return np.ascontiguousarray(keys.T)


def _accept_in_order(rows: Ints, columns: Ints, visits: Column) -> Pairs:
    """The sample and the cell of each visit that finds its row and column still free."""
    samples = visits.shape[1]
    # Rows and columns share one table of flags, whose last line is the padding's and never free.
    columns = columns + rows.max() + 1
    padding = columns.max() + 1
    free = np.ones((padding + 1) * samples, np.bool_)
    free[padding * samples :] = False
    row_flags, column_flags = (np.append(lines, padding) * samples for lines in (rows, columns))
    everyone = np.arange(samples)
    owners, accepted = [], []
    for visit in visits:
        cells = visit.astype(np.int64)
        row, column = row_flags[cells] + everyone, column_flags[cells] + everyone
        (fitting,) = (free[row] & free[column]).nonzero()
        free[row[fitting]] = free[column[fitting]] = False
        owners.append(fitting)
        accepted.append(cells[fitting])
    return chain(owners), chain(accepted)


def _random_integers(count: int, dtype: str, random: np.random.Generator) -> Column:
    words = random.bit_generator.random_raw(count * np.dtype(dtype).itemsize // 8 + 1)
    return words.view(dtype)[:count]
