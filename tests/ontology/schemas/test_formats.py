"""One table in each format, and what is special to the binary ones, folders and frames."""

import gzip
import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import date, datetime

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import mamba_py
from mamba_py.errors import FileError, MambaWarning
from mamba_py.files import check_not_an_input
from mamba_py.ontology.reader import read_ontology, read_pair
from mamba_py.ontology.schemas import parquet
from mamba_py.ontology.schemas.reader import input_chunks

TABLE = {
    "city": [" Zürich ", "Oslo", None],
    "count": [5.0, None, 7.0],
    "day": [date(2024, 5, 1), None, date(2024, 5, 1)],
    "paid": [True, False, None],
    "seen": [datetime(2024, 5, 1, 8, 30), None, None],
    "share": [0.1, 2.5, None],
}
CSV = """city,count,day,paid,seen,share
Zürich,5,2024-05-01,true,2024-05-01 08:30:00,0.1
Oslo,,,false,,2.5
,7,2024-05-01,,,
"""


def rows_of(table):
    return list(zip(*table.values(), strict=True))


def as_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def as_sqlite(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


def written(table, kind, folder):
    path = folder / f"t.{kind}"
    records = [dict(zip(table, row, strict=True)) for row in rows_of(table)]
    match kind:
        case "pandas":
            return pd.DataFrame(table)
        case "polars":
            return pl.DataFrame(table)
        case "xlsx":
            as_workbook(path, data=[list(table), *rows_of(table)])
        case "parquet":
            pq.write_table(pa.table(table), path, row_group_size=7000)
        case "json":
            path.write_text(json.dumps(records, default=str, indent=1))
        case "jsonl":
            path.write_text("".join(json.dumps(r, default=str) + "\n" for r in records))
        case "db":
            columns = ", ".join(name + " BOOLEAN" * (name == "paid") for name in table)
            with closing(sqlite3.connect(path)) as database, database:
                database.execute(f"CREATE TABLE t ({columns})")
                cells = ([str(c) if isinstance(c, date) else c for c in r] for r in rows_of(table))
                database.executemany(f"INSERT INTO t VALUES ({','.join('?' * len(table))})", cells)
    return path


@pytest.mark.parametrize("kind", ["pandas", "polars", "xlsx", "parquet", "json", "jsonl", "db"])
def test_one_table_has_the_same_values_in_every_format(kind, tmp_path, save, nodes, values):
    found = nodes(written(TABLE, kind, tmp_path)).values()
    assert {n.name: n.column.values for n in found if n.column} == values(save(CSV))
    assert {n.column.rows for n in found if n.column} == {3}
    assert any(node.is_table for node in found) == (kind == "db")


@pytest.mark.parametrize("kind", ["pandas", "polars", "parquet", "json", "jsonl", "db"])
def test_a_long_table_is_sampled_from_end_to_end(kind, tmp_path, values):
    (found,) = values(written({"n": list(range(50_000))}, kind, tmp_path)).values()
    assert len(found) == 20_000
    assert {int(n) // 1000 for n in found} == set(range(50))


@pytest.mark.parametrize("kind", ["polars", "parquet"])
def test_types_are_declared(kind, tmp_path, nodes):
    types = [n.column.declared_type for n in nodes(written(TABLE, kind, tmp_path)).values()]
    assert types == ["text", "number", "date", "boolean", "date", "number"]


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet", "t.sql"])
def test_a_missing_extra_is_named_and_other_formats_need_none(save, tmp_path, name):
    plain = [written(TABLE, kind, tmp_path) for kind in ("json", "jsonl", "db")] + [save(CSV)]
    files = [*plain, save('{"properties": {"a": {}}}', "s.json"), save("CREATE", name)]
    script = (
        "import sys, mamba_py\n"
        "sys.modules.update(dict.fromkeys('openpyxl pyarrow sqlglot pandas polars'.split()))\n"
        "for file in sys.argv[1:]: print(len(mamba_py.read_ontology(file).entities))"
    )
    run = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, text=True)
    assert run.stdout.split() == ["6", "6", "7", "6", "1"]
    assert 'pip install ".[tables]"' in run.stderr


@pytest.mark.parametrize(
    ("kind", "message"), [("xlsx", "no xlsx"), ("parquet", "no Parquet"), ("db", "damaged")]
)
def test_a_file_that_is_cut_short_is_refused(tmp_path, kind, message):
    path = written(TABLE, kind, tmp_path)
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(FileError, match=message):
        read_ontology(path)


@pytest.mark.filterwarnings("ignore:.*holds numbers")
def test_filled_sheets_are_tables_with_their_titles_skipped(tmp_path, values):
    first = [["Staff"], [], [None, "name", 2024], [None, "Ann", 1], [], [None, "Bo"]]
    with pytest.warns(MambaWarning, match="sheet staff: line 3 is taken"):
        found = values(as_workbook(tmp_path / "b.xlsx", staff=first, teams=[["id"], [4]]))
    assert found == {
        "staff/name": {"Ann": 1, "Bo": 1},
        "staff/2024": {"1": 1},
        "teams/id": {"4": 1},
    }


def test_a_sheet_may_list_a_tree_as_its_csv_does(tmp_path, nodes):
    rows = [["id", "parent_id", "name", "label"], [1, None, "form"], [2, 1, "pw", "Password"]]
    assert list(nodes(as_workbook(tmp_path / "b.xlsx", tree=rows))) == ["form", "form/pw"]


@pytest.mark.parametrize("kind", ["xlsx", "parquet", "json", "db"])
def test_packing_a_file_changes_nothing(tmp_path, save, kind):
    path = written(TABLE, kind, tmp_path)
    packed = save(gzip.compress(path.read_bytes()), f"{path.name}.gz")
    assert read_ontology(packed).schema == read_ontology(path).schema


def test_a_workbook_that_unpacks_without_bounds_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(70 << 20))
    with pytest.raises(FileError, match="200 times"):
        read_ontology(tmp_path / "b.xlsx")


