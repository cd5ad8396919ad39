import pytest

from mamba_py.aligner import align
from mamba_py.curation.review_order import review_order, rivals
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.ontology.names import local_name
from tests.matching.test_paper_scenarios import C1, C5, scenario

C2 = ("AcceptedContribution", "AcceptedPaper")


def names(pairs):
    return [(local_name(pair[0]), local_name(pair[1])) for pair in pairs]


@pytest.fixture(scope="module")
def figure1(examples):
    return align(*scenario(examples, "figure1"), rules="paper")


def test_the_pair_that_just_lost_comes_first_and_the_surest_last(figure1):
    order = review_order(figure1)
    assert (names(order)[0], names(order)[-1]) == (C5, C1)
    assert [(item.mapped, item.confidence) for item in order] == [
        (False, 0.5),
        *[(True, 0.5498)] * 3,
        (True, 0.6225),
    ]


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("accepted", [False, True])
def test_a_decided_pair_is_not_asked_about_again(examples, swapped, accepted):
    result = align(*scenario(examples, "figure1")[:: -1 if swapped else 1], rules="paper")
    surest = review_order(result)[-1]
    for pair in (surest[:2], surest[1::-1]):
        order = review_order(result.resolve([Decision(Subject.ENTITIES, *pair, accepted)]))
        assert len(order) == 4
        assert C1 not in names(order)


def test_only_the_reported_kind_is_reviewed(examples):
    result = align(*scenario(examples, "figure1"), rules="paper", only="properties")
    assert review_order(result) == []


def test_rivals_share_an_entity_with_the_winner_first_and_the_rejected_last(figure1):
    other = ("AcceptedContribution", "Paper")
    assert names(rivals(figure1, *C5))[0] == C2
    assert names(rivals(figure1, *C2)) == [C5, other, ("Contribution", "AcceptedPaper")]
    rejected = Decision(Subject.ENTITIES, *rivals(figure1, *C2)[0], False)
    assert names(rivals(figure1.resolve([rejected]), *C2))[-1] == C5
    assert rivals(figure1, *C1) == []
