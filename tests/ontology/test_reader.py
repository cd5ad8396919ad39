import random
from collections import Counter

import pytest
from pyoxigraph import RdfFormat, parse

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.model import Kind, Label, Ontology
from mamba_py.ontology.reader import read_ontology


def names(ontology, kind):
    return " ".join(e.iri.removeprefix("urn:x:") for e in ontology.entities if e.kind is kind)


def test_classes_count_whether_declared_or_used(turtle):
    ontology = turtle("""
        :A a owl:Class . :B a rdfs:Class . :C rdfs:subClassOf :D, owl:Thing .
        :p rdfs:domain [ owl:unionOf (:E :F) ] ; rdfs:range :G .
        :A owl:equivalentClass [ owl:onProperty :q ; owl:someValuesFrom :H ] .
        :ada a :I .""")
    assert names(ontology, Kind.CLASS) == "A B C D E F G H I"
    assert names(ontology, Kind.OBJECT_PROPERTY) == "p q"


def test_individuals_annotations_datatypes_and_builtins_are_no_entities(turtle):
    ontology = turtle("""
        :A a owl:Class . :ada a :A, owl:NamedIndividual ; :knows :bob .
        :note a owl:AnnotationProperty ; rdfs:range :Text . :remark rdfs:subPropertyOf :note .
        :title rdfs:subPropertyOf rdfs:label . :Age a rdfs:Datatype .
        :size a owl:DatatypeProperty ; rdfs:range :Metres .
        owl:Thing a owl:Class . xsd:date a owl:Class . rdf:first a owl:ObjectProperty .""")
    assert [entity.iri for entity in ontology.entities] == ["urn:x:A", "urn:x:size"]


def test_the_range_decides_the_kind_of_a_plain_property(turtle):
    ontology = turtle("""
        :a a rdf:Property ; rdfs:range xsd:int . :b a rdf:Property ; rdfs:range rdfs:Literal .
        :c a rdf:Property ; rdfs:subPropertyOf :a .
        :d rdfs:range [ owl:unionOf (xsd:int xsd:string) ] .
        :x a rdf:Property ; rdfs:range :A . :y a rdf:Property .
        :z rdfs:range [ owl:unionOf (:A xsd:string) ] . :A a owl:Class .""")
    assert names(ontology, Kind.DATA_PROPERTY) == "a b c d"
    assert names(ontology, Kind.OBJECT_PROPERTY) == "x z"
    assert names(ontology, Kind.PROPERTY) == "y"


def test_a_punned_iri_is_one_entity(turtle):
    ontology = turtle(":A a owl:Class, owl:ObjectProperty . :p a owl:ObjectProperty . :i a :p .")
    assert [entity.kind for entity in ontology.entities] == [Kind.CLASS, Kind.OBJECT_PROPERTY]


def test_labels_keep_their_language_and_gain_the_local_name_unless_it_is_a_code(turtle):
    code, named = turtle("""
        :MA_0000001 a owl:Class ; rdfs:label "mouse" .
        :Paper a owl:Class ; rdfs:label "Paper", " essay "@en-GB, "", :elsewhere .""").entities
    assert code.labels == (Label("mouse"),)
    assert named.labels == (Label("Paper"), Label("essay", "en-gb"))


def test_a_declared_ontology_may_be_empty(turtle):
    with pytest.warns(MambaWarning, match="no class or property to match"):
        ontology = turtle(":z a owl:Ontology ; owl:imports :a . :a a owl:Ontology .")
    assert ontology == Ontology("urn:x:z", (), frozenset())


@pytest.mark.parametrize("statements", ["", ':ada :age "36" .'])
def test_rdf_that_names_no_class_is_refused(turtle, statements):
    with pytest.raises(FileError, match="RDF but not an ontology"):
        turtle(statements)


@pytest.mark.parametrize("last", ['def: "A domestic', "is_a: ", "na", "[Ter"])
def test_obo_that_ends_in_half_a_line_is_refused(tmp_path, last):
    path = tmp_path / "cut.obo"
    path.write_text(f"format-version: 1.2\n\n[Term]\nid: X:1\n{last}")
    with pytest.raises(FileError, match=r"line 5: .*cut off"):
        read_ontology(path)


@pytest.mark.parametrize(
    ("head", "frame"),
    [
        ("format-version: 1.2\n", "[Term]\nid: X:{}\n"),
        ("Prefix: : <urn:x:>\nOntology: <urn:x:o>\n", "Class: :C{}\n"),
    ],
    ids=["obo", "manchester"],
)
def test_a_long_file_with_no_final_line_break_may_be_cut_off(tmp_path, head, frame):
    path = tmp_path / "cut.owl"
    path.write_text((head + "".join(map(frame.format, range(1000))))[:-2])
    with pytest.warns(MambaWarning, match="may be cut off"):
        read_ontology(path)


def test_every_track_ontology_loads(data):
    tracks = data / "tracks"
    paths = [*tracks.glob("*/*/*.owl"), *tracks.glob("*/*/source.rdf")]
    paths += tracks.glob("*/*/target.rdf")
    assert len(paths) == 40
    assert all(read_ontology(path).entities for path in paths)


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("conference/ontologies/cmt.owl", [29, 49, 10]),
        ("conference/ontologies/ekaw.owl", [73, 33, 0]),
        ("benchmark/101-301/target.rdf", [15, 0, 40]),
    ],
)
def test_real_ontologies_have_their_entities(data, path, counts):
    found = Counter(entity.kind for entity in read_ontology(data / "tracks" / path).entities)
    assert [found[kind] for kind in Kind] == [*counts, 0]


def test_one_ontology_in_two_syntaxes_is_one_model(data):
    folder = data / "formats" / "ontologies"
    assert read_ontology(folder / "bfo-core.owl") == read_ontology(folder / "bfo-core.ttl")


def test_statement_order_and_blank_node_names_do_not_matter(data, tmp_path):
    original = data / "formats" / "ontologies" / "bfo-core.ttl"
    lines = [
        f"{quad} .\n"
        for quad in parse(path=original, format=RdfFormat.TURTLE, rename_blank_nodes=True)
    ]
    random.Random(0).shuffle(lines)
    shuffled = tmp_path / "shuffled.nt"
    shuffled.write_text("".join(lines), encoding="utf-8")
    assert read_ontology(shuffled) == read_ontology(original)
