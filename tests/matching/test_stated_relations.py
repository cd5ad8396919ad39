"""A curator's broad, narrow and close matches, and her entities without a match, bind."""

import pytest

from mamba_py import align
from mamba_py.errors import DecisionError
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.rules import load_rules
from tests.matching.sketch import sketch

SOURCE = sketch("a", "Book Writer Shelf", disjoint=[("Book", "Writer")])
TARGET = sketch("b", "Book Novel Shelf", below=[("Novel", "Book")])
A, B = SOURCE.iri + "#", TARGET.iri + "#"
CLOSE = "http://www.w3.org/2004/02/skos/core#closeMatch"


def equated(*decisions, pair=(SOURCE, TARGET), **options):
    alignment = align(*pair, decisions=Decisions.of(decisions), **options).alignment
    return {cell.entity1.split("#")[1] for cell in alignment if cell.relation == "="}


def stating(one, relation, other, accepted=True):
    return Decision(Subject.ENTITIES, one, other, accepted, relation)


@pytest.mark.parametrize("rules", ["default", "paper"])
@pytest.mark.parametrize("relation", ["<", ">", CLOSE])
def test_a_pair_in_another_relation_is_not_equated(relation, rules):
    assert equated(stating(A + "Shelf", relation, B + "Shelf"), rules=rules) == {"Book"}


def test_denying_a_broad_match_says_nothing_of_the_equivalence():
    assert equated(stating(A + "Shelf", "<", B + "Shelf", accepted=False)) == {"Book", "Shelf"}


@pytest.mark.parametrize("pair", [(SOURCE, TARGET), (TARGET, SOURCE)])
@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (stating(A + "Writer", "<", B + "Novel"), {"Shelf"}),
        (stating(B + "Novel", ">", A + "Writer"), {"Shelf"}),
        (stating(A + "Writer", ">", B + "Shelf"), {"Book", "Shelf"}),
    ],
)
def test_a_stated_subsumption_takes_part_in_coherence(pair, decision, expected):
    assert equated(decision, pair=pair) == expected


def test_solving_again_heeds_a_new_subsumption():
    result = align(SOURCE, TARGET).resolve([stating(A + "Writer", "<", B + "Novel")])
    assert (A + "Book", B + "Book") not in {cell[:2] for cell in result.alignment}
    answer = result.why("Book", "Book")
    assert "Writer is mapped as narrower than Novel, by a curator's decision" in str(answer)


def test_subsumptions_that_clash_with_each_other_are_named():
    clashing = stating(A + "Writer", ">", B + "Novel"), stating(A + "Book", ">", B + "Book")
    with pytest.raises(DecisionError) as raised:
        equated(*clashing, stating(A + "Shelf", "=", B + "Shelf"))
    assert set(raised.value.decisions) == set(clashing)


@pytest.mark.parametrize("ends", [(A + "Shelf", ""), ("", B + "Shelf"), (B + "Shelf", "")])
@pytest.mark.parametrize("rules", ["default", "paper"])
def test_an_entity_without_a_match_stays_unmapped(ends, rules):
    assert equated(Decision(Subject.NO_MATCH, *ends), rules=rules) == {"Book"}


def test_no_match_binds_under_rules_that_know_only_rejections(tmp_path):
    lines = load_rules("paper").text.splitlines()
    kept = (x for x in lines if "noMatch" not in x and "entity_without_match" not in x)
    (tmp_path / "mine.mln").write_text("\n".join(kept))
    decision = Decision(Subject.NO_MATCH, A + "Shelf", "")
    assert equated(decision, rules=tmp_path / "mine.mln") == {"Book"}
