"""Turning an alignment so that it runs from a given source to a given target."""

import warnings
from collections.abc import Container
from dataclasses import replace

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.errors import MambaWarning

_CONVERSE = {"<": ">", ">": "<", "HasInstance": "InstanceOf", "InstanceOf": "HasInstance"}


def orient(
    alignment: Alignment, sources: Container[str], targets: Container[str], name: str
) -> Alignment:
    """Turn each cell whose entities fit the two sets of IRIs better the other way round.

    A cell that fits both ways, as when the ontologies share IRIs, goes with most of the others.
    Cells about unknown entities are kept, and counted in a warning that starts with `name`.
    """

    def fit(first: str, second: str) -> int:
        return (first in sources) + (second in targets)

    gains = [
        fit(cell.entity2, cell.entity1) - fit(cell.entity1, cell.entity2) for cell in alignment
    ]
    backwards = sum(gain > 0 for gain in gains) > sum(gain < 0 for gain in gains)
    cells = tuple(
        turned(cell) if gain > 0 or (gain == 0 and backwards) else cell
        for cell, gain in zip(alignment, gains, strict=True)
    )
    unknown = [
        cell.entity2 if cell.entity1 in sources else cell.entity1
        for cell in cells
        if fit(cell.entity1, cell.entity2) < 2
    ]
    if unknown:
        message = (
            f"{name}: in {len(unknown)} of {len(cells)} cells an entity is not a class or "
            f"property of its ontology, such as {unknown[0][:200]!r}"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
    if backwards:
        alignment = replace(alignment, source=alignment.target, target=alignment.source)
    return replace(alignment, correspondences=cells)


def turned(cell: Correspondence) -> Correspondence:
    return Correspondence(cell.entity2, cell.entity1, converse(cell.relation), cell.confidence)


def converse(relation: str) -> str:
    """How the second entity relates to the first. An unknown relation is taken as symmetric."""
    return _CONVERSE.get(relation, relation)
