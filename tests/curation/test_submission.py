"""A mapping set as a curator would hand it in."""

import csv
import pickle

import pytest
import yaml

from mamba_py import Alignment, Correspondence, Decision, Subject, align, read_alignment, repair
from mamba_py.alignment.formats import serialise
from mamba_py.alignment.identity import lasting_name
from mamba_py.alignment.prefixes import OBO, PrefixMap
from mamba_py.alignment.sssom_metadata import read_metadata
from mamba_py.errors import FileError, MambaWarning, OptionError
from mamba_py.matching.outside import Suggestions
from mamba_py.ontology.reader import read_ontology

HEAD = """
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""
FLEET = """
@prefix fl: <http://example.org/fleet/v1#> .
<http://example.org/fleet> a owl:Ontology ; owl:versionIRI <http://example.org/fleet/2024> .
fl:Keel a owl:Class ; rdfs:label "Keel" .
fl:Lorry a owl:Class .
fl:Mast a owl:Class ; rdfs:label "mast" .
fl:Rudder a owl:Class ; owl:equivalentClass <http://purl.obolibrary.org/obo/SHIP_0000004> .
fl:Spar a owl:Class ; oio:hasDbXref "NAVY:7" .
"""
SHIP = """format-version: 1.2
data-version: 2025-03-01
ontology: ship

[Term]
id: SHIP:0000001
name: keel

[Term]
id: SHIP:0000002
name: truck

[Term]
id: SHIP:0000003
name: pole
synonym: "mast" EXACT []

[Term]
id: SHIP:0000004
name: steering blade

