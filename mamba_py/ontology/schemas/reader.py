"""Telling a schema from an ontology, and one kind of schema from another."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning, needing_extra
from mamba_py.ontology.schemas.folders import parquet_parts, table_files
from mamba_py.ontology.schemas.nodes import Node, Schema
from mamba_py.ontology.schemas.sniffing import XSD_ROOT, could_be_table, root_tag
from mamba_py.settings import TABLE_ENDINGS, ReadOptions
from mamba_py.sources import LazySource, Location, Source, is_web, load_source, local_path

_SQLITE = b"SQLite format 3\0"
_SQL_ENDINGS = (".sql", ".ddl")
_PARQUET = b"PAR1"
_NAMES_JSON_SCHEMA = re.compile(rb'"\$schema"\s*:\s*"https?://json-schema\.org/')
_TELLING_BYTES = 4096


def read_schema(source: LazySource, file: str, options: ReadOptions) -> Schema | None:
    """The table, database or JSON Schema in `source`, or None if it holds something else."""
    nodes = _nodes(source, file, options)
    if nodes is None:
        return None
    name = _file_name(file)
    if source.folder:
        return Schema(source.folder.resolve().name if name in ("", "..") else name, nodes)
    is_sql = name.lower().endswith(_SQL_ENDINGS) or source.start(len(_SQLITE)) == _SQLITE
    return Schema(name, nodes, may_repeat_names=not is_sql)


def input_chunks(location: Location) -> Iterator[bytes]:
    """All the content that an input's nodes and values may come from, to tell if it has changed."""
    source = LazySource(location)
    if source.folder:
        for path in parquet_parts(source.folder) or table_files(source.folder):
            yield b"\0" + os.fsencode(path.name) + b"\0"
            yield from input_chunks(path)
        return
    yield from source.chunks()
    if source.path and source.start(len(_SQLITE)) == _SQLITE:
        from mamba_py.ontology.schemas.sqlite import pending_logs

        for log in pending_logs(source.path).values():
            yield from LazySource(log).chunks()


def _nodes(
    source: LazySource, file: str, options: ReadOptions, tables: int = 1
) -> list[Node] | None:
    """Any text could pass for a table, so only a file that is named as one is read as one."""
    if source.folder:
        if parts := parquet_parts(source.folder):
            return _parquet_nodes([LazySource(part) for part in parts], file, tables)
        return _folder_nodes(source.folder, file, options)
    name, start = _file_name(file).lower(), source.start(_TELLING_BYTES)
    if start.startswith(_SQLITE):
        from mamba_py.ontology.schemas.sqlite import sqlite_nodes

        return sqlite_nodes(source, file)
    if name.endswith(".parquet") or (start.startswith(_PARQUET) and b"\0" in start):
        return _parquet_nodes([source], file, tables)
    if name.endswith((".xlsx", ".xlsm")):
        with needing_extra("reading a workbook", "tables"):
            from mamba_py.ontology.schemas.workbooks import workbook_nodes
        return workbook_nodes(source, file, tables)
    if name.endswith((".xls", ".xlsb", ".ods", ".numbers")):
        raise FileError(file, "this kind of workbook cannot be read; save it as .xlsx or .csv")
    if name.endswith((".json", ".jsonl", ".ndjson")) or _NAMES_JSON_SCHEMA.search(start):
        from mamba_py.ontology.schemas.json_files import json_nodes

        return json_nodes(source, file, options, tables)
    if name.endswith((".csv", ".tsv")) and _is_plain_text(source):
        from mamba_py.ontology.schemas.delimited import delimited_nodes

        return delimited_nodes(source, file, tables)
    if name.endswith(_SQL_ENDINGS) and _is_plain_text(source):
        with needing_extra("reading SQL", "tables"):
            from mamba_py.ontology.schemas.sql.script import sql_nodes
        return sql_nodes(source, file)
    return None


def _is_plain_text(source: LazySource) -> bool:
    from mamba_py.ontology.schemas.headers import HEADER_BYTES, sample_text

    start = source.start(HEADER_BYTES)
    return root_tag(start) != XSD_ROOT and could_be_table(sample_text(start))


def _parquet_nodes(parts: list[LazySource], file: str, tables: int) -> list[Node]:
    with needing_extra("reading Parquet", "tables"):
        from mamba_py.ontology.schemas.parquet import parquet_nodes
    return parquet_nodes(parts, file, tables)


def _folder_nodes(folder: Path, file: str, options: ReadOptions) -> list[Node]:
    """A table is named by its file, without the ending unless two files differ only in that."""
    from mamba_py.ontology.schemas.databases import Table, database_nodes, tables_of
    from mamba_py.ontology.schemas.values import column_name

    paths = table_files(folder)
    stems = {path: Path(path.name.removesuffix(".gz")).stem for path in paths}
    uses = Counter(stems.values())
    tables: list[Table] = []
    for path, stem in stems.items():
        name = column_name(stem if uses[stem] == 1 else path.name)
        # Even a folder's only table is data, whatever its columns are called.
        if nodes := _nodes(LazySource(path), str(path), options, max(len(paths), 2)):
            tables += tables_of(nodes, name)
        else:
            warnings.warn(f"{path}: skipped, as it holds no table", MambaWarning, stacklevel=2)
    if not tables:
        raise FileError(file, f"this is a directory with no table ({', '.join(TABLE_ENDINGS)})")
    return database_nodes(tables)


def parse_xml_schema(source: Source, file: str, options: ReadOptions) -> Schema | None:
    """None if `source` holds something else."""
    if root_tag(source.content) != XSD_ROOT:
        return None
    from mamba_py.ontology.schemas.xsd import xsd_nodes

    return Schema(_file_name(file), xsd_nodes(source, file, options))


def read_tree_iris(location: Location) -> dict[str, str]:
    """For each id in a tree's table, the IRI that `read_ontology` gives its node."""
    from mamba_py.ontology.schemas.trees import parse_tree

    file = without_credentials(location)
    nodes = parse_tree(load_source(location).content, file)
    return dict(zip(nodes, Schema(_file_name(file), list(nodes.values())).iris, strict=True))


def _file_name(file: str) -> str:
    """As it was given: a link's target may be named anything, and packing renames nothing."""
    path = None if is_web(file) else local_path(file)
    name = path.name if path else unquote(urlsplit(file).path.rpartition("/")[2])
    return name.removesuffix(".gz")
