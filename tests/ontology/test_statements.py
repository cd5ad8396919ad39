import pytest

from mamba_py.errors import MambaWarning
from mamba_py.ontology.axioms import (
    AllValuesFrom,
    AtLeast,
    AtMost,
    Complement,
    Disjoint,
    Domain,
    Functional,
    Intersection,
    Inverse,
    Opaque,
    Range,
    SubClass,
    SubProperty,
    Union,
)
from mamba_py.ontology.vocabulary import LITERAL, NOTHING, THING, XSD

pytestmark = pytest.mark.filterwarnings("error")

A, B, C, p, q, d = (f"urn:x:{name}" for name in "ABCpqd")
DECLARED = ":p a owl:ObjectProperty . :q a owl:ObjectProperty . :d a owl:DatatypeProperty .\n"
BC = frozenset([B, C])


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("owl:intersectionOf (:B :C)", Intersection(BC)),
        ("owl:unionOf (:B :C)", Union(BC)),
        ("owl:unionOf (:B)", B),
        ("owl:unionOf ()", NOTHING),
        ("owl:complementOf :B", Complement(B)),
        ("owl:oneOf (:j :i)", Opaque("{<urn:x:i>, <urn:x:j>}", THING)),
        ("owl:onProperty :p ; owl:someValuesFrom :B", AtLeast(1, p, B)),
        (
            "owl:onProperty [ owl:inverseOf :p ] ; owl:allValuesFrom :B",
            AllValuesFrom(Inverse(p), B),
        ),
        ("owl:onProperty :p ; owl:hasValue :i", AtLeast(1, p, Opaque("{<urn:x:i>}", THING))),
        ('owl:onProperty :d ; owl:hasValue "x"', AtLeast(1, d, Opaque('{"x"}', XSD + "string"))),
        ("owl:onProperty :p ; owl:minCardinality 2", AtLeast(2, p, THING)),
        ("owl:onProperty :p ; owl:minCardinality 0", THING),
        ("owl:onProperty :p ; owl:cardinality 0", AtMost(0, p, THING)),
        ("owl:onProperty :d ; owl:maxCardinality 1", AtMost(1, d, LITERAL)),
        (
            "owl:onProperty :p ; owl:qualifiedCardinality 2 ; owl:onClass :B",
            Intersection(frozenset([AtLeast(2, p, B), AtMost(2, p, B)])),
        ),
        (
            "owl:onProperty :p ; owl:hasSelf true",
            Intersection(frozenset([Opaque("self(<urn:x:p>)", THING), AtLeast(1, p, THING)])),
        ),
    ],
)
def test_class_expressions_are_translated_exactly(turtle, text, expression):
    assert turtle(f"{DECLARED} :A rdfs:subClassOf [ {text} ] .").axioms == {SubClass(A, expression)}


@pytest.mark.parametrize(
    ("text", "axioms"),
    [
        (":A owl:equivalentClass :B", {SubClass(A, B), SubClass(B, A)}),
        (":A owl:unionOf (:B :C)", {SubClass(A, Union(BC)), SubClass(Union(BC), A)}),
        (":B owl:disjointWith :C . :C owl:disjointWith :B", {Disjoint(BC)}),
        (":A owl:disjointWith :A", {SubClass(A, NOTHING)}),
        ("[] a owl:AllDisjointClasses ; owl:members (:A :B :C)", {Disjoint(BC | {A})}),
        (
            ":A owl:disjointUnionOf (:B :C)",
            {SubClass(A, Union(BC)), SubClass(Union(BC), A), Disjoint(BC)},
        ),
        (":p owl:equivalentProperty :q", {SubProperty(p, q), SubProperty(q, p)}),
        (":p owl:inverseOf :q", {SubProperty(p, Inverse(q)), SubProperty(q, Inverse(p))}),
        ("[ owl:inverseOf :p ] rdfs:subPropertyOf :q", {SubProperty(p, Inverse(q))}),
        (":p a owl:SymmetricProperty", {SubProperty(p, Inverse(p))}),
        (":d a owl:FunctionalProperty", {Functional(d)}),
        (":p a owl:InverseFunctionalProperty", {Functional(Inverse(p))}),
        (":p rdfs:domain :A ; rdfs:range :B", {Domain(p, A), Range(p, B)}),
        ("[ owl:inverseOf :p ] rdfs:domain :A", {Range(p, A)}),
        (":d a owl:InverseFunctionalProperty", set()),
        (":d rdfs:subPropertyOf :p", set()),
        (":note a owl:AnnotationProperty ; rdfs:domain :A", set()),
        (":p a owl:TransitiveProperty ; owl:propertyChainAxiom (:q :q)", set()),
    ],
)
def test_statements_become_axioms(turtle, text, axioms):
    assert turtle(f"{DECLARED}{text} .").axioms == axioms


