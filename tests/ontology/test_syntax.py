import gzip
import random
from contextlib import suppress

import pytest

from mamba_py.errors import FileError
from mamba_py.ontology.model import Entity, Kind, Label, Scope
from mamba_py.ontology.reader import read_ontology

RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
  xmlns:owl="http://www.w3.org/2002/07/owl#">
{}
</rdf:RDF>"""
CLASS = '<owl:Class rdf:about="urn:x:Cafe"><rdfs:label xml:lang="fr">{}</rdfs:label></owl:Class>'
XML = RDF.format(CLASS.format("café"))
TURTLE = """<urn:x:Cafe> a <http://www.w3.org/2002/07/owl#Class> ;
  <http://www.w3.org/2000/01/rdf-schema#label> "café"@fr ."""
LABELS = (Label("Cafe", "", Scope.LOCAL_NAME), Label("café", "fr"))
CAFE = (Entity("urn:x:Cafe", Kind.CLASS, LABELS),)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "mon café.owl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_ontology(path)

    return read


@pytest.mark.parametrize("text", [XML, TURTLE, "\n# note\n" + TURTLE, "<!-- note -->" + XML])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_the_content_decides_the_syntax(read, text, mark):
    assert read(mark + text.replace("\n", "\r\n")).entities == CAFE


@pytest.mark.parametrize("encoding", ["utf8", "ISO-8859-1", "UTF-16", "windows-1252"])
def test_xml_is_read_in_its_declared_encoding(read, encoding):
    assert (
        read(f'<?xml version="1.0" encoding="{encoding}"?>{XML}'.encode(encoding)).entities == CAFE
    )


def test_a_single_resource_needs_no_rdf_root(read):
    text = XML.replace("rdf:RDF", "owl:Class").replace('owl#">', 'owl#" rdf:about="urn:x:A">')
    assert read(text.replace(CLASS.format("café"), "")).entities[0].iri == "urn:x:A"


def test_relative_iris_resolve_against_the_file(read, tmp_path):
    (entity,) = read(RDF.format('<owl:Class rdf:ID="A"/>')).entities
    assert entity.iri == (tmp_path / "mon café.owl").resolve().as_uri() + "#A"


def test_internal_entities_are_expanded(read):
    doctype = "<!DOCTYPE rdf:RDF [<!ENTITY name 'café'>]>"
    assert read(doctype + RDF.format(CLASS.format("&name;"))).entities == CAFE


