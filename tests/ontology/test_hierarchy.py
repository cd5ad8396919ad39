import random
from itertools import product

import pytest

from mamba_py.ontology.hierarchy import Hierarchy

A, B, C, D, E, F = range(6)


@pytest.fixture
def hierarchy(turtle):
    classes = "".join(f":{name} a owl:Class ." + "\n" for name in "ABCDEF")
    return lambda statements: Hierarchy(turtle(classes + statements))


def disjoint_pairs(hierarchy):
    return {(i, j) for i, j in product(range(6), repeat=2) if i <= j and hierarchy.disjoint(i, j)}


def test_parents_are_told_classes_conjuncts_and_what_holds_a_union(hierarchy):
    found = hierarchy("""
        :A rdfs:subClassOf :A, :C, :B, owl:Thing, [ owl:unionOf (:E :F) ] .
        :B owl:equivalentClass [ owl:intersectionOf (:C :D) ] .
        :D owl:equivalentClass [ owl:unionOf (:E :F) ] .""")
    assert found.parents == ((B, C), (C, D), (), (), (D,), (D,))
    assert found.ancestors(A) == {A, B, C, D}


def test_an_inverse_is_no_parent(hierarchy):
    found = hierarchy(":p rdfs:subPropertyOf :q ; owl:inverseOf :r .")
    assert found.parents[6:] == ((7,), (), ())


def test_the_members_of_a_cycle_are_ancestors_of_each_other(hierarchy):
    found = hierarchy(":A rdfs:subClassOf :B . :B rdfs:subClassOf :C . :C rdfs:subClassOf :A .")
    assert found.ancestors(A) == found.ancestors(C) == {A, B, C}


@pytest.mark.parametrize(
    ("statements", "pairs"),
    [
        (":A owl:disjointWith :B . :C rdfs:subClassOf :A .", {(A, B), (B, C)}),
        (":A rdfs:subClassOf [ owl:complementOf :B ] .", {(A, B)}),
        (":A owl:disjointWith [ owl:unionOf (:B :C) ] .", {(A, B), (A, C)}),
        (":A owl:disjointWith [ owl:intersectionOf (:B :C) ] .", set()),
        ("[ owl:complementOf :B ] rdfs:subClassOf :A .", set()),
        ("[ owl:intersectionOf (:A :B) ] rdfs:subClassOf owl:Nothing .", {(A, B)}),
    ],
)
def test_disjointness_is_what_the_axioms_imply(hierarchy, statements, pairs):
    found = hierarchy(statements)
    assert disjoint_pairs(found) == pairs
    assert {i for i in range(6) if found.has_disjoint(i)} == {i for pair in pairs for i in pair}


@pytest.mark.parametrize("seed", range(30))
def test_disjointness_equals_the_full_closure(hierarchy, seed):
    chance = random.Random(seed)
    links = [chance.sample("ABCDEF", 2) for _ in range(chance.randrange(7))]
    groups = [chance.sample("ABCDEF", size) for size in (2, 3)]
    found = hierarchy(
        "".join(f":{sub} rdfs:subClassOf :{sup} .\n" for sub, sup in links)
        + "".join(f"[] a owl:AllDisjointClasses ; owl:members (:{' :'.join(g)}) ." for g in groups)
    )
    pairs = {(x, y) for group in groups for x in group for y in group if x != y}
    for _ in range(12):
        pairs |= {(sub, y) for sub, sup in links for x, y in pairs if x == sup}
        pairs |= {(y, x) for x, y in pairs}
    assert disjoint_pairs(found) == {(ord(x) - 65, ord(y) - 65) for x, y in pairs if x <= y}


def test_domains_and_ranges_list_their_own_named_classes(hierarchy):
    found = hierarchy("""
        :p rdfs:domain [ owl:unionOf (:B :A) ] ; rdfs:range :C .
        :q rdfs:subPropertyOf :p ; rdfs:range [ owl:complementOf :C ] .
        :r rdfs:domain :D ; rdfs:range xsd:string .""")
    assert found.domains[6:] == ((A, B), (), (D,))
    assert found.ranges[6:] == ((C,), (), ())


def test_a_hierarchy_may_be_very_deep(turtle):
    chain = "".join(f":c{i + 1:05} rdfs:subClassOf :c{i:05} .\n" for i in range(19_999))
    found = Hierarchy(turtle(chain + ":c00000 owl:disjointWith :other ."))
    assert len(found.ancestors(19_999)) == 20_000
    assert all(found.disjoint(i, 20_000) for i in range(20_000))


def test_thousands_of_siblings_may_be_disjoint(turtle):
    members = " ".join(f":c{i}" for i in range(10_000))
    found = Hierarchy(turtle(f"[] a owl:AllDisjointClasses ; owl:members ({members}) ."))
    assert found.disjoint(0, 9_999)
    assert not found.disjoint(5, 5)
