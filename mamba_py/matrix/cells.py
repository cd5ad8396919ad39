"""The non-zero cells of a matrix: the one form in which dense and sparse input is worked on."""

from dataclasses import dataclass

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, greatest, mark, total
from mamba_py.matrix.model import Match, MatrixError, SimilarityMatrix, Values, is_sparse

# Rounding leaves this much of a cell's distance from a mean that equals it.
_NOISE = 1e-12


@dataclass(frozen=True)
class MatrixCells:
    """Cells in reading order. A selector answers with positions in these arrays."""

    shape: tuple[int, int]
    rows: Ints
    columns: Ints
    values: Floats

    @classmethod
    def from_values(cls, values: Values) -> "MatrixCells":
        if is_sparse(values):
            table = values.tocsr(copy=True)  # type: ignore[union-attr]
            table.sum_duplicates()
            table.eliminate_zeros()
            rows = np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))
            return cls(table.shape, rows, table.indices.astype(np.int64), table.data.astype(float))
        dense = np.asarray(values, np.float64)
        height, width = dense.shape
        rows, columns = np.nonzero(dense)
        return cls((height, width), rows, columns, dense[rows, columns])

    @classmethod
    def from_matrix(cls, matrix: SimilarityMatrix) -> "MatrixCells":
        """Raises `MatrixError` for a value that is not a similarity."""
        cells = cls.from_values(matrix.values)
        wrong = np.flatnonzero(~((cells.values >= 0) & (cells.values <= 1)))[:1]
        for row, column in matrix.pairs(cells.match(wrong)):
            value = cells.values[wrong[0]]
            raise MatrixError(f"row {row!r}, column {column!r}: {value} is not between 0 and 1")
        return cells

    def __len__(self) -> int:
        return len(self.values)

    def match(self, chosen: Ints) -> Match:
        return self.rows[chosen], self.columns[chosen]

    def fit_beside(self, chosen: Ints) -> Mask:
        """Whether each cell's row and column are both free of the chosen cells."""
        rows, columns = self.match(chosen)
        return ~(mark(rows, self.shape[0])[self.rows] | mark(columns, self.shape[1])[self.columns])

    def most_pairs(self) -> int:
        """No 1:1 match is larger: the rows that have a cell, or the columns if those are fewer."""
        return min(int(np.count_nonzero(np.bincount(lines))) for lines in (self.rows, self.columns))

    def at(self, match: Match) -> Floats:
        """The value of any cells, zero or not."""
        wanted = np.ravel_multi_index(match, self.shape)
        if not len(self):
            return np.zeros(len(wanted))
        keys = self.rows * self.shape[1] + self.columns
        found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(keys[found] == wanted, self.values[found], 0.0)

    def row_sums(self, values: Floats) -> Floats:
        return total(self.rows, values, self.shape[0])

    def row_maxima(self, values: Floats) -> Floats:
        return greatest(self.rows, values, self.shape[0])

    def column_maxima(self, values: Floats) -> Floats:
        return greatest(self.columns, values, self.shape[1])

    def rivals_maxima(self, match: Match) -> Floats:
        """The greatest value in the row and column of each cell."""
        rows, columns = match
        by_row, by_column = self.row_maxima(self.values), self.column_maxima(self.values)
        return np.maximum(by_row[rows], by_column[columns])

    def dominate(self, match: Match, values: Floats) -> Mask:
        """Whether each cell is non-zero, and none in its row or column is greater."""
        return (values > 0) & (values >= self.rivals_maxima(match))

    def deviations(self, match: Match, values: Floats) -> Floats:
        """How far each cell lies above the mean of its row and column. Δ is the square."""
        rows, columns = match
        sums = self.row_sums(self.values)[rows] - values
        sums += total(self.columns, self.values, self.shape[1])[columns]
        above = values - sums / (sum(self.shape) - 1)
        above[np.abs(above) < _NOISE] = 0
        return above
