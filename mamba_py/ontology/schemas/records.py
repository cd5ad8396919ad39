"""The fields of JSON records as a tree, with the values that the records give them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.databases import Table, database_nodes
from mamba_py.ontology.schemas.nodes import MAX_DEPTH, MAX_NODES, Node
from mamba_py.ontology.schemas.sampling import row_limit, sampled_blocks
from mamba_py.ontology.schemas.values import column_name, count_cells

_FEWEST_KEYED_RECORDS = 20


def document_nodes(document: Any, file: str, tables: int = 1) -> list[Node]:
    """A list of records, one record, or an object that holds nothing but lists of records."""
    if isinstance(document, dict):
        if document.keys() - {"index"} == {"columns", "data"} and _is_split(document):
            names = list(map(column_name, document["columns"]))
            document = [dict(zip(names, row, strict=False)) for row in document["data"]]
        elif _is_database(document) and len(document) == 1:
            (document,) = document.values()
        elif _is_database(document):
            tables *= len(document)
            return database_nodes(
                [
                    Table(column_name(name), record_nodes(_sampled(rows, tables), file))
                    for name, rows in sorted(document.items())
                ]
            )
        elif _is_keyed(document) and _all_objects(document) and not _is_by_column(document):
            document = list(document.values())
    return record_nodes(
        _sampled(document, tables) if isinstance(document, list) else [document], file
    )


def record_nodes(records: Sequence[Any], file: str) -> list[Node]:
    """Level by level, and in the order of their names, since records may give them in any."""
    objects = [record for record in records if isinstance(record, dict)]
    if records and not objects:
        raise FileError(file, 'the JSON holds no records, such as [{"name": "value"}]')
    nodes: list[Node] = []
    level: list[tuple[int | None, list[dict[str, Any]]]] = [(None, objects)]
    for _depth in range(MAX_DEPTH):
        below: list[tuple[int | None, list[dict[str, Any]]]] = []
        for parent, owners in level:
            for name, given in _fields(owners):
                items = list(_items(given))
                inner = [item for item in items if isinstance(item, dict)]
                values = count_cells(_sampled(items, 1))
                rows = min(max(len(owners), len(items)), row_limit(1))
                if inner:
                    below.append((len(nodes), _sampled(inner, 1)))
                column = Column(values, rows) if values or not inner else None
                nodes.append(Node(name, parent, column=column))
                if len(nodes) > MAX_NODES:
                    cause = f"the records have more than {MAX_NODES:,} fields, which is the limit"
                    raise FileError(file, cause)
        if not (level := below):
            return nodes
    raise FileError(file, f"the records are more than {MAX_DEPTH} levels deep, which is the limit")


def _fields(owners: list[dict[str, Any]]) -> list[tuple[str, list[Any]]]:
    given: dict[str, list[Any]] = defaultdict(list)
    for owner in owners:
        for key, value in owner.items():
            given[key].append(value)
    return [(name, given[key]) for key in sorted(given) if (name := column_name(key))]


def _items(values: list[Any]) -> Iterator[Any]:
    """What lists hold counts as the field's own."""
    waiting = values[::-1]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict) and _is_keyed(value):
            waiting += reversed(value.values())
        else:
            yield value


def _is_keyed(value: dict[str, Any]) -> bool:
    """Whether an object's keys are data: row numbers, as pandas writes them, or ids of records."""
    if _is_numbered(value):
        return True
    if len(value) < _FEWEST_KEYED_RECORDS or not _all_objects(value):
        return False
    first, *others = value.values()
    return 2 * sum(not first.keys().isdisjoint(other) for other in others) > len(others)


def _is_numbered(value: dict[str, Any]) -> bool:
    return bool(value) and all(map(str.isdecimal, value))


def _is_by_column(document: dict[str, Any]) -> bool:
    """pandas' usual layout, with an object for each column."""
    return all(map(_is_numbered, document.values()))


def _all_objects(value: dict[str, Any]) -> bool:
    return all(isinstance(member, dict) for member in value.values())


def _is_database(document: dict[str, Any]) -> bool:
    return any(document.values()) and all(
        isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
        for rows in document.values()
    )


def _is_split(document: dict[str, Any]) -> bool:
    """pandas' layout with the names in one list, and a list for each row."""
    columns, data = document["columns"], document["data"]
    is_listed = isinstance(columns, list) and isinstance(data, list)
    return is_listed and all(isinstance(row, list) for row in data)


def _sampled(items: list[Any], tables: int) -> list[Any]:
    width = len(items[0]) if items and isinstance(items[0], dict) else 1
    blocks = sampled_blocks(len(items), row_limit(width, tables))
    return [item for block in blocks for item in items[block.start : block.stop]]
