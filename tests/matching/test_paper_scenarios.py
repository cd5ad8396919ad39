"""Sections 3 and 4.2 of the MAMBA paper."""

from dataclasses import replace
from pathlib import Path

import pytest

from mamba_py.aligner import align
from mamba_py.errors import InfeasibleError, MambaWarning
from mamba_py.logic.parser import parse_program
from mamba_py.matching.decisions import Decisions
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.axioms import Disjoint
from mamba_py.ontology.reader import read_ontology
from tests.matching.sketch import cells, exactly, sketch

PAPER = Path(load_rules("paper").file).read_text(encoding="utf-8")
C1 = ("Document", "Document")
C2 = ("Contribution", "Paper")
C3 = ("ReviewedContribution", "ReviewedPaper")
C4 = ("AcceptedContribution", "AcceptedPaper")
C5 = ("AcceptedContribution", "AcceptedContribution")
C6 = ("Contribution", "AcceptedContribution")


def scenario(examples, name):
    return [read_ontology(examples / f"{name}-{side}.ttl") for side in ("source", "target")]


def forced(source, target, wanted):
    """The best state with just this alignment. Rules force it, so it still needs its words."""
    demands = "".join(
        f'demand{number}: hard map("1#{e}", "2#{f}").' for number, (e, f) in enumerate(wanted)
    )
    rules = parse_program(PAPER + demands)
    return align(source, target, rules=rules, decisions=exactly(source, target, wanted))


def atoms(result):
    return {atom.text: atom.weight for atom in result.explain().atoms}


@pytest.mark.parametrize("solver", ["cbc", "highs"])
def test_figure_1_gives_the_twelve_atoms_of_section_4_2(examples, solver):
    result = align(*scenario(examples, "figure1"), rules="paper", solver=solver)
    assert cells(result) == {C1, C2, C3, C4}
    assert (result.objective, result.optimal) == (1.1, True)
    assert atoms(result) == {
        "equiv_t(1:document, 2:document)": 0,
        "equiv_t(1:reviewed, 2:reviewed)": 0,
        "equiv_t(1:accepted, 2:accepted)": 0,
        "equiv_t(1:contribution, 2:paper)": -0.9,
        "equiv_l(1:document, 2:document)": 0,
        "equiv_l(1:contribution, 2:paper)": 0,
        "equiv_l(1:reviewed contribution, 2:reviewed paper)": 0,
        "equiv_l(1:accepted contribution, 2:accepted paper)": 0,
        **{f"map(1#{e}, 2#{f})": 0.5 for e, f in (C1, C2, C3, C4)},
    }


@pytest.mark.parametrize(
    ("wanted", "objective"),
    [([C1, C2, C3, C4], 1.1), ([C1, C5], 1.0), ([C1], 0.5), ([C5], 0.5), ([C1, C6], 0.05)],
)
def test_the_objectives_of_figure_1(examples, wanted, objective):
    result = forced(*scenario(examples, "figure1"), wanted)
    assert (cells(result), result.objective) == (set(wanted), objective)


@pytest.mark.parametrize("wanted", [[C1, C2, C3, C4, C5], [C1, C2, C3, C5]])
def test_a_word_cannot_have_both_meanings(examples, wanted):
    with pytest.raises(InfeasibleError):
        forced(*scenario(examples, "figure1"), wanted)


def test_c1_with_c5_is_invalid_once_fees_are_no_documents(examples):
    source, target = scenario(examples, "figure1")
    disjoint = Disjoint(frozenset(f"{target.iri}#{name}" for name in ("Fee", "Document")))
    with pytest.raises(InfeasibleError) as caught:
        forced(source, replace(target, axioms=target.axioms | {disjoint}), [C1, C5])
    assert "source_subclasses_stay_compatible" in caught.value.rules


def test_a_modifier_is_ignored_for_three_correspondences(examples):
    result = align(*scenario(examples, "modifier"), rules="paper")
    assert cells(result) == {(n, f"Conference{n}") for n in ("Banquet", "Participant", "Trip")}
    assert result.objective == 0.55
    first = result.explain().decisions[0]
    assert (first.atom.text, first.atom.weight) == ("ignore(2:conference)", -0.95)
    assert len(first.carries) == 3


def test_a_modifier_is_not_ignored_for_one_correspondence():
    result = align(sketch("a", "Banquet"), sketch("b", "ConferenceBanquet"), rules="paper")
    assert (atoms(result), result.objective) == ({}, 0)


