import json
import warnings

import pytest

from mamba_py.alignment.documents import parse_mapping_set
from mamba_py.alignment.formats import parse_alignment, serialise
from mamba_py.alignment.model import Alignment
from mamba_py.errors import FileError, MambaWarning

A, B = "http://example.org/a#", "http://example.org/b#"
TABLE = f"""\
#curie_map:
#  a: {A}
#  b: {B}
#  orcid: https://orcid.org/
#mapping_set_id: https://example.org/m
#license: https://creativecommons.org/publicdomain/zero/1.0/
#subject_source: a:onto
#creator_id:
#  - orcid:1
subject_id,subject_label,predicate_id,predicate_modifier,object_id,mapping_justification,\
confidence,author_id,subject_type,comment
a:Book,book,skos:exactMatch,,b:Book,semapv:ManualMappingCuration,0.9,orcid:1|orcid:2,owl class,a|b
a:Writer,,owl:equivalentClass,,b:Author,semapv:LexicalMatching,0.8,,,
a:Shelf,,skos:exactMatch,Not,b:Invoice,semapv:ManualMappingCuration,,,,
a:Loan,,skos:narrowMatch,,b:Loan,semapv:ManualMappingCuration,,,,
a:Fine,,skos:exactMatch,,sssom:NoTermFound,semapv:ManualMappingCuration,,,,
,tome,skos:exactMatch,,b:Book,semapv:ManualMappingCuration,,,rdfs literal,
""".replace(",", "\t")
CELLS = [
    (A + "Book", B + "Book", "=", 0.9),
    (A + "Loan", B + "Loan", ">", 1.0),
    (A + "Writer", B + "Author", "=", 0.8),
]
PREFIXES = f"""
@prefix a: <{A}> . @prefix b: <{B}> . @prefix sssom: <https://w3id.org/sssom/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix semapv: <https://w3id.org/semapv/vocab/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
RECORD = """a owl:Axiom ; sssom:mapping_justification semapv:LexicalMatching ;
    owl:annotatedSource a:x ; owl:annotatedProperty skos:exactMatch ; owl:annotatedTarget b:y"""
MAPPING = {"subject_id": "a:x", "predicate_id": "skos:exactMatch", "object_id": "b:y"}
CELL = (A + "x", B + "y", "=", 1.0)


def by_sssom_py(folder, writer, syntax, table=TABLE):
    from sssom import parsers, writers

    (folder / "in.sssom.tsv").write_text(table)
    with warnings.catch_warnings(), (folder / "out").open("w") as out:
        warnings.simplefilter("ignore")
        mappings = parsers.parse_sssom_table(folder / "in.sssom.tsv")
        getattr(writers, f"write_{writer}")(mappings, out, serialisation=syntax)
    return (folder / "out").read_bytes()


def read(text):
    return list(parse_alignment(text.encode(), "in"))


@pytest.mark.parametrize(
    ("writer", "syntax"),
    [("json", "json"), ("owl", "turtle"), ("owl", "xml")]
    + [("rdf", syntax) for syntax in ("turtle", "nt", "xml")],
)
def test_each_form_that_sssom_py_writes_has_the_cells_and_slots_of_the_table(
    tmp_path, writer, syntax
):
    content = by_sssom_py(tmp_path, writer, syntax)
    with pytest.warns(MambaWarning, match="(?=.*1 negated)(?=.*1 with no term)(?=.*1 about a lit)"):
        alignment = parse_alignment(content, "in")
    assert (sorted(alignment), alignment.source) == (CELLS, A + "onto")
    mappings = parse_mapping_set(content, "in")
    assert mappings.metadata["mapping_set_id"] == "https://example.org/m"
    assert mappings.metadata["license"] == "https://creativecommons.org/publicdomain/zero/1.0/"
    assert mappings.metadata["creator_id"] == ["orcid:1"]
    assert mappings.metadata["curie_map"]["orcid"] == "https://orcid.org/"
    table = mappings.table
    rows = [dict(zip(table.header.cells, row.cells, strict=True)) for row in table.rows]
    [book] = [row for row in rows if row["subject_label"] == "book"]
    assert sorted(book["author_id"].split("|")) == ["orcid:1", "orcid:2"]
    assert (book["comment"], book["confidence"]) == ("a|b", "0.9")
    assert book["mapping_justification"] == "semapv:ManualMappingCuration"
    assert book["subject_type"] == "owl class"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("syntax", ["json-ld", "trig", "pretty-xml"])
def test_the_rdf_form_may_be_saved_again_in_another_syntax(syntax):
    import rdflib

    text = f"{PREFIXES} <urn:set> a sssom:MappingSet ; sssom:mappings [ {RECORD} ] ."
    saved = rdflib.Graph().parse(data=text, format="turtle").serialize(format=syntax)
    assert read(saved) == [CELL]
    assert parse_mapping_set(saved.encode(), "in").metadata["mapping_set_id"] == "urn:set"


def test_ontoportal_json_is_read_and_fhir_is_refused_by_name(tmp_path):
    table = "".join(TABLE.splitlines(keepends=True)[:12])
    content = by_sssom_py(tmp_path, "json", "ontoportal_json", table)
    assert sorted(cell[:3] for cell in parse_alignment(content, "in")) == [
        cell[:3] for cell in CELLS[::2]
    ]
    with pytest.raises(FileError, match="FHIR ConceptMap"):
        parse_alignment(by_sssom_py(tmp_path, "json", "fhir_json", table), "in")


@pytest.mark.parametrize("modifier", ['"Not"', "sssom:NegatedPredicate"])
def test_a_direct_triple_does_not_undo_a_negation(modifier):
    text = (
        f"{PREFIXES} a:x skos:exactMatch b:y . [] {RECORD} ; sssom:predicate_modifier {modifier} ."
    )
    with pytest.warns(MambaWarning, match="1 negated"):
        assert read(text) == []


def test_direct_triples_without_a_record_are_counted():
    with pytest.warns(MambaWarning, match="skipped 1 triples that belong to no SSSOM mapping"):
        assert read(f"{PREFIXES} a:z skos:exactMatch b:z . [] {RECORD} .") == [CELL]


def test_a_mapping_by_an_object_property_is_no_subsumption():
    record = RECORD.replace("skos:exactMatch", "rdfs:subClassOf").replace(
        "b:y", "[ owl:onProperty a:partOf ; owl:someValuesFrom b:y ]"
    )
    with pytest.warns(MambaWarning, match="neither scored nor reasoned with"):
        assert read(f"{PREFIXES} [] {record} .") == [(A + "x", B + "y", A + "partOf", 1.0)]


def test_record_ids_extensions_and_bars_in_values_reach_the_table():
    text = f"""{PREFIXES} [] a sssom:MappingSet ; sssom:mapping_set_id "https://example.org/m" ;
        sssom:extension_definitions [ sssom:slot_name "mood" ; sssom:property a:mood ] ;
        sssom:mappings a:r1 .
        a:r1 {RECORD} ; a:mood "calm" ; a:size 3 ; sssom:author_label "A|B", "C" ."""
    mappings = parse_mapping_set(text.encode(), "in")
    row = dict(zip(mappings.table.header.cells, mappings.table.rows[0].cells, strict=True))
    assert (row["record_id"], row["mood"], row["ext_a_size"]) == ("a:r1", "calm", "3")
    assert row["author_label"] == r"A\|B|C"
    assert mappings.metadata["mapping_set_id"] == "https://example.org/m"
    assert mappings.metadata["extension_definitions"] == [
        {"slot_name": "mood", "property": "a:mood"},
        {"slot_name": "ext_a_size", "property": "a:size"},
    ]


@pytest.mark.parametrize(
    "document",
    [
        {"curie_map": {"a": A, "b": B}, "mappings": [MAPPING]},
        {"@context": ["c.json", {"a": A, "b": {"@id": B, "@prefix": True}}], "mappings": [MAPPING]},
        {"mappings": [MAPPING | {"subject_id": A + "x", "object_id": B + "y", "confidence": None}]},
        [MAPPING | {"subject_id": A + "x", "object_id": B + "y"}],
    ],
)
def test_json_may_declare_its_prefixes_in_any_way_or_have_none(document):
    assert read(json.dumps(document)) == [CELL]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps({"mappings": [MAPPING]}), "^in: mapping 1: the prefix 'a' is not in the curie"),
        (json.dumps({"mappings": [MAPPING, 3]}), "mapping 2 is not a JSON object"),
        (f"{PREFIXES} [] {RECORD}, b:z .", "mapping 1 has more than one object_id"),
        (f"{PREFIXES} [] a sssom:MappingSet ; sssom:mappings a:r .", "1: .* no subject_id"),
        ("Prefix(:=<urn:a>)\nOntology()", "from Turtle, RDF/XML or JSON-LD"),
        ('{"@context": "c.json", "@id": "urn:a"}', "not valid JSON-LD"),
        ('{"@graph": ' * 200 + "[]" + "}" * 200, "nested too deeply"),
        (json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(300)}}), "too intricate"),
    ],
    ids=range(8),
)
def test_a_bad_set_is_refused_with_its_cause(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


@pytest.mark.parametrize("columns", ["subject_label\tobject_id", "subject_label\tobject_label"])
def test_a_table_of_literal_mappings_is_sssom(columns):
    mappings = parse_mapping_set(f"{columns}\tpredicate_id\n".encode(), "in")
    assert mappings.table.header.cells == (*columns.split(), "predicate_id")


@pytest.mark.parametrize("extension", [".rdf", ".ttl", ".owl", ".json"])
def test_other_alignments_are_no_mapping_sets(nasty, extension):
    for alignment in (nasty(0), Alignment(())):
        assert parse_mapping_set(serialise(alignment, extension), "in") is None


@pytest.mark.parametrize("empty", ['"NaN"', "NaN"])
def test_a_data_frames_empty_number_is_no_confidence(empty):
    ids = '"subject_id": "urn:a:x", "predicate_id": "skos:exactMatch", "object_id": "urn:b:y"'
    content = f'{{"mappings": [{{{ids}, "confidence": {empty}}}]}}'.encode()
    assert list(parse_alignment(content, "set.json")) == [("urn:a:x", "urn:b:y", "=", 1.0)]


@pytest.mark.parametrize("empty", ["NaN", "NA"])
def test_it_is_none_in_a_table_either(empty):
    table = f"subject_id,predicate_id,object_id,confidence\nurn:a:x,skos:exactMatch,urn:b:y,{empty}"
    alignment = parse_alignment(table.encode(), "set.csv")
    assert list(alignment) == [("urn:a:x", "urn:b:y", "=", 1.0)]
    assert serialise(alignment, ".sssom.tsv").count(empty.encode()) == 0
