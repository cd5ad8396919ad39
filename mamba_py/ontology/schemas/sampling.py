"""Which rows of a large table are read. The rule has no chance in it."""

import io
from collections.abc import Iterator

from mamba_py.sources import LazySource

MAX_ROWS = 20_000
MAX_CELLS = 4_000_000
"""A table of more than 200 columns gets fewer rows."""
BLOCKS = 100
"""A table with more rows is sampled in so many runs of rows, since files are often sorted."""
MAX_TEXT_BYTES = 64 << 20
"""Of a text file, so much is read at its start, and at most as much again in blocks."""

_WIDEST_CHARACTER = 4


def row_limit(columns: int) -> int:
    """How many rows are sampled from a table this wide."""
    rows = min(MAX_ROWS, MAX_CELLS // max(columns, 1))
    return max(rows // BLOCKS, 1) * BLOCKS


def sampled_blocks(rows: int, limit: int) -> list[range]:
    """The positions of the sampled rows: all, or else evenly spaced runs that add up to `limit`."""
    if rows <= limit:
        return [range(rows)]
    starts = (block * rows // BLOCKS for block in range(BLOCKS))
    return [range(start, start + limit // BLOCKS) for start in starts]


class TextSample:
    """The parts of a text file in which rows are looked for."""

    def __init__(self, source: LazySource) -> None:
        self._source = source
        self.start = source.start(MAX_TEXT_BYTES)
        self.is_whole = len(self.start) < MAX_TEXT_BYTES

    def blocks(self) -> Iterator[bytes]:
        """Evenly spaced, and cut anywhere in a line. A packed file has only those in its start."""
        with self._source.open() if self._source.path else io.BytesIO(self.start) as stream:
            step = stream.seek(0, io.SEEK_END) // BLOCKS
            step -= step % _WIDEST_CHARACTER
            for block in range(BLOCKS):
                stream.seek(block * step)
                yield stream.read(min(step, MAX_TEXT_BYTES // BLOCKS))
