"""Floors under the default model's scores, a little below those that docs/figures.md gives."""

import pytest

from mamba_py.evaluation.evaluate import evaluate


@pytest.mark.parametrize(
    ("track", "floor"),
    [
        ("conference", 0.72),
        ("anatomy", 0.91),
        ("largebio", 0.926),
        ("mse", 0.92),
        ("dh", 0.57),
        ("benchmark", 0.86),
    ],
)
@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_the_default_rules_keep_their_score(data, track, floor):
    evaluation = evaluate(data / "tracks" / track)
    assert evaluation.micro.f1 >= floor
    assert all(case.optimal for case in evaluation.cases)


def test_with_no_time_to_search_the_equal_labels_are_still_mapped(data):
    evaluation = evaluate(data / "tracks/anatomy", rules="paper", time_limit=1e-6)
    assert not evaluation.cases[0].optimal
    assert evaluation.micro.f1 >= 0.7
