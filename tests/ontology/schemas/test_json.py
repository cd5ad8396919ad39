import json

import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas import json_files
from mamba_py.ontology.schemas.nodes import SchemaOntology
from mamba_py.settings import ReadOptions

RECORDS = [{"n": 1, "city": "Oslo"}, {"city": "Lyon", "n": None}]


@pytest.fixture
def dump(save):
    return lambda document, name="t.json": save(json.dumps(document), name)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS).encode("utf-16"),
        json.dumps({"data": RECORDS}),
        "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-8-sig"),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        '{"n": {"0": 1.0, "1": NaN}, "city": {"0": "Oslo", "1": "Lyon"}}',
        '{"n": [1, null], "city": ["Oslo", "Lyon"]}',
        '{"columns": ["n", "city"], "index": [0, 1], "data": [[1, "Oslo"], [null, "Lyon"]]}',
        json.dumps({"7": RECORDS[0], "9": RECORDS[1]}),
    ],
)
def test_records_are_one_table_in_any_layout(save, values, content):
    assert values(save(content, "t.json")) == {"city": {"Oslo": 1, "Lyon": 1}, "n": {"1": 1}}


def test_nested_fields_are_a_tree_whatever_the_order_of_rows(dump, values):
    records = [{"@id": "7", "tags": ["a", "b"]}, {"items": [{"to": {"zip": 1}}, {"to": None}]}]
    expected = {"@id": {"7": 1}, "tags": {"a": 1, "b": 1}, "items/to/zip": {"1": 1}}
    assert values(dump(records)) == expected
    assert read_ontology(dump(records)) == read_ontology(dump(records[::-1]))


def test_the_keys_of_a_map_of_records_are_no_fields(dump, values):
    assert list(values(dump({f"user{n}": {"age": n} for n in range(30)}))) == ["age"]


def test_lists_of_records_are_a_database(dump, nodes):
    found = nodes(dump({"b": RECORDS, "a": [{"x": 1}]}))
    assert [path for path, node in found.items() if node.is_table] == ["a", "b"]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_document_of_any_size_is_read_from_its_start(save, values, monkeypatch, indent):
    monkeypatch.setattr(json_files, "MAX_JSON_BYTES", 5001)
    document = {"data": [{"a": {"b": 'é"]}'}} for _ in range(1000)]}
    found = values(save(json.dumps(document, indent=indent, ensure_ascii=False), "t.json"))
    assert list(found) == ["a/b"]
    assert 50 < found["a/b"]['é"]}'] < 1000


@pytest.mark.parametrize(
    "document",
    [
        {"@type": "o:Class", "@id": "urn:x:A", "@context": {"o": "http://www.w3.org/2002/07/owl#"}},
        [{"@type": ["http://www.w3.org/2002/07/owl#Class"], "@id": "urn:x:A"}],
        {"meta": {}, "graphs": [{"nodes": [{"id": "urn:x:A", "type": "CLASS"}]}]},
    ],
)
def test_ontologies_in_json_stay_ontologies(dump, document):
    ontology = read_ontology(dump(document))
    assert not isinstance(ontology, SchemaOntology)
    assert [entity.iri for entity in ontology.entities] == ["urn:x:A"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"a": 1}\n{"a": secret}\n', "line 2, column 7: not valid JSON"),
        ("[[1, 2], [3, 4]]", "holds no records"),
        ('{"a":' * 101 + "1" + "}" * 101, "100 levels"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested"),
        (json.dumps([{f"k{n}": 1 for n in range(50_001)}]), "50,000 fields"),
        ('{"source": "a", "target": "b", "correspondences": []}', "this is an alignment"),
    ],
    ids=range(6),
)
def test_bad_records_are_refused_with_their_cause(save, content, message):
    with pytest.raises(FileError, match=message) as caught:
        read_ontology(save(content, "t.json"))
    assert "secret" not in str(caught.value)


def test_a_json_schema_is_unfolded(dump, nodes):
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "allOf": [{"$ref": "#/$defs/person"}, {"properties": {"never": False, "any": True}}],
        "$defs": {
            "person": {
                "title": "Person",
                "properties": {
                    "born": {"type": ["string", "null"], "format": "date", "title": "Birthday"},
                    "sex": {"$ref": "#sex", "examples": ["x"]},
                    "id": {"oneOf": [{"type": "string"}, {"type": "integer"}]},
                    "home": {"anyOf": [{"properties": {"zip": {}}}, {"properties": {"zip": {}}}]},
                    "boss": {"type": "array", "items": {"$ref": "#/$defs/boss"}},
                },
            },
            "boss": {"properties": {"boss": {"$ref": "#/$defs/boss"}}},
            "sex": {"$anchor": "sex", "enum": ["f", "m", None], "description": "As stated"},
        },
    }
    found = nodes(dump(schema, "no-ending"))
    assert list(found) == ["any", "born", "sex", "id", "home", "boss", "home/zip", "boss/boss"]
    assert (found["born"].label, found["born"].column.declared_type) == ("Birthday", "date")
    assert (found["sex"].definition, set(found["sex"].column.values)) == ("As stated", {*"xfm"})
    assert (found["id"].column.declared_type, found["sex"].column.rows) == (None, 0)
    assert found["home"].column is None


def test_a_library_has_its_definitions_as_roots(dump, nodes):
    schemas = {"Pet": {"properties": {"name": {}}}, "Id": {"type": "string"}}
    assert list(nodes(dump({"openapi": "3.1", "components": {"schemas": schemas}}))) == [
        "Pet",
        "Pet/name",
    ]


def test_references_are_followed_only_to_local_files_and_only_if_allowed(dump, nodes):
    dump({"properties": {"zip": {}}}, "address.json")
    references = {"a": {"$ref": "address.json"}, "b": {"$ref": "https://other.invalid/b.json"}}
    file = dump({"$id": "https://own.invalid/s/t.json", "properties": references})
    with pytest.warns(MambaWarning, match=r"skipped the \$ref https://other.invalid/b.json"):
        assert list(nodes(file)) == ["a", "b", "a/zip"]
    with pytest.warns(MambaWarning, match="address.json and 1 more"):
        assert len(read_ontology(file, ReadOptions(local_imports=False)).entities) == 2


def test_definitions_that_multiply_are_cut_off(dump):
    definitions = {
        str(n): {"properties": {name: {"$ref": f"#/$defs/{(n + 1) % 40}"} for name in "abcdefgh"}}
        for n in range(40)
    }
    with pytest.warns(MambaWarning, match="50,000 nodes"):
        assert (
            len(read_ontology(dump({"$ref": "#/$defs/0", "$defs": definitions})).entities) < 50_000
        )
