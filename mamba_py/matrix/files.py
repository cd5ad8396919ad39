"""Matrix files: column names in the first row, row names in the first column."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from os import PathLike

import numpy as np

from mamba_py.arrays import Floats, chain
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.files import replacing
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.model import SimilarityMatrix, Values
from mamba_py.sources import Location, read_source
from mamba_py.tables import (
    DelimitedTable,
    Row,
    decode,
    escape_text,
    is_comment,
    parse_table,
    sniff_separator,
    split_line,
    unescape_text,
)

SPARSE_FROM = 1_000_000
"""A file with this many cells, most of them zero, is read as a sparse array."""

_LINES_SNIFFED = 30
_NUMBER = re.compile(r"[+-]?[.,]?\d[\d.,]*(?:[eE][+-]?\d+)?\s*%?")
_SIMILARITY = re.compile(r"0?[.,]\d+|[01](?:[.,]0*)?")
_NEEDS_QUOTES = re.compile(r'[",;|]')
_LAYOUT = "a matrix has column names in its first row and row names in its first column"


def read_matrix(location: Location) -> SimilarityMatrix:
    """Raises `FileError`, which names the cell at fault."""
    file = without_credentials(location)
    table = _find_table(decode(read_source(location), file), file)
    if not table.rows:
        raise FileError(file, f"there are no rows below the header; {_LAYOUT}", table.header.line)
    # A spreadsheet pads a table with empty columns, on either side.
    names, *columns = (
        at
        for at, cell in enumerate(table.header.cells)
        if cell or any(row.cell(at) for row in table.rows)
    )
    _check_layout(table, names, columns)
    return SimilarityMatrix(
        _values(table, names, columns),
        _names([row.cells[names] for row in table.rows], "row", file),
        _names([table.header.cells[at] for at in columns], "column", file),
    )


def write_matrix(matrix: SimilarityMatrix, path: str | PathLike[str]) -> None:
    """Write a CSV file. It replaces another whole or not at all, and never decisions."""
    from mamba_py.alignment.output import check_no_decisions

    check_no_decisions(path)
    with replacing(path) as draft, draft.open("wb") as stream:
        stream.writelines(serialise_matrix(matrix))


def serialise_matrix(matrix: SimilarityMatrix) -> Iterator[bytes]:
    """The lines of a CSV file in UTF-8, one at a time. Values read back bit for bit."""
    cells = MatrixCells.from_matrix(matrix)
    yield ",".join(["", *map(_spelt, matrix.columns)]).encode() + b"\n"
    starts = np.searchsorted(cells.rows, np.arange(len(matrix.rows) + 1))
    for name, (start, end) in zip(matrix.rows, pairwise(starts), strict=True):
        line = [_spelt(name)] + ["0"] * len(matrix.columns)
        columns, values = cells.columns[start:end].tolist(), cells.values[start:end].tolist()
        for column, value in zip(columns, values, strict=True):
            line[column + 1] = repr(value)
        yield ",".join(line).encode() + b"\n"


def _spelt(name: str) -> str:
    text = escape_text(name)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _find_table(text: str, file: str) -> DelimitedTable:
    """The names could be anything, so the numbers tell which separator and line are the right."""
    lines = list(islice(filter(str.strip, io.StringIO(text, newline="")), _LINES_SNIFFED))
    try:
        separator = sniff_separator("".join(lines), _count_numbers)
        line = _header_line(lines, separator)
    except csv.Error as error:
        raise FileError(file, f"this is not a CSV table; {_LAYOUT}") from error
    if line is not None:
        if is_comment(line):
            # With an empty corner before it, a column such as "# of guests" looks like a comment.
            named = "name" + line[line.index(separator) :]
            text, line = text.replace(line, named, 1), named
        header = _split(line, separator)
        if table := parse_table(text, file, lambda cells: cells == header):
            return table
    raise FileError(file, f"there is no matrix here; {_LAYOUT}")


def _count_numbers(rows: list[Row]) -> tuple[int, int]:
    """How many cells after the first column are numbers, and if none is, how many there are."""
    cells = [cell for row in rows for cell in row.cells[1:]]
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    # A decimal comma can yield as many numbers; then the earlier separator must win.
    return numbers, 0 if numbers else len(cells)


def _header_line(lines: Sequence[str], separator: str) -> str | None:
    """The first line with an empty corner above the numbers, or else the first that is as wide."""
    widths: dict[str, int] = {}
    for line in lines:
        corner, *others = _split(line, separator) or [""]
        if not any(others) or corner.startswith("#"):
            continue
        if not corner:
            return line
        width = max(at for at, cell in enumerate(others) if cell)
        if any(map(_NUMBER.fullmatch, others)):
            wide = (above for above in widths if widths[above] >= width)
            return next(wide, next(iter(widths), line))
        widths[line] = width
    return next(iter(widths), None)


def _split(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in split_line(line, separator)]


def _check_layout(table: DelimitedTable, names: int, columns: list[int]) -> None:
    file, header = table.file, table.header
    if not columns:
        raise FileError(file, f"there is only one column; {_LAYOUT}", header.line)
    for at in columns:
        if not header.cells[at]:
            raise FileError(file, "this column has values but no name", header.line, at + 1)
    for row in table.rows:
        if not row.cell(names):
            raise FileError(file, "this row has values but no name", row.line, names + 1)
        if len(row.cells) <= columns[-1]:
            missing = next(at for at in columns if at >= len(row.cells))
            cause = f"{_place(table, row, names, missing)}: the row ends before this cell"
            raise FileError(file, cause, row.line, missing + 1)
    if header.cells[names]:
        for kind, line, texts in (
            ("column", header.line, [header.cells[at] for at in columns]),
            ("row", table.rows[0].line, [row.cells[names] for row in table.rows]),
        ):
            if all(map(_SIMILARITY.fullmatch, texts)) and texts not in (["0"], ["1"], ["0", "1"]):
                raise FileError(file, f"the {kind} names look like similarities; {_LAYOUT}", line)
    *others, last = table.rows
    is_blank = not any(last.cells[at] for at in columns)
    if is_blank and others and all(row.cells[at] for row in others for at in columns):
        warnings.warn(
            f"{file}, line {last.line}: {last.cells[names][:40]!r} is read as a row of zeros; "
            "if it is a note, delete it",
            MambaWarning,
            stacklevel=3,
        )


def _names(cells: Sequence[str], kind: str, file: str) -> tuple[str, ...]:
    names = tuple(map(unescape_text, cells))
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        message = f"{file}: {count} {kind}s are named {name[:40]!r}, and are matched separately"
        warnings.warn(message, MambaWarning, stacklevel=3)
    return names


def _values(table: DelimitedTable, names: int, columns: list[int]) -> Values:
    # No similarity is in the thousands, so a comma is a decimal mark whatever the separator.
    table = replace(table, separator=";")
    places, values = [], []
    for row in table.rows:
        filled = [at for at in columns if row.cells[at] not in ("", "0", "0.0")]
        places.append(np.searchsorted(columns, filled))
        values.append(np.array([_similarity(table, row, names, at) for at in filled], np.float64))
    shape = len(table.rows), len(columns)
    cells = np.repeat(np.arange(shape[0]), list(map(len, places))), chain(places)
    found: Floats = np.concatenate(values)
    if shape[0] * shape[1] >= max(SPARSE_FROM, 2 * int(np.count_nonzero(found))):
        from scipy.sparse import csr_array

        sparse = csr_array((found, cells), shape)
        sparse.eliminate_zeros()
        return sparse
    dense = np.zeros(shape)
    dense[cells] = found
    return dense


def _similarity(table: DelimitedTable, row: Row, names: int, at: int) -> float:
    try:
        value = table.number(row, at, 0.0)
    except FileError as error:
        cause = error.cause
    else:
        if 0 <= value <= 1:
            return value
        cause = f"{row.cells[at][:40]} is not between 0 and 1"
    raise FileError(table.file, f"{_place(table, row, names, at)}: {cause}", row.line, at + 1)


def _place(table: DelimitedTable, row: Row, names: int, at: int) -> str:
    return f"cell ({row.cells[names][:40]!r}, {table.header.cells[at][:40]!r})"
