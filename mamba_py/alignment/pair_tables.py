"""Tables of IRI pairs: Bio-ML's, which has a header, and LogMap's, which has none."""

import re
from collections.abc import Sequence

from mamba_py.alignment.model import Alignment, Correspondence, Described
from mamba_py.errors import FileError
from mamba_py.tables import Row, Table, headed_by, unescape_text

_IRI = re.compile(r"[A-Za-z][\w+.-]*:\S")
# Stricter, or SSSOM with a damaged header would pass as pairs of subject and predicate.
_FULL_IRI = re.compile(r"[A-Za-z][\w+.-]*:/|(?:urn|tag|file|mailto):")
_RELATIONS = ("=", "<", ">", "?")
_LOGMAP_KINDS = {"CLS": "class", "OPROP": "object property", "DPROP": "data property"}

is_bioml_header = headed_by("SrcEntity", "TgtEntity")


def is_logmap_row(cells: Sequence[str]) -> bool:
    pair = [cell for cell in cells if cell][:2]
    # The bar rules out a line of LogMap's that was split at the commas inside its IRIs.
    return len(pair) == 2 and all(_FULL_IRI.match(cell) and "|" not in cell for cell in pair)


def from_bioml(table: Table) -> Alignment:
    first, second = table.column("SrcEntity"), table.column("TgtEntity")
    relation, score = table.column("Relation"), table.column("Score", "Confidence")
    return Alignment(tuple(_cell(table, row, first, second, relation, score) for row in table.rows))


def from_logmap(table: Table) -> Alignment:
    """Rows of two IRIs, then optionally a relation, a confidence and a kind."""
    for row in table.titles:
        if sum(map(bool, row.cells)) > 1 and any(_FULL_IRI.match(cell) for cell in row.cells):
            raise FileError(table.file, "the row does not start with two IRIs", row.line)
    at = next(column for column, cell in enumerate(table.header.cells) if cell)
    # Without its header, a table of Bio-ML's has a number where LogMap has the relation.
    relation = None if re.match(r"[\d.]", table.header.cell(at + 2)) else at + 2
    score = at + 2 if relation is None else at + 3
    cells, entities = [], {}
    for row in (table.header, *table.rows):
        cell = _cell(table, row, at, at + 1, relation, score)
        cells.append(cell)
        if kind := _LOGMAP_KINDS.get(row.cell(score + 1).upper()):
            entities[cell.entity1] = entities[cell.entity2] = Described("", kind)
    return Alignment(tuple(cells), entities=entities)


def _cell(table: Table, row: Row, *columns: int | None) -> Correspondence:
    first, second, relation = (unescape_text(row.cell(column)) for column in columns[:3])
    for iri in (first, second):
        if not _IRI.match(iri):
            cause = f"{iri[:60]!r} is not an IRI" if iri else "the row lacks one of its two IRIs"
            raise FileError(table.file, cause, row.line)
    if relation and relation not in _RELATIONS:
        cause = f"the relation {relation[:40]!r} is none of {' '.join(_RELATIONS)}"
        raise FileError(table.file, cause, row.line)
    return Correspondence(first, second, relation or "=", table.number(row, columns[3], 1.0))
