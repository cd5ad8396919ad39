"""Tables of IRI pairs, with a header as MELT's and Bio-ML's, or without one as LogMap's.

Under the header `source` and `target`, names of columns, paths and CURIEs may stand for IRIs.
"""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from mamba_py.alignment.confidence import confidence_in
from mamba_py.alignment.content import AlignmentContent, Correspondence, Described
from mamba_py.alignment.relations import (
    CONFIDENCE_FIELDS,
    RELATION_FIELDS,
    known_relation,
    read_relation,
)
from mamba_py.errors import FileError, MambaWarning
from mamba_py.tables import DelimitedTable, Row, column_key, unescape_text

_IRI = re.compile(r"[A-Za-z][\w+.-]*:\S")
# Stricter, or SSSOM with a damaged header would pass as pairs of subject and predicate.
_FULL_IRI = re.compile(r"[A-Za-z][\w+.-]*:/|(?:urn|tag|file|mailto):")
_NUMBER = re.compile(r"[+-]?[.,]?\d")
_LOGMAP_KINDS = {"CLS": "class", "OPROP": "object property", "DPROP": "data property", "INST": ""}
_DESCRIPTIVE = re.compile(
    r"(?:source|target|subject|object|src|tgt|entity[12])(?:label|name)|(?:label|name)[12]"
    r"|comments?|notes?"
)
_MODIFIER = "predicate_modifier"
"""As in SSSOM, a row that has `Not` here states no correspondence."""
_VERDICT_FIELDS = ("verdict", "decision", "answer", "correct", "match")
_YES = {"yes", "y", "true", "1", "accept", "accepted", "correct"}
_NO = {"no", "n", "false", "0", "reject", "rejected", "incorrect", "wrong"}
_NAME_COLUMNS = ("source", "target")
_ENTITY_COLUMNS = (
    ("srcentity", "tgtentity"),
    ("entity1", "entity2"),
    ("sourceuri", "targeturi"),
    ("sourceiri", "targetiri"),
    ("sourceid", "targetid"),
    _NAME_COLUMNS,
    ("subject", "object"),
)


def starts_pairs(cells: Sequence[str]) -> bool:
    """Whether this is the header of such a table, or else its first row."""
    return bool(_named_entities(cells) or _entity_positions(cells))


def pairs_names(table: DelimitedTable) -> bool:
    """Whether its header allows names in place of IRIs."""
    return _named_entities(table.header.cells) == _NAME_COLUMNS


def from_pairs(table: DelimitedTable, *, keep_negated: bool = False) -> AlignmentContent:
    """Columns are found by their names, or where those do not tell, by what they hold.

    With `keep_negated`, a row that denies an equivalence is a cell with the relation `%`.
    """
    if names := _named_entities(table.header.cells):
        ends = [table.column(name) for name in names]
    else:
        ends = list(_entity_positions(table.header.cells))
        table = _with_first_row_as_data(table)
    verdict = _verdict_column(table)
    relation, confidence, kind = _other_columns(table, [*ends, verdict])
    cells, entities, modifier = [], {}, table.column(_MODIFIER)
    relation_of = cache(_relation)
    name_lines: dict[str, int] = {}
    has_names = pairs_names(table)
    for row in table.rows:
        if verdict is not None and row.cell(verdict).lower() not in _YES | _NO:
            continue
        one, other = (_entity(table, row, at, has_names) for at in ends)
        for name in (one, other) if has_names else ():
            if not _FULL_IRI.match(name):
                name_lines.setdefault(name, row.line)
        text = unescape_text(row.cell(relation))
        if row.cell(modifier).lower() == "not" or row.cell(verdict).lower() in _NO:
            if not keep_negated or relation_of(text) != "=":
                continue
            text = "%"
        if (meaning := relation_of(text)) is None:
            cause = f"the relation {text[:40]!r} is none of = < > ? %, nor a known word or an IRI"
            raise FileError(table.file, cause, row.line)
        cells.append(Correspondence(one, other, meaning, confidence_in(table, row, confidence)))
        if described := _LOGMAP_KINDS.get(row.cell(kind).upper()):
            entities[one] = entities[other] = Described("", described)
    return AlignmentContent(tuple(cells), entities=entities, name_lines=name_lines)


def _named_entities(cells: Sequence[str]) -> tuple[str, str] | None:
    keys = set(map(column_key, cells))
    return next((names for names in _ENTITY_COLUMNS if keys.issuperset(names)), None)


def _entity_positions(cells: Sequence[str]) -> Sequence[int]:
    """A row starts with its two IRIs, which may have the relation between them."""
    filled = [at for at, cell in enumerate(cells) if cell][:3]
    if len(filled) > 1 and known_relation(unescape_text(cells[filled[1]])):
        del filled[1]
    pair = filled[:2]
    # The bar rules out a line of LogMap's that was split at the commas inside its IRIs.
    are_iris = all(_FULL_IRI.match(cells[at]) and "|" not in cells[at] for at in pair)
    return pair if len(pair) == 2 and are_iris else ()


