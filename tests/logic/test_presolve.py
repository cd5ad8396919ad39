import numpy as np
import pytest

from mamba_py.arrays import mark
from mamba_py.logic.circuit import literal_of
from mamba_py.logic.linear import LinearProgram
from mamba_py.logic.lowering import never_pays
from mamba_py.logic.presolve import presolve
from mamba_py.logic.problem import Constraints
from mamba_py.logic.tightening import tightened

WIDTH = 9


def random_program(rng, longest, share_of_clauses):
    """Mostly clauses, as rules give, and now and then an at-most-one row."""
    matrix = np.zeros((rng.integers(3, 16), WIDTH), np.int64)
    limits = []
    for row in matrix:
        members = rng.choice(WIDTH, rng.integers(2, longest + 1), replace=False)
        is_clause = rng.random() < share_of_clauses
        row[members] = rng.choice([1, -1], len(members)) if is_clause else 1
        limits.append((row > 0).sum() - 1 if is_clause else 1)
    rows, columns = np.nonzero(matrix)
    weights = rng.integers(-4, 5, WIDTH) * rng.choice([0.25, 1.0], WIDTH)
    limits = np.array(limits)
    return LinearProgram(
        np.arange(WIDTH), weights, 0.0, rows, columns, matrix[rows, columns], limits, 0 * limits
    )


def valid_states(linear):
    states = np.arange(2**linear.width)[:, None] >> np.arange(linear.width) & 1
    matrix = np.zeros((linear.width, linear.height))
    matrix[linear.columns, linear.rows] = linear.coefficients
    return states[(states @ matrix <= linear.limits).all(axis=1)]


def optimum(linear):
    valid = valid_states(linear)
    return valid[(valid @ linear.weights).argmax()] == 1 if len(valid) else None


@pytest.mark.parametrize("seed", range(10))
def test_presolve_keeps_the_optimum(seed, monkeypatch):
    monkeypatch.setattr("mamba_py.logic.presolve._MANY_ROWS", 0)
    rng = np.random.default_rng(seed)
    for _ in range(120):
        linear = random_program(
            rng, longest=2 + seed % 3, share_of_clauses=0.9 if seed < 5 else 0.7
        )
        # Half of the time a conflict arrives only after presolve.
        atoms = rng.choice(WIDTH, rng.integers(2, 4), replace=False)[: 3 * rng.integers(2)]
        conflict = Constraints(0, 0 * atoms, literal_of(atoms), np.array([1]))
        done = presolve(linear, mark(atoms, WIDTH))
        linear = linear.with_rows(0 * atoms, atoms, 0 * atoms + 1, conflict.limits)
        best, rest = optimum(linear), done and optimum(tightened(done.including(conflict)))
        assert (best is None) == (rest is None)
        if best is not None:
            values = done.complete(mark(done.rest.variables[rest], WIDTH))
            assert not linear.violated(values).any()
            assert linear.weights[values].sum() == linear.weights[best].sum()
            assert done.rest.constant + done.rest.weights[rest].sum() == linear.weights[best].sum()


@pytest.mark.parametrize("seed", range(3))
def test_tightening_allows_the_same_values(seed):
    rng = np.random.default_rng(seed)
    for _ in range(100):
        linear = random_program(rng, longest=2 + seed // 2, share_of_clauses=0.6)
        assert np.array_equal(valid_states(tightened(linear)), valid_states(linear))


def test_what_never_pays_can_be_false_under_two_way_rules():
    rng, fixed = np.random.default_rng(0), 0
    nothing = np.zeros(0, np.int64)
    for _ in range(300):
        weights = np.append(-rng.integers(0, 5, 4), rng.integers(-1, 4, WIDTH - 4)) / 4
        linear = LinearProgram(np.arange(WIDTH), weights, 0.0, *[nothing] * 5)
        rows = [(rng.choice(np.arange(4, WIDTH), 3, replace=False), [1, 1, 1], 1)]
        for gate in range(4, WIDTH):
            # The gate is "a and b", or with the signs turned "a or b". A row may be missing.
            (a, b), sign = rng.choice(gate, 2, replace=False), rng.choice([1, 1, -1])
            rows += [([gate, x], [sign, -sign], 0) for x in (a, b) if rng.random() < 0.9]
            rows.append(([a, b, gate], [sign, sign, -sign], max(sign, 0)))
        for columns, coefficients, limit in rows:
            columns = np.array(columns)
            linear = linear.with_rows(
                0 * columns, columns, np.array(coefficients), np.array([limit])
            )
        is_false, valid = never_pays(linear), valid_states(linear)
        assert (valid[~valid[:, is_false].any(axis=1)] @ weights).max() == (valid @ weights).max()
        fixed += is_false.sum()
    assert fixed > 100