def test_external_entities_are_not_read(read, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("café", encoding="utf-8")
    doctype = f"<!DOCTYPE rdf:RDF [<!ENTITY name SYSTEM '{other.as_uri()}'>]>"
    with pytest.raises(FileError, match="name"):
        read(doctype + RDF.format(CLASS.format("&name;")))


def test_runaway_entity_expansion_is_refused(read):
    levels = "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(7))
    with pytest.raises(FileError, match="entities expand"):
        read(f"<!DOCTYPE rdf:RDF [<!ENTITY e0 'ha'>{levels}]>" + RDF.format(CLASS.format("&e7;")))


def test_classes_may_nest_inside_their_subclasses(read):
    opened = "".join(f'<owl:Class rdf:about="urn:x:c{i}"><rdfs:subClassOf>' for i in range(500))
    text = opened + CLASS.format("café") + "</rdfs:subClassOf></owl:Class>" * 500
    assert len(read(RDF.format(text)).axioms) == 500


OWLXML = '<Ontology xmlns="http://www.w3.org/2002/07/owl#">{}</Ontology>'
ALIGNMENT = '<Alignment xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment"/>'


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        ("", "the file is empty", None),
        ("\ufeff \n", "the file is empty", None),
        (b"PK\x03\x04", "binary", None),
        (gzip.compress(XML.encode(), mtime=0)[:-9], "gzip data is damaged", None),
        ("# Notes\n", "nothing but comments", None),
        ("<!DOCTYPE html>\n<html><p>Not found<br>", "HTML", None),
        ("name,label\na,b\n", "not an ontology", None),
        ("<notes><note/></notes>", "XML but not RDF: its root is <notes>", 1),
        (OWLXML.format("<Unknown/>"), "not valid OWL/XML", None),
        (OWLXML.format("\n<Class abbreviatedIRI='no:A'/>"), "undefined prefix in 'no:A'", 2),
        ("Ontology(\nDeclaration(Clas(<urn:x:A>)))", "unexpected text at 'Clas(", 2),
        ("Ontology(\n\nDeclaration(Class(no:A)))", "undefined prefix at 'no:A", 3),
        ("Ontology(\n# café\n)".encode("latin-1"), "not UTF-8", 2),
        ("Ontology: <urn:x:o>\nClas: <urn:x:A>", "not valid Manchester syntax", 2),
        ('{"name": "a package"}', "plain JSON", None),
        ('{"@id":\n}', "not valid JSON", 2),
        ('{"@id": 3}', "not valid JSON-LD", None),
        (RDF.format(ALIGNMENT), "an alignment", None),
        (f"[] a <{ALIGNMENT.split(chr(34))[1]}#Alignment> .", "an alignment", None),
        (XML[:-30], "not valid XML", 4),
        (TURTLE[:-8], "not valid Turtle", 2),
        (TURTLE.encode("latin-1"), "UTF-8", 2),
        pytest.param("<a> <p> " + "<<( <a> <p> " * 201, "nested", 1, id="triple terms"),
        (":A a owl:Class .", "prefix", 1),
        (RDF.format(CLASS.format("a") + "\n\n<plain/>\n" + CLASS.format("b")), "RDF/XML", 6),
    ],
)
def test_bad_content_is_refused_with_cause_and_place(read, content, cause, line):
    with pytest.raises(FileError) as raised:
        read(content)
    assert raised.value.file.endswith("mon café.owl")
    assert cause in raised.value.cause
    assert raised.value.line == line


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"none\.owl: no such file"):
        read_ontology(tmp_path / "none.owl")
    with pytest.raises(FileError, match="is a directory"):
        read_ontology(tmp_path)


def test_quoted_input_is_short_and_printable(read):
    with pytest.raises(FileError) as raised:
        read(RDF.format("<owl:Class>" + "long\n\x9b" * 1000 + "</owl:Class>"))
    assert raised.value.cause.isprintable()
    assert len(raised.value.cause) < 150


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
@pytest.mark.parametrize("text", [XML, TURTLE])
def test_damaged_files_give_a_result_or_a_file_error(read, text):
    chance = random.Random(0)
    for _ in range(300):
        content = bytearray(text.encode())
        content[chance.randrange(len(content))] = chance.randrange(256)
        with suppress(FileError):
            read(bytes(content[: chance.randrange(2 * len(content))]))


TYPED = "<urn:x:Cafe> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://www.w3.org/2002/07/owl#Class>"
LABELLED = '<urn:x:Cafe> <http://www.w3.org/2000/01/rdf-schema#label> "café"@fr'


@pytest.mark.parametrize(
    "text",
    [
        f"{TYPED} <urn:g> .\n{LABELLED} _:g .\n{LABELLED} <urn:h> .",
        f"{TYPED} .\n{LABELLED} <urn:g> .\n",
        f'{TYPED} <urn:g> .\n{LABELLED} .\n<urn:x:a> <urn:x:p> "<b>a</b>" .',
        f"<urn:g> {{ {TYPED} }} <urn:h> {{ {LABELLED} }}",
        f"GRAPH <urn:g> {{ {TURTLE} }}",
        f"{{ {TURTLE} }}",
        f"{{}}\n_:g {{ {TURTLE} }}",
        f"@prefix : <urn:x:> . {TYPED} . :g {{ {LABELLED} }}",
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_named_graphs_are_merged(read, text, pack):
    assert read(pack(text.encode())).entities == CAFE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{TYPED} <urn:g> .\n{TYPED} <urn:g> .\n{LABELLED} <urn", "line 3.*not valid N-Quads"),
        (f"<urn:g> {{\n{TYPED} .\n{LABELLED}", "line 3.*not valid Turtle or TriG"),
    ],
)
def test_a_fault_among_named_graphs_is_placed(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)
