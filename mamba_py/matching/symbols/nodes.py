"""The nodes of two schemas, by their constants."""

from collections.abc import Iterable, Sequence

import numpy as np

from mamba_py.arrays import Ints, Mask, mark
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.schemas.columns import Column
from mamba_py.ontology.schemas.nodes import Node, SchemaOntology


class Nodes:
    """There are none unless both sides are schemas. Arrays are indexed by constant."""

    def __init__(self, symbols: Symbols) -> None:
        size = len(symbols) * symbols.are_schemas
        self.by_constant: dict[int, Node] = {}
        """In the order of the files."""
        self.parents: Ints = np.full(size, -1)
        self.references: Ints = np.full(size, -1)
        """For a foreign key, the column that it refers to."""
        self.previous: Ints = np.full(size, -1)
        """The node before it with the same parent."""
        self.sides: list[Ints] = []
        for side in symbols.sides if symbols.are_schemas else ():
            assert isinstance(side.ontology, SchemaOntology)
            schema = side.ontology.schema
            self._add(schema.nodes, [side.entity_constants[iri] for iri in schema.iris])
        self.has_children: Mask = mark(self.parents[self.parents >= 0], size)
        self.is_table: Mask = self.such(x.is_table for x in self.by_constant.values())
        keys = np.array([at for at, column in self.columns.items() if column.is_key], np.int64)
        is_whole = np.bincount(self.parents[keys] + 1)[self.parents[keys] + 1] == 1
        self.is_key: Mask = mark(keys[is_whole], size)
        """Whether it is by itself the primary key of its table."""

    def such(self, conditions: Iterable[bool]) -> Mask:
        """By constant, from a condition for each node in order."""
        found = np.zeros(len(self.parents), np.bool_)
        found[list(self.by_constant)] = list(conditions)
        return found

    @property
    def columns(self) -> dict[int, Column]:
        return {at: node.column for at, node in self.by_constant.items() if node.column}

    def _add(self, nodes: Sequence[Node], constants: list[int]) -> None:
        self.sides.append(np.sort(np.array(constants, np.int64)))
        latest: dict[int | None, int] = {}
        for constant, node in zip(constants, nodes, strict=True):
            self.by_constant[constant] = node
            self.previous[constant], latest[node.parent] = latest.get(node.parent, -1), constant
            if node.parent is not None:
                self.parents[constant] = constants[node.parent]
            if node.column and node.column.references is not None:
                self.references[constant] = constants[node.column.references]
