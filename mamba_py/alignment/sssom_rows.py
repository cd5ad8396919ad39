"""What the rows of a SSSOM table say, slot by slot."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from mamba_py.alignment.confidence import confidence_in, is_missing
from mamba_py.alignment.content import MappingSet, Record
from mamba_py.alignment.sssom_slots import (
    LITERAL,
    MATCH_TERM_TYPES,
    MATCH_TYPES,
    PROPAGATABLE,
    ROW_SLOTS,
    SIDES,
    UNSPECIFIED,
)
from mamba_py.alignment.sssom_table import SssomTable, embedded_metadata
from mamba_py.alignment.vocabulary import SEMAPV, SSSOM
from mamba_py.errors import FileError
from mamba_py.tables import Comment, DelimitedTable, Row, column_key

NO_TERM = SSSOM + "NoTermFound"

_SLOTS = {column_key(slot): slot for slot in (*ROW_SLOTS, "match_type", "match_term_type")}
_PLAIN_NUMBER = re.compile(r"-?[\d.]*")
_TOP_KEY = re.compile(r"( *)[\"']?\w+[\"']?:(?:\s|$)")


class SssomRows:
    """Columns are found under any spelling of their names. Errors give the file and line."""

    def __init__(self, mappings: SssomTable) -> None:
        self.mappings, self.table = mappings, mappings.table
        self._at: dict[str, int | None] = {}
        self._columns = _column_names(self.table)
        self._inherited = {slot: as_cell(mappings.metadata.get(slot)) for slot in PROPAGATABLE}
        # Before SSSOM 1.0, sets of literal mappings had a profile of their own.
        if self.column("subject_id") is None and self.column("literal") is not None:
            self._at["subject_label"] = self.column("literal")
            self._inherited["subject_type"] = LITERAL

    def __iter__(self) -> Iterator[Row]:
        """All rows but those that are commented out."""
        starts_with_text = column_key(self.table.header.cells[0]).endswith("label")
        return (r for r in self.table.rows if starts_with_text or not r.cells[0].startswith("#"))

    def column(self, slot: str) -> int | None:
        if slot not in self._at:
            self._at[slot] = self.table.column(slot)
        return self._at[slot]

    def text(self, row: Row, slot: str) -> str:
        """The row's own value, or else the one that the set gives to all its rows."""
        return row.cell(self.column(slot)) or self._inherited.get(slot, "")

    def iri(self, row: Row, slot: str) -> str:
        if curie := self.text(row, slot):
            return self.mappings.expand(curie, row)
        side = slot.removesuffix("_id")
        hint = f"; for a word, make its {side}_type {LITERAL}" if side in SIDES else ""
        raise FileError(self.table.file, f"the row has no {slot}{hint}", row.line)

    def entity_type(self, row: Row, side: str) -> str:
        """In its standard spelling."""
        if given := self.text(row, f"{side}_type"):
            return _standard_type(given)
        old = MATCH_TERM_TYPES.get(column_key(self.text(row, "match_term_type")), "")
        # Older sets also call entities terms.
        return "" if old == LITERAL and self.text(row, f"{side}_id") else old

    def is_literal(self, row: Row, side: str) -> bool:
        return self.entity_type(row, side) == LITERAL

    def is_negated(self, row: Row) -> bool:
        modifier = self.text(row, "predicate_modifier")
        if modifier.lower() not in ("", "not"):
            cause = f"the predicate_modifier must be Not or empty, not {modifier[:40]!r}"
            raise FileError(self.table.file, cause, row.line)
        return bool(modifier)

    def justification(self, row: Row) -> str:
        if given := self.text(row, "mapping_justification"):
            return given
        if old := self.text(row, "match_type"):
            listed = {column_key(each).rpartition(":")[2] for each in old.split("|")}
            return next((new for key, new in MATCH_TYPES.items() if key in listed), old)
        # The standard has no such slot for a set, but one who writes it there means every row.
        return as_cell(self.mappings.metadata.get("mapping_justification")) or UNSPECIFIED

    def confidence(self, row: Row) -> float:
        """The slot is optional, and tools that keep a set in a data frame write `NaN` for none."""
        at = self.column("confidence")
        return 1.0 if is_missing(row.cell(at)) else confidence_in(self.table, row, at)

    def agreement(self, row: Row) -> float | None:
        """From -1, the reviewer holds the row to be wrong, to 1. None if nobody reviewed it."""
        if self.text(row, "reviewer_agreement"):
            return self.table.number(row, self.column("reviewer_agreement"), 0.0)
        return 1.0 if self.text(row, "reviewer_id") or self.text(row, "reviewer_label") else None

    def slots(self, row: Row) -> dict[str, str]:
        """The cells that are not empty. What we read leniently gets its standard spelling."""
        slots = {name: cell for at, name in self._columns.items() if (cell := row.cell(at))}
        if is_missing(slots.get("confidence", "")):
            del slots["confidence"]
        slots["mapping_justification"] = self.justification(row).replace(SEMAPV, "semapv:")
        if "predicate_modifier" in slots:
            slots["predicate_modifier"] = "Not"
        for side in SIDES:
            is_given = f"{side}_type" in slots or "match_term_type" in slots
            if is_given and (entity_type := self.entity_type(row, side)):
                slots[f"{side}_type"] = entity_type
        for slot in ("confidence", "reviewer_agreement", "similarity_score"):
            if not _PLAIN_NUMBER.fullmatch(slots.get(slot, "")):
                # A decimal comma or a percentage. Anything else is left as it was written.
                with suppress(FileError):
                    slots[slot] = str(self.table.number(row, self.column(slot), 0.0))
        return slots

    def mapping_set(self, records: Iterable[Record] = ()) -> MappingSet:
        columns = dict.fromkeys([*self._columns.values(), "mapping_justification"])
        metadata = self.mappings.metadata
        lines = _lines_by_key(self.table, metadata)
        return MappingSet(tuple(records), tuple(columns), metadata, lines)


