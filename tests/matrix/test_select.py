from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from mamba_py.deadline import ending_at
from mamba_py.errors import OptionError
from mamba_py.matrix import predictors
from mamba_py.matrix.methods import Method
from mamba_py.matrix.model import MatrixError, SimilarityMatrix
from mamba_py.matrix.sampling import draw_matches
from mamba_py.matrix.select import select


def cells(selection):
    return list(zip(*selection.match, strict=True))


@pytest.mark.parametrize("method", ["cesm", "exact"])
@pytest.mark.parametrize(
    ("beta", "expected", "q"),
    [
        (0.6, [(0, 0), (1, 1), (2, 3)], 0.882105),
        (0.7, [(0, 0), (1, 1)], 0.748817),
        (0.9, [(1, 1)], 0.604545),
    ],
)
def test_a_higher_beta_keeps_fewer_pairs(table1, method, beta, expected, q):
    found = select(table1, method, beta=beta)
    assert (cells(found), found.q, found.note) == (expected, approx(q, abs=1e-6), "")


def test_mcd_alone_picks_one_cell(table1):
    found = select(table1, "mcd")
    assert (found.pairs, found.mcd) == ((("city", "city"),), approx(0.571667, abs=1e-6))


@pytest.mark.parametrize("method", ["cesm", "exact"])
def test_q_leaves_out_the_centre_that_mwbm_takes(method):
    values = [[0.9, 0.1, 0.9], [0.1, 0.1, 0.1], [0.9, 0.1, 0.9]]
    heaviest, best = select(values, "mwbm"), select(values, method)
    assert (heaviest.mwbm, heaviest.mcd, heaviest.q) == approx((1.9, 0.261279, 0.577782), abs=1e-6)
    assert best.q == approx(0.638556, abs=1e-6)
    assert (1, 1) not in cells(best)


@pytest.mark.parametrize(
    ("method", "options", "expected"),
    [
        ("mwbm", {}, [(0, 1), (1, 0), (2, 2)]),
        ("stable-marriage", {}, [(0, 0), (1, 1), (2, 2)]),
        ("dominants", {}, [(0, 0), (2, 2)]),
        ("threshold", {"threshold": 0.8}, [(0, 0), (0, 1), (1, 0)]),
        ("threshold", {"threshold": 0}, [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)]),
        ("max-delta", {}, [(0, 0), (1, 0), (2, 2)]),
        ("max-delta", {"delta": 0.4}, [(0, 0), (0, 1), (1, 0), (2, 2)]),
        ("max-delta-mcd", {"delta": 0}, [(0, 1), (1, 0), (2, 2)]),
    ],
)
def test_each_baseline_follows_its_rule(method, options, expected):
    values = [[0.9, 0.8, 0], [0.85, 0.1, 0], [0, 0, 0.2]]
    assert cells(select(values, method, **options)) == expected


def test_max_delta_with_mcd_passes_over_a_cell_far_below_its_rivals():
    assert cells(select([[0.8, 0.9, 0.1]], "max-delta-mcd")) == [(0, 1)]


def test_mwbm_agrees_with_scipy():
    random = np.random.default_rng(0)
    for _ in range(200):
        values = random.random(random.integers(1, 70, 2)).round(random.integers(1, 4))
        values *= random.random(values.shape) < random.random()
        assert select(values, "mwbm").mwbm == approx(values[linear_sum_assignment(-values)].sum())


@pytest.mark.parametrize("method", Method)
def test_dense_and_sparse_input_give_one_result(method):
    values = np.random.default_rng(0).random((9, 12)).clip(0.4) - 0.4
    dense, sparse = (select(form, method, samples=500) for form in (values, csr_array(values)))
    assert dense.as_json() == sparse.as_json()
    assert dense.q == approx(predictors.q(values, dense.match))


