"""The public ontologies have the entities that their sources count and their references use."""

import csv
from functools import cache

import pytest

from mamba_py.alignment.formats import read_alignment
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.interpretation import ontology_from_graph
from mamba_py.ontology.model import Kind, Label, Scope
from mamba_py.ontology.syntax import parse_graph
from mamba_py.ontology.vocabulary import OBO, is_builtin
from mamba_py.settings import ReadOptions
from mamba_py.sources import load_source

# How the classes differ from the index's count: deprecated, built in, used but not declared.
DIFFERENCES = {
    "doap-bom.rdf": (0, 0, 5),
    "spin-bom.ttl": (3, 0, 0),
    "schemaorg-11.jsonld": (0, 0, 38),
    "imagingMS-bom.obo": (1, 0, 11),
    "envoPolar.obo": (3, 0, 0),
    "yso-skos.ttl": (0, 0, 4),  # The types of its concepts and groups.
    "jt-onto-skosxl.ttl": (0, 3, 0),
    "rdf-schema.ttl": (0, 6, 0),
    "oa.ttl": (4, 2, 13),
    "ssn.ttl": (0, 0, 10),
    "ssnx.ttl": (41, 0, 43),
    "ssn-dul.ttl": (0, 0, 21),
}


@pytest.fixture(scope="module")
def alone():
    """Reads a file without its imports, as the index counts it."""

    @cache
    def read(path):
        graph = parse_graph(load_source(path), path.name, ReadOptions())
        return ontology_from_graph(graph, path.name)

    return read


def sides(reference):
    if reference.parent.name == "references":
        files = {p.stem.lower(): p for p in reference.parent.with_name("ontologies").iterdir()}
        return [files[name] for name in reference.stem.lower().split("-")]
    return [next(reference.parent.glob(side + ".*")) for side in ("source", "target")]


def test_each_sample_has_the_classes_of_the_index(data, alone):
    with (data / "formats" / "INDEX.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    found, expected = {}, {}
    for row in rows:
        if row["file"].startswith("ontologies/") and row["expected_count"]:
            path = data / "formats" / row["file"]
            deprecated, builtin, undeclared = DIFFERENCES.get(path.name, (0, 0, 0))
            expected[path.name] = int(row["expected_count"]) - deprecated - builtin + undeclared
            found[path.name] = sum(entity.kind is Kind.CLASS for entity in alone(path).terms)
    assert len(found) == 20
    assert found == expected


@pytest.mark.parametrize(
    ("track", "known", "total"),
    [
        ("conference", 305, 305),
        ("anatomy", 1516, 1516),
        ("largebio", 2686, 2686),
        ("phenotype", 1295, 1448),  # The reference was made for other releases.
        ("mse", 302, 302),
        ("commonkg", 129, 129),
        ("dh", 89, 89),
        ("benchmark", 200, 200),
    ],
)
def test_reference_cells_are_about_entities(data, alone, track, known, total):
    folder = data / "tracks" / track
    hits = []
    for reference in [*folder.glob("*/reference.rdf"), *folder.glob("references/*.rdf")]:
        source, target = ({e.iri for e in alone(path).entities} for path in sides(reference))
        cells = {c[:2] for c in read_alignment(reference) if c.relation == "="}
        hits += [a in source and b in target for a, b in cells if not is_builtin(a)]
    assert (sum(hits), len(hits)) == (known, total)


@pytest.mark.parametrize(
    ("path", "classes", "obsolete", "wholes"),
    [
        ("tracks/anatomy/mouse-human/source.rdf", 2737, 0, 1637),
        ("tracks/anatomy/mouse-human/target.rdf", 3298, 0, 1662),
        ("tracks/largebio/fma-nci/source.rdf", 3696, 0, 0),
        ("tracks/largebio/fma-nci/target.rdf", 6488, 0, 1320),
        ("tracks/phenotype/hp-doid/source.obo.gz", 12358 - 132, 132, 0),
        ("tracks/phenotype/hp-doid/target.obo.gz", 9344 - 2373, 2373, 0),
        ("scale/go-2021.obo.gz", 47261 - 3472, 3472, 7066),
    ],
)
def test_large_ontologies_have_their_classes_and_parts(
    data, alone, path, classes, obsolete, wholes
):
    ontology = alone(data / path)
    assert sum(entity.kind is Kind.CLASS for entity in ontology.entities) == classes
    assert len(ontology.obsolete) == obsolete
    assert sum(map(len, Hierarchy(ontology).wholes)) == wholes


def test_no_code_of_a_thesaurus_passes_for_a_name(data, alone):
    for case in ("dha-unesco", "idai-pactols", "idai-parthenos"):
        for path in sides(data / "tracks" / "dh" / case / "reference.rdf"):
            concepts = [entity for entity in alone(path).entities if entity.is_concept]
            assert {label.scope for c in concepts for label in c.labels} <= {
                Scope.PREFERRED,
                Scope.EXACT,
                Scope.RELATED,
            }


def test_no_name_of_fma_or_ncit_passes_for_a_code(data, alone):
    for path in sides(data / "tracks" / "largebio" / "fma-nci" / "reference.rdf"):
        for entity in alone(path).entities:
            assert entity.iri.partition("#")[2] in {label.text for label in entity.labels}


def test_two_obo_releases_share_cross_references(data, alone):
    hp, doid = map(alone, sides(data / "tracks" / "phenotype" / "hp-doid" / "reference.rdf"))
    asthma = next(e for e in hp.entities if e.iri == OBO + "HP_0002099")
    twin = next(e for e in doid.entities if e.iri == OBO + "DOID_2841")
    assert Label("Asthma") in asthma.labels
    assert {"UMLS:C0004096", "SNOMEDCT:195967001"} <= set(asthma.xrefs) & set(twin.xrefs)
