import gzip
import json
import random
from contextlib import suppress

import pytest

from mamba_py.errors import FileError
from mamba_py.ontology.axioms import AtLeast, SubClass
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.vocabulary import OBO, OBO_IN_OWL

AS_OBO = """ontology: bike
[Term]
id: B:1
name: wheel
def: "A round thing." [ISBN:1]
synonym: "road wheel" EXACT []
synonym: "disc" RELATED []
synonym: "roue à rayons" NARROW []
synonym: "part" BROAD []
xref: Wiki:Wheel
alt_id: B:9
is_a: B:3
relationship: part_of B:2
relationship: part_of B:3 {all_only="true"}
[Term]
id: B:2
name: bicycle
comment: It has two wheels.
intersection_of: B:3
intersection_of: B:has B:1
equivalent_to: B:6
[Term]
id: B:3
[Term]
id: B:6
[Term]
id: B:4
is_obsolete: true
[Instance]
id: B:5
name: my bicycle
instance_of: B:2
[Typedef]
id: part_of
name: part of
xref: BFO:0000050
inverse_of: B:has
is_a: B:near
domain: B:1
range: B:2
[Typedef]
id: B:has
[Typedef]
id: B:near
[Typedef]
id: seen_in
is_metadata_tag: true
"""
B1, B2, B3, B4, B5, B6, HAS, NEAR = (f"{OBO}B_{n}" for n in (*"123456", "has", "near"))
PART_OF = OBO + "BFO_0000050"


def edge(*ends):
    return dict(zip(("sub", "pred", "obj"), ends, strict=True))


def values(**given):
    return [{"pred": OBO_IN_OWL + name, "val": value} for name, value in given.items()]


