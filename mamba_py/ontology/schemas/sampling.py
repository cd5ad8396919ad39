"""Which rows of a large table are read. The rule has no chance in it."""

import io
from collections.abc import Iterator, Sequence
from typing import TypeVar

from mamba_py.sources import LazySource

MAX_ROWS = 20_000
MAX_CELLS = 4_000_000
"""A table of more than 200 columns gets fewer rows."""
MAX_DATABASE_CELLS = 10_000_000
"""The tables of a database share these equally."""
BLOCKS = 100
"""A table with more rows is sampled in so many runs of rows, since files are often sorted."""

_WIDEST_CHARACTER = 4

Item = TypeVar("Item")


def row_limit(columns: int, tables: int = 1) -> int:
    """How many rows are sampled from a table this wide, which is one of so many."""
    cells = min(MAX_CELLS, MAX_DATABASE_CELLS // max(tables, 1))
    rows = min(MAX_ROWS, cells // max(columns, 1))
    return max(rows // BLOCKS, 1) * BLOCKS


def sampled_blocks(rows: int, limit: int) -> list[range]:
    """The positions of the sampled rows: all, or else evenly spaced runs that add up to `limit`."""
    if rows <= limit:
        return [range(rows)]
    starts = (block * rows // BLOCKS for block in range(BLOCKS))
    return [range(start, start + limit // BLOCKS) for start in starts]


def evenly_spaced(items: Sequence[Item], count: int) -> list[Item]:
    """All the items, or else so many of them."""
    count = min(count, len(items))
    return [items[at * len(items) // count] for at in range(count)]


class TextSample:
    """Where a text file's rows are looked for: `size` bytes at its start, and as many in blocks."""

    def __init__(self, source: LazySource, size: int) -> None:
        self._source, self._size = source, size
        self.start = source.start(size)
        self.is_whole = len(self.start) < size

    def blocks(self) -> Iterator[bytes]:
        """Evenly spaced, and cut anywhere in a line. A packed file has only those in its start."""
        with self._source.open() if self._source.path else io.BytesIO(self.start) as stream:
            step = stream.seek(0, io.SEEK_END) // BLOCKS
            step -= step % _WIDEST_CHARACTER
            for block in range(BLOCKS):
                stream.seek(block * step)
                yield stream.read(min(step, self._size // BLOCKS))
