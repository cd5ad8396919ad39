"""Recording and retracting decisions in the rows of a file, with the least change to each row."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mamba_py.alignment.orientation import converse
from mamba_py.alignment.relations import settles_equivalence
from mamba_py.alignment.sssom import predicate_of
from mamba_py.alignment.sssom_draft import SssomDraft
from mamba_py.curation.decision_rows import DecisionRows, new_row
from mamba_py.curation.sameness import is_turned, question
from mamba_py.matching.decisions import Decision
from mamba_py.tables import Row, column_key, escape_text


@dataclass(frozen=True)
class Written:
    """Rows as their file had them, by column, and the prefixes that they use."""

    rows: list[dict[str, str]]
    prefixes: dict[str, str]

    @classmethod
    def of(cls, rows: Iterable[Row], file: DecisionRows) -> "Written":
        header, declared = file.rows.table.header.cells, file.rows.mappings.prefixes
        filled = [
            {name: cell for name, cell in zip(header, row.cells, strict=False) if cell}
            for row in rows
        ]
        used = {
            value.partition(":")[0]
            for cells in filled
            for cell in cells.values()
            for value in cell.split("|")
        }
        return cls(filled, {prefix: declared[prefix] for prefix in sorted(used & declared.keys())})

    @property
    def comments(self) -> list[str]:
        return [
            next((cell for name, cell in cells.items() if column_key(name) == "comment"), "")
            for cells in self.rows
        ]


class Entry(NamedTuple):
    """A decision to record. `labels` are those of two entities.

    A `comment` of None leaves the row's own. `written` brings back rows that the file once had.
    """

    decision: Decision
    labels: tuple[str, str] = ("", "")
    comment: str | None = None
    written: Written | None = None


class Edits:
    """`renewed` gives a decision today's IRIs."""

    def __init__(
        self, rows: DecisionRows, draft: SssomDraft, renewed: Callable[[Decision], Decision]
    ) -> None:
        self._rows, self._draft, self._renewed = rows, draft, renewed
        self._reused: set[Row] = set()
        self._about: dict[tuple[str, ...], dict[Row, Decision]] = defaultdict(dict)
        for row, decision in rows.decisions.items():
            self._about[question(renewed(decision))[:3]][row] = renewed(decision)

    def record(self, entry: Entry) -> None:
        decision = self._renewed(entry.decision)
        comment = {} if entry.comment is None else {"comment": escape_text(entry.comment)}
        if earlier := self._answers(decision):
            former = (
                dict(zip(earlier, entry.written.comments, strict=False)) if entry.written else {}
            )
            for row in earlier:
                restored = {"comment": former[row]} if row in former else {}
                self._change(row, self._rows.verdict_cells(row, decision) | restored | comment)
        elif entry.written:
            self._restore(entry.written)
        elif others := self._other_relations(decision):
            for row, relation in others.items():
                predicate = self._draft.prefixes.compress(predicate_of(relation))
                self._change(row, {"predicate_id": predicate, "predicate_label": ""} | comment)
        else:
            prefixes, metadata = self._draft.prefixes, self._rows.rows.mappings.metadata
            self._draft.add(new_row(entry.decision, entry.labels, prefixes, metadata) | comment)

    def retract(self, decision: Decision) -> Written:
        """Remove the rows that give this verdict, but none that `record` has given a new one."""
        removed = [
            row
            for row, old in self._answers(self._renewed(decision)).items()
            if old.accepted == decision.accepted and row not in self._reused
        ]
        for row in removed:
            self._draft.remove(row)
        return Written.of(removed, self._rows)

    def _change(self, row: Row, cells: Mapping[str, str]) -> None:
        self._reused.add(row)
        if cells:
            self._draft.change(row, cells)

    def _restore(self, written: Written) -> None:
        """The file may have lost a prefix since, or have given it to another namespace."""
        declared = self._rows.rows.mappings.prefixes
        renamed = {
            prefix: self._draft.prefixes.prefix(namespace, prefix)
            for prefix, namespace in written.prefixes.items()
            if declared.get(prefix) != namespace
        }

        def respelt(value: str) -> str:
            prefix, colon, rest = value.partition(":")
            return f"{renamed[prefix]}:{rest}" if colon and prefix in renamed else value

        for cells in written.rows:
            self._draft.add(
                {
                    name: cell if _is_prose(name) else "|".join(map(respelt, cell.split("|")))
                    for name, cell in cells.items()
                }
            )

    def _answers(self, decision: Decision) -> dict[Row, Decision]:
        """The rows that give this verdict or its opposite."""
        asked = question(decision)
        return {row: old for row, old in self._about[asked[:3]].items() if question(old) == asked}

    def _other_relations(self, decision: Decision) -> dict[Row, str]:
        """The rows that accept the same two entities, with the new relation in their order."""
        if not (decision.accepted and settles_equivalence(decision.relation)):
            return {}
        return {
            row: decision.relation
            if is_turned(old) == is_turned(decision)
            else converse(decision.relation)
            for row, old in self._about[question(decision)[:3]].items()
            if old.accepted and settles_equivalence(old.relation)
        }


def _is_prose(column: str) -> bool:
    return column_key(column).endswith(("label", "comment"))
