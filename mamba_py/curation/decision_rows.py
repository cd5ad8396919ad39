"""Decisions as the rows of a SSSOM mapping set."""

import re
from collections import defaultdict
from collections.abc import Mapping

from mamba_py.alignment.authorship import is_by_person
from mamba_py.alignment.content import Record
from mamba_py.alignment.prefixes import PrefixMap
from mamba_py.alignment.sssom import predicate_of, relation_of
from mamba_py.alignment.sssom_rows import NO_TERM, SssomRows, as_cell, is_literal_type
from mamba_py.alignment.sssom_slots import LITERAL, MANUAL, REVIEW, SIDES
from mamba_py.alignment.sssom_table import SssomTable
from mamba_py.alignment.vocabulary import CLOSE_MATCH, RELATIONS
from mamba_py.curation.sameness import question
from mamba_py.curation.scope import within_pair
from mamba_py.errors import FileError
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.ontology.model import Ontology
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
_LISTED = 5
# An exact match is a close one too, so an entity without a close match has no equivalent.
_DENY_EQUIVALENTS = ("=", CLOSE_MATCH)
_MISSPELT = {predicate.lower() for predicate in RELATIONS}
# The slots that tell what a row is about and who reviewed it, rather than how it came to be.
_OF_REVIEW = re.compile(
    r"(?:subject|predicate|object)_(?:id|label|type|source)|review(?:er_id|er_label|_date)"
    r"|record_id|comment"
)
# A spreadsheet would take these for numbers, dates or truth values, or sssom-py for empty cells.
_NOT_TEXT = re.compile(r"\d.*|true|false|null|nan|none|n/?a", re.IGNORECASE)