WHEEL = {
    "definition": {"val": "A round thing.", "xrefs": ["ISBN:1"]},
    "synonyms": [
        {"pred": "hasExactSynonym", "val": "road wheel"},
        {"pred": "hasRelatedSynonym", "val": "disc"},
        {"pred": "hasNarrowSynonym", "val": "roue à rayons"},
        {"pred": "hasBroadSynonym", "val": "part"},
    ],
    "xrefs": [{"val": "Wiki:Wheel"}],
    "basicPropertyValues": values(hasAlternativeId="B:9"),
}
CLASSES = [
    {"id": B1, "type": "CLASS", "lbl": "wheel", "meta": WHEEL},
    {"id": B2, "type": "CLASS", "lbl": "bicycle", "meta": {"comments": ["It has two wheels."]}},
    {"id": B3, "type": "CLASS", "meta": {"deprecated": False}},
    {"id": B6, "type": "CLASS", "lbl": None, "meta": None},
    {"id": B4, "type": "CLASS", "meta": {"deprecated": True}},
]
OTHERS = [
    {"id": B5, "type": "INDIVIDUAL", "lbl": "my bicycle"},
    {
        "id": PART_OF,
        "type": "PROPERTY",
        "propertyType": "OBJECT",
        "lbl": "part of",
        "meta": {"basicPropertyValues": values(shorthand="part_of")},
    },
    {"id": HAS, "type": "PROPERTY"},
    {"id": NEAR, "type": "PROPERTY"},
    {"id": OBO + "IAO_0000115", "type": "PROPERTY", "lbl": "definition"},
    {"id": OBO + "IAO_0000116", "type": "PROPERTY", "propertyType": "ANNOTATION"},
    {
        "id": OBO + "bike#seen_in",
        "type": "PROPERTY",
        "meta": {"basicPropertyValues": values(is_metadata_tag="true")},
    },
]
GRAPH = {
    "id": OBO + "bike.owl",
    "nodes": CLASSES + OTHERS,
    "edges": [
        edge(B1, "is_a", B3),
        edge(B1, PART_OF, B2),
        edge(B5, "type", B2),
        edge(B5, HAS, OBO + "B_7"),
        edge(PART_OF, "inverseOf", HAS),
        edge(PART_OF, "subPropertyOf", NEAR),
    ],
    "equivalentNodesSets": [{"nodeIds": [B2, B6]}],
    "logicalDefinitionAxioms": [
        {
            "definedClassId": B2,
            "genusIds": [B3],
            "restrictions": [{"propertyId": HAS, "fillerId": B1}],
        }
    ],
    "domainRangeAxioms": [
        {
            "predicateId": PART_OF,
            "domainClassIds": [B1],
            "rangeClassIds": [B2],
            "allValuesFromEdges": [edge(B1, PART_OF, B3)],
        }
    ],
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
        (tmp_path / "bike.owl").write_bytes(content)
        return read_ontology(tmp_path / "bike.owl")

    return read


@pytest.mark.parametrize(
    "document",
    [
        {"graphs": [GRAPH]},
        {"graphs": [GRAPH | {"nodes": CLASSES}, {"id": OBO + "a.owl", "nodes": OTHERS}]},
        gzip.compress(json.dumps({"graphs": [GRAPH]}).encode("utf-8-sig")),
        json.dumps({"graphs": [GRAPH]}).replace(OBO + "B_", "B:").encode(),
        json.dumps({"@context": {"x": "OBO"}, "graphs": [GRAPH]})
        .replace(OBO + "B_", "x:B_")
        .replace('"OBO"', f'"{OBO}"')
        .encode(),
    ],
    ids=["plain", "two graphs", "gzip", "CURIEs", "context"],
)
def test_obo_and_obo_graphs_give_one_model(read, document):
    assert read(document) == read(AS_OBO.encode())


def test_nodes_of_a_graph_without_types_are_classes(read):
    nodes = [{"id": name} for name in ("B:1", "B:2", "B:3", "B:has")]
    ontology = read(
        {"graphs": [{"nodes": nodes, "edges": [{"subj": "B:1", "pred": "B:has", "obj": "B:2"}]}]}
    )
    assert [entity.kind for entity in ontology.entities] == ["class"] * 3 + ["object property"]
    assert ontology.axioms == {SubClass(B1, AtLeast(1, HAS, B2))}


def test_a_definition_with_a_gap_holds_in_one_direction(read):
    axiom = {"definedClassId": B1, "genusIds": [B2, B3], "restrictions": [None]}
    ontology = read({"graphs": [{"logicalDefinitionAxioms": [axiom]}]})
    assert ontology.axioms == {SubClass(B1, B2), SubClass(B1, B3)}


@pytest.mark.parametrize(
    ("graphs", "message"),
    [
        ("all", 'the document: "graphs" must be a list'),
        ([{"nodes": [{"id": B1}, {"lbl": "a"}]}], r'graphs\[0\].nodes\[1\]: "id" is missing'),
        ([{}, {"edges": [{"sub": B1, "pred": "is_a"}]}], r'graphs\[1\].edges\[0\]: "obj" is'),
        ([{"nodes": [{"id": B1, "meta": {"synonyms": ["a"]}}]}], "must be a list of objects"),
        ([{"nodes": [{"id": B1, "lbl": "\ud83d"}]}], "half of a surrogate pair"),
        ([{"nodes": [{"id": B1, "type": "TERM"}]}], "the type 'TERM' is not"),
    ],
)
def test_a_fault_is_named_with_its_place(read, graphs, message):
    with pytest.raises(FileError, match=message):
        read({"graphs": graphs})


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_a_value_of_another_type_gives_a_result_or_a_file_error(read):
    chance = random.Random(0)

    def damaged(value):
        if chance.random() < 0.01:
            return chance.choice([None, 3, True, "", "a b", [], [[1]], {}, {"a": 1}])
        if isinstance(value, dict):
            return {key: damaged(each) for key, each in value.items()}
        return list(map(damaged, value)) if isinstance(value, list) else value

    for _ in range(300):
        with suppress(FileError):
            assert read({"graphs": [damaged(GRAPH)]}).iri
