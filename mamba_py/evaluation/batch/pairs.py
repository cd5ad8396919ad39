"""The list of pairs: a source, a target and perhaps a name in each row."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError, MambaWarning
from mamba_py.printable import brief
from mamba_py.sources import Location, is_web, load_source, local_path
from mamba_py.tables import Row, column_key, decode, headed_by, parse_table, sniff_separator

_ENDINGS = ("", " ontology", " file", " path", " url")
_SOURCE = (*(f"source{end}" for end in _ENDINGS), "src", "ontology1", "onto1", "left")
_TARGET = (*(f"target{end}" for end in _ENDINGS), "tgt", "ontology2", "onto2", "right")
_NAME = ("name", "output", "output name", "output file")
_COMMENT = re.compile(r'^[ "]*#[^\r\n]*', re.MULTILINE)
_FILE_LIKE = re.compile(r"[/\\]|\.[^\W\d]")
_URL = re.compile(r"[a-z][a-z0-9+.-]+://|file:/", re.IGNORECASE)
_SHAPE = "each row needs a source, a target and perhaps a name, separated by tabs"


class ListedPair(NamedTuple):
    """Absolute paths or URLs, so that they mean the same to a worker. `name` may be empty."""

    source: str
    target: str
    name: str
    place: str
    """Where the pair is listed, for messages."""

    @property
    def public(self) -> tuple[str, str]:
        """The source and the target as they may be shown and stored."""
        return without_credentials(self.source), without_credentials(self.target)


def read_pairs(location: Location) -> list[ListedPair]:
    """Read a table with or without a header. Raises `FileError`."""
    file, (content, url) = without_credentials(location), load_source(location)
    text, path = decode(content, file), local_path(location)

    def locate(cell: str) -> str:
        return urljoin(url, cell) if path is None else _locate(cell, path.parent)

    rows = _under_header(text, file)
    pairs = []
    for row in _without_header(text, file) if rows is None else rows:
        source, target, name = map(row.cell, range(3))
        if source.startswith("#"):
            continue
        if not (source and target) or "\0" in source + target:
            raise FileError(file, _SHAPE, row.line)
        try:
            os.fsencode(source + target + name)
        except UnicodeEncodeError as error:
            raise FileError(file, "these file names need a UTF-8 locale", row.line) from error
        pairs.append(ListedPair(locate(source), locate(target), name, f"{file}, line {row.line}"))
    if not pairs:
        raise FileError(file, f"there is no pair: {_SHAPE}")
    return pairs


def list_pairs(rows: Iterable[Sequence[Location]]) -> list[ListedPair]:
    """Pairs from Python, whose paths are relative to the working folder."""
    pairs = []
    for number, row in enumerate(rows, 1):
        if isinstance(row, str) or len(row) not in (2, 3):
            raise MambaError(f"pair {number}: expected (source, target) or (source, target, name)")
        source, target, name, *_ = *(os.fspath(cell) for cell in row), ""
        pairs.append(
            ListedPair(_locate(source, Path()), _locate(target, Path()), name, f"pair {number}")
        )
    return pairs


def _under_header(text: str, file: str) -> list[Row] | None:
    def is_header(cells: Sequence[str]) -> bool:
        keys = set(map(column_key, cells))
        return all(keys.intersection(map(column_key, names)) for names in (_SOURCE, _TARGET))

    if (table := parse_table(text, file, is_header)) is None:
        return None
    columns = [table.column(*names) for names in (_SOURCE, _TARGET, _NAME)]
    return [
        Row(row.line, tuple(map(row.cell, columns)))
        for row in table.rows
        if not row.cell(0).startswith("#")
    ]


def _without_header(text: str, file: str) -> list[Row]:
    """Lend the table a header, since its first row need not be as wide as the others."""
    text = _COMMENT.sub("", text)
    sample = next(filter(_FILE_LIKE.search, reversed(text.splitlines())), text)
    separator = sniff_separator(sample, lambda rows: (any(len(row.cells) > 1 for row in rows),))
    if separator not in sample:
        separator, text = "\t", re.sub(r"(?<=\S) +(?=\S)", "\t", text)
    header = separator.join(("source", "target", "name"))
    try:
        table = parse_table(f"{header}\n{text}", file, headed_by("source", "target"))
    except FileError as error:
        raise FileError(file, _SHAPE, error.line and error.line - 1) from error
    rows = [Row(row.line - 1, row.cells) for row in table.rows] if table else []
    data = list(dropwhile(lambda row: not any(map(_FILE_LIKE.search, row.cells)), rows)) or rows
    for row in rows[: len(rows) - len(data)]:
        message = f"{file}, line {row.line}: taken for a heading: {brief(' '.join(row.cells))}"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return data


def _locate(cell: str, folder: Path) -> str:
    if is_web(cell) or (_URL.match(cell) and not cell.lower().startswith("file:///")):
        return cell
    spellings = [os.fspath(local_path(cell) or cell), cell.replace("\\", "/")]
    # Unlike pathlib's, these functions take an overlong name or an unknown user for a missing file.
    paths = [base / os.path.expanduser(s) for s in spellings for base in (folder, Path())]  # noqa: PTH111
    path = next(filter(os.path.exists, paths), paths[0])
    # A linked file keeps its own name.
    return os.fspath(Path(os.path.realpath(path.parent), path.name))
