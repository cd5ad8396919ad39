import pytest

from mamba_py.ontology.reader import read_ontology

PREFIXES = """\
@prefix : <urn:x:> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture
def turtle(tmp_path):
    """Reads Turtle statements as an ontology. `:A` stands for `urn:x:A`."""

    def read(statements):
        path = tmp_path / "ontology.ttl"
        path.write_text(PREFIXES + statements, encoding="utf-8")
        return read_ontology(path)

    return read
