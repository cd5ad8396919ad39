import pytest

from mamba_py.aligner import align
from mamba_py.errors import DecisionError, MambaWarning, RuleError
from mamba_py.logic.parser import parse_program
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.reader import read_ontology
from tests.matching.sketch import cells, labelled, sketch
from tests.matching.test_paper_scenarios import C1, C5, scenario

both_models = pytest.mark.parametrize("rules", ["default", "paper"])


def on(source, target, e, f, accepted=True):
    return Decision(Subject.ENTITIES, f"{source.iri}#{e}", f"{target.iri}#{f}", accepted)


def test_one_word_decision_corrects_all_that_rested_on_it(examples):
    result = align(*scenario(examples, "figure1"), rules="paper")
    assert cells(result.resolve([Decision(Subject.WORDS, "Contribution", "paper", False)])) == {
        C1,
        C5,
    }


@both_models
def test_words_are_accepted_without_evidence_and_rejected_despite_it(rules):
    result = align(sketch("a", "Zorp OldZorp Keel"), sketch("b", "Quib OldQuib Keel"), rules=rules)
    decisions = [
        Decision(Subject.WORDS, "zorp", "quib"),
        Decision(Subject.WORDS, "keel", "keel", False),
    ]
    assert cells(result.resolve(decisions)) == {("Zorp", "Quib"), ("OldZorp", "OldQuib")}


@both_models
def test_a_modifier_is_ignored_or_kept_as_decided(examples, rules):
    lone = align(sketch("a", "Trip"), sketch("b", "BoatTrip"), rules=rules)
    assert cells(lone.resolve([Decision(Subject.MODIFIER, "", "boat")])) == {("Trip", "BoatTrip")}
    three = align(*scenario(examples, "modifier"), rules=rules)
    assert len(three.alignment) == 3
    assert cells(three.resolve([Decision(Subject.MODIFIER, "", "conference", False)])) == set()


@both_models
def test_an_accepted_pair_needs_no_evidence_and_is_certain_in_either_direction(rules):
    source, target = sketch("a", "Zorp"), sketch("b", "Quib")
    decisions = Decisions.of([on(source, target, "Zorp", "Quib")])
    for sides in ((source, target), (target, source)):
        (cell,) = align(*sides, rules=rules, decisions=decisions).alignment
        assert cell.confidence == 1


@both_models
def test_clashing_decisions_are_named_without_the_innocent_ones(examples, rules):
    source, target = scenario(examples, "coherence")
    clashing = (
        on(source, target, "PaperAuthor", "Author"),
        on(source, target, "Reviewer", "Reviewer"),
    )
    innocent = (
        on(source, target, "Person", "Person"),
        on(source, target, "Person", "Deadline", False),
    )
    with pytest.raises(DecisionError, match="accepted PaperAuthor = Author; accepted") as caught:
        align(source, target, rules=rules, decisions=Decisions.of([*innocent, *clashing]))
    assert caught.value.decisions == clashing


def test_a_decision_on_a_lost_entity_is_reported(examples):
    source, target = scenario(examples, "figure1")
    with pytest.warns(MambaWarning, match="accepted Gone = Paper"):
        align(source, target, decisions=Decisions.of([on(source, target, "Gone", "Paper")]))


def test_solving_again_equals_a_fresh_run(data):
    source, target = (
        read_ontology(data / f"tracks/conference/ontologies/{n}.owl") for n in ("confOf", "ekaw")
    )
    result, decisions = align(source, target), []
    for decision in (
        on(source, target, "Paper", "Paper", False),
        Decision(Subject.WORDS, "working", "scientific"),
        Decision(Subject.MODIFIER, "", "conference", False),
        on(source, target, "Scholar", "Student"),
    ):
        decisions.append(decision)
        result = result.resolve(decisions)
        assert (
            result.alignment == align(source, target, decisions=Decisions.of(decisions)).alignment
        )
    assert ("Scholar", "Student") in cells(result)
    assert ("Trip", "Conference_Trip") not in cells(result)


def test_rules_that_would_ignore_a_decision_or_an_option_are_refused():
    source, target = labelled("a", e="keel"), labelled("b", f="keel", g="keel")
    lines = load_rules("paper").text.splitlines()
    heedless = [x for x in lines if not x.startswith(("rejected_corr", "one_partner"))]
    rules = parse_program("\n".join(heedless))
    with pytest.raises(RuleError, match="no rule uses rejected, so it would ignore: rejected e"):
        align(
            source,
            target,
            rules=rules,
            decisions=Decisions.of([on(source, target, "e", "f", False)]),
        )
    with pytest.raises(RuleError, match="no rule makes the result one to one"):
        align(source, target, rules=rules, one_to_one=True)
