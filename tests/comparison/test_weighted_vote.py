import pytest

from mamba_py.comparison.weighted_vote import weighted_vote


def right(*bounds):
    return frozenset((f"s{n}", f"t{n}") for n in range(*bounds))


def wrong(count, tag="x"):
    return frozenset((f"s{n}", f"{tag}{n}") for n in range(count))


OWN = right(60)
BELIEFS = dict.fromkeys(OWN, 0.9)
GOOD, FAIR = right(10, 80), right(30, 70) | wrong(10)


def f1s(voters, beliefs=BELIEFS, own=OWN):
    return {links: e.f1 for links, e in weighted_vote(beliefs, own, voters).estimates.items()}


def test_with_no_voter_the_estimate_is_the_expectation_under_the_beliefs():
    half = right(30) | wrong(10)
    outcome = weighted_vote(BELIEFS, OWN, [], [half])
    assert outcome.estimates[OWN] == pytest.approx((0.9, 1, 108 / 114), abs=1e-6)
    assert outcome.estimates[half] == pytest.approx((27 / 40, 0.5, 54 / 94), abs=1e-6)
    assert outcome.probabilities == BELIEFS | dict.fromkeys(wrong(10), 0)


def test_an_alignment_does_not_vote_on_itself():
    assert f1s([FAIR])[FAIR] == weighted_vote(BELIEFS, OWN, [], [FAIR]).estimates[FAIR].f1


def test_order_duplicates_and_empty_alignments_change_no_estimate():
    plain = f1s([GOOD, FAIR])
    assert f1s([FAIR, FAIR, GOOD, OWN, FAIR]) == plain
    assert f1s([frozenset(), GOOD, FAIR]) == plain | {frozenset(): 0}


@pytest.mark.parametrize("poor", [GOOD | wrong(700, "y"), right(5) | wrong(60, "y"), right(4)])
def test_a_poor_or_oversized_alignment_comes_last_and_sways_little(poor):
    before, after = f1s([GOOD, FAIR]), f1s([GOOD, FAIR, poor])
    assert after.pop(poor) < 0.2
    assert after == pytest.approx(before, abs=0.04)


def test_near_copies_do_not_outvote_a_better_alignment():
    copies = [FAIR | wrong(1, f"copy{n}") for n in range(20)]
    found = f1s([GOOD, *copies])
    assert found[GOOD] > max(found[copy] for copy in copies) + 0.1


def test_alignments_that_agree_beyond_the_model_beat_its_own():
    found = f1s([right(30, 150) - right(start, 150, 5) for start in range(30, 35)])
    assert found.pop(OWN) < min(found.values())


def test_votes_decide_where_the_model_knows_nothing():
    sound, noisy, lone = right(40), right(10, 40) | wrong(30, "y"), wrong(40)
    found = f1s([lone, noisy, sound, right(20, 50)], {}, frozenset())
    assert found[sound] > found[noisy] > found[lone] == 0


def test_nothing_at_all_scores_zero():
    assert f1s([frozenset()], {}, frozenset()) == {frozenset(): 0}
