"""No output replaces what a curator wrote."""

import gzip
import shutil
from pathlib import Path

import pytest

from mamba_py.aligner import align
from mamba_py.alignment.output import EXTENSIONS
from mamba_py.coherence.repair import repair
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.errors import FileError
from mamba_py.evaluation.batch.run import batch
from mamba_py.matching.decisions import Decision, Subject

SOURCE, TARGET = "https://example.org/figure1-source#", "https://example.org/figure1-target#"
DOCUMENT = Decision(Subject.ENTITIES, SOURCE + "Document", TARGET + "Document")
WORDS = Decision(Subject.WORDS, "contribution", "paper", accepted=False)
TYPED = (
    f"Subject ID\tPredicate ID\tObject ID\n{DOCUMENT.source}\tskos:exactMatch\t{DOCUMENT.target}\n"
)
DECISIONS, OUT = Path("decisions.sssom.tsv"), Path("out.sssom.tsv")


@pytest.fixture(autouse=True)
def decided(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = DecisionFile(DECISIONS)
    file.record(DOCUMENT)
    file.record(WORDS)
    return file


def refused(alignment, path, cause):
    before = path.read_bytes()
    with pytest.raises(FileError, match=cause):
        alignment.write(path)
    return path.read_bytes() == before


def accept_first_row(path):
    text = path.read_text().replace("CompositeMatching", "ManualMappingCuration", 1)
    path.write_text(text)


@pytest.mark.parametrize(
    "command",
    [
        "align PAIR -o decisions.sssom.tsv",
        "align PAIR -o link.rdf",
        "align PAIR --write-lp decisions.sssom.tsv",
        "repair PAIR other.rdf -o decisions.sssom.tsv",
        "matrix PAIR --matcher term -o decisions.sssom.tsv",
        "compare PAIR --plot link.png",
        "learn . -o decisions.sssom.tsv",
    ],
)
def test_no_command_writes_over_a_decisions_file(run, figure1, command):
    if "--plot" in command:
        pytest.importorskip("matplotlib")
    before = DECISIONS.read_bytes()
    align(*figure1).alignment.write("other.rdf")
    for link in ("link.rdf", "link.png"):
        Path(link).symlink_to(DECISIONS)
    done = run(*(each for w in command.split() for each in (figure1 if w == "PAIR" else [w])))
    assert (done.returncode, DECISIONS.read_bytes()) == (2, before)
    assert "no output replaces a decisions file" in done.stderr


def test_a_batch_leaves_a_decisions_file_in_its_folder_alone(figure1):
    before = DECISIONS.read_bytes()
    (outcome,) = batch([(*figure1, DECISIONS)], ".", jobs=1)
    assert (outcome.status, DECISIONS.read_bytes()) == ("failed", before)


@pytest.mark.parametrize(
    "content",
    [
        TYPED.encode(),
        gzip.compress(TYPED.encode()),
        TYPED.replace("\t", ";").encode("utf-16"),
        ("#curie_map: [\n" + TYPED).encode(),
    ],
    ids=["plain", "gzipped", "from a spreadsheet", "faulty"],
)
def test_a_typed_file_is_a_decisions_file(figure1, content):
    OUT.write_bytes(content)
    assert refused(align(*figure1).alignment, OUT, "decisions file")


def test_a_decisions_file_is_not_replaced_even_by_an_output_that_has_its_rows(figure1):
    assert refused(align(*figure1, decisions=DECISIONS).alignment, DECISIONS, "decisions file")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_output_without_a_persons_rows_is_replaced_and_needs_no_receipt(figure1, extension):
    out = Path("out" + extension)
    align(*figure1).alignment.write(out)
    before = out.read_bytes()
    align(*figure1[::-1]).alignment.write(out)
    assert out.read_bytes() != before
    assert set(Path().iterdir()) == {DECISIONS, out}


def test_an_output_follows_the_decisions_until_it_is_edited(figure1, decided):
    def rerun():
        align(*figure1, decisions=DECISIONS).alignment.write(OUT)
        return OUT.read_text().count("ManualMappingCuration")

    assert [rerun(), rerun()] == [2, 2]
    decided.retract(WORDS)
    assert rerun() == 1
    accept_first_row(OUT)
    assert refused(align(*figure1, decisions=DECISIONS).alignment, OUT, "choose another name")


def test_a_repair_can_be_run_again_but_a_copy_of_its_output_is_the_curators(figure1):
    Path("typed.tsv").write_text(TYPED)
    for _ in range(2):
        repair(*figure1, "typed.tsv").alignment.write(OUT)
    copy = Path(shutil.copy(OUT, "copy.sssom.tsv"))
    assert refused(align(*figure1).alignment, copy, "decisions file")


def test_an_edited_output_gives_way_only_to_one_that_keeps_the_edit(figure1):
    plain = align(*figure1).alignment
    plain.write(OUT)
    accept_first_row(OUT)
    assert refused(plain, OUT, "would lose 1 row")
    shutil.copy(OUT, "edited.sssom.tsv")
    with pytest.warns(match="nothing is decided"):
        align(*figure1, decisions="edited.sssom.tsv").alignment.write(OUT)
    assert refused(plain, OUT, "would lose 1 row")


def test_a_matrix_whose_columns_are_named_like_sssom_is_replaced(run):
    Path("a.csv").write_text("subject_id,object_id\n1,2\n")
    command = "matrix", "a.csv", "a.csv", "--matcher", "term", "-o", "m.csv"
    assert [run(*command).returncode, run(*command).returncode] == [0, 0]
