import pytest
import rdflib

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import parse_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.errors import FileError, MambaWarning

A, B = "http://example.org/a#", "http://example.org/b#"
LOGMAP = "http://www.cs.ox.ac.uk/isg/projects/LogMap/mappings.owl"
PREFIXES = f"""
@prefix a: <{A}> . @prefix b: <{B}> . @prefix m: <{LOGMAP}#> . @prefix owl: <{rdflib.OWL}> .
@prefix skos: <{rdflib.SKOS}> . @prefix rdfs: <{rdflib.RDFS}> . @prefix rdf: <{rdflib.RDF}> .
"""


def read(text):
    return list(parse_alignment((PREFIXES + text).encode(), "in"))


def axiom(subject, predicate, value, notes):
    return f"""[] a owl:Axiom ; owl:annotatedSource {subject} ; owl:annotatedProperty {predicate} ;
        owl:annotatedTarget {value} ; {notes} ."""


def test_logmaps_owl_gives_each_cell_once_and_in_its_direction():
    def notes(name, relation):
        ends = f'm:entity1 "{A}{name}" ; m:entity2 "{B}{name}"'
        return f'{ends} ; m:relation "{relation}" ; m:measure 0.7'

    text = f"<{LOGMAP}> a owl:Ontology . b:x owl:equivalentClass a:x . b:y rdfs:subClassOf a:y ."
    text += axiom("b:x", "owl:equivalentClass", "a:x", notes("x", "=")) * 2
    text += axiom("b:y", "rdfs:subClassOf", "a:y", notes("y", ">"))
    assert read(text) == [(A + "x", B + "x", "=", 0.7), (A + "y", B + "y", ">", 0.7)]


def test_logmaps_owl_may_be_empty():
    assert read(f"<{LOGMAP}> a owl:Ontology .") == []


def test_plain_triples_are_cells_whatever_describes_them():
    text = """<urn:links> a owl:Ontology ; owl:imports <urn:a> .
        a:x a owl:Class ; rdfs:label "x" ; owl:equivalentClass b:x . b:x rdfs:label "x" .
        a:y skos:narrowMatch b:y ; owl:sameAs b:w . a:z rdfs:subClassOf b:z ."""
    assert [cell.relation for cell in read(text)] == ["=", ">", "=", "<"]


@pytest.mark.parametrize(
    "text",
    [
        axiom("a:x", "skos:broadMatch", "b:x", "a:confidence 0.5"),
        axiom("a:x", "skos:broadMatch", "b:x", "a:confidence 0.5") + "a:x skos:broadMatch b:x .",
        "[] rdf:subject a:x ; rdf:predicate skos:broadMatch ; rdf:object b:x ; a:score 0.5 .",
    ],
)
def test_a_reified_triple_is_one_cell_with_its_confidence(text):
    assert read(text) == [(A + "x", B + "x", "<", 0.5)]


@pytest.mark.parametrize("other", ["a:mapsTo b:y", "owl:equivalentClass [ owl:unionOf (b:y) ]"])
def test_triples_that_are_not_read_are_counted(other):
    with pytest.warns(MambaWarning, match=r"skipped \d triples that are no correspondence"):
        assert read(f"a:x skos:exactMatch b:x . a:y {other} .") == [(A + "x", B + "x", "=", 1.0)]


@pytest.mark.parametrize(
    "text",
    [
        "a:x a owl:Class ; owl:equivalentClass b:x . a:y a owl:Class .",
        "a:x rdfs:subClassOf a:y .",
        'a:x a owl:Class ; rdfs:label "x" ; owl:equivalentClass b:x .',
        "a:x skos:exactMatch b:x ; skos:broader a:y . a:y skos:exactMatch b:y .",
        'a:x a owl:Class ; rdfs:label "x" ; rdfs:subClassOf b:x .',
        "a:x rdfs:subClassOf a:y ." + axiom("a:x", "rdfs:subClassOf", "a:y", 'rdfs:comment "c"'),
    ],
)
def test_an_ontology_is_refused_even_if_it_has_mappings(text):
    with pytest.raises(FileError, match="not an alignment: this looks like an ontology"):
        read(text)


@pytest.mark.parametrize("syntax", ["turtle", "xml", "nt"])
def test_the_alignment_format_may_be_saved_again_by_an_rdf_library(syntax):
    alignment = Alignment((Correspondence(A + "x", B + "x", ">", 0.5),), A, B)
    graph = rdflib.Graph().parse(data=serialise(alignment, ".rdf"), format="xml")
    assert parse_alignment(graph.serialize(format=syntax).encode(), "in") == alignment
