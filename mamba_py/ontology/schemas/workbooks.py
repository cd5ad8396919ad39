"""The sheets of an xlsx workbook as tables. A sheet is a stream, so its first rows are read."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import dropwhile, islice
from typing import Any

import openpyxl

from mamba_py.errors import FileError, MambaError
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.databases import Table, database_nodes
from mamba_py.ontology.schemas.headers import column_names, find_header, is_data
from mamba_py.ontology.schemas.nodes import MAX_NODES, Node
from mamba_py.ontology.schemas.sampling import row_limit
from mamba_py.ontology.schemas.trees import is_tree_header, parse_tree
from mamba_py.ontology.schemas.values import cell_text, count_cells
from mamba_py.sources import LazySource, check_packing
from mamba_py.tables import SAMPLE_ROWS, Row, to_tsv

MAX_SHARED_BYTES = 256 << 20
"""Of the texts and styles that the sheets share, which are read whole."""

_LAST_HEADER_ROW = 1000
_ROWS_SEEN_PER_ROW_TAKEN = 3
"""Formatting can make a million rows that are empty."""


def workbook_nodes(source: LazySource, file: str, tables: int = 1) -> list[Node]:
    """One filled sheet is a lone table, and several are a database."""
    content = source.seekable()
    try:
        with zipfile.ZipFile(content) as archive:
            _check_size(archive.infolist(), file)
        with warnings.catch_warnings():
            # It warns of the formatting that it could not write back, and quotes cells.
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                return _nodes(book.worksheets, file, tables)
    except (MambaError, Warning):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        cause = "this is no xlsx workbook, or it is damaged or protected by a password"
        raise FileError(file, cause) from None


def _check_size(parts: list[zipfile.ZipInfo], file: str) -> None:
    check_packing(sum(p.file_size for p in parts), sum(p.compress_size for p in parts), file)
    shared = (p for p in parts if p.filename.endswith(("sharedStrings.xml", "styles.xml")))
    if sum(part.file_size for part in shared) > MAX_SHARED_BYTES:
        cause = (
            f"its texts are larger than the limit of {MAX_SHARED_BYTES >> 20} MiB; save it as CSV"
        )
        raise FileError(file, cause)


def _nodes(sheets: list[Any], file: str, tables: int) -> list[Node]:
    starts = {sheet: rows for sheet in sheets if (rows := _first_rows(sheet))}
    if not starts:
        raise FileError(file, f"no sheet has a filled cell in its first {_LAST_HEADER_ROW:,} rows")
    if len(starts) == 1:
        ((sheet, rows),) = starts.items()
        return _sheet_nodes(sheet, rows, file, tables)
    tables *= len(starts)
    return database_nodes(
        [
            Table(sheet.title, _sheet_nodes(sheet, rows, f"{file}, sheet {sheet.title}", tables))
            for sheet, rows in starts.items()
        ]
    )


def _first_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = (Row(*row) for row in enumerate(_rows(sheet, 1, _LAST_HEADER_ROW, None), 1))
    return list(islice(dropwhile(lambda row: not any(row.cells), rows), SAMPLE_ROWS))


def _sheet_nodes(sheet: Any, first_rows: list[Row], place: str, tables: int) -> list[Node]:
    header = find_header(first_rows, place)
    width = len(header.cells)
    if tables == 1 and is_tree_header(header.cells):
        listed = list(_rows(sheet, 1, None, width))
        if sum(map(any, listed)) > MAX_NODES:
            raise FileError(place, f"the tree has more than {MAX_NODES:,} rows, which is the limit")
        return list(parse_tree(to_tsv(listed).encode(), place).values())
    names, limit = column_names(header, place), row_limit(width, tables)
    below = _rows(sheet, header.line + 1, header.line + _ROWS_SEEN_PER_ROW_TAKEN * limit, width)
    rows = list(islice((row for row in below if is_data(row, header)), limit))
    return [
        Node(name, column=Column(count_cells(row[at] for row in rows), len(rows)))
        for at, name in names.items()
    ]


def _rows(sheet: Any, first: int, last: int | None, width: int | None) -> Iterator[tuple[str, ...]]:
    for row in sheet.iter_rows(first, last, max_col=width, values_only=True):
        yield tuple(map(cell_text, row))
