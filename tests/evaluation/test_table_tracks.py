"""Tracks of tables and databases, whose references pair the names of columns."""

import gzip

import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.evaluation.learn import learn
from mamba_py.evaluation.scores import Score
from mamba_py.evaluation.tracks import read_track

SHOP = "CREATE TABLE customer (email TEXT, city TEXT); CREATE TABLE store (city TEXT);"
CRM = "CREATE TABLE customer (email TEXT, town TEXT);"


def case(folder, **files):
    folder.mkdir(parents=True)
    for name, text in files.items():
        content = gzip.compress(text.encode()) if name.endswith("gz") else text.encode()
        (folder / name.replace("_", ".")).write_bytes(content)
    return folder


@pytest.fixture
def track(tmp_path):
    case(
        tmp_path / "track" / "people",
        source_csv="E-mail,Straße,xq\n",
        target_tsv_gz="email\tStraße\tzz\n",
        reference_tsv="source\ttarget\nE-mail\temail\nStraße\tStraße\nxq\tzz\n",
    )
    return tmp_path / "track"


@pytest.fixture
def databases(tmp_path):
    pytest.importorskip("sqlglot")
    reference = "source,target\ncustomer.email,customer.email\ncustomer.city,customer.town\n"
    return case(tmp_path / "db", source_sql=SHOP, target_sql=CRM, reference_csv=reference)


def given(tmp_path, track, name, text):
    return evaluate(track, alignments=case(tmp_path / "given", **{f"{name}_csv": text})).micro


def test_a_reference_pairs_the_names_of_columns(track):
    assert evaluate(track).micro == Score(2, 3, 2)


def test_learning_reads_it_too(track):
    assert learn([track]).scores[str(track)].expected == 3


@pytest.mark.parametrize(
    "text",
    [
        "source,target,relation,confidence\nE-mail,email,=,0.9\nxq,Straße,=,0.5\n",
        "\ufeffSource;Target\r\ne-mail ;EMAIL\r\n\r\nxq;straße\r\n",
        "source,target\nemail,E-mail\nStraße,xq\n",
        "source,target\nsource.E-mail,target.email\nsource.xq,target.Straße\n",
    ],
    ids=["ours", "spreadsheet", "backwards", "with the table"],
)
def test_given_alignments_may_be_tables_of_names(tmp_path, track, text):
    assert given(tmp_path, track, "people", text) == Score(2, 3, 1)


def test_a_column_that_does_not_exist_is_named_and_counts_as_wrong(tmp_path, track):
    with pytest.warns(MambaWarning, match="1 of 2 cells.*phone"):
        score = given(tmp_path, track, "people", "source,target\nE-mail,email\nphone,zz\n")
    assert score == Score(2, 3, 1)


def test_two_tables_are_not_scored_if_the_reference_names_no_table(tmp_path, databases):
    text = "source,target\ncustomer,customer\ncustomer.email,email\n"
    assert given(tmp_path, databases, "db", text) == Score(1, 2, 1)


def test_two_tables_are_scored_if_the_reference_names_a_table(tmp_path, databases):
    (databases / "reference.csv").write_text("source,target\ncustomer,customer\n")
    text = "source,target\ncustomer,customer\nstore,customer\n"
    assert given(tmp_path, databases, "db", text) == Score(2, 1, 1)


def test_a_name_that_two_tables_have_needs_its_table(tmp_path, databases):
    with pytest.raises(FileError, match=r"line 2: 'city' could be customer\.city or store\.city"):
        given(tmp_path, databases, "db", "source,target\ncity,town\n")


def test_a_side_may_be_a_folder_or_any_kind_of_table(tmp_path):
    folder = case(tmp_path / "t" / "a", target_parquet="", reference_tsv="")
    (folder / "source").mkdir()
    expected = ("a", folder / "source", folder / "target.parquet", folder / "reference.tsv")
    assert read_track(tmp_path / "t") == read_track(folder) == (expected,)
