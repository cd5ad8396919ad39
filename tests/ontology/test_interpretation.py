import random

import pytest
from pyoxigraph import RdfFormat, parse

from mamba_py.ontology.axioms import AtLeast, SubClass
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.interpretation import ontology_from_graph
from mamba_py.ontology.model import Kind, Label, Scope

PREFIXES = """
@prefix : <urn:x:> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix ncit: <http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#> .
@prefix fma: <http://purl.org/sig/ont/fma/> .
"""


def graph(statements):
    return Graph(parse(PREFIXES + statements, RdfFormat.TURTLE))


def interpret(statements, **options):
    return ontology_from_graph(graph(statements), "test.ttl", **options)


def entities(statements):
    return {e.iri.removeprefix("urn:x:"): e for e in interpret(statements).entities}


def links(statements, table):
    ontology = interpret(statements)
    names = [entity.iri.removeprefix("urn:x:") for entity in ontology.entities]
    rows = getattr(Hierarchy(ontology), table)
    return {(names[i], names[j]) for i, row in enumerate(rows) for j in row}


@pytest.mark.parametrize(
    ("statement", "scope"),
    [
        ('skos:prefLabel "a & b"', Scope.PREFERRED),
        ('skos:altLabel "a & b"', Scope.EXACT),
        ('skos:hiddenLabel "a & b"', Scope.RELATED),
        ('xl:altLabel [ xl:literalForm "a & b" ]', Scope.EXACT),
        ('oio:hasRelatedSynonym :node . :node rdfs:label "a & b"', Scope.RELATED),
        ('oio:hasBroadSynonym "a & b"', Scope.BROAD),
        ('oio:hasNarrowSynonym "a & b" ; oio:hasExactSynonym "a & b"', Scope.EXACT),
        ('ncit:P90 "a & b"', Scope.EXACT),
        ('ncit:FULL_SYN "<n:term-name>a &amp; b</n:term-name><n:source>X</n:source>"', Scope.EXACT),
        ('fma:synonym "a & b"', Scope.EXACT),
        (':Synonyms [ :name "a & b" ; :author "Ada" ]', Scope.EXACT),
        (':short "a & b" . :short rdfs:subPropertyOf skos:altLabel', Scope.EXACT),
    ],
)
def test_each_way_to_name_an_entity_has_its_scope(statement, scope):
    (entity,) = interpret(f":C12345 a owl:Class ; {statement} .").entities
    assert entity.labels == (Label("a & b", "", scope),)


def test_a_label_property_of_the_user_gives_exact_synonyms():
    statements = ':Dog a owl:Class ; :nick "hound"@EN, "Dog" .'
    (dog,) = interpret(statements, label_properties=["urn:x:nick"]).entities
    assert dog.labels == (Label("Dog", "", Scope.LOCAL_NAME), Label("hound", "en", Scope.EXACT))
    assert interpret(statements).entities[0].labels == dog.labels[:1]


def test_a_definition_is_english_if_it_can_be_and_a_comment_if_it_must():
    found = entities("""
        :A a owl:Class ; rdfs:comment "a remark" ; obo:IAO_0000115 "defined" .
        :B a owl:Class ; rdfs:comment "remark"@en-GB ; skos:definition "erklärt"@de .
        :C a owl:Class ; oio:hasDefinition [ rdfs:label "on a node" ] .
        :D a owl:Class ; skos:definition "erklärt"@de . :E a owl:Class .""")
    definitions = [entity.definition for entity in found.values()]
    assert definitions == ["defined", "remark", "on a node", "erklärt", ""]


def test_cross_references_are_normalised_and_need_a_prefix():
    (entity,) = interpret("""
        obo:X_1 a owl:Class ; oio:hasAlternativeId "X:2" ; skos:exactMatch obo:Y_3 ;
            oio:hasDbXref "UMLS_CUI:C1", "umls:C1", "X:1", "77", [ rdfs:label "Z:4" ] .
        """).entities
    assert entity.xrefs == ("UMLS:C1", "X:2", "Y:3", "Z:4")


def test_a_class_lists_the_names_of_its_individuals():
    found = entities(
        ':ada a :Person ; rdfs:label "Ada"@en, "Aaa"@fi . :bob a :Person . [] a :Person .'
    )
    assert {name: e.instances for name, e in found.items()} == {"Person": ("Ada", "bob")}