def test_data_ranges_are_equal_only_if_they_say_the_same(turtle):
    facets = "[ owl:onDatatype xsd:int ; owl:withRestrictions ({}) ]".format
    low, high = "[ xsd:minInclusive 1 ]", "[ xsd:maxInclusive 9 ]"
    ontology = turtle(f"""{DECLARED} :d rdfs:range {facets(low + high)}, {facets(high + low)},
        {facets(low)}, [ owl:datatypeComplementOf xsd:int ], [ owl:unionOf (xsd:int xsd:date) ],
        [ owl:oneOf (1 "a") ] .""")
    holders = sorted(axiom.range.within for axiom in ontology.axioms)
    assert holders == [LITERAL] * 3 + [XSD + "int"] * 2


def test_a_union_of_a_class_and_a_datatype_is_not_taken_for_literals(turtle):
    ontology = turtle(":A a owl:Class . :p rdfs:range [ owl:unionOf (:A xsd:string) ] .")
    assert ontology.axioms == {Range(p, Union(frozenset([A, XSD + "string"])))}


DOUBLING = "".join(
    f"_:x{i} owl:unionOf (_:x{i + 1} [ owl:complementOf _:x{i + 1} ]) ." for i in range(24)
)


@pytest.mark.parametrize(
    "text",
    [
        "_:x0 owl:complementOf _:x0 .",
        "_:x0 owl:intersectionOf (:B [ owl:onProperty :p ]) .",
        "_:x0 owl:unionOf _:l . _:l rdf:first :B ; rdf:rest _:l .",
        "_:x0 owl:unionOf _:l . _:l rdf:first :B .",
        "_:x0 owl:unionOf _:l . _:l rdf:first :B, :C ; rdf:rest () .",
        "_:x0 owl:onProperty :p, :q ; owl:someValuesFrom :B .",
        "_:x0 owl:onProperty :p ; owl:maxQualifiedCardinality 1 .",
        "_:x0 owl:onProperty :p ; owl:maxCardinality 1 ; owl:onClass :B .",
        "_:x0 owl:onProperty :p ; owl:maxCardinality -1 .",
        "_:x0 owl:onProperty :p ; owl:hasSelf false .",
        "_:x0 owl:onProperty :p ; owl:hasValue [] .",
        pytest.param(
            "_:x0 owl:complementOf " + "[ owl:complementOf " * 5000 + ":B" + "]" * 5000 + ".",
            id="deep",
        ),
        pytest.param(DOUBLING + "_:x24 owl:complementOf :B .", id="doubling"),
    ],
)
def test_an_axiom_without_exact_translation_is_skipped_with_a_warning(turtle, text):
    message = r"ontology\.ttl: skipped .*\(1 found, one in an axiom on urn:x:A\)"
    with pytest.warns(MambaWarning, match=message):
        ontology = turtle(f":A rdfs:subClassOf :C ; owl:equivalentClass _:x0 . {text}")
    assert ontology.axioms == {SubClass(A, C)}


def test_a_disjoint_union_with_a_malformed_member_covers_nothing(turtle):
    with pytest.warns(MambaWarning):
        assert turtle(":A owl:disjointUnionOf (:B :C []) .").axioms == {Disjoint(BC)}


def test_a_skipped_axiom_on_no_named_entity_is_only_counted(turtle):
    with pytest.warns(MambaWarning, match=r"skipped .*\(1 found\)"):
        assert not turtle("[ owl:onProperty :p ] rdfs:subClassOf :A .").axioms
