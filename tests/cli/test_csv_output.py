"""The `.csv` format, which names things as their owner does, on its way out and back in."""

import csv
import json

import pytest

import mamba_py
from mamba_py.errors import FileError, MambaError

SHOP = "CREATE TABLE customer (email TEXT, city TEXT); CREATE TABLE store (city TEXT, zq TEXT);"
CRM = "CREATE TABLE customer (Email TEXT, City TEXT);"
ODD_NAMES = ["Größe (cm)", "=cmd|calc", "@owner", "a;+b", "# of guests", 'say "a,b"', "ns:x", "a/b"]
ODD_NAMES += ["https://schema.org/name"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return path


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter))


def pairs_in(path):
    return {(row["source"], row["target"]) for row in rows_of(path)}


@pytest.fixture
def tables(tmp_path):
    return (
        save(tmp_path / "a.csv", ["E-mail", "@city", "zq"], ["s3cret@x.org", "Oslo", "hidden7"]),
        save(tmp_path / "b.csv", ["email", "City", "yw"], ["s3cret@x.org", "Oslo", "0.5"]),
    )


@pytest.fixture
def databases(tmp_path):
    pytest.importorskip("sqlglot")
    (tmp_path / "shop.sql").write_text(SHOP)
    (tmp_path / "crm.sql").write_text(CRM)
    return tmp_path / "shop.sql", tmp_path / "crm.sql"


def test_columns_go_by_their_names_and_no_output_has_a_value(run, tables, tmp_path):
    done = run("align", *tables, "-o", "out.csv", "--unmatched", "left.tsv")
    rows = rows_of(tmp_path / "out.csv")
    assert list(rows[0]) == ["source", "target", "relation", "confidence"]
    assert pairs_in(tmp_path / "out.csv") == {("E-mail", "email"), ("'@city", "City")}
    assert all(row["relation"] == "=" and 0.5 < float(row["confidence"]) <= 1 for row in rows)
    left = rows_of(tmp_path / "left.tsv", "\t")
    assert [(row["side"], row["id"]) for row in left] == [("source", "zq"), ("target", "yw")]

    mamba_py.align(*tables).write("out.json")
    cells = json.loads((tmp_path / "out.json").read_bytes())["correspondences"]
    assert {cell["label1"] for cell in cells} == {"E-mail", "@city"}
    written = [(tmp_path / name).read_text() for name in ("out.csv", "left.tsv", "out.json")]
    assert not [x for x in ("s3cret", "Oslo", "hidden7") if x in "".join([*written, done.stderr])]


def test_a_pair_of_tables_shows_only_in_the_names_of_its_columns(databases, tmp_path):
    result = mamba_py.align(*databases)
    result.write("out.csv")
    expected = {("customer.email", "customer.Email"), ("customer.city", "customer.City")}
    assert pairs_in(tmp_path / "out.csv") == expected
    assert len(result.alignment) == 3
    for other in ("out.rdf", "out.json", "out.sssom.tsv"):
        result.write(other)
        assert not mamba_py.diff(other, "out.csv")
        assert mamba_py.diff("out.csv", other).unchanged == 2


def test_explain_finds_a_column_with_or_without_its_table(databases):
    result = mamba_py.align(*databases)
    assert result.why("customer.city", "City").mapped
    assert not result.why("STORE.CITY", "customer.City").mapped
    with pytest.raises(MambaError, match=r"2 entities of the source: customer\.city, store\.city"):
        result.why("city", "City")


def test_a_node_of_a_tree_goes_by_its_path(tmp_path):
    tree = ["id", "parent_id", "name", "label"], [1, "", "order", ""], [2, 1, "price", ""]
    mamba_py.align(save(tmp_path / "a.csv", *tree), save(tmp_path / "b.csv", *tree)).write("o.csv")
    assert pairs_in(tmp_path / "o.csv") == {("order", "order"), ("order/price", "order/price")}


