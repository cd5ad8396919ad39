"""The columns of a CSV or TSV file, with the values in a sample of its rows."""

import io
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice, zip_longest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.encodings import Encoding, is_unreadable
from mamba_py.ontology.schemas.headers import (
    HEADER_BYTES,
    column_names,
    find_header,
    find_separator,
    is_data,
)
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.sampling import BLOCKS, TextSample, row_limit
from mamba_py.ontology.schemas.trees import is_tree_header, parse_tree
from mamba_py.ontology.schemas.values import tidy_counts
from mamba_py.sources import LazySource
from mamba_py.tables import Row, lenient_rows, sample_rows

MAX_TEXT_BYTES = 64 << 20

_Cells = list[str]


def delimited_nodes(source: LazySource, file: str, tables: int = 1) -> list[Node]:
    """A node for each column that has a name, or for each row if a lone table lists a tree."""
    sample = TextSample(source, MAX_TEXT_BYTES)
    encoding = Encoding(sample.start, file)
    text = sample.start[:HEADER_BYTES].decode(encoding.name, encoding.errors)
    separator = find_separator(text)
    header = find_header(sample_rows(text, separator), file)
    if tables == 1 and is_tree_header(header.cells):
        return list(parse_tree(source.whole().content, file).values())
    if len(sample.start) > HEADER_BYTES and header.line > max(map(text.count, "\r\n")):
        raise FileError(file, f"the header is longer than the limit of {HEADER_BYTES >> 20} MiB")
    for column, cell in enumerate(header.cells, 1):
        if is_unreadable(cell):
            cause = "not valid UTF-8 text; save the file as UTF-8"
            raise FileError(file, cause, header.line, column)
    names = column_names(Row(header.line, tuple(map(encoding.mended, header.cells))), file)
    limit = row_limit(len(header.cells), tables)
    rows = _sampled_rows(sample, encoding, separator, header, limit)
    rows = _aligned(rows, len(header.cells), file)
    counts = [Counter(filter(None, cells)) for cells in zip_longest(*rows, fillvalue="")]
    counts += [Counter()] * (len(header.cells) - len(counts))
    return [
        Node(name, column=Column(_values(counts[at], encoding), len(rows)))
        for at, name in names.items()
    ]


def _sampled_rows(
    sample: TextSample, encoding: Encoding, separator: str, header: Row, limit: int
) -> list[_Cells]:
    def rows(lines: Iterable[str], after_line: int) -> Iterator[_Cells]:
        below = dropwhile(lambda row: row[0] <= after_line, lenient_rows(lines, separator))
        return (cells for _, cells in below if is_data(cells, header))

    first = list(
        islice(rows(_lines(sample.start, encoding, sample.is_whole), header.line), limit + 1)
    )
    if len(first) <= limit and sample.is_whole:
        return first
    # A block may begin inside a cell of several lines, whose pieces make rows of odd lengths.
    lengths = set(map(len, first))
    spread = first[: limit // BLOCKS]
    for block in islice(sample.blocks(), 1, None):
        lines = islice(_lines(encoding.byte_order_mark + block, encoding, False), 1, None)
        spread += islice((row for row in rows(lines, 0) if len(row) in lengths), limit // BLOCKS)
    return spread


def _lines(content: bytes, encoding: Encoding, is_whole: bool) -> Iterable[str]:
    lines = io.TextIOWrapper(io.BytesIO(content), encoding.name, encoding.errors, newline="")
    return lines if is_whole else (line for line in lines if line.endswith(("\n", "\r")))


def _aligned(rows: list[_Cells], width: int, file: str) -> list[_Cells]:
    """The rows whose cells are known to stand under their names."""
    overlong = sum(any(map(str.strip, row[width:])) for row in rows)
    if not overlong:
        return [row[:width] if len(row) > width else row for row in rows]
    if {len(row) for row in rows} == {width + 1} and len({row[0] for row in rows}) == len(rows):
        return [row[1:] for row in rows]  # R writes each row's name first, with no header.
    message = (
        f"{file}: rows with more cells than the header has are left out ({overlong} of "
        f"{len(rows)}); put quotes around a cell that holds the separator"
    )
    warnings.warn(message, MambaWarning, stacklevel=2)
    return [row[:width] for row in rows if not any(map(str.strip, row[width:]))]


def _values(counts: Counter[str], encoding: Encoding) -> dict[str, int]:
    for cell in [cell for cell in counts if not cell.isascii()]:
        count = counts.pop(cell)
        counts[encoding.mended(cell)] += count
    return tidy_counts(counts)