def test_parquet_gives_structs_as_a_tree_and_drops_a_nameless_index(tmp_path, values):
    table = {
        "__index_level_0__": [3, 4],
        "items": [[{"sku": "a"}, {"sku": "b"}], None],
        "size": pa.array([0.1, None], pa.float32()),
        "photo": [b"\xff", b"x"],
    }
    pq.write_table(pa.table(table), tmp_path / "no-ending")
    expected = {"size": {"0.1": 1}, "photo": {}, "items/sku": {"a": 1, "b": 1}}
    assert values(tmp_path / "no-ending") == expected


def test_a_parquet_table_too_large_to_scan_is_sampled_in_each_group(tmp_path, values, monkeypatch):
    monkeypatch.setattr(parquet, "MAX_SCANNED_CELLS", 700)
    found = values(written({"n": list(range(49_000))}, "parquet", tmp_path))["n"]
    assert sorted(map(int, found)) == [7000 * group + n for group in range(7) for n in range(100)]


def test_a_folder_of_parquet_parts_is_one_table(tmp_path, values):
    for n in range(2):
        pq.write_table(pa.table({"n": [n]}), tmp_path / f"part-0000{n}.snappy.parquet")
    assert values(tmp_path) == {"n": {"0": 1, "1": 1}}


def test_sqlite_gives_keys_whatever_the_names(tmp_path, nodes):
    script = """CREATE TABLE "a""; b" ("x y" INT, z TEXT, PRIMARY KEY (z, "x y")) WITHOUT ROWID;
        CREATE TABLE c (p, q, r BLOB, FOREIGN KEY (p, q) REFERENCES "A""; B");
        INSERT INTO c VALUES (1, x'00', x'01'); CREATE VIEW v AS SELECT 1;"""
    found = nodes(as_sqlite(tmp_path / "a?b#.sqlite", script)).values()
    assert [node.name for node in found if node.is_table] == ['a"; b', "c"]
    assert [(c.is_key, c.references, c.values) for n in found if (c := n.column)] == [
        (True, None, {}),
        (True, None, {}),
        (False, 3, {"1": 1}),
        (False, 2, {}),
        (False, None, {}),
    ]


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_a_sqlite_file_in_use_is_read_as_committed_and_left_alone(tmp_path, values, mode):
    path = tmp_path / "live.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.executescript(f"PRAGMA journal_mode = {mode}; CREATE TABLE t (n)")
        empty = list(input_chunks(path))
        writer.executescript("INSERT INTO t VALUES (1); BEGIN EXCLUSIVE; INSERT INTO t VALUES (2)")
        before = {file: file.read_bytes() for file in tmp_path.iterdir()}
        assert values(path) == {"t/n": {"1": 1}}
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
        assert list(input_chunks(path)) != empty


