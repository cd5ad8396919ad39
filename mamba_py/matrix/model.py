"""A similarity matrix, and a match in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from mamba_py.arrays import Floats, Ints
from mamba_py.errors import MambaError

if TYPE_CHECKING:
    from scipy.sparse import sparray

Values: TypeAlias = "Floats | sparray"
Match: TypeAlias = tuple[Ints, Ints]
"""The row and the column of each cell."""


class MatrixError(MambaError, ValueError):
    """A matrix is not valid."""


@dataclass(frozen=True, eq=False)
class SimilarityMatrix:
    """Similarities from 0 to 1, dense or sparse, with a name for each row and column."""

    values: Values
    rows: tuple[str, ...]
    columns: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.values.shape != (len(self.rows), len(self.columns)):
            raise MatrixError(
                f"{len(self.rows)} row names and {len(self.columns)} column names "
                f"do not fit a matrix of shape {self.values.shape}"
            )

    @classmethod
    def from_values(cls, values: Values) -> "SimilarityMatrix":
        """Rows and columns are named by their index."""
        if not is_sparse(values):
            try:
                values = np.asarray(values, np.float64)
            except (TypeError, ValueError) as error:
                raise MatrixError("a matrix must be equally long rows of numbers") from error
        if values.ndim != 2:
            raise MatrixError(f"a matrix has 2 dimensions, not {values.ndim}")
        rows, columns = (tuple(map(str, range(count))) for count in values.shape)
        return cls(values, rows, columns)

    def pairs(self, match: Match) -> tuple[tuple[str, str], ...]:
        """The names of a match's cells."""
        return tuple((self.rows[i], self.columns[j]) for i, j in zip(*match, strict=True))


def is_sparse(values: Values) -> bool:
    """Asks without importing SciPy, which would be most of a small run."""
    return hasattr(values, "tocsr")