def test_deprecated_entities_and_declared_builtins_are_left_out():
    ontology = interpret("""
        :A a owl:Class ; owl:deprecated true . :B a owl:DeprecatedClass .
        :C rdfs:subClassOf oio:ObsoleteClass . :p a owl:ObjectProperty ; owl:deprecated "true" .
        :Live a owl:Class ; owl:deprecated false .
        skos:Concept a owl:Class . xl:Label a owl:Class . oio:Synonym a owl:Class .""")
    assert [entity.iri for entity in ontology.entities] == ["urn:x:Live"]
    assert ontology.obsolete == {"urn:x:A", "urn:x:B", "urn:x:C", "urn:x:p"}


def test_a_concept_that_is_only_linked_to_is_no_entity():
    ontology = interpret("""
        :dog a skos:Concept ; skos:broader :animal ; skos:narrower :pug, :collie .
        :pug skos:prefLabel "pug" . :scheme skos:hasTopConcept :thing .""")
    assert [entity.iri for entity in ontology.entities] == ["urn:x:dog", "urn:x:pug"]


def test_broader_is_a_neighbour_and_no_axiom():
    thesaurus = """
        :scheme a skos:ConceptScheme . :animal a skos:Concept ; skos:narrower :dog .
        :pug skos:broader :dog ; skos:broaderTransitive :animal ; skos:broadMatch :elsewhere .
        :cat a skos:Concept ; skos:broaderTransitive :animal . :dog skos:prefLabel "dog" ."""
    ontology = interpret(thesaurus)
    assert [(e.kind, e.is_concept) for e in ontology.entities] == [(Kind.CLASS, True)] * 4
    assert (ontology.iri, ontology.axioms) == ("urn:x:scheme", frozenset())
    assert links(thesaurus, "broader") == {("dog", "animal"), ("pug", "dog"), ("cat", "animal")}


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        *((role, {("A", "B")}) for role in ("obo:BFO_0000050", ":isPartOf", ":regional_part_of")),
        *((role, {("B", "A")}) for role in ("obo:BFO_0000051", ":hasProperPart")),
        *((role, set()) for role in (":counterpart", ":not_part_of", ":derives_from_part_of")),
        ("[ owl:inverseOf :hasPart ]", {("A", "B")}),
        (":within", {("A", "B")}),
    ],
)
def test_wholes_come_from_existential_restrictions_on_parthood(role, expected):
    statements = f"""
        :hasPart owl:inverseOf :within .
        :A rdfs:subClassOf [ owl:onProperty {role} ; owl:someValuesFrom :B ],
            [ owl:onProperty {role} ; owl:allValuesFrom :C ] ."""
    assert links(statements, "wholes") == expected


def test_inverses_go_both_ways():
    statements = """:p owl:inverseOf :q . :s a owl:SymmetricProperty .
        :t rdfs:subPropertyOf [ owl:inverseOf :p ] ."""
    assert links(statements, "inverses") == {("p", "q"), ("q", "p"), ("s", "s")}


def test_merged_graphs_keep_their_blank_nodes_apart():
    text = ":{0} rdfs:subClassOf _:r . _:r owl:onProperty :p ; owl:someValuesFrom :{0} ."
    merged = graph(text.format("A"))
    merged.update(graph(text.format("B") + ":C a owl:Class . :imported a owl:Ontology ."))
    ontology = ontology_from_graph(merged, "test.ttl", iri="urn:x:root")
    assert ontology.axioms == {
        SubClass(c, AtLeast(1, "urn:x:p", c)) for c in ("urn:x:A", "urn:x:B")
    }
    assert (ontology.iri, len(ontology.entities)) == ("urn:x:root", 4)


def test_the_order_of_statements_does_not_reach_a_thesaurus(data):
    path = data / "formats" / "ontologies" / "jt-onto-skosxl.ttl"
    triples = list(parse(path=path, format=RdfFormat.TURTLE))
    expected = ontology_from_graph(Graph(triples), path.name)
    random.Random(0).shuffle(triples)
    assert ontology_from_graph(Graph(triples), path.name) == expected


@pytest.mark.parametrize("remark", ['a owl:Axiom ; rdfs:label "x"', 'rdfs:label "x" ; a owl:Axiom'])
def test_a_remark_on_an_axiom_is_not_kept_wherever_its_type_stands(remark):
    kept = graph(f'[] {remark} . [] rdfs:label "y" .')
    labels = kept.all_objects("http://www.w3.org/2000/01/rdf-schema#label")
    assert [label.value for label in labels] == ["y"]
