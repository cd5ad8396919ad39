"""Several tables as one tree, with their foreign keys resolved."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mamba_py.ontology.schemas.nodes import Node


class ForeignKey(NamedTuple):
    columns: Sequence[str]
    table: str
    targets: Sequence[str] = ()
    """Columns of `table`. If none are named, they are those of its primary key."""


class Table(NamedTuple):
    name: str
    nodes: Sequence[Node]
    """Its columns, as they would be for the table alone."""
    definition: str = ""
    primary_key: Sequence[str] = ()
    foreign_keys: Sequence[ForeignKey] = ()
    frame_key: Hashable = None


def tables_of(nodes: Sequence[Node], name: str) -> list[Table]:
    """The nodes of a file as one table with this name or, if it has several, as `name.table`."""
    if not nodes[0].is_table:
        return [Table(name, nodes)]
    members: dict[int, list[Node]] = {}
    places: dict[int, tuple[int, int | None]] = {}
    for at, node in enumerate(nodes):
        if node.parent is None:
            members[at], places[at] = [], (at, None)
        else:
            table, parent = places[node.parent]
            places[at] = table, len(members[table])
            members[table].append(node._replace(parent=parent))
    return [Table(f"{name}.{nodes[at].name}", columns) for at, columns in members.items()]


def database_nodes(tables: Sequence[Table]) -> list[Node]:
    """The tables, and then the columns of each. Keys name columns in any letter case."""
    nodes = [
        Node(table.name, definition=table.definition, is_table=True, frame_key=table.frame_key)
        for table in tables
    ]
    positions: dict[tuple[str, str], int] = {}
    for at, table in enumerate(tables):
        first = len(nodes)
        for node in table.nodes:
            positions[table.name.casefold(), node.name.casefold()] = len(nodes)
            nodes.append(node._replace(parent=at if node.parent is None else first + node.parent))

    def find(table: str, column: str) -> int | None:
        return positions.get((table.casefold(), column.casefold()))

    primary_keys = {table.name.casefold(): table.primary_key for table in tables}
    for table in tables:
        for name in table.primary_key:
            if (own := find(table.name, name)) is not None and (column := nodes[own].column):
                nodes[own] = nodes[own]._replace(column=replace(column, is_key=True))
        for key in table.foreign_keys:
            targets = key.targets or primary_keys.get(key.table.casefold(), ())
            for name, target in zip(key.columns, targets, strict=False):
                if (own := find(table.name, name)) is not None and (column := nodes[own].column):
                    column = replace(column, references=find(key.table, target))
                    nodes[own] = nodes[own]._replace(column=column)
    return nodes
