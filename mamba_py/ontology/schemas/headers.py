"""The header of a table whose columns are not known beforehand."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mamba_py.errors import FileError, MambaWarning
from mamba_py.tables import Row, headed_by, sniff_separator

HEADER_BYTES = 1 << 20
"""A header must end within so many bytes."""
_COMMENT = re.compile(r"#.+")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,:/-]\d+)*")
_SSSOM_COLUMNS = ("subject_id", "predicate_id", "object_id")
_MAPPING_PREDICATE = re.compile(
    r"\S+[:#](?:\w+Match|equivalentClass|equivalentProperty|sameAs|hasDbXref)"
)


def sample_text(content: bytes) -> str:
    """The start of a table. Only its header has to be valid text."""
    return content[:HEADER_BYTES].decode(json.detect_encoding(content), "replace")


def find_separator(text: str) -> str:
    """The one that gives the most even rows."""
    return sniff_separator(text, _evenness)


def find_header(rows: list[Row], file: str) -> Row:
    """The first of a table's first rows that is no title."""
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
    if 2 * _filled(header) < max(map(_filled, filled)):
        message = (
            f"{file}: line {header.line} is taken as the header, though it leaves most columns "
            "without a name; if it is a title, remove it"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
    return header


def column_names(header: Row, file: str) -> dict[int, str]:
    """By position, for each column that has a name."""
    named = {at: " ".join(cell.split()) for at, cell in enumerate(header.cells) if cell}
    names = list(named.values())
    if headed_by("id", "parent_id", "name")(names):
        message = (
            f"{file}: its header is taken as the schema; "
            "a tree has the columns id, parent_id, name and label, and no others"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
    if any(map(_NUMBER.fullmatch, names)):
        message = f"{file}: line {header.line} is taken as the header, though it holds numbers"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return named


def is_data(cells: Sequence[str], header: Row) -> bool:
    """Whether a row below the header is neither empty, a comment nor the header again."""
    first = cells[0].strip() if cells else ""
    if not first and not any(map(str.strip, filter(None, cells))):
        return False
    if first == header.cells[0] and tuple(map(str.strip, cells)) == header.cells:
        return False
    # A colour or a rank may start a row with "#" too.
    return not first.startswith("# ") or any(cells[1:]) or len(header.cells) == 1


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


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _width(row: Row) -> int:
    """Without the empty cells that spreadsheets pad rows with."""
    return max(at for at, cell in enumerate(row.cells, 1) if cell)


def _is_title(row: Row, width: int, is_before_gap: bool) -> bool:
    if _width(row) >= width:
        return False
    is_sparse = 2 * _filled(row) <= width
    return is_sparse or is_before_gap or _COMMENT.match(row.cells[0]) is not None
