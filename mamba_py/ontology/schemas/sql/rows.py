"""The rows that a script inserts or copies. They are kept as text until the tables are known."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mamba_py.ontology.schemas.sampling import MAX_ROWS
from mamba_py.ontology.schemas.sql.definitions import SqlColumn, SqlTable
from mamba_py.ontology.schemas.sql.statements import MAX_STATEMENT

MAX_KEPT = 64 << 20
"""Characters of all tables' rows. Past it, the tables with the most give up half."""

_STRINGS = {"mysql": r"""'(?:[^'\\]++|\\.|'')*+'|"(?:[^"\\]++|\\.|"")*+\""""}
_STANDARD_STRING = r"(?<=[Ee])'(?:[^'\\]++|\\.|'')*+'|'(?:[^']++|'')*+'"
_ESCAPE = re.compile(r"\\(.)", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "", "Z": ""}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_CONVERSION = re.compile(r"(?:CAST|TO_DATE|TO_TIMESTAMP\w*)\s*\(\s*", re.I)
_BEFORE_STRING = re.compile(
    r"(?:[NEB]|_(?!binary)\w+\s*|(?:DATE|TIME|TIMESTAMP)\s*)?(?=['\"])", re.I
)


class _Batch(NamedTuple):
    columns: list[SqlColumn | None]
    text: str
    is_copied: bool


class Rows:
    """The first rows of each table."""

    def __init__(self, dialect: str) -> None:
        self._batches: dict[SqlTable, list[_Batch]] = defaultdict(list)
        self._sizes: dict[SqlTable, int] = defaultdict(int)
        self._total, self._share = 0, MAX_STATEMENT
        self._is_mysql = dialect == "mysql"
        string = _STRINGS.get(dialect, _STANDARD_STRING)
        self._string = re.compile(string, re.S)
        inside = rf"""[^'"()]++|{string}|\""""
        nested = rf"\((?:{inside}|\((?:{inside}|\((?:{inside})*+\))*+\))*+\)"
        comments = r"(?:\s++|--[^\n]*+|/\*.*?\*/)*+"
        self._opening = re.compile(rf"{comments},?{comments}\(", re.S)
        self._cell = re.compile(rf"""{comments}((?:[^'"(),]++|{string}|{nested})*+)([,)])""", re.S)

    def is_full(self, table: SqlTable) -> bool:
        return self._sizes[table] >= self._share or len(self._batches[table]) >= MAX_ROWS

    def keep(self, table: SqlTable, names: list[str], text: str, is_copied: bool = False) -> None:
        """`names` are the columns that the statement lists, if any."""
        if self.is_full(table):
            return
        columns = [table.column(name) for name in names or table.columns]
        self._add(table, _Batch(columns, text, is_copied))
        while self._total > MAX_KEPT:
            self._share //= 2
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
            for row in (_copied(batch.text) if batch.is_copied else self._inserted(batch.text))
            if len(row) == len(batch.columns) and any(row)
        )
        count = 0
        for columns, row in islice(rows, limit):
            count += 1
            for column, cell in zip(columns, row, strict=True):
                cells[column].append(cell)
        return count, cells

    def _add(self, table: SqlTable, batch: _Batch) -> None:
        if text := batch.text[: max(self._share - self._sizes[table], 0)]:
            self._batches[table].append(batch._replace(text=text))
            self._sizes[table] += len(text)
            self._total += len(text)

    def _inserted(self, text: str) -> Iterator[list[str]]:
        at = 0
        while found := self._opening.match(text, at):
            row = []
            while found := self._cell.match(text, found.end()):
                row.append(self._literal(found[1].rstrip()))
                if found[2] == ")":
                    break
            if not found:
                return
            at = found.end()
            yield row

    def _literal(self, expression: str) -> str:
        """Empty for NULL, and for what would have to be computed."""
        if _NUMBER.fullmatch(expression):
            return expression
        if expression.lower() in ("true", "false"):
            return expression.lower()
        conversion = _CONVERSION.match(expression)
        at = conversion.end() if conversion else 0
        prefix = _BEFORE_STRING.match(expression, at)
        found = (
            self._string.match(expression, prefix.end())
            if prefix
            else _NUMBER.match(expression, at)
        )
        if not found or not re.match(r"\s*(?:$|::|,|\)|AS\s)", expression[found.end() :], re.I):
            return ""
        if not prefix:
            return found[0]
        quote, text = found[0][0], found[0][1:-1]
        if self._is_mysql or prefix[0] in ("E", "e"):
            text = _unescaped(text)
        return text.replace(2 * quote, quote)


def _copied(text: str) -> Iterator[list[str]]:
    """Each row follows a line break and ends with one, unless it is cut off."""
    for row in re.finditer(r"(?<=\n)([^\n]*+)\n", text):
        cells = row[1].split("\t")
        yield ["" if cell == r"\N" else _unescaped(cell) for cell in cells]


def _unescaped(text: str) -> str:
    return (
        _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text
    )
