"""Neighbours are decided together, and a decision on one pair reaches those around it."""

import pytest

from mamba_py import Decisions, align
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.schemas.nodes import Node, Schema
from tests.matching.sketch import cells, outline

THINGS = (
    "Customer Supplier Order Invoice Product Shipment Payment Employee Contract Account Asset "
    "Campaign Claim Warehouse Vehicle Ticket Lease Budget Project Licence Patent Recipe Garden"
)


def schema(name, parents, fields=("Name", "City")):
    nodes = [Node("Root")]
    for parent in parents:
        at = len(nodes)
        nodes += [Node(parent, 0), *(Node(field, at) for field in fields)]
    return Schema(name, nodes).to_ontology()


def paths(result):
    return {tuple(iri.partition("#Root/")[2] for iri in cell[:2]) for cell in result.alignment}


def below(*parents, fields=("Name", "City"), others=("Name", "City")):
    ends = [("", ""), *((f"/{x}", f"/{y}") for x, y in zip(fields, others, strict=True))]
    return {(one + x, other + y) for one, other in parents for x, y in ends} | {("", "")}


def node(ontology, path):
    return f"{ontology.iri}#Root/{path}"


def test_fields_follow_parents_that_are_only_synonyms():
    result = align(schema("a", ["Buyer", "Seller"]), schema("b", ["Vendor", "Customer"]))
    assert paths(result) == below(("Buyer", "Customer"), ("Seller", "Vendor"))
    assert result.optimal


@pytest.mark.parametrize("count", [5, 19, 20, 23])
@pytest.mark.parametrize("others", [("Name", "City"), ("Names", "Cities")])
def test_a_field_finds_its_twin_however_often_its_name_repeats(count, others):
    things = THINGS.split()[:count]
    result = align(schema("a", things), schema("b", [f"{x}Info" for x in things], others))
    assert paths(result) == below(*((x, f"{x}Info") for x in things), others=others)
    assert result.optimal


def test_an_accepted_pair_takes_its_children_along():
    source, target = schema("a", ["Alpha", "Omega"]), schema("b", ["North", "South"])
    for other in ("North", "South"):
        decisions = Decisions.on_entities([(node(source, "Alpha"), node(target, other))])
        assert paths(align(source, target, decisions=decisions)) >= below(("Alpha", other))


def test_a_rejected_pair_does_not_support_its_children():
    source, target = schema("a", ["Office", "Seller"]), schema("b", ["Office", "Vendor"])
    result = align(source, target)
    assert ("Office/City", "Office/City") in paths(result)
    rejected = Decisions.on_entities(rejected=[(node(source, "Office"), node(target, "Office"))])
    assert paths(result.resolve(rejected)) == below(("Seller", "Vendor"))


def test_rejecting_an_exact_match_frees_its_entities():
    source = outline("a", "vehicle: automobile, vintage automobile")
    target = outline("b", "vehicle: automobile, car")
    result = align(source, target)
    decisions = Decisions.on_entities(rejected=[("urn:a#automobile", "urn:b#automobile")])
    again, fresh = result.resolve(decisions), align(source, target, decisions=decisions)
    assert (again.alignment, again.objective) == (fresh.alignment, fresh.objective)
    alone = align(source, outline("b", "vehicle: car"))
    assert ("automobile", "car") in (cells(again) & cells(alone)) - cells(result)
    assert ("automobile", "automobile") not in cells(again)


def test_a_rule_may_set_one_correspondence_against_its_neighbour(tmp_path):
    against = "never_both: -50 map(e, f) & justAbove(e, p) & justAbove(f, q) & map(p, q)."
    (tmp_path / "mine.mln").write_text(load_rules("default").text + against)
    pair = schema("a", ["Buyer"]), schema("b", ["Buyer"])
    assert paths(align(*pair, rules=tmp_path / "mine.mln")) == below(("Buyer", "Buyer")) - {
        ("Buyer", "Buyer")
    }
