"""A match from a similarity matrix, by any method."""

from dataclasses import dataclass
from os import PathLike

import numpy as np

from mamba_py.matrix import baselines
from mamba_py.matrix.assignment import best_assignment
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.cesm import cesm
from mamba_py.matrix.exact import exact
from mamba_py.matrix.files import read_matrix
from mamba_py.matrix.methods import (
    DEFAULT_BETA,
    DEFAULT_DELTA,
    DEFAULT_SAMPLES,
    DEFAULT_THRESHOLD,
    Method,
)
from mamba_py.matrix.model import Match, SimilarityMatrix, Values
from mamba_py.matrix.objective import Objective, competitor_deviation
from mamba_py.option_checks import check_at_least, check_choice, check_seconds, check_share
from mamba_py.settings import DEFAULT_TIME_LIMIT


@dataclass(frozen=True, eq=False)
class Selection:
    """A match in reading order, with its scores on the whole matrix."""

    match: Match
    pairs: tuple[tuple[str, str], ...]
    values: tuple[float, ...]
    q: float
    mcd: float
    mwbm: float
    bound: float | None = None
    """From `exact` only: no 1:1 match has a greater Q."""
    optimal: bool | None = None
    """From `exact` only: false if it stopped at the time limit."""
    note: str = ""
    """A sentence, if CESM could not sample the matrix whole."""

    def as_json(self) -> dict[str, object]:
        scores = {"q": self.q, "mcd": self.mcd, "mwbm": self.mwbm}
        proof = {} if self.bound is None else {"bound": self.bound, "optimal": self.optimal}
        note = {"note": self.note} if self.note else {}
        return {"pairs": [list(pair) for pair in self.pairs], **scores, **proof, **note}


def select(
    matrix: "SimilarityMatrix | Values | str | PathLike[str]",
    method: str,
    *,
    beta: float = DEFAULT_BETA,
    seed: int = 0,
    threshold: float = DEFAULT_THRESHOLD,
    delta: float = DEFAULT_DELTA,
    time_limit: float = DEFAULT_TIME_LIMIT,
    samples: int = DEFAULT_SAMPLES,
) -> Selection:
    """Choose among the non-zero cells. Raises `OptionError`, `MatrixError` or `FileError`.

    `beta` weighs MCD against MWBM in Q. `seed` and `samples` are for `cesm`, `time_limit` for
    `exact`, `threshold` for its namesake and `delta` for both kinds of Max-Delta.
    """
    method = check_choice("method", method, Method)
    check_share("beta", beta)
    check_share("threshold", threshold)
    check_share("delta", delta)
    check_at_least("seed", seed, 0)
    check_at_least("samples", samples, 1)
    check_seconds("the time limit", time_limit)
    if isinstance(matrix, str | PathLike):
        matrix = read_matrix(matrix)
    elif not isinstance(matrix, SimilarityMatrix):
        matrix = SimilarityMatrix.from_values(matrix)
    cells = MatrixCells.from_matrix(matrix)
    objective = Objective.from_cells(cells, beta)
    bound, optimal, note = None, None, ""
    match method:
        case Method.CESM:
            chosen, note = cesm(objective, samples, seed)
        case Method.EXACT:
            chosen, bound, optimal = exact(objective, time_limit)
        case Method.MCD:
            chosen = baselines.most_deviant(objective)
        case Method.MWBM:
            chosen = best_assignment(cells.rows, cells.columns, cells.values)
        case Method.STABLE_MARRIAGE:
            chosen = baselines.stable_marriage(cells)
        case Method.DOMINANTS:
            chosen = baselines.dominant(cells)
        case Method.THRESHOLD:
            chosen = np.flatnonzero(cells.values >= threshold)
        case Method.MAX_DELTA:
            chosen = baselines.max_delta(cells, cells.values, delta)
        case Method.MAX_DELTA_MCD:
            chosen = baselines.max_delta_mcd(cells, delta)
    match, sums = cells.match(chosen), objective.sums(chosen)
    return Selection(
        match,
        matrix.pairs(match),
        tuple(cells.values[chosen].tolist()),
        q=objective.q(chosen),
        mcd=float(competitor_deviation(sums.size, sums.delta)),
        mwbm=sums.weight,
        bound=bound,
        optimal=optimal,
        note=note,
    )
