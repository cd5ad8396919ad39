"""The paths of elements and attributes that an XML Schema allows in a document."""

import gc
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from xmlschema import XMLSchemaBase
from xmlschema.validators import XsdAttribute, XsdComplexType, XsdElement, XsdGroup

from mamba_py.ontology.schemas.nodes import Node
from mamba_py.ontology.schemas.unfolding import unfold
from mamba_py.ontology.schemas.xsd_files import build_schema
from mamba_py.settings import ReadOptions
from mamba_py.sources import Source

Part: TypeAlias = XsdElement | XsdAttribute | XsdComplexType


def xsd_nodes(source: Source, file: str, options: ReadOptions) -> list[Node]:
    nodes = _unfolded(build_schema(source, file, options), file)
    # What xmlschema builds is full of cycles, and over a hundred times the size of the file.
    # The collector is paused during reading, so all of that is in the youngest generation.
    gc.collect(0)
    return nodes


def _unfolded(schema: XMLSchemaBase, file: str) -> list[Node]:
    return unfold(_roots(schema), cache(_node), _complex_type, cache(_parts), file)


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
