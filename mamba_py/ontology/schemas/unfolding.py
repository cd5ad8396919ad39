"""The tree of paths through definitions that use each other."""

import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

from mamba_py.errors import MambaWarning
from mamba_py.ontology.schemas.nodes import MAX_DEPTH, MAX_NODES, Node

Part = TypeVar("Part")
Kind = TypeVar("Kind")


def unfold(
    roots: Sequence[Part],
    described: Callable[[Part], Node],
    kind_of: Callable[[Part], Kind | None],
    parts_of: Callable[[Kind], Sequence[Part]],
    file: str,
) -> list[Node]:
    """Level by level. A part whose kind is open above it already is not opened again."""
    nodes: list[Node] = []
    level: list[tuple[Part, int | None, tuple[Kind, ...]]] = [(root, None, ()) for root in roots]
    for depth in range(1, MAX_DEPTH + 1):
        opened = []
        for part, parent, above in level:
            if (kind := kind_of(part)) is not None and kind not in above:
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
