"""How the values of two columns compare."""

from collections import defaultdict

import numpy as np
import pytest
from scipy.stats import ks_2samp

from mamba_py.matching.columns import agreement
from mamba_py.matching.columns.profile import Profile
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.values import count_cells


def profile(cells):
    return Profile(Column(count_cells(cells)))


def overlap(one, other):
    return agreement.overlap(profile(one), profile(other), defaultdict(lambda: 1.0))


@pytest.mark.parametrize("decimals", [0, 1, 6])
@pytest.mark.parametrize("shift", [0, 0.5, 100])
def test_the_distance_of_distributions_is_scipys(decimals, shift):
    chance = np.random.default_rng(decimals)
    one = chance.normal(0, 3, 200).round(decimals)
    other = chance.normal(shift, 2, 77).round(decimals)
    distance = agreement.distance_of_distributions(profile(one), profile(other))
    assert distance == pytest.approx(ks_2samp(one, other).statistic)


def test_texts_are_shared_whatever_their_case_and_spaces():
    assert overlap(["SW1A 1AA", "Köln", "Rome"], ["sw1a1aa", "KOLN"]) == (2, 3, 2)


def test_numbers_are_shared_only_beyond_chance():
    assert overlap(range(1, 5000), range(1, 5000))[0] == 0
    sparse = np.random.default_rng(0).integers(10**6, 10**9, 100)
    assert overlap(sparse, sparse[:50])[0] == pytest.approx(50, abs=0.5)


def test_scales_are_apart_by_powers_of_ten():
    gaps = [agreement.gap_between_scales(profile([5]), profile([x])) for x in (-5, 50, 5e30)]
    assert gaps == pytest.approx([0, 0.5, 1], abs=1e-3)


def test_tallies_agree_for_the_same_rows_and_not_for_another_sample():
    one, other = np.random.default_rng(0).poisson(3, (2, 500))
    assert agreement.tallies_agree(profile(one), profile(one[::-1])) > 0.8
    assert agreement.tallies_agree(profile(one), profile(other)) == 0
    assert agreement.tallies_agree(profile([1, 2, 3] * 50), profile([1, 2, 3] * 50)) == 0


def test_patterns_agree_in_any_script_and_plain_words_tell_less():
    assert agreement.shapes_agree(profile(["AB-12"]), profile(["ЖД-34"])) == 1
    assert agreement.shapes_agree(profile(["AB-12"]), profile(["a@b.c"])) == 0
    assert agreement.shapes_agree(profile(["Paris"]), profile(["Rome"])) == pytest.approx(0.4)


def test_words_with_vowel_marks_are_not_taken_for_single_letters():
    assert not profile(["कमला"]).words & profile(["मलिका"]).words


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        (["Y", "N"], [0, 1], False),
        (["Y", "N"], ["on", "off"], False),
        (["Y", "N"], range(9), True),
        (["Paris"], [3], True),
        (["2024-05-01"], [3], True),
        (["555-0100"], [5550199], False),
    ],
)
def test_sorts_clash(one, other, clash):
    assert agreement.sorts_clash(profile(one), profile(other)) == clash
