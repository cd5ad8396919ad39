"""Numbers, signs and units are read for what they say, however they are written."""

from pathlib import Path

import pytest

from mamba_py import align
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.rules import load_rules
from tests.matching.sketch import named_cells, outline
from tests.matching.test_look_alikes import alone, mapped, to_themselves


def confidence(left, right, **options):
    cells = align(alone("a", left), alone("b", right), **options).alignment
    return sum(cell.confidence for cell in cells if cell[:2] == ("urn:a#term", "urn:b#term"))


def test_one_meaning_in_two_notations_maps_and_two_meanings_do_not():
    """The verdicts of notation_pairs.tsv are model-labelled."""
    text = Path(__file__).with_name("notation_pairs.tsv").read_text(encoding="utf-8")
    rules, rows = load_rules("default"), [line.split("\t") for line in text.splitlines()[1:]]
    assert [
        (left, right)
        for left, right, verdict in rows
        if bool(confidence(left, right, rules=rules)) != (verdict == "same")
    ] == []


@pytest.mark.parametrize(
    ("source", "target", "is_number"),
    [
        ("factor X, factor VIII, factor IX", "factor 10", True),
        ("type V collagen, type II error", "type 5 collagen", True),
        ("chromosome X, chromosome Y", "chromosome 10", False),
        ("chromosome X, chromosome 9", "chromosome 10", False),
        ("group I, group G, group H", "group 1", False),
        ("group I, group 1", "group one", False),
    ],
)
def test_a_lone_letter_is_a_number_in_a_series_of_numerals(source, target, is_number):
    result = align(outline("a", f"thing: {source}"), outline("b", f"thing: {target}"))
    letter = f"urn:a#{source.partition(',')[0].replace(' ', '_')}"
    assert [cell.confidence >= 0.9 for cell in result.alignment if cell.entity1 == letter] == (
        [True] if is_number else []
    )


def test_a_lone_letter_without_a_series_is_no_sure_number():
    assert 0 < confidence("type I diabetes", "type 1 diabetes") < 0.9
    assert confidence("type I diabetes", "Type I Diabetes") >= 0.9


@pytest.mark.parametrize(
    "names",
    [
        "chromosome X, chromosome 10",
        "grades 1 to 6, grades 1 and 6",
        "third party, three parties",
        "power in mW, power in MW",
        "CD4+ cell, CD4- cell, CD4 cell",
    ],
)
def test_each_of_two_near_namesakes_finds_its_own(names):
    assert mapped(f"thing: {names}", f"thing: {names}") == to_themselves(f"thing, {names}")


@pytest.mark.parametrize(
    ("left", "right", "words"),
    [
        ("CD4+ cell", "CD4 cell", ("4+", "4")),
        ("grade 4+ reaction", "grade strong reaction", ("4+", "strong")),
        ("HIV+ patient", "seropositive patient", ("hiv+", "seropositive")),
        ("2.50 mg dose", "starter mg dose", ("2.50", "starter")),
    ],
)
def test_a_decision_binds_a_signed_word_or_a_number(left, right, words):
    decisions = Decisions.of([Decision(Subject.WORDS, *words, accepted=True)])
    assert confidence(left, right) == 0
    assert confidence(left, right, decisions=decisions) > 0


def test_a_decision_on_a_signed_word_leaves_other_words_alone():
    source = outline("a", "thing: CD4+ cell, CD8+ cell, positive charge")
    target = outline("b", "thing: CD4+ cell, CD8-positive cell, positive charge")
    decisions = Decisions.of([Decision(Subject.WORDS, "4+", "4+", accepted=False)])
    assert named_cells(align(source, target, decisions=decisions)) == {
        ("CD8+ cell", "CD8-positive cell"),
        *to_themselves("thing, positive charge"),
    }
