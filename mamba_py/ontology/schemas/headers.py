"""The header of a table whose columns are not known beforehand."""

import json
import re
import warnings
from collections import Counter
from itertools import pairwise

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.tables import Row, headed_by, sample_rows, sniff_separator

_SAMPLE_BYTES = 1 << 20
_COMMENT = re.compile(r"#.+")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,:/-]\d+)*")
_SSSOM_COLUMNS = ("subject_id", "predicate_id", "object_id")
_MAPPING_PREDICATE = re.compile(
    r"\S+[:#](?:\w+Match|equivalentClass|equivalentProperty|sameAs|hasDbXref)"
)


def sample_text(content: bytes) -> str:
    """The start of a table. Only its header has to be valid text."""
    return content[:_SAMPLE_BYTES].decode(json.detect_encoding(content), "replace")


def find_header(text: str, file: str) -> Row:
    """The first row that is no title, cut by the separator that gives the most even rows."""
    rows = sample_rows(text, sniff_separator(text, _evenness))
    filled = [row for row in rows if any(row.cells)]
    if not filled:
        raise FileError(file, "the table has no header")
    widths = Counter(map(_width, filled))
    width = max(widths, key=lambda width: (width > 1, widths[width], width))
    before_gap = {row.line for row, after in pairwise(rows) if not any(after.cells)}
    headers = (row for row in filled if not _is_title(row, width, row.line in before_gap))
    header = next(headers, filled[0])
    if _is_alignment(header, filled[filled.index(header) + 1 :]):
        raise FileError(file, "this is an alignment, not an ontology")
    if any(not _COMMENT.match(row.cells[0]) for row in filled[: filled.index(header)]):
        message = f"{file}: line {header.line} is taken as the header, and what is above as a title"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return header


def header_nodes(header: Row, file: str) -> list[Node]:
    """A node for each column that has a name."""
    for column, cell in enumerate(header.cells, 1):
        if "\N{REPLACEMENT CHARACTER}" in cell:
            cause = "not valid UTF-8 text; save the file as UTF-8"
            raise FileError(file, cause, header.line, column)
    names = [" ".join(cell.split()) for cell in header.cells if cell]
    if headed_by("id", "parent_id", "name")(names):
        message = (
            f"{file}: its header is taken as the schema; "
            "a tree has the columns id, parent_id, name and label, and no others"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
    if any(map(_NUMBER.fullmatch, names)):
        message = f"{file}: line {header.line} is taken as the header, though it holds numbers"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return [Node(name, column=Column()) for name in names]


def _is_alignment(header: Row, below: list[Row]) -> bool:
    """The columns' names alone do not tell: a database may have a table of statements."""
    if headed_by(*_SSSOM_COLUMNS, "mapping_justification")(header.cells):
        return True
    cells = (cell for row in below for cell in row.cells)
    if headed_by(*_SSSOM_COLUMNS)(header.cells):
        return any(map(_MAPPING_PREDICATE.fullmatch, cells))
    return headed_by("SrcEntity", "TgtEntity")(header.cells) and any("://" in x for x in cells)


def _evenness(rows: list[Row]) -> tuple[int, int]:
    """How many rows have one length above 1, and that length."""
    lengths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(((count, length) for length, count in lengths.items()), default=(0, 0))


def _width(row: Row) -> int:
    """Without the empty cells that spreadsheets pad rows with."""
    return max(at for at, cell in enumerate(row.cells, 1) if cell)


def _is_title(row: Row, width: int, is_before_gap: bool) -> bool:
    if _width(row) >= width:
        return False
    is_sparse = 2 * sum(map(bool, row.cells)) <= width
    return is_sparse or is_before_gap or _COMMENT.match(row.cells[0]) is not None
