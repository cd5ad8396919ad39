"""Which file a review takes when none is named, and the inputs are source.* and target.*."""

from pathlib import Path

import pytest

from mamba_py.aligner import align
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.web.pair_file import PairFile

FIRST, SECOND = "source-target.decisions.sssom.tsv", "source-target+2.decisions.sssom.tsv"
WORDS = Decision(Subject.WORDS, "paper", "paper", accepted=False)
PAPERS, STATIONERY = "Paper Author Review Chair", "Paper Pen Ink Stapler"
OWL = "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, names, form):
    """`form` is csv, relative (IRIs), anonymous, or the site that publishes the ontologies."""
    Path(folder).mkdir(exist_ok=True)
    files = []
    for side in ("source", "target"):
        files.append(Path(folder, f"{side}.{'csv' if form == 'csv' else 'ttl'}"))
        iri = "" if form == "relative" else f"https://{form}/{side}"
        head = f"<{iri}> a owl:Ontology .\n" * (form != "anonymous")
        classes = "".join(f"<{iri}#{name}> a owl:Class .\n" for name in names.split())
        header = ",".join(names.split()) + "\n"
        files[-1].write_text(header if form == "csv" else OWL + head + classes)
    return files


def file_of(*pair):
    return PairFile("source-target", align(*write(*pair)).task, print)


def unsampled(*pair):
    """As `serve` of version 0.1.0 wrote it."""
    sides = align(*write(*pair)).symbols
    return DecisionFile(FIRST, (sides.source.ontology.iri, sides.target.ontology.iri))


@pytest.mark.parametrize("form", ["a.example", "anonymous", "relative", "csv"])
def test_each_pair_finds_its_own_file_after_an_edit_and_a_move(form):
    file_of("one", PAPERS, form).record(WORDS)
    other = file_of("two", STATIONERY, form.replace("a.ex", "b.ex"))
    assert (other.path.name, len(other.read())) == (SECOND, 0)
    other.record(WORDS._replace(accepted=True))
    assert list(file_of("moved", "Paper Author Review Session Talk", form).read()) == [WORDS]
    Path(FIRST).unlink()
    assert file_of("two", STATIONERY, form.replace("a.ex", "b.ex")).path.name == SECOND


@pytest.mark.parametrize("writer", [file_of, unsampled])
def test_the_publisher_tells_equal_names_apart_and_a_version_does_not(writer):
    writer("one", PAPERS, "a.example/1.0").record(WORDS)
    assert file_of("two", PAPERS, "b.example/1.0").path.name == SECOND
    assert file_of("one", PAPERS + " Talk", "a.example/2.1").path.name == FIRST


@pytest.mark.parametrize("form", ["anonymous", "relative", "csv"])
def test_a_file_without_a_sample_is_known_by_what_it_decides(form):
    file = unsampled("one", PAPERS, form)
    (cell,) = (c for c in align(*write("one", PAPERS, form)).alignment if "Author" in c.entity1)
    file.record(Decision(Subject.ENTITIES, *cell[:2], accepted=False))
    file.record(WORDS)
    assert file_of("two", STATIONERY, form).path.name == SECOND
    assert file_of("moved", PAPERS + " Talk", form).path.name == FIRST


def test_two_reviews_at_once_do_not_share_a_file_that_neither_has_made_yet():
    one, two = file_of("one", PAPERS, "csv"), file_of("two", STATIONERY, "csv")
    one.record(WORDS)
    assert (len(two.read()), two.path.name) == (0, SECOND)


def test_the_server_says_which_file_it_uses(start):
    file_of("one", PAPERS, "a.example").record(WORDS)
    other = start(*write("two", STATIONERY, "b.example"))
    assert f"{FIRST} is for other ontologies" in other.said
    assert f"{SECOND} (0 so far)" in other.said
    assert other.http.get("api/state").json()["mapped"] == 4
    own = start(*write("one", PAPERS, "a.example"))
    assert f"{FIRST} (1 so far)" in own.said
    assert own.http.get("api/state").json()["mapped"] == 3