def test_a_modifier_is_not_ignored_where_that_is_incoherent(examples):
    source, target = scenario(examples, "coherence")
    result = align(source, target, rules="paper")
    assert cells(result) == {("Person", "Person"), ("Reviewer", "Reviewer")}
    assert "ignore(1:paper)" not in atoms(result)

    lenient = frozenset(axiom for axiom in source.axioms if not isinstance(axiom, Disjoint))
    result = align(replace(source, axioms=lenient), target, rules="paper")
    assert {("PaperAuthor", "Author"), ("PaperDeadline", "Deadline")} <= cells(result)
    assert "ignore(1:paper)" in atoms(result)


def test_editing_a_weight_changes_the_result(examples):
    dearer = parse_program(PAPER.replace("-0.95", "-1.6"))
    assert cells(align(*scenario(examples, "modifier"), rules=dearer)) == set()


def test_deleting_a_rule_changes_the_result(examples):
    lines = [line for line in PAPER.splitlines() if "subclasses_stay_compatible" not in line]
    result = align(*scenario(examples, "coherence"), rules=parse_program("\n".join(lines)))
    assert ("PaperAuthor", "Author") in cells(result)


def test_decisions_bind_with_or_without_evidence(examples):
    source, target = scenario(examples, "figure1")

    def iris(e, f):
        return frozenset({(f"{source.iri}#{e}", f"{target.iri}#{f}")})

    result = align(
        source, target, rules="paper", decisions=Decisions.on_entities(rejected=iris(*C2))
    )
    assert cells(result) == {C1, C5}
    result = align(
        source, target, rules="paper", decisions=Decisions.on_entities(iris("Document", "Fee"))
    )
    assert ("Document", "Fee") in cells(result)


@pytest.mark.parametrize(
    ("one", "other", "objective"),
    [
        ("Paper", "paper", 0.5),
        ("Car", "Automobile", 0.49),
        ("Sponsorship", "Sponsership", 0.5 - 1 / 11),
        ("Organisation", "Organization", 0.49),
        ("Abcde", "Abcdx", 0),
        ("EMail", "ElectronicMail", 0.2),
        ("MemberOfConference", "ConferenceMember", 0.5),
        ("ProgramChair", "ProgramCommitteeChair", 0.2),
        ("OneTwoThreeFour", "one_two_three_four", 0.5),
        ("OneTwoThreeCar", "OneTwoThreeAutomobile", 0),
    ],
)
def test_each_kind_of_evidence_has_its_price(one, other, objective):
    result = align(sketch("a", one), sketch("b", other), rules="paper")
    assert result.objective == pytest.approx(objective)


@pytest.mark.parametrize(
    ("name", "domain", "gain"),
    [
        ("writes", "Person", 0.5),
        ("writesPaper", "Person", 0.5),
        ("writes", "Chair", 0.4),
        ("writes", "Paper", 0),
        ("writes", None, 0.5),
    ],
)
def test_properties_need_corresponding_domains(name, domain, gain):
    source = sketch("a", "Person Paper", properties=[("writes", "Person", "Paper")])
    target = sketch(
        "b", "Person Paper Chair", below=[("Chair", "Person")], properties=[(name, domain, "Paper")]
    )
    assert align(source, target, rules="paper").objective == pytest.approx(1 + gain)


def test_a_class_is_not_mapped_to_a_property():
    target = sketch("b", "", properties=[("review", None, None)])
    assert cells(align(sketch("a", "Review"), target, rules="paper")) == set()


def test_confidence_is_the_logistic_of_the_share_in_the_objective(examples):
    result = align(*scenario(examples, "figure1"), rules="paper")
    # 0.5 alone, and 0.5 less a third of 0.9.
    assert sorted(cell.confidence for cell in result.alignment) == [0.5498] * 3 + [0.6225]


def test_a_constant_is_a_label_or_a_word_as_its_place_says(examples):
    rules = parse_program(PAPER + 'no: hard !equiv_l("1:trip", "2:conference trip").')
    assert align(*scenario(examples, "modifier"), rules=rules).objective == 0.05


def test_a_misspelt_constant_gets_a_warning(examples):
    rules = parse_program(PAPER + 'no: hard !ignore("2:Conference").')
    with pytest.warns(MambaWarning, match="did you mean 2:conference"):
        align(*scenario(examples, "modifier"), rules=rules)


def test_a_correspondence_rests_on_what_a_weighted_rule_asks_for(examples):
    rules = parse_program(PAPER.replace("one_word_against_two: hard", "one_word_against_two: 5"))
    first = align(*scenario(examples, "modifier"), rules=rules).explain().decisions[0]
    assert (first.atom.text, len(first.carries)) == ("ignore(2:conference)", 3)
