"""Cutting a script of any size into statements. SQLGlot would need all of it in memory."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.sql.literals import ESCAPED_STRING, MYSQL_STRING

MAX_STATEMENT = 16 << 20
"""Characters. Of a longer statement, which can only be a list of rows, the rest is skipped."""

_DIALECT_SIGNS = {
    "postgres": r"^-- PostgreSQL database dump",
    "sqlite": r"^PRAGMA |\bAUTOINCREMENT\b",
    "tsql": r"^GO\s*$|\bTABLE\s+\[",
    "mysql": r"\bTABLE\s+(?:IF NOT EXISTS\s+)?`|\bENGINE\s*=|\bAUTO_INCREMENT\b|^/\*!\d|^#",
}
_STRING = r"'[^']*+'"
_BRACKETED = r"\[[^\]\n]*+\]"
_TAG = r"\$[A-Za-z_]\w*\$"
_QUOTED = {
    "mysql": rf"{MYSQL_STRING}|#[^\n]*+",
    "postgres": (
        rf"(?<=\W[Ee]){ESCAPED_STRING}|{_STRING}"
        rf"|(?<!\w)\$\$.*?(?:\$\$|\Z)|(?<!\w){_TAG}.*?(?:{_TAG}|\Z)"
    ),
    "sqlite": rf"{_STRING}|{_BRACKETED}",
    "tsql": rf"{_STRING}|{_BRACKETED}",
}
_COMMENT = r"--[^\n]*+|/\*.*?(?:\*/|\Z)"
# SQL Server needs no semicolons, so the next statement's first words end one too.
_FIRST_WORDS = r"CREATE|INSERT|(?:ALTER|DROP)\s+TABLE|COMMENT\s+ON|EXEC|EXECUTE"
_NEXT = rf"[ \t]*+(?:(?:{_FIRST_WORDS})\s|(?:GO|/)[ \t]*\n)"
# The last of these are lines for psql and SQL*Plus.
_BETWEEN = re.compile(
    rf"(?:[\s;]++|{_COMMENT}|(?:[#\\]|(?:REM|PROMPT|GO)\b)[^\n]*+|/)*+", re.I | re.S
)
_END_OF_COPY = re.compile(r"\n\\\.")
_END_OF_STATEMENT = re.compile(r";[ \t]*\n")
_QUOTES = ("'", '"', "`")
_LOOKAHEAD = 1000


class Statement(NamedTuple):
    line: int
    text: str


def guess_dialect(start: str) -> str:
    """SQLGlot's name for a dialect that quotes as the script does. PostgreSQL's is the standard."""
    signs = _DIALECT_SIGNS.items()
    return next((name for name, sign in signs if re.search(sign, start, re.I | re.M)), "postgres")


class StatementReader:
    """A place in a script, which moves on as statements are taken."""

    def __init__(self, chunks: Iterable[str], dialect: str, file: str) -> None:
        self._chunks, self._file = iter(chunks), file
        self._text, self._at, self._line = "", 0, 1
        self._statement = re.compile(
            rf"""(?:[^'"`;\n/#$\[-]++|{_COMMENT}|{_QUOTED[dialect]}|"[^"]*+"|`[^`]*+`"""
            rf"|\n(?!{_NEXT})|[/#$\[-])*+",
            re.I | re.S,
        )

    def __iter__(self) -> Iterator[Statement]:
        while True:
            self._take(self._end_of(_BETWEEN))
            line, end = self._line, self._end_of(self._statement, _QUOTES)
            if self._at == len(self._text):
                return
            is_cut = self._is_overlong() and self._is_open(end, _QUOTES)
            if not is_cut and self._text.startswith(_QUOTES, end):
                cause = "a quote in the statement that starts here is never closed"
                raise FileError(self._file, cause, line)
            yield Statement(line, self._take(max(end, self._at + 1)))
            if is_cut:
                self._skip_to(_END_OF_STATEMENT)

    def rows_of_copy(self) -> str:
        """The first of the rows that follow `COPY ... FROM stdin`. The others are skipped."""
        while not (end := _END_OF_COPY.search(self._text, self._at)) and self._read_on():
            pass
        last = end.start() if end else max(self._at, self._text.rfind("\n"))
        rows = self._take(last)
        self._skip_to(_END_OF_COPY)
        return rows + "\n"

    def skip_repeats(self, opening: str) -> None:
        """Skip the statements that start so and have a line for each row or for all of them."""
        between, again = r"[\s;]*+(?:GO\s++)?", re.escape(opening)
        run = re.compile(rf"(?:{between}{again}[^\n]*+(?:\n\([^\n]*+)*+(?={between}{again}))*+")
        while True:
            while 2 * (len(self._text) - self._at) < MAX_STATEMENT and self._read_on():
                pass
            found = run.match(self._text, self._at)
            if not (found and self._take(found.end())):
                return

    def _skip_to(self, mark: re.Pattern[str]) -> None:
        """With no regard for quotes, which is many times faster."""
        while not (found := mark.search(self._text, self._at)):
            self._take(max(self._at, len(self._text) - _LOOKAHEAD))
            if not self._read_on():
                break
        self._take(found.start() if found else len(self._text))

    def _end_of(self, pattern: re.Pattern[str], quotes: tuple[str, ...] = ()) -> int:
        while True:
            found = pattern.match(self._text, self._at)
            end = found.end() if found else self._at
            if not (self._is_open(end, quotes) and self._read_on()):
                return end

    def _is_open(self, end: int, quotes: tuple[str, ...]) -> bool:
        """Whether a match could go on in the text that is still to be read."""
        return end + _LOOKAHEAD > len(self._text) or self._text.startswith(quotes, end)

    def _is_overlong(self) -> bool:
        return len(self._text) - self._at >= MAX_STATEMENT

    def _read_on(self) -> bool:
        """At least doubles what lies ahead, so that a long statement is scanned few times."""
        if self._is_overlong():
            return False
        ahead, more, size = self._text[self._at :], [], 0
        for chunk in self._chunks:
            more.append(chunk)
            if (size := size + len(chunk)) > len(ahead):
                break
        if size:
            self._text, self._at = "".join([ahead, *more]), 0
        return size > 0

    def _take(self, end: int) -> str:
        text, self._at = self._text[self._at : end], end
        self._line += text.count("\n")
        return text
