"""pandas and Polars frames as tables. Only who has one needs its library."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from mamba_py.ontology.objects import is_instance
from mamba_py.ontology.schemas.columns import Column, DataType
from mamba_py.ontology.schemas.databases import Table, database_nodes
from mamba_py.ontology.schemas.nodes import Node, Schema
from mamba_py.ontology.schemas.sampling import row_limit, sampled_blocks
from mamba_py.ontology.schemas.values import column_name, count_cells

_NAMELESS = re.compile(r"|Unnamed: \d+")
"""What `read_csv` calls a column with no name, such as a saved index."""
_TYPE_NAMES = {
    DataType.BOOLEAN: "bool",
    DataType.INTEGER: r"u?int\d",
    DataType.NUMBER: "float|double|decimal",
    DataType.DATE: "date|timestamp",
    DataType.TIME: r"time(\d|$)",
    DataType.TEXT: r"(large_)?str(?!uct)|categorical|enum",
    DataType.BINARY: "(large_)?binary",
}


def frames_schema(source: Any) -> Schema:
    if not isinstance(source, Mapping):
        return Schema("frame", _nodes(source, 1), is_in_memory=True)
    tables = [
        Table(column_name(key), _nodes(frame, len(source)), frame_key=key)
        for key, frame in source.items()
    ]
    return Schema("frames", database_nodes(tables), is_in_memory=True)


def _nodes(frame: Any, tables: int) -> list[Node]:
    blocks = sampled_blocks(len(frame), row_limit(len(frame.columns), tables))
    positions = [at for block in blocks for at in block]
    if is_instance(frame, "pandas", "DataFrame"):
        columns = _pandas_columns(frame.iloc[positions])
    else:
        columns = _polars_columns(frame[positions] if len(blocks) > 1 else frame)
    nodes = []
    for key, type_name, cells in columns:
        if not _NAMELESS.fullmatch(name := column_name(key)):
            plain = list(_plain(cells))
            fitting = (t for t, names in _TYPE_NAMES.items() if re.match(names, type_name, re.I))
            column = Column(
                count_cells(plain), max(len(positions), len(plain)), next(fitting, None)
            )
            nodes.append(Node(name, column=column, frame_key=key))
    return nodes


def _pandas_columns(frame: Any) -> Iterator[tuple[Hashable, str, list[object]]]:
    """The levels of the index that have names come first, as they do in a saved table."""
    levels = [
        (name, frame.index.get_level_values(at))
        for at, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    for key, series in (*levels, *frame.items()):
        cells = series.dropna()
        if str(cells.dtype) == "category":
            cells = cells.astype(cells.dtype.categories.dtype)
        type_name = str(cells.dtype)
        if type_name.lower() in ("float16", "float32"):
            cells = cells.astype(str).astype(float)  # Or 0.1 is 0.10000000149011612.
        elif type_name.startswith(("period", "interval")):
            cells = cells.astype(str)
        yield key, type_name, cells.tolist()


def _polars_columns(frame: Any) -> Iterator[tuple[Hashable, str, list[object]]]:
    for series in frame.iter_columns():
        cells, type_name = series.drop_nulls(), str(series.dtype)
        if type_name == "Float32":
            cells = cells.cast(str).cast(float)
        yield series.name, type_name, cells.to_list()


def _plain(cells: Iterable[Any]) -> Iterator[object]:
    """The items of a list count as cells, and NumPy's scalars and arrays as Python's."""
    for cell in cells:
        cell = cell.tolist() if hasattr(cell, "tolist") else cell
        yield from cell if isinstance(cell, list) else (cell,)
