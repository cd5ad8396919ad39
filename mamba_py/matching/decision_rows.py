"""Decisions as the rows of a SSSOM mapping set."""

import re
from collections import defaultdict

from mamba_py.alignment.prefixes import PrefixMap
from mamba_py.alignment.sssom_table import SssomTable
from mamba_py.alignment.vocabulary import RELATIONS, SSSOM
from mamba_py.errors import FileError
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.tables import Row, column_key, escape_text

COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "predicate_modifier",
    "object_id",
    "object_label",
    "mapping_justification",
    "subject_type",
    "object_type",
)
_SIDES = ("subject", "object")
_MANUAL = "semapv:ManualMappingCuration"
_LITERAL = "rdfs literal"
_NO_TERM = SSSOM + "NoTermFound"
_BY_MACHINE = re.compile(r"(?<!unspecified)matching$|mapping(chaining|inversion)$", re.IGNORECASE)
# A spreadsheet would take these for numbers, dates or truth values, or sssom-py for empty cells.
_NOT_TEXT = re.compile(r"\d.*|true|false|null|nan|none|n/?a", re.IGNORECASE)


class DecisionRows:
    """`decisions` has the rows that bind; `idle` has the lines of the others, by the reason."""

    def __init__(self, mappings: SssomTable) -> None:
        self._mappings, self._table = mappings, mappings.table
        self._at = {slot: self._table.column(slot) for slot in COLUMNS}
        self.decisions: dict[Row, Decision] = {}
        self.idle: dict[str, list[int]] = defaultdict(list)
        starts_with_text = column_key(self._table.header.cells[0]).endswith("label")
        for row in self._table.rows:
            if row.cells[0].startswith("#") and not starts_with_text:
                continue
            if isinstance(meaning := self._meaning(row), Decision):
                self.decisions[row] = meaning
            else:
                self.idle[meaning].append(row.line)

    def cells(
        self, decision: Decision, labels: tuple[str, str], prefixes: PrefixMap
    ) -> dict[str, str]:
        """A new row that states the decision."""
        cells = {"predicate_id": "skos:exactMatch", **verdict_cells(decision)}
        for side, name, label in zip(_SIDES, decision[1:3], labels, strict=True):
            if decision.subject is not Subject.ENTITIES and name:
                word = f"'{name}" if _NOT_TEXT.fullmatch(name) else name
                cells |= {f"{side}_label": escape_text(word), f"{side}_type": _LITERAL}
                continue
            cells[f"{side}_id"] = prefixes.compress(name or _NO_TERM)
            cells[f"{side}_label"] = escape_text(label) if name else ""
            if _is_literal(self._mappings.metadata.get(f"{side}_type")):
                cells[f"{side}_type"] = "rdfs resource"
        return cells

    def _meaning(self, row: Row) -> Decision | str:
        accepted = not self._is_negated(row)
        justification = self._cell(row, "mapping_justification")
        # No matcher of ours writes `Not`, so a person did, whatever else the row still says.
        if accepted and _BY_MACHINE.search(justification):
            return f"made by a program (to accept one, make its mapping_justification {_MANUAL})"
        if RELATIONS.get(self._iri(row, "predicate_id")) != "=":
            return f"with {self._cell(row, 'predicate_id')[:40]}, which is not an equivalence"
        words = [self._word(row, side) for side in _SIDES]
        iris = [
            "" if word else self._iri(row, f"{side}_id")
            for side, word in zip(_SIDES, words, strict=True)
        ]
        if all(words):
            return Decision(Subject.WORDS, words[0], words[1], accepted)
        if any(words):
            if _NO_TERM not in iris:
                return "between a word and an entity"
            return Decision(Subject.MODIFIER, words[0], words[1], accepted)
        if _NO_TERM in iris:
            return "between an entity and sssom:NoTermFound (reject its partners instead)"
        return Decision(Subject.ENTITIES, iris[0], iris[1], accepted)

    def _is_negated(self, row: Row) -> bool:
        if self._at["predicate_modifier"] is None:
            # Under a misspelt header, a rejection would turn into its opposite.
            for at, (name, cell) in enumerate(
                zip(self._table.header.cells, row.cells, strict=False)
            ):
                if cell.lower() == "not" and not column_key(name).endswith("label"):
                    cause = f"Not belongs in a column named predicate_modifier, not {name[:40]!r}"
                    raise FileError(self._table.file, cause, row.line, at + 1)
        modifier = self._cell(row, "predicate_modifier")
        if modifier.lower() not in ("", "not"):
            cause = f"the predicate_modifier must be Not or empty, not {modifier[:40]!r}"
            raise FileError(self._table.file, cause, row.line)
        return bool(modifier)

    def _word(self, row: Row, side: str) -> str:
        slot = f"{side}_type"
        if not _is_literal(self._cell(row, slot) or self._mappings.metadata.get(slot)):
            return ""
        # Some tools give both sides of a row the same type.
        if self._mappings.resolve(self._cell(row, f"{side}_id")) == _NO_TERM:
            return ""
        if not (word := self._cell(row, f"{side}_label").removeprefix("'")):
            cause = f"the {slot} is {_LITERAL}, but the row has no word in {side}_label"
            raise FileError(self._table.file, cause, row.line)
        return word

    def _iri(self, row: Row, slot: str) -> str:
        if curie := self._cell(row, slot):
            return self._mappings.expand(curie, row)
        side = slot.removesuffix("_id")
        hint = f"; for a word, make its {side}_type {_LITERAL}" if side in _SIDES else ""
        raise FileError(self._table.file, f"the row has no {slot}{hint}", row.line)

    def _cell(self, row: Row, slot: str) -> str:
        return row.cell(self._at[slot])


def verdict_cells(decision: Decision) -> dict[str, str]:
    modifier = "" if decision.accepted else "Not"
    return {"predicate_modifier": modifier, "mapping_justification": _MANUAL}


def _is_literal(entity_type: object) -> bool:
    return column_key(str(entity_type).replace(":", "")) == column_key(_LITERAL)