def is_literal_type(entity_type: object) -> bool:
    return _standard_type(str(entity_type)) == LITERAL


@lru_cache(maxsize=64)
def _standard_type(text: str) -> str:
    return LITERAL if column_key(text.replace(":", "")) == column_key(LITERAL) else text.lower()


def as_cell(value: object) -> str:
    """A value of a set's metadata, as a row would give it."""
    if isinstance(value, list):
        return "|".join(as_cell(each).replace("|", r"\|") for each in value)
    return value if isinstance(value, str) else ""


def _column_names(table: DelimitedTable) -> dict[int, str]:
    """By position, a name of its own for each column but those that a spreadsheet pads with."""
    names: dict[str, int] = {}
    for at, title in enumerate(table.header.cells):
        if title or any(row.cell(at) for row in table.rows):
            name = _SLOTS.get(column_key(title), title or f"column_{at + 1}")
            while name in names:
                name = f"{name}_{at + 1}"
            names[name] = at
    return {at: name for name, at in names.items()}


def _lines_by_key(
    table: DelimitedTable, metadata: Mapping[str, object]
) -> dict[str, tuple[str, ...]]:
    """The YAML of each key. Written afresh, a date or a number would come out in quotes."""
    entries: list[list[str]] = []
    margin = None
    for _, text in table.comments:
        if (key := _TOP_KEY.match(text)) and margin in (None, key[1]):
            margin = key[1]
            entries.append([])
        if entries:
            entries[-1].append(text.removeprefix(margin or ""))
    found = {}
    for lines in entries:
        comments = tuple(Comment(*each) for each in enumerate(lines, 1))
        alone = replace(table, comments=comments, header=Row(len(lines) + 1, ()))
        # An entry that leans on another, as through an alias, cannot be copied on its own.
        with suppress(FileError):
            entry = embedded_metadata(alone)
            if len(entry) == 1 and entry.items() <= metadata.items():
                found[next(iter(entry))] = tuple(lines)
    return found
