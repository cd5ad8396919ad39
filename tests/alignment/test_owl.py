import owlready2
import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, SKOS

from mamba_py.alignment.content import Correspondence, Described
from mamba_py.alignment.formats import parse_alignment, read_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.errors import FileError, MambaWarning

A, B = rdflib.Namespace("http://a.example/o#"), rdflib.Namespace("http://b.example/o#")
KINDS = {"Café": "class", "Paper": "class", "cites": "object property", "year": "data property"}
ALIGNMENT = Alignment(
    tuple(
        Correspondence(str(A[name]), str(B[name]), ">" if name == "Paper" else "=", 0.75)
        for name in KINDS
    ),
    "http://a.example/o",
    "http://b.example/o",
    {str(side[name]): Described(name, kind) for side in (A, B) for name, kind in KINDS.items()},
)


@pytest.mark.parametrize(
    ("extension", "syntax"), [(".ttl", "ttl"), (".ttl", "nt"), (".owl", "xml")]
)
def test_rdflib_finds_the_axioms_and_their_confidence(extension, syntax):
    graph = rdflib.Graph().parse(data=serialise(ALIGNMENT, extension), format=syntax)
    assert set(graph) >= {
        (A.Café, OWL.equivalentClass, B.Café),
        (B.Paper, RDFS.subClassOf, A.Paper),
        (A.cites, OWL.equivalentProperty, B.cites),
        (B.year, RDF.type, OWL.DatatypeProperty),
    }
    axiom = graph.value(None, OWL.annotatedSource, A.cites)
    assert graph.value(axiom, rdflib.URIRef("https://w3id.org/sssom/confidence")).value == 0.75


def test_rdflib_loads_any_iri(nasty):
    alignment = nasty(4)
    graph = rdflib.Graph().parse(data=serialise(alignment, ".ttl"), format="turtle")
    assert set(map(str, graph.subjects())) >= set(alignment.entities)


@pytest.mark.parametrize("extension", [".ttl", ".owl"])
def test_owlready2_sees_the_equivalences_beside_the_two_inputs(tmp_path, extension):
    world = owlready2.World()
    types = (OWL.Class, OWL.Class, OWL.ObjectProperty, OWL.DatatypeProperty)
    for name, side in (("a.owl", A), ("b.owl", B)):
        graph = rdflib.Graph().add((rdflib.URIRef(side.rstrip("#")), RDF.type, OWL.Ontology))
        graph += [(side[local], RDF.type, kind) for local, kind in zip(KINDS, types, strict=True)]
        graph.serialize(tmp_path / name, format="xml")
    ALIGNMENT.write(tmp_path / f"out{extension}")
    for name in ("a.owl", "b.owl", f"out{extension}"):
        world.get_ontology(f"file://{tmp_path / name}").load()
    for name in ("Café", "cites", "year"):
        assert [other.iri for other in world[str(A[name])].equivalent_to] == [str(B[name])]
    assert world[str(A.Paper)] in world[str(B.Paper)].is_a


@pytest.mark.parametrize(
    "kinds", [("concept", "concept"), ("class", "concept"), ("object property", "data property")]
)
def test_concepts_and_entities_of_two_kinds_get_a_skos_match(kinds):
    entities = {str(A.x): Described("", kinds[0]), str(B.x): Described("", kinds[1])}
    alignment = Alignment((Correspondence(*entities),), entities=entities)
    graph = rdflib.Graph().parse(data=serialise(alignment, ".ttl"), format="turtle")
    assert list(graph.predicates(A.x, B.x)) == [SKOS.exactMatch]


def test_entities_of_unknown_kind_are_classes_with_a_warning():
    with pytest.warns(MambaWarning, match="the kind of 2 entities is not known"):
        content = serialise(Alignment((Correspondence("urn:a", "urn:b"),)), ".ttl")
    assert f"<urn:a> <{OWL.equivalentClass}> <urn:b> .".encode() in content


def test_a_file_that_an_editor_extended_and_saved_is_read():
    graph = rdflib.Graph().parse(data=serialise(ALIGNMENT, ".ttl"), format="turtle")
    graph.add((A.New, OWL.equivalentClass, B.New))
    alignment = parse_alignment(graph.serialize(format="turtle").encode(), "file")
    assert set(alignment) == {*ALIGNMENT, Correspondence(str(A.New), str(B.New))}


@pytest.mark.parametrize("name", ["library.ttl", "bookshop.owl"])
def test_an_ontology_is_not_taken_for_an_alignment(examples, name):
    with pytest.raises(FileError, match="not an alignment"):
        read_alignment(examples / name)


@pytest.mark.parametrize("extension", [".ttl", ".owl"])
@pytest.mark.parametrize("kind", ["class", "object property"])
def test_no_axiom_equates_an_iri_with_itself(extension, kind):
    alignment = Alignment(
        (Correspondence("urn:x", "urn:x", "=", 0.5),), entities={"urn:x": Described("", kind)}
    )
    content = serialise(alignment, extension)
    assert b"equivalent" not in content
    assert parse_alignment(content, "file") == alignment


@pytest.mark.parametrize("kind", ["property", "object property", "data property"])
def test_a_plain_property_is_equivalent_to_a_property_of_any_kind(kind):
    entities = {str(A.x): Described("", "property"), str(B.x): Described("", kind)}
    content = serialise(Alignment((Correspondence(*entities),), entities=entities), ".ttl")
    graph = rdflib.Graph().parse(data=content, format="turtle")
    assert set(graph.predicate_objects(A.x)) == {
        (RDF.type, RDF.Property),
        (OWL.equivalentProperty, B.x),
    }
    assert parse_alignment(content, "file").entities == entities
