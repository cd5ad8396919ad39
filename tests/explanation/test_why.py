import random
from dataclasses import replace

import pytest

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.errors import MambaError
from mamba_py.matching.decisions import Decisions
from tests.matching.sketch import labelled, sketch
from tests.matching.test_paper_scenarios import C1, C2, C3, C4, C5, C6, scenario
from tests.matching.test_random_ontologies import Random, valid_states


@pytest.fixture(scope="module")
def figure1(examples):
    return align(*scenario(examples, "figure1"), rules="paper")


def test_why_not_c5_costs_a_tenth_and_names_the_words_in_its_way(figure1):
    answer = figure1.why(*C5)
    assert (answer.mapped, answer.cause, answer.objective_change) == (False, "rival", -0.1)
    assert '"contribution" is already taken to mean "paper"' in answer.summary
    assert (len(answer.added), len(answer.removed)) == (0, 3)


def test_why_c2_names_its_labels_words_and_rules(figure1):
    answer = figure1.why("contribution", "https://example.org/figure1-target#Paper")
    assert (answer.mapped, answer.objective_change, len(answer.added)) == (True, -0.1, 1)
    assert "equiv_l(1:contribution, 2:paper): +0" in answer.details
    assert "(same_modifiers -0.9), shared with 2 other" in answer.text(details=True)


def test_without_evidence_the_words_that_lack_it_are_named(figure1):
    answer = figure1.why("ReviewedContribution", "AcceptedPaper")
    assert (answer.cause, answer.objective_change) == ("no evidence", None)
    assert answer.speaks_against[:2] == (
        'Nothing in "AcceptedPaper" matches "reviewed".',
        'Nothing in "ReviewedContribution" matches "accepted".',
    )


def test_too_high_a_price():
    answer = align(sketch("a", "Trip"), sketch("b", "BoatTrip"), rules="paper").why(
        "Trip", "BoatTrip"
    )
    assert (answer.cause, answer.objective_change) == ("price", -0.45)
    assert answer.summary == 'Trip and BoatTrip are not mapped, because only one label has "boat".'
    assert "ignore(2:boat): -0.95 (ignored_modifier -0.95)" in answer.details


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_a_conflict_comes_with_its_axioms(examples, rules):
    answer = align(*scenario(examples, "coherence"), rules=rules).why("PaperAuthor", "Author")
    assert answer.cause == "conflict"
    assert "PaperAuthor and coherence-source:Reviewer are disjoint" in str(answer)


def test_a_decision_leaves_no_change_to_state(figure1):
    cell = figure1.alignment.correspondences[0]
    answer = figure1.resolve(Decisions.on_entities(rejected=[cell[:2]])).why(*cell[:2])
    assert (answer.mapped, answer.cause, answer.objective_change) == (False, "hard rule", None)
    assert "a curator decided that they are not the same" in answer.summary
    assert "rejected_correspondence" in answer.details[-1]


def test_the_name_of_an_individual_is_answered_with_its_class():
    plain = sketch("a", "Metal")
    metals = replace(plain, entities=(plain.entities[0]._replace(instances=("Uranium",)),))
    with pytest.raises(MambaError, match="'uranium' is an individual of Metal"):
        align(sketch("b", "uranium"), metals).why("uranium", "uranium")


def test_an_unknown_or_ambiguous_name_gets_candidates(figure1):
    with pytest.raises(MambaError, match="no entity 'Papr'; nearest are Paper <"):
        figure1.why("Document", "Papr")
    twins = align(labelled("a", x="bow", y="bow"), labelled("b", z="bow"))
    with pytest.raises(MambaError, match=r"names 2 entities of the source: bow <urn:a#x>, bow <"):
        twins.why("bow", "bow")


@pytest.mark.parametrize("seed", range(25))
def test_every_stated_change_equals_brute_force(seed):
    rng = random.Random(seed)
    left, right = Random(rng, "a", 5), Random(rng, "b", 5)
    states = list(valid_states(left, right))
    result = align(left.ontology, right.ontology, rules="paper")
    for one in left.labels:
        for other in right.labels:
            answer = result.why("".join(one), "".join(other))
            opposite = [s for s, mapped in states if ((one, other) in mapped) != answer.mapped]
            change = pytest.approx(max(opposite) - result.objective) if opposite else None
            assert answer.objective_change == change


@pytest.mark.parametrize(
    ("cells", "objective"), [([C1, C2, C3, C4], 1.1), ([C1, C5], 1.0), ([C1, C6], 0.05), ([], 0)]
)
def test_any_alignment_has_an_objective(figure1, cells, objective):
    assert appraised(figure1, cells).result.objective == objective


def test_an_invalid_alignment_names_what_it_breaks(figure1):
    assert "one_meaning_per_source_word" in appraised(figure1, [C2, C5]).broken_rules
    assert "No evidence supports figure1-source:Document = Fee." in str(
        appraised(figure1, [("Document", "Fee")])
    )


def appraised(result, cells):
    source, target = result.alignment.source, result.alignment.target
    return result.appraise(
        Alignment(tuple(Correspondence(f"{source}#{e}", f"{target}#{f}") for e, f in cells))
    )


def test_atoms_are_filtered_by_predicate_or_word(figure1):
    explanation = figure1.explain()
    assert [atom.predicate for atom in explanation.filtered(["map"]).atoms] == ["map"] * 4
    assert len(explanation.filtered(word="Reviewed").atoms) == 3


def test_a_broken_hard_rule_comes_with_what_would_break_it(figure1):
    answer = figure1.why("Contribution", "AcceptedPaper")
    assert (answer.cause, answer.objective_change) == ("hard rule", None)
    assert answer.summary.endswith("corresponds to Paper, but each term may have only one partner.")
    few = appraised(figure1, [C1, C2, C3, C4, C5])
    assert len(few.offending) == 2
    assert "source:AcceptedContribution = figure1-target:AcceptedContribution" in str(few)
