"""The paths of elements and attributes that an XML Schema allows in a document."""

import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from xmlschema import XMLSchemaBase
from xmlschema.validators import XsdAttribute, XsdComplexType, XsdElement, XsdGroup

from mamba_py.errors import MambaWarning
from mamba_py.ontology.schemas.nodes import MAX_DEPTH, Node
from mamba_py.ontology.schemas.xsd_files import build_schema
from mamba_py.settings import ReadOptions
from mamba_py.sources import Source

MAX_NODES = 50_000
"""Types that use each other give exponentially many paths. Levels beyond this are left out."""

Part: TypeAlias = XsdElement | XsdAttribute | XsdComplexType


def xsd_nodes(source: Source, file: str, options: ReadOptions) -> list[Node]:
    """Level by level. An element whose type is open above it already is not opened again."""
    schema = build_schema(source, file, options)
    parts_of, described = cache(_parts), cache(_node)
    nodes: list[Node] = []
    level: list[tuple[Part, int | None, tuple[XsdComplexType, ...]]]
    level = [(root, None, ()) for root in _roots(schema)]
    for depth in range(1, MAX_DEPTH + 1):
        opened = []
        for part, parent, above in level:
            if (kind := _complex_type(part)) is not None and kind not in above:
                opened.append((parts_of(kind), len(nodes), (*above, kind)))
            nodes.append(described(part)._replace(parent=parent))
        size = sum(len(parts) for parts, _, _ in opened)
        if not size:
            break
        if len(nodes) + size > MAX_NODES or depth == MAX_DEPTH:
            message = (
                f"{file}: left out the paths of more than {depth} steps, as the limits are "
                f"{MAX_NODES:,} nodes and {MAX_DEPTH} steps"
            )
            warnings.warn(message, MambaWarning, stacklevel=2)
            break
        level = [(part, at, above) for parts, at, above in opened for part in parts]
    return nodes


def _roots(schema: XMLSchemaBase) -> Sequence[Part]:
    """The global elements that lie in no other. A library of types has its types instead."""
    elements = [e for e in schema.elements.values() if not e.abstract]
    if not elements:
        return [kind for kind in schema.types.values() if isinstance(kind, XsdComplexType)]
    inner = _reached(elements)
    roots = [element for element in elements if element not in inner]
    # Elements that only hold each other have no top, so the first that is declared serves.
    reached = {*roots, *_reached(roots)}
    for element in elements:
        if element not in reached:
            roots.append(element)
            reached |= _reached([element])
    return roots


def _reached(starts: Sequence[Part]) -> set[Part]:
    """The declarations of all that lies below these."""
    found: set[Part] = set()
    seen, pending = set(), list(starts)
    while pending:
        if (kind := _complex_type(pending.pop())) is not None and kind not in seen:
            seen.add(kind)
            parts = _parts(kind)
            found.update(parts)
            pending += parts
    return found


def _complex_type(part: Part) -> XsdComplexType | None:
    kind = part.type if isinstance(part, XsdElement) else part
    return kind if isinstance(kind, XsdComplexType) else None


def _parts(kind: XsdComplexType) -> list[Part]:
    """One name in several branches of a choice is one path."""
    parts: dict[str | None, Part] = {}
    for element in _elements(kind):
        parts.setdefault(element.name, element)
    attributes = (a for a in kind.attributes.values() if isinstance(a, XsdAttribute))
    return [*parts.values(), *(a for a in attributes if a.use != "prohibited")]


def _elements(kind: XsdComplexType) -> Iterator[XsdElement]:
    if isinstance(kind.content, XsdGroup):
        for particle in kind.content.iter_elements():
            if isinstance(particle, XsdElement) and particle.max_occurs != 0:
                declared = particle if particle.ref is None else particle.ref
                substitutes = sorted(declared.iter_substitutes(), key=lambda other: other.name)
                yield from substitutes if declared.abstract else (declared, *substitutes)


def _node(part: Part) -> Node:
    name = f"{'@' if isinstance(part, XsdAttribute) else ''}{part.local_name}"
    notes = part.annotation.documentation if part.annotation is not None else ()
    return Node(
        name, definition=" ".join(w for n in notes for t in n.itertext() for w in t.split())
    )
