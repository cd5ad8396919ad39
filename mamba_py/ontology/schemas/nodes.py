"""The tree that every kind of schema is read into, and its IRIs and entities."""

import hashlib
import json
import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from mamba_py.ontology.model import Entity, Kind, Label, Ontology, Scope
from mamba_py.ontology.schemas.columns import Column

MAX_DEPTH = 100
"""An IRI spells out its node's path, so the space that they take grows with depth squared."""

MAX_NODES = 50_000
"""Of a tree. Types that use each other give exponentially many paths."""

_LONGEST_STEP = 80
_NOT_IN_IRI = re.compile(r"[^\w.~!$&'()*+,;=:@/-]")
_IRI = re.compile(r"urn:schema:([^#]*):([\da-f]{8})(?:#(.*))?")


class SchemaIri(NamedTuple):
    """The parts of a node's IRI, still escaped. The IRI of the schema itself has no path."""

    file: str
    digest: str
    path: str


def split_iri(iri: str) -> SchemaIri | None:
    """None for an IRI that belongs to no schema."""
    parts = _IRI.fullmatch(iri)
    return SchemaIri(*parts.groups("")) if parts else None


class Node(NamedTuple):
    """An element, attribute, field or column. `parent` is the position of an earlier node."""

    name: str
    parent: int | None = None
    label: str = ""
    definition: str = ""
    column: Column | None = None
    is_table: bool = False
    """Whether this is one of the tables of a database, whose columns lie below it."""
    frame_key: Hashable = None
    """For a frame or its column, the name as its owner has it, which may be a number or tuple."""


def tree_digest(nodes: Sequence[tuple[str, int | None, str]]) -> str:
    """Of each node's name, parent and label."""
    return hashlib.sha256(json.dumps(nodes).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Schema:
    """The nodes of the file with this name, which is given without its folder."""

    name: str
    nodes: Sequence[Node]
    is_in_memory: bool = False
    """Whether it comes from data frames, so that its name says nothing about what it is."""
    may_repeat_names: bool = True
    """Whether its format lets siblings have one name, as a table's header does and SQL does not."""

    @cached_property
    def iri(self) -> str:
        """The rules take equal IRIs for proof of identity, so a file's name is not enough.

        The digest is of the tree and not the bytes: new rows or line endings rename nothing.
        """
        return f"urn:schema:{_escaped(self.name)}:{tree_digest([n[:3] for n in self.nodes])}"

    @cached_property
    def iris(self) -> list[str]:
        """Of each node, made of its path."""
        paths = self._paths(lambda name: " ".join(name.split())[:_LONGEST_STEP].rstrip(), "/")
        return [f"{self.iri}#{_escaped(path)}" for path in paths]

    @cached_property
    def names(self) -> list[str]:
        """Of each node, as its owner has it: `column`, `table.column`, or a tree's `a/b/c`."""
        return self._paths(str, ".")

    def _paths(self, spell: Callable[[str], str], after_table: str) -> list[str]:
        """The second node with one path gets `(2)`, and so on."""
        paths: list[str] = []
        uses: dict[str, int] = {}
        for node in self.nodes:
            path = wanted = spell(node.name or node.label) or "_"
            if node.parent is not None:
                joint = after_table if self.nodes[node.parent].is_table else "/"
                path = wanted = paths[node.parent] + joint + wanted
            while path in uses:
                uses[wanted] += 1
                path = f"{wanted}({uses[wanted]})"
            uses[path] = 1
            paths.append(path)
        return paths

    def to_ontology(self) -> Ontology:
        """All nodes are of one kind, since one schema's attribute is another's element."""
        entities = (
            Entity(
                iri,
                Kind.CLASS,
                _labels(node),
                node.definition,
                broader=() if node.parent is None else (self.iris[node.parent],),
            )
            for iri, node in zip(self.iris, self.nodes, strict=True)
        )
        return SchemaOntology(self.iri, tuple(sorted(entities)), frozenset(), schema=self)


@dataclass(frozen=True)
class SchemaOntology(Ontology):
    """It keeps the order of the nodes, which tells those with one name apart."""

    schema: Schema = field(kw_only=True, compare=False, repr=False)


def _labels(node: Node) -> tuple[Label, ...]:
    scopes = {node.name.removeprefix("@"): Scope.LOCAL_NAME, node.label: Scope.PREFERRED}
    return tuple(sorted(Label(text, "", scope) for text, scope in scopes.items() if text))


def _escaped(text: str) -> str:
    return _NOT_IN_IRI.sub(lambda found: quote(found[0], errors="replace"), text)
