import pytest

from mamba_py.ontology.reader import read_ontology


@pytest.fixture
def save(tmp_path):
    def save(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def nodes():
    """The nodes of an input by their paths, in the schema's order."""

    def nodes(source):
        schema = read_ontology(source).schema
        paths = (iri.partition("#")[2] for iri in schema.iris)
        return dict(zip(paths, schema.nodes, strict=True))

    return nodes


@pytest.fixture
def values(nodes):
    return lambda source: {path: n.column.values for path, n in nodes(source).items() if n.column}
