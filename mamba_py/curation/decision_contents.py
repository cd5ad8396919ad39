"""What one reading of a decisions file found: the decisions, their rows, and the other rows."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from mamba_py.curation.decision_edits import Written
from mamba_py.curation.decision_rows import DecisionRows
from mamba_py.matching.decisions import Decision, Decisions
from mamba_py.tables import Row, unescape_text


class Contents:
    def __init__(self, decisions: Decisions, rows: DecisionRows) -> None:
        self.decisions = decisions
        self._rows = rows

    @property
    def idle(self) -> list[str]:
        """For each reason why rows decide nothing, a sentence that names their lines."""
        return self._rows.idle_notes()

    def written(self, decisions: Iterable[Decision]) -> Written:
        return Written.of(self._stating(decisions), self._rows)

    def comment(self, decisions: Iterable[Decision]) -> str:
        comments = (self._rows.rows.text(row, "comment") for row in self._stating(decisions))
        return unescape_text(next(filter(None, comments), ""))

    def _stating(self, decisions: Iterable[Decision]) -> list[Row]:
        return [row for decision in decisions for row in self._by_decision.get(decision, ())]

    @cached_property
    def _by_decision(self) -> dict[Decision, list[Row]]:
        found = defaultdict(list)
        for row, decision in self._rows.decisions.items():
            found[decision].append(row)
        return found
