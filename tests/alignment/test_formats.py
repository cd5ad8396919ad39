import gzip
import random
import re
from collections import Counter
from dataclasses import replace

import pytest
import rdflib

from mamba_py.alignment.content import Correspondence, Described
from mamba_py.alignment.formats import read_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.oaei import to_xml
from mamba_py.alignment.output import EXTENSIONS, check_output, write_alignment
from mamba_py.errors import FileError, MambaError, MambaWarning

NAMESPACE = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"
ENTITIES = '<entity1 rdf:resource="urn:a"/><entity2 rdf:resource="urn:b"/>'
ALIGNMENT = Alignment(
    (
        Correspondence("http://a.example/?x=1&y=2#R&D", "http://b.example/研究", "=", 0.1 + 0.2),
        Correspondence("http://a.example/Author's", "http://b.example/Person", "<", 1.0),
    ),
    source="http://a.example/?x=1&y=2",
    target="http://b.example/",
)


def document(body, namespace=NAMESPACE):
    return (
        f'<rdf:RDF xmlns="{namespace}" xmlns:rdf="{rdflib.RDF}">\n'
        f"<Alignment>\n{body}\n</Alignment></rdf:RDF>"
    )


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "in.rdf").write_text(text, encoding=encoding)
        return read_alignment(tmp_path / "in.rdf")

    return read


@pytest.mark.parametrize("name", ["out.rdf", "out.xml", "OUT.RDF"])
@pytest.mark.parametrize("alignment", [ALIGNMENT, Alignment(())])
def test_a_written_alignment_reads_back_the_same(tmp_path, name, alignment):
    write_alignment(alignment, tmp_path / name)
    assert read_alignment(tmp_path / name) == alignment


def test_any_iri_stays_text_and_breaks_no_tag_across_lines(read):
    rng = random.Random(0)

    def iri():
        return "urn:" + "".join(rng.choices("&<>\"' \t\r\n#%;]é語😀a", k=12))

    cells = tuple(Correspondence(iri(), iri(), rng.choice("=<>?"), rng.random()) for _ in range(99))
    alignment = Alignment(cells, iri(), iri())
    text = to_xml(alignment).decode()
    assert read(text) == alignment
    assert text.startswith("<?xml")
    assert not re.search(r"<[^>]*[\r\n]", text)


def test_characters_that_xml_cannot_hold_are_percent_encoded(read):
    text = to_xml(Alignment((Correspondence("urn:a\x1b", "urn:b\x00"),))).decode()
    assert list(read(text)) == [Correspondence("urn:a%1B", "urn:b%00")]


def test_rdflib_finds_the_same_cells():
    graph = rdflib.Graph().parse(data=to_xml(ALIGNMENT), format="xml")
    align = rdflib.Namespace(NAMESPACE + "#")
    cells = {
        tuple(graph.value(cell, align[p]).toPython() for p in ("entity1", "entity2", "measure"))
        for cell in graph.objects(None, align.map)
    }
    assert cells == {(cell.entity1, cell.entity2, cell.confidence) for cell in ALIGNMENT}


@pytest.mark.parametrize("namespace", [NAMESPACE, NAMESPACE + "#"])
def test_several_cells_in_one_map_are_read_in_either_namespace(read, namespace):
    second = f"<Cell>{ENTITIES}<relation> &gt; </relation><measure> 1.5 </measure></Cell>"
    alignment = read(document(f"<map><Cell>{ENTITIES}</Cell>{second}</map>", namespace))
    assert list(alignment) == [("urn:a", "urn:b", "=", 1.0), ("urn:a", "urn:b", ">", 1.5)]


def test_the_older_header_gives_the_ontologies(read):
    alignment = read(document("<onto1>file:a.owl</onto1><uri1>urn:a</uri1><onto2>urn:b</onto2>"))
    assert (alignment.source, alignment.target) == ("urn:a", "urn:b")


@pytest.mark.parametrize("encoding", ["iso-8859-1", "utf-16"])
def test_declared_encodings_and_internal_entities_are_honoured(read, encoding):
    head = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE r [<!ENTITY a "urn:café">]>'
    cell = f"<Cell>{ENTITIES.replace('urn:a', '&a;')}</Cell>"
    assert list(read(head + document(cell), encoding)) == [Correspondence("urn:café", "urn:b")]


