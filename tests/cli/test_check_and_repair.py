import json
import shutil

import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.model import Alignment

ONE, OTHER = (f"https://example.org/coherence-{side}#" for side in ("source", "target"))
AUTHOR = Correspondence(ONE + "PaperAuthor", OTHER + "Author", "=", 0.6)
REVIEWER = Correspondence(ONE + "Reviewer", OTHER + "Reviewer", "=", 0.9)
PERSON = Correspondence(ONE + "Person", OTHER + "Person", "=", 1.0)


@pytest.fixture
def pair(examples, tmp_path):
    Alignment((REVIEWER, AUTHOR, PERSON)).write(tmp_path / "given.rdf")
    return [examples / "coherence-source.ttl", examples / "coherence-target.ttl"]


def test_check_prints_a_conflict_as_the_manual_shows_it(run, pair, examples):
    done = run("check", *pair, "given.rdf")
    assert (done.returncode, done.stderr) == (1, "incoherent: 1 conflict among 3 correspondences\n")
    assert f"```text\n{done.stdout}```" in (examples.parent / "docs/coherence.md").read_text(
        "utf-8"
    )


def test_check_gives_json_for_an_alignment_in_either_direction(run, pair):
    done = run("check", *reversed(pair), "given.rdf", "--json")
    content = json.loads(done.stdout)
    assert (done.returncode, content["unsatisfiable_classes"]) == (1, [ONE + "Reviewer"])
    (conflict,) = content["conflicts"]
    assert [cell["entity2"] for cell in conflict["correspondences"]] == [REVIEWER[0], AUTHOR[0]]
    assert f"<{ONE}PaperAuthor> and <{ONE}Reviewer> are disjoint" in conflict["axioms"]


def test_an_unsatisfiable_property_and_an_old_fault_are_only_warnings(run, tmp_path):
    for name, datatype in (("a", "string"), ("b", "int")):
        (tmp_path / f"{name}.ttl").write_text(f"""
            @prefix : <https://example.org/{name}#> .
            @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
            :id a owl:DatatypeProperty ; rdfs:range <http://www.w3.org/2001/XMLSchema#{datatype}> .
            :Empty a owl:Class ; rdfs:subClassOf owl:Nothing .""")
    cell = Correspondence("https://example.org/a#id", "https://example.org/b#id")
    Alignment((cell,)).write(tmp_path / "given.rdf")
    done = run("check", "a.ttl", "b.ttl", "given.rdf")
    assert done.returncode == 0
    assert "The property id in the source is unsatisfiable" in done.stdout
    assert "warning: 1 conflict with only a property unsatisfiable" in done.stderr
    assert "even without the alignment: Empty in the source, Empty in the target" in done.stderr


def test_repair_writes_what_check_accepts(run, pair, tmp_path):
    done = run("repair", *pair, "given.rdf", "-o", "out.rdf")
    assert done.stderr.endswith("kept 2 of 3 correspondences; objective 1.9, proved optimal\n")
    assert read_alignment(tmp_path / "out.rdf").correspondences == (REVIEWER, PERSON)
    assert run("check", *pair, "out.rdf").returncode == 0


def test_repair_knows_the_kinds_that_owl_output_needs(run, pair):
    done = run("repair", *pair, "given.rdf", "-o", "out.ttl")
    assert done.returncode == 0
    assert "warning" not in done.stderr


def test_repair_refuses_to_overwrite_an_ontology(run, pair, tmp_path):
    shutil.copy(pair[0], tmp_path / "source.ttl")
    done = run("repair", "source.ttl", pair[1], "given.rdf", "-o", "source.ttl")
    assert done.returncode == 2
    assert (tmp_path / "source.ttl").read_bytes() == pair[0].read_bytes()


def test_repair_refuses_to_overwrite_the_only_copy_of_the_cells_it_removes(run, pair, tmp_path):
    assert run("repair", *pair, "given.rdf", "-o", "given.rdf").returncode == 2
    assert len(read_alignment(tmp_path / "given.rdf")) == 3


def test_a_check_that_ran_out_of_time_does_not_pass(run, pair):
    done = run("check", *pair, "given.rdf", "--time-limit", "1e-9")
    assert (done.returncode, "undecided" in done.stderr) == (2, True)


def test_a_missing_alignment_is_bad_input_and_not_a_conflict(run, pair):
    done = run("check", *pair, "absent.rdf")
    assert done.returncode == 2
    assert done.stderr.startswith("error: absent.rdf")


def test_a_warning_that_holds_for_many_cells_is_given_once(run, figure1, tmp_path):
    cells = (f"urn:a:{name}|urn:b:{name}|=|NaN|CLS\n" for name in "xyz")
    (tmp_path / "m.txt").write_text("".join(cells))
    assert run("check", *figure1, tmp_path / "m.txt").stderr.count("NaN is read as 0") == 1
