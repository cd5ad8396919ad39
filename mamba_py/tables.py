"""Delimited tables, as people and spreadsheets save them."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from mamba_py.errors import FileError
from mamba_py.patterns import lazy_pattern

HeaderTest = Callable[[Sequence[str]], bool]

_SEPARATORS = "\t;,|"
_SEPARATOR_HINT = lazy_pattern(r"sep=.?")
SAMPLE_ROWS = 100
_MOST_SETBACKS = 20
"""After so many unclosed quotes each line is a row, since each may cost a pass over the text."""
_LONGEST_FIELD = 2**31 - 1
_NUMBER = lazy_pattern(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
_THOUSANDS = lazy_pattern(r"[+-]?[1-9]\d{0,2},\d{3}")
_CONTROLS = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FORMULA = lazy_pattern(r"'*[=+\-@]")
_NEEDS_QUOTES = lazy_pattern(r'["\t\r\n]')


class Row(NamedTuple):
    """The cells that begin on a line, without the spaces around them."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """Empty if the table has no such column, or if the row ends before it."""
        return "" if column is None or column >= len(self.cells) else self.cells[column]


class Comment(NamedTuple):
    """What follows the `#` of a line, with its indentation."""

    line: int
    text: str


@dataclass(frozen=True)
class DelimitedTable:
    """A header, the `comments` and `titles` above it, and the rows below it that hold data."""

    file: str
    separator: str
    comments: tuple[Comment, ...]
    titles: tuple[Row, ...]
    header: Row
    rows: tuple[Row, ...]

    def column(self, *names: str) -> int | None:
        """The position of the column with one of these names, in any letter case and spacing."""
        keys = {column_key(name) for name in names}
        found = [at for at, cell in enumerate(self.header.cells) if column_key(cell) in keys]
        if len(found) > 1:
            cause = f"columns {found[0] + 1} and {found[1] + 1} both give {names[0]}; keep one"
            raise FileError(self.file, cause, self.header.line)
        return found[0] if found else None

    def number(self, row: Row, column: int | None, default: float) -> float:
        """A finite number with a decimal point or comma, or a percentage. Empty is `default`."""
        text = row.cell(column)
        if column is None or not text:
            return default
        digits = text.removesuffix("%").rstrip()
        if self.separator != ";" and _THOUSANDS.fullmatch(digits):
            cause = f"the comma in {text!r} could mark decimals or thousands; use a decimal point"
            raise FileError(self.file, cause, row.line, column + 1)
        value = float(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else math.nan
        if not math.isfinite(value):
            raise FileError(self.file, f"{text[:40]!r} is not a number", row.line, column + 1)
        return value if digits == text else float(f"{value / 100:.15g}")


def parse_table(text: str, file: str, is_header: HeaderTest) -> DelimitedTable | None:
    """The table that starts at the first line that `is_header`, or None if no line is.

    That line also decides the separator: tab, semicolon, comma or bar. A row may be shorter than
    the header, but holds nothing beyond it.
    """
    _allow_fields_of(text)
    lines = io.StringIO(text, newline="").readlines()
    for start, line in enumerate(lines):
        if is_comment(line):
            continue
        for separator in _SEPARATORS:
            if is_header([cell.strip() for cell in split_line(line, separator)]):
                header, *rows = _rows(lines, start, separator, file)
                comments, titles = _preamble(lines[:start], separator)
                data = tuple(_data(rows, header, file))
                return DelimitedTable(file, separator, comments, titles, header, data)
    return None


def sniff_separator(text: str, fit: Callable[[list[Row]], tuple[int, ...]]) -> str:
    """For a table whose header is not known: the separator that gives the rows that `fit` best.

    Among equals a tab goes before a semicolon, a comma and a bar, being rarer inside a cell.
    """
    return max(_SEPARATORS, key=lambda separator: fit(sample_rows(text, separator)))


def sample_rows(text: str, separator: str) -> list[Row]:
    """The first rows, however uneven, without the `sep=` line that Excel understands."""
    rows = (
        Row(line, tuple(map(str.strip, cells)))
        for line, cells in lenient_rows(io.StringIO(text, newline=""), separator)
        if not _SEPARATOR_HINT.fullmatch(separator.join(cells))
    )
    return list(islice(rows, SAMPLE_ROWS))


def lenient_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells. A quote that is never closed swallows no other row."""
    csv.field_size_limit(_LONGEST_FIELD)
    rest, number, setbacks = iter(lines), 1, 0
    taken: list[str] = []

    def noting(lines: Iterator[str]) -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    while setbacks < _MOST_SETBACKS:
        reader = csv.reader(noting(rest), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield number, split_line(taken[0], separator)
            number += 1
            if swallowed := taken[1:]:
                rest, setbacks = chain(swallowed, rest), setbacks + 1
            taken.clear()
    yield from enumerate((split_line(line, separator) for line in rest), number)


def decode(content: bytes, file: str) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, less its byte order mark."""
    if content.startswith(b"PK\x03\x04"):
        raise FileError(file, "this is a workbook or zip archive; save the table as TSV or CSV")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"not valid {error.encoding.upper()} text; save the file as UTF-8"
        raise FileError(file, cause, line) from error


def headed_by(*names: str) -> HeaderTest:
    """A test for a header that has all these columns."""
    keys = {column_key(name) for name in names}
    return lambda cells: len(cells) >= len(keys) and keys <= set(map(column_key, cells))


def column_key(name: str) -> str:
    """What `Subject ID` and `subject_id` have in common."""
    return re.sub(r"[\s_-]", "", name).casefold()


def to_tsv(rows: Iterable[Sequence[str]]) -> str:
    """Cells are written as given; pass free text through `escape_text` first."""
    return "".join("\t".join(map(_quoted, row)) + "\n" for row in rows)


def escape_text(text: str) -> str:
    """One line without control codes, which no spreadsheet takes for a formula."""
    return escape_formula(_CONTROLS.sub(" ", text).strip())


def escape_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_text(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def is_comment(line: str) -> bool:
    return line.lstrip(_SEPARATORS + ' "').startswith("#")


def split_line(line: str, separator: str) -> list[str]:
    _allow_fields_of(line)
    return next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), [])


def _allow_fields_of(text: str) -> None:
    # The limit is global and guards nothing here, where the whole text is in memory already.
    csv.field_size_limit(max(csv.field_size_limit(), min(len(text), _LONGEST_FIELD)))


def _preamble(lines: Sequence[str], separator: str) -> tuple[tuple[Comment, ...], tuple[Row, ...]]:
    comments, titles = [], []
    for number, line in enumerate(lines, 1):
        if is_comment(line):
            # A spreadsheet pads such a line to the table's width, and may quote it.
            text = line.strip().strip(separator)
            if text.startswith('"'):
                text = separator.join(split_line(text, separator)).strip(separator)
            comments.append(Comment(number, text.partition("#")[2]))
        elif any(cells := tuple(cell.strip() for cell in split_line(line, separator))):
            titles.append(Row(number, cells))
    return tuple(comments), tuple(titles)


def _rows(lines: Sequence[str], start: int, separator: str, file: str) -> Iterator[Row]:
    # Unless strict, a quote that is never closed swallows the rows after it.
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield Row(line, tuple(map(str.strip, cells)))
            line = start + reader.line_num + 1
    except csv.Error as error:
        cause = "a cell that starts with a quote must end with one, and double those inside it"
        raise FileError(file, cause, line) from error


def _data(rows: Iterable[Row], header: Row, file: str) -> Iterator[Row]:
    width = len(header.cells)
    for row in rows:
        if not any(row.cells) or row.cells == header.cells:
            continue
        # A full row is data, since a name such as "# of guests" may start it.
        if row.cells[0].startswith("#") and (len(row.cells) != width or not any(row.cells[1:])):
            continue
        if any(row.cells[width:]):
            cause = f"the row has {len(row.cells)} cells, but line {header.line} has {width}"
            raise FileError(file, cause, row.line)
        yield row
