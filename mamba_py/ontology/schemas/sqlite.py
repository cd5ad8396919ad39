"""The tables of a SQLite file, which is neither changed nor locked."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from mamba_py.children import scratch_folder
from mamba_py.errors import FileError
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.databases import ForeignKey, Table, database_nodes
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.sampling import BLOCKS, row_limit
from mamba_py.ontology.schemas.sql.types import count_typed, sql_type
from mamba_py.ontology.schemas.values import LONGEST_VALUE
from mamba_py.sources import LazySource, naming_faults

_TABLES = r"""
    SELECT name, wr FROM pragma_table_list
    WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name
"""
_COLUMNS = "SELECT name, type, pk, hidden FROM pragma_table_xinfo(?)"
_FOREIGN_KEYS = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq'
_COMPUTED_ON_READING = 2


def sqlite_nodes(source: LazySource, file: str) -> list[Node]:
    """Views and virtual tables are left out, since reading them runs the file's own code."""
    try:
        with naming_faults(file), _opened(source) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            database.execute("PRAGMA trusted_schema = OFF")
            listed = database.execute(_TABLES).fetchall()
            tables = [
                _table(database, name, bool(no_rowid), len(listed)) for name, no_rowid in listed
            ]
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
        raise FileError(file, f"the SQLite database is damaged or cut short ({cause})") from None
    return database_nodes(tables)


def pending_logs(path: Path) -> dict[str, Path]:
    """The files beside a database with changes that it does not hold yet, by their endings."""
    logs = {ending: Path(f"{path.resolve()}{ending}") for ending in ("-wal", "-journal")}
    return {ending: log for ending, log in logs.items() if log.is_file() and log.stat().st_size}


@contextmanager
def _opened(source: LazySource) -> Iterator[sqlite3.Connection]:
    """SQLite takes locks to apply a log, so a database that has one is read from a copy."""
    logs = pending_logs(source.path) if source.path else {}
    if source.path and not logs:
        address = f"{source.path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as database:
            yield database
        return
    with scratch_folder() as folder:
        with (folder / "copy").open("wb") as copy:
            copy.writelines(source.chunks())
        for ending, log in logs.items():
            shutil.copyfile(log, folder / f"copy{ending}")
        with closing(sqlite3.connect(folder / "copy")) as database:
            yield database


def _table(database: sqlite3.Connection, name: str, lacks_rowid: bool, tables: int) -> Table:
    columns = database.execute(_COLUMNS, (name,)).fetchall()
    cells = ", ".join(
        "NULL" if hidden == _COMPUTED_ON_READING else _short(_quoted(column))
        for column, _, _, hidden in columns
    )
    is_numbered = not lacks_rowid and "_rowid_" not in {column.lower() for column, *_ in columns}
    rows = _sampled_rows(
        database, cells, _quoted(name), row_limit(len(columns), tables), is_numbered
    )
    nodes = []
    for at, (column, declaration, _, _) in enumerate(columns):
        declared = sql_type(declaration)
        values = count_typed((row[at] for row in rows), declared)
        nodes.append(Node(column, column=Column(values, len(rows), declared)))
    primary_key = [column for column, _, place, _ in sorted(columns, key=lambda c: c[2]) if place]
    foreign_keys = []
    for _, parts in groupby(database.execute(_FOREIGN_KEYS, (name,)), key=lambda part: part[0]):
        _, targets, own, theirs = zip(*parts, strict=True)
        foreign_keys.append(ForeignKey(own, targets[0], theirs if all(theirs) else ()))
    return Table(name, nodes, "", primary_key, foreign_keys)


def _sampled_rows(
    database: sqlite3.Connection, cells: str, table: str, limit: int, is_numbered: bool
) -> Sequence[Any]:
    """Blocks are spaced by row id. Where those are missing or bunched, the first rows serve."""
    first = database.execute(
        f"SELECT {cells} FROM {table} NOT INDEXED LIMIT {limit + 1}"
    ).fetchall()
    if len(first) <= limit or not is_numbered:
        return first[:limit]
    low, high = (
        database.execute(f"SELECT {end}(_rowid_) FROM {table}").fetchone()[0]
        for end in ("min", "max")
    )
    block = f"SELECT {cells} FROM {table} WHERE _rowid_ BETWEEN ? AND ? LIMIT {limit // BLOCKS}"
    spread: list[Any] = []
    for start, end in pairwise(low + at * (high + 1 - low) // BLOCKS for at in range(BLOCKS + 1)):
        spread += database.execute(block, (start, end - 1))
    return spread if 2 * len(spread) >= limit else first[:limit]


def _short(column: str) -> str:
    return (
        f"CASE typeof({column}) WHEN 'blob' THEN NULL "
        f"WHEN 'text' THEN substr(trim({column}), 1, {2 * LONGEST_VALUE}) ELSE {column} END"
    )


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
