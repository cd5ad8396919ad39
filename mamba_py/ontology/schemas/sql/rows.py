"""The rows that a script inserts or copies. They are kept as text until the tables are known."""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from mamba_py.ontology.schemas.sampling import MAX_ROWS
from mamba_py.ontology.schemas.sql.literals import ValuesSyntax, copied_rows
from mamba_py.ontology.schemas.sql.statements import MAX_STATEMENT
from mamba_py.ontology.schemas.sql.tables import SqlColumn, SqlTable

MAX_KEPT = 64 << 20
"""Characters of all tables' rows. Past it, the tables with the most give up half."""


class _Batch(NamedTuple):
    columns: list[SqlColumn | None]
    text: str
    is_copied: bool


class Rows:
    """The first rows of each table."""

    def __init__(self, dialect: str) -> None:
        self._batches: dict[SqlTable, list[_Batch]] = defaultdict(list)
        self._sizes: dict[SqlTable, int] = defaultdict(int)
        self._total, self._most_per_table = 0, MAX_STATEMENT
        self._values = ValuesSyntax(dialect)

    def is_full(self, table: SqlTable) -> bool:
        return self._sizes[table] >= self._most_per_table or len(self._batches[table]) >= MAX_ROWS

    def keep(self, table: SqlTable, names: list[str], text: str, is_copied: bool = False) -> None:
        """`names` are the columns that the statement lists, if any."""
        if self.is_full(table):
            return
        columns = [table.column(name) for name in names or table.columns]
        self._add(table, _Batch(columns, text, is_copied))
        while self._total > MAX_KEPT:
            self._most_per_table //= 2
            kept, self._batches = self._batches, defaultdict(list)
            self._sizes, self._total = defaultdict(int), 0
            for owner, batches in kept.items():
                for batch in batches:
                    self._add(owner, batch)

    def sample(self, table: SqlTable, limit: int) -> tuple[int, dict[SqlColumn | None, list[str]]]:
        """How many rows there are, up to `limit`, and each column's cells."""
        cells: dict[SqlColumn | None, list[str]] = defaultdict(list)
        rows = (
            (batch.columns, row)
            for batch in self._batches[table]
            for row in (copied_rows if batch.is_copied else self._values.rows)(batch.text)
            if len(row) == len(batch.columns) and any(row)
        )
        count = 0
        for columns, row in islice(rows, limit):
            count += 1
            for column, cell in zip(columns, row, strict=True):
                cells[column].append(cell)
        return count, cells

    def _add(self, table: SqlTable, batch: _Batch) -> None:
        if text := batch.text[: max(self._most_per_table - self._sizes[table], 0)]:
            self._batches[table].append(batch._replace(text=text))
            self._sizes[table] += len(text)
            self._total += len(text)