@pytest.mark.filterwarnings("ignore:.*taken as the schema")
def test_a_folder_is_a_database_of_its_tables(tmp_path, save, nodes):
    folder = save("id,parent_id,name,label\n1,,a,b\n", "shop/kinds.csv").parent
    save('{"a": {"b": 1}}\n{"a": {"b": 2}}\n', "shop/log.jsonl")
    as_workbook(folder / "staff.xlsx", north=[["x"]], south=[["y"]])
    for aside in ("README.md", ".hidden.csv", "~$staff.xlsx", "a-b.sssom.tsv"):
        save("q", f"shop/{aside}")
    found = nodes(folder)
    assert [path for path, node in found.items() if node.is_table] == [
        "kinds",
        "log",
        "staff.north",
        "staff.south",
    ]
    assert list(found)[-5:] == ["kinds/label", "log/a", "log/a/b", "staff.north/x", "staff.south/y"]
    assert read_ontology(f"{folder}/.").iri.startswith("urn:schema:shop:")


def test_an_output_cannot_replace_or_join_the_tables_of_a_folder(save):
    folder = save("a\n", "shop/t.csv").parent
    check_not_an_input(folder / "out.sssom.tsv", [folder])
    for name in ("t.csv", "out.json"):
        with pytest.raises(FileError, match="that folder's tables"):
            check_not_an_input(folder / name, [folder])


@pytest.mark.filterwarnings("ignore:.*aligning again")
def test_batch_aligns_a_folder_again_only_when_a_table_has_changed(save, tmp_path):
    pair = save("city\nOslo\n", "shop/t.csv").parent, save("city\nOslo\n")

    def stamp():
        mamba_py.batch([pair], tmp_path / "out")
        return (tmp_path / "out" / ".mamba-py-batch.jsonl").read_text().count("\n")

    assert (stamp(), stamp()) == (1, 1)
    save("city\nLyon\n", "shop/t.csv")
    assert stamp() == 2


def test_a_frame_keeps_the_names_that_rename_needs(nodes):
    frame = pd.DataFrame({0: [1], ("a", "b"): [2], "Unnamed: 0": [3], " x ": [[4, 5]]})
    found = nodes({7: frame.rename_axis("id")})
    keys = {node.name: node.frame_key for node in found.values()}
    assert keys == {"7": 7, "id": "id", "0": 0, "a b": ("a", "b"), "x": " x "}
    assert found["7/x"].column.values == {"4": 1, "5": 1}


def test_pandas_own_types_give_plain_values(nodes):
    frame = pd.DataFrame(
        {
            "a": pd.array([1, None], "Int64"),
            "b": pd.Categorical([None, "x"]),
            "c": pd.array([0.1, None], "float32"),
            "d": pd.to_datetime(["2024-05-01", None]),
        }
    )
    assert [(n.column.declared_type, *n.column.values) for n in nodes(frame).values()] == [
        ("integer", "1"),
        ("text", "x"),
        ("number", "0.1"),
        ("date", "2024-05-01"),
    ]


def test_two_frames_with_the_same_columns_share_no_iris():
    frames = pd.DataFrame([["a", 1]]), pd.DataFrame([[2, "b"]])
    for pair in (frames, map(read_ontology, frames)):
        first, second = ({e.iri for e in side.entities} for side in read_pair(*pair))
        assert len(first) == len(second) == 2
        assert first.isdisjoint(second)


def test_frames_are_aligned():
    result = mamba_py.align(pd.DataFrame({"city": ["Oslo"]}), pl.DataFrame({"City": ["Oslo"]}))
    assert [cell.entity2.partition("#")[2] for cell in result.alignment] == ["City"]
