import numpy as np
import pytest
from pytest import approx
from scipy.sparse import coo_array, csr_array

from mamba_py.matrix import predictors
from mamba_py.matrix.predictors import ENTRY_PREDICTORS, MATCH_PREDICTORS

BEST = [0, 1, 2], [0, 1, 3]


def test_the_papers_table_has_the_known_scores(table1):
    values = table1.values
    assert predictors.delta(values, BEST) == approx([0.192136, 0.326803, 0.069344], abs=1e-6)
    assert predictors.mwbm(values, BEST) == approx(2.48)
    assert predictors.mcd(values, BEST) == approx(0.442826, abs=1e-6)
    assert predictors.q(values, BEST) == approx(0.882105, abs=1e-6)
    assert predictors.maximum(values, BEST) == approx(0.826667, abs=1e-6)
    assert predictors.maximum(values, values.nonzero()) == approx(0.826667, abs=1e-6)


def by_definition(values, mask):
    height, width = values.shape
    entries = {name: [] for name in ENTRY_PREDICTORS}
    tops = 0
    for i, j in zip(*mask.nonzero(), strict=True):
        value, around = values[i, j], np.append(values[i], np.delete(values[:, j], i))
        entries["val"].append(value)
        entries["delta"].append((value - around.mean()) ** 2)
        entries["nnv"].append((value - around.min()) / (np.ptp(around) or 1))
        entries["crv"].append((around < value).sum() / (len(around) - 1))
        tops += 0 < value == around.max()
    kept = values * mask

    def cosine(ideal):
        return (kept * ideal).sum() / (np.linalg.norm(kept) * np.linalg.norm(ideal) or 1)

    mcd = np.mean(entries["delta"]) ** 0.5
    return entries, {
        "mcd": mcd,
        "mwbm": kept.sum(),
        "q": mcd**0.6 * kept.sum() ** 0.4,
        "bmm": cosine(kept >= 0.5),
        "lmm": cosine(np.eye(width)[kept.argmax(axis=1)]),
        "maximum": kept.max(axis=1).mean(),
        "stdev": kept.std(axis=1).mean(),
        "average": kept.mean(),
        "dominants": tops / height,
        "lc": np.mean(
            [
                row[chosen].mean() - (0 if chosen.all() else row[~chosen].mean())
                for row, chosen in zip(values, mask, strict=True)
                if chosen.any()
            ]
        ),
    }


@pytest.mark.parametrize("form", [np.array, csr_array, coo_array])
def test_every_predictor_follows_its_definition_on_any_match(form):
    random = np.random.default_rng(0)
    for _ in range(30):
        shape = random.integers(1, 6), random.integers(2, 6)
        values = random.random(shape).round(1) * (random.random(shape) < 1.5 * random.random())
        mask = random.random(shape) < 0.4
        mask[0, 0] = True
        entries, scores = by_definition(values, mask)
        for name, predictor in ENTRY_PREDICTORS.items():
            assert predictor(form(values), mask.nonzero()) == approx(entries[name]), name
        for name, predictor in MATCH_PREDICTORS.items():
            assert predictor(form(values), mask.nonzero()) == approx(scores[name], abs=1e-9), name


@pytest.mark.parametrize("predictor", MATCH_PREDICTORS.values())
def test_no_cell_scores_zero_and_a_repeated_cell_counts_once(table1, predictor):
    assert predictor(table1.values, ([], [])) == 0
    assert predictor(np.zeros((0, 0)), ([], [])) == 0
    assert predictor(table1.values, ([0, 1, 0], [0, 1, 0])) == predictor(
        table1.values, ([0, 1], [0, 1])
    )


def test_a_matrix_too_large_to_be_dense_is_scored():
    match = np.array([5]), np.array([7])
    values = csr_array(([0.8], match), (300_000, 300_000))
    scores = {name: predictor(values, match) for name, predictor in MATCH_PREDICTORS.items()}
    assert scores["mcd"] == approx(0.8, abs=1e-5)
    assert [predictor(values, match)[0] for predictor in ENTRY_PREDICTORS.values()] == approx(
        [0.64, 0.8, 1, 1], abs=1e-5
    )
