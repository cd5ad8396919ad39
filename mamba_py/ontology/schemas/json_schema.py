"""The properties that a JSON Schema allows, as a tree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mamba_py.errors import FileError
from mamba_py.ontology.schemas.columns import Column, DataType
from mamba_py.ontology.schemas.json_references import References, Subschema
from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.unfolding import unfold
from mamba_py.ontology.schemas.values import cell_text, column_name
from mamba_py.settings import ReadOptions

_SAME_VALUE = ("allOf", "oneOf", "anyOf", "then", "else", "items", "prefixItems")
"""Their subschemas describe the value itself or the items of its list, which count as its own."""
MAX_STEPS = 2_000_000
"""From one subschema to another, for all properties together."""
_TYPES = {
    "string": DataType.TEXT,
    "integer": DataType.INTEGER,
    "number": DataType.NUMBER,
    "boolean": DataType.BOOLEAN,
}
_FORMATS = {
    "date": DataType.DATE,
    "date-time": DataType.DATE,
    "time": DataType.TIME,
    "binary": DataType.BINARY,
    "byte": DataType.BINARY,
}


class _Property(NamedTuple):
    name: str
    schemas: tuple[Subschema, ...]
    """Several alternatives may each describe it."""


def is_json_schema(document: Any) -> bool:
    """A record may name the schema that it follows, but not JSON Schema's own.

    Without `$schema` the keywords tell, of which GeoJSON's features have `properties` too.
    """
    if not isinstance(document, dict):
        return False
    if "$schema" in document:
        return "json-schema.org" in str(document["$schema"])
    if document.get("type") == "array" and isinstance(document.get("items"), dict):
        return True
    return (
        bool(_definitions(document))
        or any(isinstance(document.get(key), list) for key in ("allOf", "oneOf", "anyOf"))
        or (document.get("type") != "Feature" and _are_schemas(document.get("properties")))
    )


def json_schema_nodes(document: Any, url: str, file: str, options: ReadOptions) -> list[Node]:
    """The roots are the document's properties. A library has its definitions instead."""
    references = References(document, url, file, options)
    schema = _Schema(references, file)
    roots = schema.properties(schema.kind(_Property("", (references.root,))) or ())
    if not roots:
        named = (
            _Property(column_name(name), (references.root.inner(definition),))
            for name, definition in _definitions(document).items()
            if isinstance(definition, dict)
        )
        roots = [definition for definition in named if schema.kind(definition)]
    nodes = unfold(roots, schema.node, schema.kind, schema.properties, file)
    references.warn_of_faults()
    return nodes


class _Schema:
    def __init__(self, references: References, file: str) -> None:
        self._references, self._file, self._steps = references, file, 0
        self._closures: dict[tuple[Subschema, ...], list[Subschema]] = {}
        self._properties: dict[tuple[Subschema, ...], list[_Property]] = {}
        self._nodes: dict[_Property, Node] = {}

    def kind(self, owner: _Property) -> tuple[Subschema, ...] | None:
        """The subschemas that give it properties, or None if it holds plain values."""
        return tuple(part for part in self._parts(owner) if part.get("properties", dict)) or None

    def properties(self, kind: tuple[Subschema, ...]) -> list[_Property]:
        if kind not in self._properties:
            found: dict[str, list[Subschema]] = defaultdict(list)
            for part in kind:
                for name, schema in part.get("properties", dict).items():
                    if schema is not False and column_name(name):
                        found[column_name(name)] += (
                            [part.inner(schema)] if isinstance(schema, dict) else []
                        )
            self._properties[kind] = [_Property(n, tuple(given)) for n, given in found.items()]
        return self._properties[kind]

    def node(self, owner: _Property) -> Node:
        """A title is taken only from the property itself. That of its type names something else."""
        if owner not in self._nodes:
            parts = self._parts(owner)
            title = next(filter(None, (part.get("title", str) for part in owner.schemas)), "")
            text = next(filter(None, (part.get("description", str) for part in parts)), "")
            column = None if self.kind(owner) else Column(_values(parts), 0, _type(parts))
            self._nodes[owner] = Node(owner.name, None, column_name(title), cell_text(text), column)
        return self._nodes[owner]

    def _parts(self, owner: _Property) -> list[Subschema]:
        """Its own subschemas and all that they draw in, the nearest first."""
        if owner.schemas not in self._closures:
            parts, seen = list(owner.schemas), set(owner.schemas)
            for part in parts:
                for other in self._drawn_in(part):
                    if other not in seen:
                        seen.add(other)
                        parts.append(other)
            self._steps += len(parts)
            if self._steps > MAX_STEPS:
                cause = f"its properties draw in more than the limit of {MAX_STEPS:,} subschemas"
                raise FileError(self._file, cause)
            self._closures[owner.schemas] = parts
        return self._closures[owner.schemas]

    def _drawn_in(self, part: Subschema) -> Iterator[Subschema]:
        if target := self._references.target(part):
            yield target
        given = [part.content.get(keyword) for keyword in _SAME_VALUE]
        if not part.get("properties", dict):
            # The object is a map, whose values count as a list's items do.
            given += [part.content.get("additionalProperties")]
            given += part.get("patternProperties", dict).values()
        for schemas in given:
            for schema in schemas if isinstance(schemas, list) else [schemas]:
                if isinstance(schema, dict):
                    yield part.inner(schema)


def _values(parts: Sequence[Subschema]) -> dict[str, int]:
    listed = (
        value
        for part in parts
        for value in (
            *part.get("enum", list),
            *part.get("examples", list),
            part.content.get("const"),
            part.content.get("example"),
        )
    )
    return dict.fromkeys(filter(None, map(cell_text, listed)), 1)


def _type(parts: Sequence[Subschema]) -> DataType | None:
    """None unless all alternatives agree."""
    names = {
        str(name) for part in parts for name in part.get("type", list) or [part.get("type", str)]
    }
    types = {_TYPES[name] for name in names if name in _TYPES}
    if DataType.NUMBER in types:
        types.discard(DataType.INTEGER)
    if types == {DataType.TEXT}:
        formats = (part.get("format", str) for part in parts)
        types = {_FORMATS[name] for name in formats if name in _FORMATS} or types
    return types.pop() if len(types) == 1 else None


def _definitions(document: dict[str, Any]) -> dict[str, Any]:
    """Those of JSON Schema, old or new, or of OpenAPI."""
    components = document.get("components") if "openapi" in document else None
    libraries = (
        document.get("$defs"),
        document.get("definitions"),
        isinstance(components, dict) and components.get("schemas"),
    )
    return next(filter(_are_schemas, libraries), None) or {}


def _are_schemas(members: Any) -> bool:
    return (
        isinstance(members, dict)
        and all(isinstance(member, dict | bool) for member in members.values())
        and any(isinstance(member, dict) for member in members.values())
    )
