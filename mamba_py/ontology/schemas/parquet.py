"""The columns of a Parquet table, with the fields of structs below them."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.columns import Column, DataType
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.sampling import evenly_spaced, row_limit, sampled_blocks
from mamba_py.ontology.schemas.values import column_name, count_cells
from mamba_py.sources import LazySource, check_packing

MAX_SCANNED_CELLS = 50_000_000
MAX_SCANNED_BYTES = 256 << 20
"""A row group can only be read from its start, so a larger table is sampled in parts of some."""
SCANNED_GROUPS = 20

_BATCH_ROWS = 2000
_NAMELESS_INDEX = re.compile(r"__index_level_\d+__|__null_dask_index__")
_TYPES = {
    DataType.BOOLEAN: (pa.types.is_boolean,),
    DataType.INTEGER: (pa.types.is_integer,),
    DataType.NUMBER: (pa.types.is_floating, pa.types.is_decimal),
    DataType.DATE: (pa.types.is_date, pa.types.is_timestamp),
    DataType.TIME: (pa.types.is_time,),
    DataType.TEXT: (pa.types.is_string, pa.types.is_large_string, pa.types.is_string_view),
    DataType.BINARY: (pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary),
}
_LISTS = pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list


def parquet_nodes(parts: Sequence[LazySource], file: str, tables: int = 1) -> list[Node]:
    """`parts` are the files of one table. The first says which columns it has."""
    try:
        with ExitStack() as opened:
            files = [
                opened.enter_context(
                    pq.ParquetFile(part.seekable(), buffer_size=1 << 16, pre_buffer=False)
                )
                for part in evenly_spaced(parts, SCANNED_GROUPS)
            ]
            _check_size(files, file)
            schema = files[0].schema_arrow
            if not all(schema.equals(other.schema_arrow) for other in files):
                raise FileError(file, "its Parquet parts do not all have the same columns")
            return _nodes(pa.Table.from_batches(_sampled_batches(files, tables), schema))
    except (pa.ArrowException, OSError, ValueError):
        raise FileError(file, "this is no Parquet file, or it is damaged or encrypted") from None


def _check_size(files: list[Any], file: str) -> None:
    for part in files:
        for group in map(part.metadata.row_group, range(min(part.num_row_groups, SCANNED_GROUPS))):
            packed = sum(group.column(at).total_compressed_size for at in range(group.num_columns))
            check_packing(group.total_byte_size, packed, file)


def _sampled_batches(files: list[Any], tables: int) -> Iterator[Any]:
    groups = [(f, at, f.metadata.row_group(at)) for f in files for at in range(f.num_row_groups)]
    rows, width = sum(group.num_rows for *_, group in groups), files[0].metadata.num_columns
    size = sum(group.total_byte_size for *_, group in groups)
    limit = row_limit(width, tables)
    affordable = min(MAX_SCANNED_CELLS // max(width, 1), rows * MAX_SCANNED_BYTES // max(size, 1))
    reach = rows
    if rows > affordable:
        groups = evenly_spaced(
            groups, max(SCANNED_GROUPS, min(limit, affordable) * len(groups) // rows)
        )
        reach = max(affordable // len(groups), 1)
    lengths = [min(group.num_rows, reach) for *_, group in groups]
    blocks, start = sampled_blocks(sum(lengths), limit), 0
    for (file, at, _), length in zip(groups, lengths, strict=True):
        end = start + length
        for batch in file.iter_batches(min(_BATCH_ROWS, max(length, 1)), [at], use_threads=False):
            stop = min(start + len(batch), end)
            for block in blocks:
                if wanted := range(max(block.start, start) - start, min(block.stop, stop) - start):
                    # A slice would keep the whole batch in memory.
                    yield batch.take(list(wanted))
            if (start := stop) == end:
                break


def _nodes(table: Any) -> list[Node]:
    nodes: list[Node] = []
    waiting: deque[tuple[str, int | None, Any]] = deque(
        (name, None, cells.combine_chunks())
        for name, cells in zip(table.column_names, table.columns, strict=True)
        if column_name(name) and not _NAMELESS_INDEX.fullmatch(name)
    )
    while waiting:
        name, parent, cells = waiting.popleft()
        rows = len(cells)
        while any(is_list(cells.type) for is_list in _LISTS):
            cells = cells.flatten()
        column = None
        if pa.types.is_struct(cells.type):
            fields = zip(cells.type, cells.flatten(), strict=True)
            waiting += ((field.name, len(nodes), values) for field, values in fields)
        else:
            column = _column(cells, max(rows, len(cells)))
        nodes.append(Node(column_name(name), parent, column=column))
    return nodes


def _column(cells: Any, rows: int) -> Column:
    if pa.types.is_dictionary(cells.type):
        cells = cells.dictionary_decode()
    kind = cells.type
    declared = next((d for d, tests in _TYPES.items() if any(test(kind) for test in tests)), None)
    if pa.types.is_float32(kind):
        cells = cells.cast(pa.string()).cast(pa.float64())  # Or 0.1 is 0.10000000149011612.
    elif pa.types.is_timestamp(kind) and kind.unit == "ns":
        cells = cells.cast(pa.timestamp("us", kind.tz), safe=False)
    elif pa.types.is_time64(kind):
        cells = cells.cast(pa.time64("us"), safe=False)
    try:
        plain = [] if declared is DataType.BINARY else cells.drop_null().to_pylist()
    except (OverflowError, ValueError):
        plain = []  # Dates past the year 9999, which Python cannot hold.
    return Column(count_cells(plain), rows, declared)
