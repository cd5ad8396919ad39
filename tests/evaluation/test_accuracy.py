"""Floors under the default model's scores, a little below those that docs/figures.md gives."""

import pytest

from mamba_py.evaluation.evaluate import evaluate


@pytest.mark.parametrize(
    ("track", "floor"),
    [
        ("conference", 0.72),
        ("anatomy", 0.92),
        ("largebio", 0.935),
        ("mse", 0.91),
        ("dh", 0.59),
        ("benchmark", 0.87),
    ],
)
@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_the_default_rules_keep_their_score(data, track, floor):
    evaluation = evaluate(data / "tracks" / track)
    assert evaluation.micro.f1 >= floor
    assert all(case.optimal for case in evaluation.cases)


@pytest.mark.parametrize(
    ("track", "floor"), [("gdc", 0.45), ("inventory", 0.55), ("orders", 0.65), ("sakila", 0.95)]
)
def test_the_default_rules_keep_their_score_on_tables(data, track, floor):
    assert evaluate(data / "tables" / track).macro.f1 >= floor


def test_with_no_time_to_search_the_equal_labels_are_still_mapped(data):
    evaluation = evaluate(data / "tracks/anatomy", rules="paper", time_limit=1e-6)
    assert not evaluation.cases[0].optimal
    assert evaluation.micro.f1 >= 0.7