def test_an_external_entity_is_not_loaded(read, tmp_path):
    (tmp_path / "other.txt").write_text("urn:other")
    head = f'<!DOCTYPE r [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(FileError, match="Entity 'other' not defined"):
        read(head + document("<onto1>&other;</onto1>"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"in.rdf: the file is empty"),
        ("a,b", r"in.rdf: not an alignment: it is not XML, Turtle or JSON"),
        ("PK\x03\x04", r"in.rdf: this is a workbook"),
        ("<urn:a> a <urn:b> .", r"in.rdf: not an alignment: .* no triple such as skos:exactMatch"),
        ("@prefix a: <urn:a> .\na:b c .", r"in.rdf, line 2, column \d+: not valid Turtle"),
        ('{"a":\n}', r"in.rdf, line 2, column 1: not valid JSON"),
        pytest.param("[" * 100_000, r"nested too deeply", id="deep JSON"),
        ('{"correspondences": [{"entity1": "a"}]}', r'correspondence 1 needs .* "entity2"'),
        (document("<map>")[:-25], r"in.rdf, line 3, column \d+: not valid XML"),
        ("<html/>", r"in.rdf: not in the Alignment format"),
        (document("<Cell/>"), r"in.rdf, line 3: the cell has no <entity1>"),
        (document(f"<Cell>{ENTITIES}<measure>high</measure></Cell>"), r"line 3: .*'high'"),
        (document(f"<Cell>{ENTITIES}<measure>high</measure></Cell>"), r"line 3: .*'high'"),
    ],
)
def test_a_bad_file_is_refused_with_place_and_cause(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_simple_edoal_cells_are_read_and_complex_ones_counted(data):
    with pytest.warns(MambaWarning, match="skipped 2 of 5 cells as complex"):
        alignment = read_alignment(data / "formats/alignments/edoal-wine.xml")
    assert [(cell.entity2.partition("#")[2], cell.relation) for cell in alignment] == [
        ("Millesime", "="),
        ("anneeMillesime", "="),
        ("hasTerroir", "<"),
    ]


@pytest.mark.parametrize(
    ("name", "relations"),
    [
        ("logmap-confof-ekaw.rdf", {"=": 11, "<": 1, ">": 1}),
        ("maasmtch-cmt-edas.rdf", {"=": 9}),
        ("empty-logmaplite.rdf", {}),
        ("mp-hp-embedded.sssom.tsv", {"=": 42}),
        ("mp-hp-external.sssom.tsv", {"=": 42}),
        ("logmap-fma-nci.txt", {"=": 2646, ">": 25, "<": 2}),
        ("bioml-bertmap-ncit-doid.tsv", {"=": 4653}),
    ],
)
def test_other_tools_files_are_read_whole(data, name, relations):
    alignment = read_alignment(data / "formats/alignments" / name)
    assert Counter(cell.relation for cell in alignment) == relations
    assert all(iri.startswith("http://") for cell in alignment for iri in cell[:2])


@pytest.mark.parametrize("extension", [e for e in EXTENSIONS if e != ".csv"])
def test_the_content_decides_even_when_gzipped_and_given_by_url(tmp_path, extension):
    alignment = replace(ALIGNMENT, entities={c.entity1: Described("", "class") for c in ALIGNMENT})
    (tmp_path / "a b.dat").write_bytes(gzip.compress(serialise(alignment, extension)))
    assert read_alignment((tmp_path / "a b.dat").as_uri()) == ALIGNMENT


def test_an_unknown_format_cannot_be_serialised():
    with pytest.raises(MambaError, match=r"unknown alignment format 'doc': choose \.rdf"):
        serialise(ALIGNMENT, "doc")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"gone.rdf: no such file"):
        read_alignment(tmp_path / "gone.rdf")


@pytest.mark.parametrize("attempt", [check_output, lambda path: write_alignment(ALIGNMENT, path)])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out.doc", r"must end in \.rdf, .*\.sssom\.tsv, .* or \.csv"),
        ("out", "must end in"),
        ("a/b.rdf", "no folder"),
    ],
)
def test_a_bad_output_path_is_refused(tmp_path, attempt, name, message):
    with pytest.raises(FileError, match=message):
        attempt(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_standard_output_needs_no_extension(capfdbinary):
    write_alignment(ALIGNMENT, "/dev/stdout")
    assert capfdbinary.readouterr().out == to_xml(ALIGNMENT)


def test_every_public_reference_and_submission_is_read_whole(data):
    patterns = ("tracks/*/*/reference.rdf", "tracks/*/references/*.rdf", "peers/*/*/*.rdf")
    files = [file for pattern in patterns for file in data.glob(pattern)]
    assert len(files) >= 300
    for file in files:
        uncommented = re.sub(rb"(?s)<!--.*?-->", b"", file.read_bytes())
        assert len(read_alignment(file)) == uncommented.count(b"</Cell>"), file
