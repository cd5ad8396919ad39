import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import psutil
import pytest

from mamba_py import second_process
from mamba_py.errors import FileError
from mamba_py.ontology import read_ahead
from mamba_py.ontology.read_ahead import IMPORTING_THE_MATCHER, reading_ahead
from mamba_py.ontology.reader import read_ontology, read_pair
from mamba_py.settings import ReadOptions
from mamba_py.sources import watching

OPTIONS = ReadOptions(label_properties=("http://purl.obolibrary.org/obo/x#nick",))
OBO = """ontology: x
data-version: 7
[Term]
id: X:1
name: wheel
synonym: "disc" RELATED []
property_value: nick "roller" xsd:string
relationship: part_of X:2
disjoint_from: X:2
[Term]
id: X:2
is_a: Y:1
[Term]
id: X:3
is_obsolete: true
replaced_by: X:1
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(second_process, "cores", lambda: 2)


@pytest.fixture
def large(tmp_path):
    """Writes a file that is long enough for a second process, and still quickly read."""

    def write(name, text=OBO):
        (tmp_path / name).write_text(f"{text}! {'.' * 2_500_000}\n")
        return tmp_path / name

    return write


def readers():
    children = (each for each in psutil.Process().children() if each.status() != "zombie")
    return [each for each in children if "mamba_py.second_process" in each.cmdline()]


def whole(ontology):
    return [getattr(ontology, field.name) for field in fields(ontology)]


def test_the_second_process_gives_the_same_ontology_also_to_a_thread(large):
    source, target = large("a.obo"), large("b.obo")

    def read():
        with reading_ahead(source, target, OPTIONS) as ahead:
            found = ahead.result()
        return found, readers()

    with ThreadPoolExecutor() as pool:
        ontology, left = pool.submit(read).result()
    assert whole(ontology) == whole(read_ontology(target, OPTIONS))
    assert (len(ontology.entities[0].labels), left) == (3, [])


def test_the_second_process_gives_a_schema_with_its_nodes(large, tmp_path):
    target = tmp_path / "b.xsd"
    target.write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"/></schema>'
        + " " * 50_000
    )
    with reading_ahead(large("a.obo"), target, OPTIONS) as ahead:
        assert [node.name for node in ahead.result().schema.nodes] == ["a"]


def test_warnings_come_in_the_order_of_the_files_and_then_the_error(large):
    source = large("a.obo", OBO + "nonsense\n")
    with pytest.warns() as caught:
        read_pair(source, large("b.obo", OBO + "nonsense\n"))
    assert [str(each.message).partition(",")[0][-5:] for each in caught] == ["a.obo", "b.obo"]
    with warnings.catch_warnings(action="ignore"), pytest.raises(FileError) as error:
        read_pair(source, large("b.ttl", "<urn:a> a <urn:b> .\n"))
    assert (error.value.file[-5:], error.value.line) == ("b.ttl", 2)


def test_a_fresh_process_follows_the_one_that_has_read_a_very_large_file(large, monkeypatch):
    monkeypatch.setattr(read_ahead, "_FILLS_A_PROCESS", 0)
    with (
        second_process.second_process() as process,
        reading_ahead(large("a.obo"), large("b.obo"), OPTIONS) as ahead,
    ):
        process.preload("json")
        (reader,) = readers()
        assert ahead.result().entities
        assert process.attempt("os", "getpid").result() == readers()[0].pid != reader.pid
    assert not readers()


def test_a_fault_in_the_source_ends_the_second_process(large):
    with pytest.raises(FileError, match=r"a\.ttl"):
        read_pair(large("a.ttl", "<urn:a> "), large("b.ttl", "<urn:a> "))
    assert not readers()


def test_the_target_is_read_here_if_the_second_process_dies(large):
    source, target = large("a.obo"), large("b.obo")
    with reading_ahead(source, target, OPTIONS):
        (reader,) = readers()
        reader.kill()
        assert read_pair(source, target, OPTIONS)[1].path == target


def test_a_path_object_among_the_folders_of_modules_does_no_harm(large, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, tmp_path])
    with reading_ahead(large("a.obo"), large("b.obo"), OPTIONS) as ahead:
        assert ahead.result().entities


def test_the_target_is_read_here_if_python_prints_as_it_starts(large, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Initialising the site', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    target = large("b.obo")
    assert read_pair(large("a.obo"), target, OPTIONS)[1].path == target


def test_a_name_that_means_another_file_in_the_second_process_is_read_here(large):
    source = large("a.obo")
    with large("b.obo").open() as stream:
        first, second = read_pair(source, f"/dev/fd/{stream.fileno()}")
    assert first == second


def test_no_process_is_started_where_it_would_cost_time_or_hide_a_file(
    large, examples, monkeypatch
):
    source, target, small = large("a.obo"), large("b.obo"), examples / "library.ttl"

    def starts(source, target, other_work=0):
        with reading_ahead(source, target, OPTIONS, other_work) as ahead:
            return ahead.is_reading(target, OPTIONS)

    assert starts(small, target, IMPORTING_THE_MATCHER)
    assert not any([starts(small, target), starts(source, small), starts(source, source)])
    assert not starts(source, large("b.csv"))
    with watching(print):
        assert not starts(source, target)
    monkeypatch.setattr(second_process, "cores", lambda: 1)
    assert not starts(source, target)