class DecisionRows:
    """`decisions` has the rows that bind; `idle` has the lines of the others, by the reason."""

    def __init__(self, mappings: SssomTable) -> None:
        self.rows = SssomRows(mappings)
        self.decisions: dict[Row, Decision] = {}
        self.idle: dict[str, list[int]] = defaultdict(list)
        # The rows that a person made or approved, including those that are no decision.
        self._endorsed: set[Row] = set()
        for row in self.rows:
            if isinstance(meaning := self._meaning(row), Decision):
                self.decisions[row] = meaning
            else:
                self.idle[meaning].append(row.line)
        self._set_aside_overruled()

    def read(self) -> Decisions:
        """The decisions, with every row that is a person's."""
        rows = tuple(
            (self.decisions.get(row), Record(self._slots(row), None))
            for row in self._persons_rows()
        )
        return Decisions(frozenset(self.decisions.values()), rows, self.rows.mapping_set())

    def restrict_to(self, source: Ontology, target: Ontology) -> Decisions:
        """Take the rows that speak of a third ontology out of `decisions`, and `read` the rest."""
        within = within_pair(self.read(), source, target)
        for row, (decision, _) in zip(self._persons_rows(), within.rows, strict=True):
            if decision is None and row in self.decisions:
                del self.decisions[row]
                self.idle["with sssom:NoTermFound for another ontology"].append(row.line)
        return within

    def idle_notes(self) -> list[str]:
        notes = []
        for reason, lines in self.idle.items():
            listed = ", ".join(map(str, lines[:_LISTED])) + ", ..." * (len(lines) > _LISTED)
            place = f"{self.rows.mappings.unit}{'s' * (len(lines) > 1)} {listed}"
            notes.append(f"{place}: nothing is decided by {len(lines)} row(s) {reason}")
        return notes

    def verdict_cells(self, row: Row, decision: Decision) -> dict[str, str]:
        """The least change that makes a binding row give this verdict instead of its own."""
        if self.decisions[row].accepted == decision.accepted:
            return {}
        if self._is_disputed(row):
            return {"reviewer_agreement": "1.0"}
        cells = {"predicate_modifier": "" if decision.accepted else "Not"}
        return cells if is_by_person(self.rows, row) else cells | {"mapping_justification": MANUAL}

    def _persons_rows(self) -> list[Row]:
        return [row for row in self.rows if row in self._endorsed or row in self.decisions]

    def _meaning(self, row: Row) -> Decision | str:
        is_negated, agreement = self._is_negated(row), self.rows.agreement(row)
        if agreement == 0:
            return "that the reviewer is unsure of"
        if is_negated and self._is_disputed(row):
            return "with a Not that the reviewer disagrees with"
        # `Not` is how a person rejects a program's row, whatever else that still says.
        if not (is_negated or agreement or is_by_person(self.rows, row)):
            return f"made by a program (to accept one, make its mapping_justification {MANUAL})"
        if not self._is_disputed(row):
            self._endorsed.add(row)
        return self._statement(row, accepted=not is_negated and not self._is_disputed(row))

    def _statement(self, row: Row, *, accepted: bool) -> Decision | str:
        predicate = self.rows.text(row, "predicate_id")[:40]
        relation = relation_of(self.rows.iri(row, "predicate_id"))
        if relation.lower() in _MISSPELT:
            return f"with {predicate}, which has a letter in the wrong case"
        words = [self._word(row, side) for side in SIDES]
        iris = [
            "" if word else self.rows.iri(row, f"{side}_id")
            for side, word in zip(SIDES, words, strict=True)
        ]
        if any(words):
            if not all(words) and NO_TERM not in iris:
                return "between a word and an entity"
            if relation != "=":
                return f"on words with {predicate}, which is not an equivalence"
            subject = Subject.WORDS if all(words) else Subject.MODIFIER
            return Decision(subject, words[0], words[1], accepted)
        if NO_TERM not in iris:
            return Decision(Subject.ENTITIES, iris[0], iris[1], accepted, relation)
        if relation not in _DENY_EQUIVALENTS:
            return f"with sssom:NoTermFound for {predicate}, which leaves an equivalent possible"
        source, target = ("" if iri == NO_TERM else iri for iri in iris)
        if not (source or target):
            return "with sssom:NoTermFound on both sides"
        return Decision(Subject.NO_MATCH, source, target, accepted)

    def _set_aside_overruled(self) -> None:
        """A reviewer who disagrees with one row does not undo another that says the same."""
        if disputed := [row for row in self.decisions if self._is_disputed(row)]:
            accepted = {question(each) for each in self.decisions.values() if each.accepted}
            for row in disputed:
                if question(self.decisions[row]) in accepted:
                    del self.decisions[row]
                    reason = "that the reviewer disagrees with, as another row accepts the same"
                    self.idle[reason].append(row.line)

    def _slots(self, row: Row) -> dict[str, str]:
        slots = self.rows.slots(row)
        if not self._is_disputed(row):
            return slots
        # A tool that knows only SSSOM 1.0 would take the row itself for a match.
        review = {slot: cell for slot, cell in slots.items() if _OF_REVIEW.fullmatch(slot)}
        # Left in their columns, the author and the confidence would seem to be the rejection's.
        original = [f"disputed_{slot}={cell}" for slot, cell in slots.items() if slot not in review]
        return review | {
            "predicate_modifier": "Not",
            "mapping_justification": REVIEW,
            "other": as_cell(original),
        }

    def _is_disputed(self, row: Row) -> bool:
        return (self.rows.agreement(row) or 0) < 0

    def _is_negated(self, row: Row) -> bool:
        table = self.rows.table
        if self.rows.column("predicate_modifier") is None:
            # Under a misspelt header, a rejection would turn into its opposite.
            for at, (name, cell) in enumerate(zip(table.header.cells, row.cells, strict=False)):
                if cell.lower() == "not" and not column_key(name).endswith("label"):
                    cause = f"Not belongs in a column named predicate_modifier, not {name[:40]!r}"
                    raise FileError(table.file, cause, row.line, at + 1)
        return self.rows.is_negated(row)

    def _word(self, row: Row, side: str) -> str:
        if not self.rows.is_literal(row, side):
            return ""
        # Some tools give both sides of a row the same type.
        if self.rows.mappings.resolve(self.rows.text(row, f"{side}_id")) == NO_TERM:
            return ""
        if not (word := self.rows.text(row, f"{side}_label").removeprefix("'")):
            cause = f"the {side}_type is {LITERAL}, but the row has no word in {side}_label"
            raise FileError(self.rows.table.file, cause, row.line)
        return word


def new_row(
    decision: Decision, labels: tuple[str, str], prefixes: PrefixMap, metadata: Mapping[str, object]
) -> dict[str, str]:
    """The cells that state a decision in a set with this metadata."""
    cells = {
        "predicate_id": prefixes.compress(predicate_of(decision.relation)),
        "predicate_modifier": "" if decision.accepted else "Not",
        "mapping_justification": MANUAL,
    }
    for side, name, label in zip(SIDES, decision[1:3], labels, strict=True):
        if name and not decision.is_on_entities:
            word = f"'{name}" if _NOT_TEXT.fullmatch(name) else name
            cells |= {f"{side}_label": escape_text(word), f"{side}_type": LITERAL}
            continue
        cells[f"{side}_id"] = prefixes.compress(name or NO_TERM)
        cells[f"{side}_label"] = escape_text(label) if name else ""
        if is_literal_type(metadata.get(f"{side}_type")):
            cells[f"{side}_type"] = "rdfs resource"
    return cells