@pytest.mark.parametrize("method", Method)
def test_degenerate_matrices_have_defined_results(method):
    for empty in (np.zeros((3, 4)), np.zeros((0, 4)), np.zeros((0, 0))):
        found = select(empty, method)
        assert (found.pairs, found.q, found.mcd, found.mwbm) == ((), 0, 0, 0)
    assert cells(select([[0.2, 0.9, 0.3]], method)) == [(0, 1)]
    equal = select(np.full((3, 4), 0.7), method)
    sizes = {"mwbm": 3, "stable-marriage": 3, "dominants": 12, "threshold": 12, "max-delta": 12}
    assert (len(equal.pairs), equal.q) == (sizes.get(method, 0), 0)


def test_samples_follow_algorithm_3():
    # Two rivals and a loner. The first is taken if it wins its coin, unless the second does so
    # too and comes earlier: 0.8 * (1 - 0.5 / 2).
    rows, columns, chances = np.array([0, 0, 1]), np.array([0, 1, 2]), np.array([0.8, 0.5, 1])
    _, accepted = draw_matches(rows, columns, chances, 40_000, np.random.default_rng(0))
    assert np.bincount(accepted) / 40_000 == approx([0.6, 0.3, 1], abs=0.01)


def test_cesm_depends_on_its_seed_alone():
    values = np.random.default_rng(0).random((20, 20))
    runs = Counter(select(values, "cesm", seed=seed, samples=200).pairs for seed in (1, 2, 1))
    assert sorted(runs.values()) == [1, 2]


def test_cesm_comes_close_to_the_optimum():
    values = np.random.default_rng(0).random((40, 39)) ** 6
    assert 0.99 < select(values, "cesm").q / select(values, "exact").q <= 1 + 1e-9


def test_cesm_samples_only_the_rows_of_a_large_matrix_that_are_in_doubt():
    values = np.eye(200)
    assert select(values, "cesm").q == approx(select(values, "exact").q)
    values[:2, :2] = [[1, 0.99], [0.99, 0]]
    found = select(values, "cesm")
    assert "(3 of 201 cells)" in found.note
    assert found.q == approx(select(values, "exact").q)


def test_cesm_gives_its_best_match_so_far_at_a_deadline():
    values = np.random.default_rng(0).random((120, 120)) ** 4
    with ending_at(0):
        found = select(values, "cesm")
    assert "until the time limit" in found.note
    assert found.q > 0.9 * select(values, "exact").q


def test_cesm_says_how_it_cut_up_a_large_matrix():
    random = np.random.default_rng(0)
    values = csr_array(random.random((200, 240)) ** 4 * (random.random((200, 240)) < 0.15))
    found = select(values, "cesm", samples=500)
    assert "pruned matrix" in found.note
    assert "7 blocks, with 500 samples" in found.note
    assert all(len(set(lines)) == len(lines) for lines in found.match)
    assert found.q == approx(predictors.q(values, found.match))
    assert 0.98 < found.q / select(values, "exact").q <= 1 + 1e-9


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[0.5, np.nan]], "row '0', column '1': nan is not between"),
        (csr_array([[0.5], [1.5]]), "row '1', column '0': 1.5 is not between"),
        ([0.5], "2 dimensions"),
        ([[0.5], [0.1, 0.2]], "equally long"),
    ],
)
def test_bad_input_is_refused(values, message):
    with pytest.raises(MatrixError, match=message):
        select(values, "cesm")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "method must be cesm, exact, .* or max-delta-mcd, not 'best'"),
        ({"samples": 0}, "samples must be at least 1"),
        ({"delta": float("nan")}, "delta must be between 0 and 1"),
        ({"time_limit": 0}, "seconds above 0"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(OptionError, match=message):
        select([[0.5]], **{"method": "cesm", **options})


def test_names_must_fit_the_values():
    with pytest.raises(MatrixError, match="do not fit"):
        SimilarityMatrix(np.zeros((2, 2)), ("a",), ("x", "y"))