[Term]
id: SHIP:0000005
name: boom
xref: NAVY:7
"""
METADATA = """
mapping_set_id: https://example.org/sets/fleet-ship
mapping_set_title: "Fleet: ships"
mapping_set_version: 1.10
mapping_set_confidence: 0.9
license: https://creativecommons.org/licenses/by/4.0/
creator_id: [https://orcid.org/0000-0000-0000-0000, "lab:7"]
mapping_date: 2025-04-01
comment:
curie_map:
  lab: https://example.org/staff/
"""
DECISIONS = """#curie_map:
#  lab: https://other.example/
#  F: http://example.org/fleet/v1#
#  SHIP: http://purl.obolibrary.org/obo/SHIP_
#mapping_set_id: https://other.example/set
#mapping_set_description: Checked at sea
#license: https://creativecommons.org/publicdomain/zero/1.0/
#creator_id: [lab:1]
#mapping_date: 2020-01-01
subject_id\tpredicate_id\tobject_id\tmapping_justification\tauthor_id
F:Keel\tskos:exactMatch\tSHIP:0000001\tsemapv:ManualMappingCuration\tlab:2
"""


@pytest.fixture
def file(tmp_path):
    def file(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return file


@pytest.fixture
def pair(file):
    return file("fleet.ttl", HEAD + FLEET), file("ship.obo", SHIP)


def parsed(alignment):
    lines = serialise(alignment, ".sssom.tsv").decode().splitlines()
    metadata = yaml.safe_load("\n".join(line[1:] for line in lines if line[0] == "#"))
    rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
    return metadata, {row["subject_id"]: row for row in rows}


def assert_valid(alignment, path):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    alignment.write(path)
    table = parse_sssom_table(path)
    reports = validate(table, fail_on_error=True)
    assert [result for report in reports.values() for result in report.results] == []
    assert len(table.df) == len(alignment)
    assert sorted(read_alignment(path)) == sorted(alignment)


def test_a_set_names_its_tool_its_sources_and_their_versions(pair):
    metadata, _ = parsed(align(*pair).alignment)
    assert metadata["mapping_tool"] == "mamba-py"
    assert metadata["mapping_tool_version"][0].isdigit()
    assert metadata["curie_map"][metadata["subject_source"][:-1]] == "http://example.org/fleet"
    assert metadata["subject_source_version"] == "http://example.org/fleet/2024"
    assert metadata["object_source"] == "obo:ship.owl"
    assert metadata["object_source_version"] == "2025-03-01"


def test_each_row_has_the_justification_that_fits_it(pair):
    slots = ("mapping_justification", "match_string", "subject_match_field", "object_match_field")
    # Certain suggestions settle these pairs, whatever the model's weights.
    cells = tuple(
        Correspondence(f"http://example.org/fleet/v1#{name}", f"{OBO}SHIP_000000{number}")
        for name, number in (("Lorry", 2), ("Mast", 3), ("Spar", 5))
    )
    _, rows = parsed(
        align(*pair, suggestions=Suggestions("", Alignment(cells), may_be_certain=True)).alignment
    )
    assert {name: tuple(map(row.get, slots)) for name, row in rows.items()} == {
        "fl:Keel": ("semapv:LexicalMatching", "keel", "rdfs:label", "rdfs:label"),
        "fl:Mast": ("semapv:LexicalMatching", "mast", "rdfs:label", "oboInOwl:hasExactSynonym"),
        "fl:Lorry": ("semapv:CompositeMatching", "", "", ""),
        "fl:Rudder": ("semapv:LogicalReasoning", "", "", ""),
        "fl:Spar": ("semapv:MappingChaining", "NAVY:7", "", ""),
    }


def test_a_pair_among_namesakes_is_not_lexical(examples):
    _, rows = parsed(align(examples / "purchase.xsd", examples / "sale.xsd").alignment)
    city = rows["purchase:PurchaseOrder/BillingAddress/City"]
    assert (city["mapping_justification"], city["match_string"]) == (
        "semapv:CompositeMatching",
        "city",
    )


def test_an_alignment_keeps_its_justifications_in_another_process(pair):
    alignment = align(*pair).alignment
    assert parsed(pickle.loads(pickle.dumps(alignment))) == parsed(alignment)


def test_the_id_outlasts_a_release_and_a_review(pair, file, tmp_path):
    from mamba_py import DecisionFile

    def id_of(*pair, **options):
        return parsed(align(*pair, **options).alignment)[0]["mapping_set_id"]

    later = file("ship-2026.obo", SHIP.replace("2025", "2026").replace("keel", "anchor"))
    DecisionFile(tmp_path / "d.sssom.tsv").record(Decision(Subject.WORDS, "lorry", "truck", False))
    assert id_of(*pair) == id_of(pair[0], later, decisions=tmp_path / "d.sssom.tsv")
    assert id_of(*pair) != id_of(pair[0], file("boat.obo", SHIP.replace("y: ship", "y: boat")))
    tables = [file("a.csv", "name,city\n"), file("b.csv", "Name,City\n")]
    assert id_of(*tables) == id_of(file("a.csv", "name,city,age\n"), tables[1])


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("http://x.org/o/1.0/o.owl", "https://x.org/o/2.1.3/o.ttl", True),
        ("http://x.org/o/v1#", "http://x.org/o/v12#", True),
        ("http://x.org/go-2015.owl", "http://x.org/go-2021-12-15.owl", True),
        ("http://x.org/101/o.rdf", "http://x.org/301/o.rdf", False),
        ("http://x.org/icd9", "http://x.org/icd10", False),
    ],
)
def test_only_a_version_is_left_out_of_an_ontologys_name(one, other, is_same):
    assert (lasting_name(one) == lasting_name(other)) is is_same


OWL = "http://www.w3.org/2002/07/owl#"
KEEL = "http://example.org/f/v1#Keel"
VANN = "<http://purl.org/vocab/vann/preferredNamespace"


@pytest.mark.parametrize(
    "text",
    [
        f"@prefix own: <http://example.org/f/v1#> . own:Keel a <{OWL}Class> .",
        f'@prefix a: <http://example.org/f/v1#> . a:Keel a <{OWL}Class> . a: {VANN}Prefix> "own" .',
        f'<{KEEL}> a <{OWL}Class> . <http://example.org/f/v1> {VANN}Prefix> "own" .',
        f"<{KEEL}> a <{OWL}Class> . "
        f'[] {VANN}Prefix> "own"; {VANN}Uri> "http://example.org/f/v1#" .',
        '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        f'xmlns:own="http://example.org/f/v1#"><Class xmlns="{OWL}" r:about="{KEEL}"/></r:RDF>',
        f'<Ontology xmlns="{OWL}"><Prefix name="own" IRI="http://example.org/f/v1#"/>'
        '<Declaration><Class abbreviatedIRI="own:Keel"/></Declaration></Ontology>',
        "Prefix(own:=<http://example.org/f/v1#>) Ontology(Declaration(Class(own:Keel)))",
        "Prefix: own: <http://example.org/f/v1#>\nOntology:\nClass: own:Keel\n",
        '{"@context": {"own": "http://example.org/f/v1#"}, "@id": "own:Keel", '
        f'"@type": "{OWL}Class"}}',
        "format-version: 1.4\nidspace: own http://example.org/f/v1#\n\n[Term]\nid: own:Keel\n",
    ],
)
def test_a_prefix_is_the_one_that_the_file_declares(text, file):
    assert PrefixMap(preferred=read_ontology(file("o", text)).prefixes).compress(KEEL) == "own:Keel"


@pytest.mark.parametrize(
    ("iri", "curie"),
    [
        ("http://example.org/pizza/v1#Base", "pizza:Base"),
        ("http://example.org/pizza/2020/01/ns#Base", "pizza:Base"),
        ("http://purl.obolibrary.org/obo/NCBITaxon_9606", "NCBITaxon:9606"),
        ("http://purl.obolibrary.org/obo/APOLLO_SV_0001", "APOLLO_SV:0001"),
        ("urn:schema:orders.csv:0f80d3c5#Customer%20Number", "orders:Customer%20Number"),
        ("urn:schema:2024.xsd:0f80d3c5#a/b/@c", "schema_2024:a/b/@c"),
        ("urn:schema:orders.csv:0f80d3c5#Größe", "orders_Grosse:"),
        ("http://example.org/tools/ConceptScheme/c1", "tools:c1"),
        ("https://www.museum.ac.uk/ns/v2#Vase", "museum:Vase"),
        ("http://example.org/generated#A", "generated:A"),
    ],
)
def test_a_made_up_prefix_names_the_vocabulary(iri, curie):
    declared = {"obo": "http://purl.obolibrary.org/obo/", "ns1": "http://example.org/generated#"}
    assert PrefixMap(preferred=declared).compress(iri) == curie


def test_one_prefix_for_two_namespaces_goes_to_the_source(file):
    source, target = (
        file(f"{name}.ttl", f"@prefix ex: <http://x.org/{name}#> . ex:Keel a <{OWL}Class> .")
        for name in ("one", "two")
    )
    assert parsed(align(source, target).alignment)[1]["ex:Keel"]["object_id"] == "two:Keel"


def test_rows_of_an_earlier_review_get_readable_prefixes(file):
    source, target = file("a.csv", "Customer Number\n"), file("b.csv", "id\n")
    decisions = file(
        "d.sssom.tsv",
        "#curie_map:\n#  Customer: urn:schema:a.csv:00000000#Customer%\n"
        f"#  f80d3c5: {read_ontology(target).iri}#\n#other: mamba_py_decisions=1\n"
        "subject_id\tpredicate_id\tobject_id\nCustomer:20Number\tskos:exactMatch\tf80d3c5:id\n",
    )
    metadata, rows = parsed(align(source, target, decisions=decisions).alignment)
    assert rows["a:Customer%20Number"]["object_id"] == "b:id"
    assert metadata["curie_map"].keys().isdisjoint({"Customer", "f80d3c5"})


def test_her_metadata_is_written_and_valid(pair, file, tmp_path):
    alignment = align(*pair, metadata=file("m.yml", METADATA)).alignment
    metadata, _ = parsed(alignment)
    assert metadata["mapping_set_id"] == "https://example.org/sets/fleet-ship"
    assert (metadata["mapping_set_version"], metadata["mapping_date"]) == ("1.10", "2025-04-01")
    assert metadata["creator_id"] == ["orcid:0000-0000-0000-0000", "lab:7"]
    assert_valid(alignment, tmp_path / "out.sssom.tsv")


def test_sets_of_tables_and_schemas_are_valid(file, examples, tmp_path):
    columns = "Customer Number,Größe,=sum(a),a|b,名前,50%\n"
    alignment = align(file("my data.csv", columns), file("2024.csv", columns + "\n")).alignment
    assert len(alignment) == 6
    assert_valid(alignment, tmp_path / "tables.sssom.tsv")
    schemas = align(examples / "purchase.xsd", examples / "sale.xsd").alignment
    assert_valid(schemas, tmp_path / "schemas.sssom.tsv")


def test_what_her_decisions_said_of_themselves_moves_into_their_rows(pair, file, tmp_path):
    options = {"metadata": file("m.yml", METADATA), "decisions": file("d.sssom.tsv", DECISIONS)}
    alignment = align(*pair, **options).alignment
    metadata, rows = parsed(alignment)
    hers, ours = rows["F:Keel"], rows["F:Rudder"]
    assert metadata["mapping_set_description"] == "Checked at sea"
    assert metadata["mapping_set_source"] == ["https://other.example/set"]
    assert ("by/4.0" in metadata["license"], "zero" in hers["license"]) == (True, True)
    assert (hers["mapping_date"], ours["mapping_date"]) == ("2020-01-01", "2025-04-01")
    assert (hers["creator_id"], hers["author_id"]) == ("other:1", "other:2")
    assert metadata["curie_map"]["other"] == "https://other.example/"
    assert_valid(alignment, tmp_path / "out.sssom.tsv")


def test_repair_takes_metadata_and_claims_no_way_of_matching(pair):
    cell = Correspondence(
        "http://purl.obolibrary.org/obo/SHIP_0000001", KEEL.replace("f/", "fleet/")
    )
    done = repair(*pair, Alignment((cell,)), metadata={"mapping_set_version": 2})
    metadata, rows = parsed(done.alignment)
    assert (metadata["mapping_set_version"], metadata["subject_source"]) == ("2", "obo:ship.owl")
    assert rows["SHIP:0000001"]["mapping_justification"] == "semapv:UnspecifiedMatching"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "comment: a\nlicence: https://x.org",
            "line 2: SSSOM has no slot licence; did you mean lic",
        ),
        ("license: CC-BY 4.0", "line 1: license must be a full IRI"),
        ("creator_id: A Curator", "a name belongs in creator_label"),
        ("creator_id: lab:1", "the prefix 'lab', which is not in the curie_map"),
        ("mapping_date: 01/02/2024", "must be a date"),
        ("mapping_date: 2024-02-30", "must be a date"),
        ("mapping_set_confidence: 90", "from 0 to 1"),
        ("mapping_set_title: [a, b]", "must be one text"),
        ("subject_type: class", "one of owl class"),
        ("comment: a\ncomment: b", "line 2: comment is given in line 1 too"),
        ("curie_map:\n  skos: https://x.org/", "reserves the prefix skos"),
        ("curie_map: [a]", "one indented"),
        ("extension_definitions: a", "each entry with a slot_name"),
        ("mappings: [a]", "--decisions"),
        ("#license: https://x.org", "holds no metadata"),
        (DECISIONS, "it is a mapping set"),
        ("- a", "'key: value'"),
        ("a: b: c", "line 1: the metadata is not valid YAML.*in quotes"),
    ],
)
def test_bad_metadata_is_refused_before_any_ontology_is_read(text, message, file):
    with pytest.raises(FileError, match=message):
        align("absent.ttl", "absent.ttl", metadata=file("m.yml", text))


@pytest.mark.parametrize(("space", "typed"), [("  ", "\t"), (" ", "\xa0"), (": ", ":\t")])
def test_metadata_may_be_laid_out_with_tabs_or_no_break_spaces(space, typed, file):
    text = "creator_id:\n  - lab:7\ncurie_map:\n  lab: https://example.org/staff/\n"
    assert read_metadata(file("m.yml", text.replace(space, typed))) == {
        "curie_map": {"lab": "https://example.org/staff/"},
        "creator_id": ["lab:7"],
    }


def test_bad_metadata_from_python_is_an_option_error():
    with pytest.raises(OptionError, match="metadata: license must be a full IRI"):
        align("absent.ttl", "absent.ttl", metadata={"license": "CC0"})


def test_a_slot_of_her_own_is_kept(pair):
    with pytest.warns(MambaWarning, match="funder is no slot"):
        assert parsed(align(*pair, metadata={"funder": "X"}).alignment)[0]["funder"] == "X"
