import pytest

from mamba_py.ontology.identity import finder
from mamba_py.ontology.reader import read_ontology


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv"):
        (tmp_path / name).write_text(content + "\n", encoding="utf-8")
        return read_ontology(tmp_path / name)

    return read


def test_an_ordinary_entity_is_found_by_its_iri_alone(turtle):
    find = finder(turtle(":A a owl:Class ."))
    assert [find(iri) for iri in ("urn:x:A", "urn:y:A", "")] == ["urn:x:A", None, None]


@pytest.mark.parametrize("header", ["id,name,city,email", "name,city", "city,name,id"])
def test_a_column_is_found_after_others_are_added_removed_or_moved(read, header):
    before, after = read("id,name,city"), read(header)
    assert finder(after)(f"{before.iri}#name") == f"{after.iri}#name"


def test_a_removed_column_or_one_of_another_file_is_not_found(read):
    before, other = read("id,name"), read("id,city", "other.csv")
    find = finder(read("id,city"))
    assert find(f"{before.iri}#name") is None
    assert find(f"{other.iri}#id") is None


def test_files_with_one_name_keep_their_own_columns(read):
    stored, source, target = read("id,name"), read("id,name,email"), read("id,name,city")
    assert finder(source, target)(f"{stored.iri}#id") == f"{source.iri}#id"
    assert finder(source, target)(f"{target.iri}#id") is None