def _with_first_row_as_data(table: DelimitedTable) -> DelimitedTable:
    """The header is the line above, if that has a name for each cell, and is otherwise blank."""
    for row in table.titles:
        if sum(map(bool, row.cells)) > 1 and any(_FULL_IRI.match(cell) for cell in row.cells):
            raise FileError(table.file, "the row does not start with two IRIs", row.line)
    first = table.header
    above = table.titles[-1] if table.titles else Row(first.line, ())
    is_header = all(above.cell(at) for at, cell in enumerate(first.cells) if cell)
    names = tuple(above.cell(at) if is_header else "" for at in range(len(first.cells)))
    return replace(table, header=above._replace(cells=names), rows=(first, *table.rows))


def _other_columns(
    table: DelimitedTable, ends: Sequence[int | None]
) -> tuple[int | None, int | None, int | None]:
    """The positions of the relation, the confidence and LogMap's kind of entity."""
    names = table.header.cells
    relation, confidence = table.column(*RELATION_FIELDS), _confidence_column(table)
    unexplained = {
        at: values
        for at, name in enumerate(names)
        if at not in (*ends, relation, confidence, table.column(_MODIFIER))
        if not _DESCRIPTIVE.fullmatch(column_key(name))
        if (values := [cell for row in table.rows if (cell := unescape_text(row.cell(at)))])
    }
    kind = next((at for at in unexplained if unexplained[at][0].upper() in _LOGMAP_KINDS), None)
    numeric = [at for at in unexplained if any(map(_NUMBER.match, unexplained[at]))]
    if confidence is None and not _named_entities(names):
        confidence = next(iter(numeric), None)
    if relation is None:
        texts = {at: unexplained[at] for at in unexplained if at != kind and at not in numeric}
        relation = _relation_column(table, texts)
    if confidence is None and not any(names):
        # LogMap's confidence, which must be a number, follows its relation.
        confidence = next((at for at in unexplained if at - 1 == relation and at != kind), None)
    # A column of numbers without a name only counts the rows.
    used = (relation, confidence, kind, *(at for at in numeric if not names[at]))
    _warn_of_ignored(table, [at for at in unexplained if at not in used], relation)
    return relation, confidence, kind


def _verdict_column(table: DelimitedTable) -> int | None:
    """One that mostly says yes or no to its rows. A row with another answer, or none, is open."""
    for at, name in enumerate(table.header.cells):
        if column_key(name) in _VERDICT_FIELDS:
            answers = [cell.lower() for row in table.rows if (cell := row.cell(at))]
            if 2 * sum(answer in _YES | _NO for answer in answers) > len(answers):
                return at
    return None


def _confidence_column(table: DelimitedTable) -> int | None:
    found = (table.column(name) for name in CONFIDENCE_FIELDS)
    return next((at for at in found if at is not None), None)


def _relation_column(table: DelimitedTable, texts: dict[int, list[str]]) -> int | None:
    """The column that holds mostly relations. In a table without a header it is the first text."""
    is_known = cache(lambda text: known_relation(text) is not None)
    found = [at for at, values in texts.items() if 2 * sum(map(is_known, values)) >= len(values)]
    if len(found) > 1:
        cause = f"columns {found[0] + 1} and {found[1] + 1} both hold relations; name one relation"
        raise FileError(table.file, cause, table.header.line)
    if found or any(table.header.cells) or not texts:
        return next(iter(found), None)
    at = min(texts)
    if _FULL_IRI.match(texts[at][0]):
        cause = "any of three IRIs could be the relation; add a header: source, relation, target"
        raise FileError(table.file, cause, table.header.line)
    return at


def _warn_of_ignored(table: DelimitedTable, columns: Sequence[int], relation: int | None) -> None:
    """Such a column may give the relation in words of its own, or negate it."""
    if columns:
        names = ", ".join(repr(table.header.cells[at][:40] or at + 1) for at in columns[:5])
        outcome = "; no column is named relation, so every row is read as =" * (relation is None)
        message = f"{table.file}: ignored the column{'s' * (len(columns) > 1)} {names}{outcome}"
        warnings.warn(message, MambaWarning, stacklevel=2)


def _entity(table: DelimitedTable, row: Row, column: int | None, may_be_name: bool) -> str:
    iri = ";".join(map(unescape_text, row.cell(column).split(";")))
    if not iri:
        cause = f"the row lacks one of its two {'names' if may_be_name else 'IRIs'}"
        raise FileError(table.file, cause, row.line)
    if not (may_be_name or _IRI.match(iri)):
        cause = f"{iri[:60]!r} is not an IRI; names need the header source and target"
        raise FileError(table.file, cause, row.line)
    return iri


def _relation(text: str) -> str | None:
    return read_relation(text) if _IRI.match(text) else known_relation(text or "=")