@pytest.mark.parametrize(
    "files",
    [("library.ttl", "bookshop.owl"), ("garden/garden.obo", "garden/plants-2024.obo")],
)
def test_entities_go_by_their_curies_and_read_back(examples, tmp_path, files):
    pair = [examples / file for file in files]
    result = mamba_py.align(*pair)
    for name in ("out.csv", "out.sssom.tsv", "out.rdf"):
        result.write(name)
    sssom = (tmp_path / "out.sssom.tsv").read_text()
    for row in rows_of(tmp_path / "out.csv"):
        assert f"\n{row['source']}\t{row['source_label']}\t" in sssom
        assert result.why(row["source"], row["target"]).mapped
    assert tuple(mamba_py.check(*pair, "out.csv").alignment) == tuple(result.alignment)
    assert set(mamba_py.check(*pair[::-1], "out.csv").alignment) == {
        cell._replace(entity1=cell.entity2, entity2=cell.entity1) for cell in result.alignment
    }
    assert not mamba_py.diff("out.rdf", "out.csv")


def test_odd_names_stay_text_and_read_back(tmp_path):
    names = [*ODD_NAMES, "twin", "twin"]
    pair = save(tmp_path / "a.csv", names), save(tmp_path / "b.csv", names)
    source, target = map(mamba_py.read_ontology, pair)
    same = zip(source.schema.iris, target.schema.iris, strict=True)
    result = mamba_py.align(*pair, decisions=mamba_py.Decisions.on_entities(same), one_to_one=True)
    result.write("out.csv")
    written = {row["source"] for row in rows_of(tmp_path / "out.csv")}
    assert written >= {"Größe (cm)", "'=cmd|calc", "'@owner", "a;'+b", "twin", "twin(2)"}
    repaired = mamba_py.repair(*pair, "out.csv").alignment
    assert tuple(repaired) == tuple(result.alignment)
    repaired.write("again.csv")
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()


def test_compare_ranks_and_scores_tables_of_names(tables, tmp_path):
    mine = save(tmp_path / "mine.csv", ["source", "target"], ["E-mail", "email"], ["zq", "City"])
    truth = save(tmp_path / "truth.csv", ["source", "target"], ["E-mail", "email"])
    ranked = mamba_py.compare(*tables, {"mine": mine}, reference=truth).alignments
    assert next(each.true[:2] for each in ranked if each.name == "mine") == (0.5, 1)


def test_diff_shows_names(run, tmp_path):
    header = ["source", "target", "relation"]
    save(tmp_path / "old.csv", header, ["a b", "x", "="], ["c", "y", "="], ["d", "z", "="])
    save(tmp_path / "new.csv", header, ["a b", "x", "<"], ["c", "w", "="], ["d", "z", "="])
    lines = run("diff", "old.csv", "new.csv").stdout.splitlines()
    assert lines == ["+ c = w", "- c = y", "~ a b < x  (was =)"]


def test_each_row_of_a_table_of_names_is_a_decision(tables, tmp_path):
    header = ["source", "target", "predicate_modifier"]
    decisions = save(tmp_path / "d.csv", header, ["zq", "yw", ""], ["E-mail", "email", "Not"])
    mamba_py.align(*tables, decisions=decisions).write("out.csv")
    assert pairs_in(tmp_path / "out.csv") == {("zq", "yw"), ("'@city", "City")}
    (outcome,) = mamba_py.batch([tables], "all", format="csv", jobs=1, decisions=decisions)
    assert outcome.file.read_bytes() == (tmp_path / "out.csv").read_bytes()


def test_names_are_not_written_as_iris(tmp_path):
    names = mamba_py.read_alignment(save(tmp_path / "n.csv", ["source", "target"], ["a", "b"]))
    with pytest.raises(MambaError, match="needs IRIs, and 'a' is a name"):
        names.write("out.rdf")


def test_a_name_that_an_ontology_lacks_is_refused_with_its_line(figure1, tmp_path):
    cells = save(
        tmp_path / "n.csv", ["source", "target"], ["Document", "Document"], ["Dcm", "Paper"]
    )
    with pytest.raises(FileError, match="line 3: the source has nothing named 'Dcm'"):
        mamba_py.check(*figure1, cells)


def test_no_output_replaces_an_input(run, tables, tmp_path):
    before = tables[0].read_bytes()
    (tmp_path / "link.csv").symlink_to(tables[0])
    assert run("align", tables[0].as_uri(), tables[1], "-o", "a.csv").returncode == 2
    result = mamba_py.align("a.csv", "b.csv")
    for name in ("a.csv", "link.csv"):
        with pytest.raises(FileError, match="already uses"):
            result.write(name)
    assert tables[0].read_bytes() == before
