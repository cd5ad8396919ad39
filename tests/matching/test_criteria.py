"""The rule file says which pairs are candidates, and `explain` names the limit that applied."""

import re

import pytest

from mamba_py import align
from mamba_py.errors import RuleError
from mamba_py.logic.parser import parse_program
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.rules import RULES_FOLDER, load_rules, read_criteria
from tests.matching.sketch import cells, labelled, outline


def default_with(**values):
    text = load_rules("default").text
    for name, value in values.items():
        name = re.sub(r"__(\w+)", r"(\1)", name)
        text, count = re.subn(rf"(?m)^{re.escape(name)} = .*$", f"{name} = {value}.", text)
        assert count == 1
    return parse_program(text)


def test_a_kind_that_the_file_turns_off_is_not_looked_for():
    pair = labelled("a", e="automobile"), labelled("b", f="car")
    assert cells(align(*pair)) == {("e", "f")}
    assert not cells(align(*pair, rules=default_with(credit__shared_sense=0, credit__kind_of=0)))


@pytest.mark.parametrize(
    ("values", "other", "limit"),
    [
        ({"least_similarity": 0.99}, "red car", "least_similarity = 0.99"),
        ({"partners_per_entity": 0}, "red car", "partners_per_entity = 0"),
        ({"labels_per_search": 0}, "red car", "labels_per_search = 0"),
    ],
)
def test_the_limit_that_kept_a_pair_out_is_named(values, other, limit):
    pair = labelled("a", e="red automobile"), labelled("b", f=other)
    assert align(*pair).why("e", "f").cause != "no evidence"
    answer = align(*pair, rules=default_with(**values)).why("e", "f")
    assert (answer.cause, limit in answer.details[-1]) == ("no evidence", True)
    assert limit.split()[0] not in str(answer)


def test_a_name_that_too_many_entities_have_is_named_as_the_cause():
    pair = (labelled(name, e="other", f="other") for name in "ab")
    answer = align(*pair, rules=default_with(most_pairs__equalLabel=3)).why("e", "f")
    assert (
        "4 pairs of entities have these labels, above most_pairs(equalLabel) = 3"
        in answer.details[-1]
    )


def test_two_entities_with_sure_partners_are_not_searched_for():
    pair = (labelled(name, e="red automobile", f="red car") for name in "ab")
    assert "each already has a sure partner" in str(align(*pair).why("e", "f"))


def test_an_entity_with_a_sure_partner_is_no_candidate_for_a_faint_likeness():
    pair = labelled("a", e="red car", g="red wine"), labelled("b", f="red car")
    rules = default_with(least_similarity=0.2, few_anchors=0)
    assert (
        "least_similarity_beside_anchor = 0.8"
        in align(*pair, rules=rules).why("g", "f").details[-1]
    )


def test_a_far_larger_terminology_keeps_the_synonyms_that_can_be_reached_and_all_can_be_asked_for():
    small, large = (
        outline("a", "Sjögren disease"),
        outline("b", "sicca = sjogren diseases; ague = marsh fever"),
    )
    result = align(small, large, rules=default_with(few_labels=0, least_share_to_be_searched=0.5))
    assert result.task.symbols.target.words == ["ague", "diseases", "sicca", "sjogren"]
    assert (
        "least_share_of_known_words = 0.75"
        in result.why("Sjögren disease", "marsh fever").details[-1]
    )


def test_a_file_without_parameters_has_the_unstated_ones():
    criteria = read_criteria(load_rules("paper"))
    assert f"partners_per_entity = {criteria.partners_per_entity}." in (
        (RULES_FOLDER / "unstated.mln").read_text()
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("least_similarty = 0.5.", "did you mean least_similarity"),
        ("least_similarity = 2.", "between 0 and 1"),
        ("partners_per_entity = 2.5.", "whole number"),
        ("credit(rhyme) = 0.5.", "takes one of these"),
        ("steps_above(class) = 1.", "nothing in brackets"),
        ("steps_above = 1. steps_above = 2.", "set twice"),
    ],
)
def test_a_bad_parameter_is_refused_with_its_line(line, cause):
    with pytest.raises(RuleError, match=f"line 1.*{cause}"):
        load_rules(parse_program(f"{line}\n{load_rules('paper').text}"))


@pytest.mark.parametrize("name", ["default.mln", "paper.mln"])
@pytest.mark.parametrize(
    "files",
    [("museum.ttl", "gallery.ttl"), ("purchase.xsd", "sale.xsd"), ("customers.csv", "clients.csv")],
)
def test_stored_rules_and_decisions_open_and_bind(data, name, files, recwarn):
    for folder in filter(lambda path: path.is_dir(), (data.parent / "stored").iterdir()):
        stem = "-".join(file.partition(".")[0] for file in files)
        decisions = folder / f"{stem}.decisions.sssom.tsv"
        result = align(*(folder / x for x in files), rules=folder / name, decisions=decisions)
        found = {cell[:2] for cell in result.alignment}
        on_entities = [d for d in result.task.settings.decisions if d.subject == "entities"]
        assert [d[1:3] in found for d in on_entities] == [d.accepted for d in on_entities] != []
    assert not recwarn.list


@pytest.mark.parametrize(("share", "found"), [(0, 3), (0.5, 1)])
def test_a_far_larger_terminology_is_searched_and_does_not_search(share, found):
    small, large = outline("a", "red car"), outline("b", "big red car; old red car; new red car")
    rules = default_with(least_share_to_be_searched=share, few_labels=0, labels_per_search=1)
    assert len(align(small, large, rules=rules).task.workspace[CandidatePairs].firsts) == found
