"""Alignments that name things as their owner does: by column, path or CURIE, and not by IRI."""

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from pathlib import PurePath
from unicodedata import normalize
from urllib.parse import quote, unquote

from mamba_py.alignment.content import NamedNode
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, USUAL_PREFIXES, namespace, short_name
from mamba_py.errors import FileError
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.schemas.nodes import Schema, SchemaOntology

_LISTED = 3


def named_nodes(source: Ontology, target: Ontology) -> dict[str, NamedNode]:
    """All the nodes of those that are schemas, by IRI."""
    schemas = [each.schema for each in (target, source) if isinstance(each, SchemaOntology)]
    return {
        iri: NamedNode(name, node.is_table, node.column is not None)
        for schema in schemas
        for iri, name, node in zip(schema.iris, schema.names, schema.nodes, strict=True)
    }


class NodeFinder:
    """Finds the nodes of a schema. The name that we would write goes before any other spelling."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._exact = dict(zip(schema.names, schema.iris, strict=True))

    def find(self, name: str) -> list[str]:
        """The IRIs that the name could mean."""
        if name in self._exact:
            return [self._exact[name]]
        return self._by_name.get(_folded(name)) or self._by_alias.get(_folded(name), [])

    def spell(self, iri: str) -> str:
        return self._schema.names[self._schema.iris.index(iri)]

    def unknown(self, name: str) -> str | None:
        """An IRI for a name that is not found: an alignment may outlive a column."""
        return f"{self._schema.iri}#{quote(name, errors='replace')}"

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _index(self._exact.items())

    @cached_property
    def _by_alias(self) -> dict[str, list[str]]:
        return _index(self._aliases())

    def _aliases(self) -> Iterator[tuple[str, str]]:
        """A column may come with or without its table, and that with or without its database."""
        schema = self._schema
        for node, iri in zip(schema.nodes, schema.iris, strict=True):
            yield node.name, iri
            yield unquote(iri.partition("#")[2]), iri
            if node.parent is None:
                yield f"{PurePath(schema.name).stem}.{node.name}", iri
            elif (table := schema.nodes[node.parent]).is_table:
                yield f"{table.name.rpartition('.')[2]}.{node.name}", iri


class EntityFinder:
    """Finds IRIs by their CURIEs, whose prefix is declared or is one that we would make up."""

    def __init__(self, iris: Iterable[str], prefixes: Iterable[Mapping[str, str]]) -> None:
        self._iris = frozenset(iris)
        self._prefixes = (*prefixes, BUILT_IN_PREFIXES, USUAL_PREFIXES)

    def find(self, name: str) -> list[str]:
        """The IRIs that the name could mean. One without a prefix is a local name."""
        prefix, colon, local = name.partition(":")
        expanded = (known[prefix] + local for known in self._prefixes if colon and prefix in known)
        if iri := next((iri for iri in (name, *expanded) if iri in self._iris), None):
            return [iri]
        if not colon:
            return [iri for _, iri in self._by_local_name.get(name, ())]
        namesakes = self._by_local_name.get(local, ())
        # A made-up prefix that another namespace has already is given a number.
        for wanted in (prefix.lower(), prefix.lower().rstrip(string.digits)):
            if found := [iri for made_up, iri in namesakes if made_up == wanted]:
                return found
        return []

    def spell(self, iri: str) -> str:
        return iri

    def unknown(self, name: str) -> str | None:
        """An IRI for a name that is not found, if it has a prefix."""
        prefix, colon, local = name.partition(":")
        if not colon or any(map(str.isspace, name)):
            return None
        return next((known[prefix] + local for known in self._prefixes if prefix in known), name)

    @cached_property
    def _by_local_name(self) -> dict[str, list[tuple[str, str]]]:
        made_up = cache(lambda start: short_name(start).lower())
        found = defaultdict(list)
        for iri in sorted(self._iris):
            start = namespace(iri)
            found[iri[len(start) :]].append((made_up(start), iri))
        return found


def with_iris(
    alignment: Alignment,
    source: Ontology,
    target: Ontology,
    file: str,
    *,
    keep_unknown: bool = False,
) -> Alignment:
    """With IRIs in place of its names, and in its own direction, which may be either.

    A plain name that its ontology lacks is an error, or with `keep_unknown` stays as it is.
    """
    lines = alignment.name_lines
    if not lines:
        return alignment
    sides = [
        (source, finder_in(source, target), "source"),
        (target, finder_in(target, source), "target"),
    ]
    columns = {cell.entity1 for cell in alignment}, {cell.entity2 for cell in alignment}

    def count_found(step: int) -> int:
        pairs = zip(columns, sides[::step], strict=True)
        return sum(bool(finder.find(name)) for names, (_, finder, _) in pairs for name in names)

    if count_found(-1) > count_found(1):
        sides.reverse()
    nodes = dict(alignment.nodes)

    def iri_of(name: str, at: int) -> str:
        _, finder, role = sides[at]
        found = finder.find(name)
        if not found and name not in lines:
            return name
        if len(found) > 1:
            choices = " or ".join(map(finder.spell, found[:_LISTED]))
            raise FileError(file, f"{name[:80]!r} could be {choices} in the {role}", lines[name])
        if found:
            return found[0]
        if (iri := finder.unknown(name)) is None:
            if keep_unknown:
                return name
            raise FileError(file, f"the {role} has nothing named {name[:80]!r}", lines[name])
        if isinstance(finder, NodeFinder):
            nodes[iri] = NamedNode(name, is_column=True)
        return iri

    cells = tuple(
        cell._replace(entity1=iri_of(cell.entity1, 0), entity2=iri_of(cell.entity2, 1))
        for cell in alignment
    )
    first, second = (ontology.iri for ontology, _, _ in sides)
    return replace(
        alignment, correspondences=cells, source=first, target=second, nodes=nodes, name_lines={}
    )


def finder_in(own: Ontology, *others: Ontology) -> NodeFinder | EntityFinder:
    """A CURIE may have a prefix that only one of the `others` declares."""
    if isinstance(own, SchemaOntology):
        return NodeFinder(own.schema)
    iris = (*(term.iri for term in own.terms), *own.retired)
    return EntityFinder(iris, (each.prefixes for each in (own, *others)))


def _index(spellings: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for name, iri in spellings:
        found[_folded(name)][iri] = None
    return {name: list(iris) for name, iris in found.items()}


def _folded(name: str) -> str:
    return " ".join(normalize("NFC", name).casefold().split())
