import pytest

from mamba_py import Decision, Subject, align
from mamba_py.curation.unmatched import unmatched
from mamba_py.matching import similarity
from mamba_py.ontology.model import Entity, Kind, Label, Ontology


def ontology(name, *labels):
    entities = (Entity(f"urn:{name}:{x.split()[0]}", Kind.CLASS, (Label(x),)) for x in labels)
    return Ontology(f"urn:{name}", tuple(sorted(entities)), frozenset())


SOURCE = ontology("a", "pneumonia", "viral pneumonia", "zebra")
TARGET = ontology("b", "pneumonia", "bacterial pneumonia")


def listed(found):
    return {(each.side, each.label): [x.label for x in each.nearest] for each in found}


@pytest.mark.parametrize("most", [0, similarity.MAX_COMPLETE])
@pytest.mark.parametrize("rules", ["default", "paper"])
def test_each_left_over_entity_has_its_nearest_candidates(rules, most, monkeypatch):
    monkeypatch.setattr(similarity, "MAX_COMPLETE", most)
    assert listed(unmatched(align(SOURCE, TARGET, rules=rules))) == {
        ("source", "viral pneumonia"): ["pneumonia", "bacterial pneumonia"],
        ("source", "zebra"): [],
        ("target", "bacterial pneumonia"): ["pneumonia", "viral pneumonia"],
    }


def test_swapping_the_sides_mirrors_the_list():
    there, back = (unmatched(align(*pair)) for pair in ((SOURCE, TARGET), (TARGET, SOURCE)))
    assert {each[1:] for each in there} == {each[1:] for each in back}


def test_a_broader_match_is_a_partner_and_a_rejected_pair_is_no_candidate():
    decisions = [
        Decision(Subject.ENTITIES, "urn:a:viral", "urn:b:pneumonia", relation="<"),
        Decision(Subject.ENTITIES, "urn:a:viral", "urn:b:bacterial", accepted=False),
    ]
    assert listed(unmatched(align(SOURCE, TARGET).resolve(decisions))) == {
        ("source", "zebra"): [],
        ("target", "bacterial pneumonia"): ["pneumonia"],
    }


def test_only_reported_entities_are_listed_or_offered():
    result = align(SOURCE, TARGET, source_prefix="urn:a:v", target_branch="bacterial pneumonia")
    assert listed(unmatched(result)) == {
        ("source", "viral pneumonia"): ["bacterial pneumonia"],
        ("target", "bacterial pneumonia"): ["viral pneumonia"],
    }
    assert unmatched(align(SOURCE, TARGET, only="properties")) == []
