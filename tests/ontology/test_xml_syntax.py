import tracemalloc

import pytest

from mamba_py import xml_parsing
from mamba_py.errors import FileError
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OWL, RDF, RDFS

CLASS = """<owl:Class rdf:ID="C{0}"><!-- {0} --><rdfs:label>Größe &unit; {0}</rdfs:label>
<rdfs:subClassOf rdf:nodeID="shared"/></owl:Class>
"""
SHARED = """<owl:Restriction rdf:nodeID="shared"><owl:onProperty rdf:resource="#p"/>
<owl:someValuesFrom rdf:resource="#C0"/></owl:Restriction>"""
REMARK = """<owl:Axiom><owl:annotatedSource rdf:resource="#C0"/>
<owl:annotatedTarget>text {0}</owl:annotatedTarget><rdfs:comment>source</rdfs:comment></owl:Axiom>
"""


def document(path, body, encoding="utf-8"):
    path.write_text(
        f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE rdf:RDF [<!ENTITY unit "cm">]>\n'
        f'<rdf:RDF xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns:owl="{OWL}" xml:lang="de" '
        f'xml:base="http://example.org/o">\n{body}</rdf:RDF>',
        encoding=encoding,
    )
    return path


def classes(count):
    return "".join(map(CLASS.format, range(count)))


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "utf-16"])
@pytest.mark.parametrize("part_bytes", [7, 500])
def test_a_document_is_the_same_in_parts_as_whole(tmp_path, monkeypatch, encoding, part_bytes):
    path = document(tmp_path / "a.owl", classes(30) + SHARED, encoding)
    whole = read_ontology(path)
    monkeypatch.setattr(xml_parsing, "_PART_BYTES", part_bytes)
    in_parts = read_ontology(path)
    assert (in_parts, in_parts.prefixes) == (whole, whole.prefixes)
    assert len(whole.axioms) == 30
    assert whole.entities[0].iri == "http://example.org/o#C0"
    assert whole.entities[0].labels[0][:2] == ("Größe cm 0", "de")


def test_a_prefix_that_is_declared_again_keeps_its_meaning_in_a_part(tmp_path, monkeypatch):
    redeclaring = f"""<Class xmlns="{OWL}" xmlns:owl="urn:a#" xmlns:s="{RDFS}" xmlns:rdfs="urn:b#"
    rdf:ID="A"><s:label>wheel</s:label></Class>"""
    path = document(tmp_path / "a.owl", redeclaring + classes(30) + SHARED)
    monkeypatch.setattr(xml_parsing, "_PART_BYTES", 500)
    first = read_ontology(path).entities[0]
    assert first.iri == "http://example.org/o#A"
    assert "wheel" in [label.text for label in first.labels]


@pytest.mark.parametrize(
    "fault",
    [
        "<a></b>",
        "&unknown;",
        "<unknown:a/>",
        '<owl:Class rdf:about="#a" rdf:nodeID="a"/>',
        "<Alignment/>",
    ],
)
def test_a_fault_in_a_later_part_is_told_as_in_the_whole(tmp_path, monkeypatch, fault):
    path = document(tmp_path / "a.owl", classes(30) + fault + classes(30))
    with pytest.raises(FileError) as whole:
        read_ontology(path)
    monkeypatch.setattr(xml_parsing, "_PART_BYTES", 500)
    with pytest.raises(FileError) as in_parts:
        read_ontology(path)
    assert str(in_parts.value) == str(whole.value)
    assert whole.value.line == 63 or "alignment" in whole.value.cause


def test_remarks_on_axioms_take_hardly_more_memory_than_their_text(tmp_path):
    path = document(
        tmp_path / "a.owl", classes(1) + SHARED + "".join(map(REMARK.format, range(5000)))
    )
    read_ontology(document(tmp_path / "loads-the-readers.owl", classes(1) + SHARED))
    tracemalloc.start()
    try:
        read_ontology(path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 3 * path.stat().st_size
