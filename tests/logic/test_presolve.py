import numpy as np
import pytest

from mamba_py.arrays import mark
from mamba_py.logic.linear import LinearProgram
from mamba_py.logic.presolve import presolve

WIDTH = 9


def random_program(rng):
    """Mostly clauses, as rules give, and now and then an at-most-one row."""
    matrix = np.zeros((rng.integers(3, 13), WIDTH), np.int64)
    limits = []
    for row in matrix:
        members = rng.choice(WIDTH, rng.integers(2, 5), replace=False)
        is_clause = rng.random() < 0.9
        row[members] = rng.choice([1, -1], len(members)) if is_clause else 1
        limits.append((row > 0).sum() - 1 if is_clause else 1)
    rows, columns = np.nonzero(matrix)
    weights = rng.integers(-4, 5, WIDTH) * rng.choice([0.25, 1.0], WIDTH)
    limits = np.array(limits)
    return LinearProgram(
        np.arange(WIDTH), weights, 0.0, rows, columns, matrix[rows, columns], limits, 0 * limits
    )


def optimum(linear):
    states = np.arange(2**linear.width)[:, None] >> np.arange(linear.width) & 1
    matrix = np.zeros((linear.width, linear.height))
    matrix[linear.columns, linear.rows] = linear.coefficients
    valid = states[(states @ matrix <= linear.limits).all(axis=1)]
    return valid[(valid @ linear.weights).argmax()] == 1 if len(valid) else None


@pytest.mark.parametrize("seed", range(10))
def test_presolve_keeps_the_optimum(seed):
    rng = np.random.default_rng(seed)
    for _ in range(300):
        linear = random_program(rng)
        best, done = optimum(linear), presolve(linear)
        rest = done and optimum(done.rest)
        assert (best is None) == (rest is None)
        if best is not None:
            values = done.complete(mark(done.rest.variables[rest], WIDTH))
            assert not linear.violated(values).any()
            assert linear.weights[values].sum() == linear.weights[best].sum()
            assert done.rest.constant + done.rest.weights[rest].sum() == linear.weights[best].sum()
