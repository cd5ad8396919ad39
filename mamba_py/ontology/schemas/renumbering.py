"""Following nodes whose name repeats, and whose numbers shift when one comes, goes or moves.

A stored IRI holds the digest of the tree as it was. So a guess at that tree can be checked, and
the right guess says which of today's nodes the IRI meant.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from mamba_py.ontology.schemas.nodes import Node, Schema

_NODES_TO_GUESS = 100_000
"""Each guess costs a pass over the tree. This bounds the nodes of all guesses together."""

_NUMBER = re.compile(r"\(\d+\)$")


class _Origin(NamedTuple):
    """One of today's nodes, or a copy of it that stands for a namesake that has been removed."""

    position: int
    is_copy: bool = False


def renumbered(schema: Schema, version: str) -> dict[str, str] | None:
    """Today's IRI for each surviving node of the schema whose IRI was `version`.

    None unless the two differ by one namesake that was added or removed, or two that swapped.
    """
    children: dict[int | None, list[_Origin]] = defaultdict(list)
    places: dict[tuple[int | None, str], list[int]] = defaultdict(list)
    for position, (node, iri) in enumerate(zip(schema.nodes, schema.iris, strict=True)):
        places[node.parent, _NUMBER.sub("", iri)].append(len(children[node.parent]))
        children[node.parent].append(_Origin(position))
    guesses = (
        children | {parent: earlier}
        for undo in (_before_adding, _before_swapping, _before_removing)
        for (parent, _), namesakes in sorted(places.items(), key=lambda item: -len(item[1]))
        for earlier in undo(children[parent], namesakes)
    )
    for guess in islice(guesses, _NODES_TO_GUESS // max(len(schema.nodes), 1)):
        earlier_schema, origins = _rebuilt(schema, guess)
        if earlier_schema.iri == version:
            return {
                iri: schema.iris[origin.position]
                for iri, origin in zip(earlier_schema.iris, origins, strict=True)
                if not origin.is_copy
            }
    return None


# Of equal neighbours, the last is taken for the one that came or went, as it renumbers no other.
def _before_adding(siblings: list[_Origin], namesakes: list[int]) -> Iterator[list[_Origin]]:
    for at in reversed(namesakes) if len(namesakes) > 1 else ():
        yield siblings[:at] + siblings[at + 1 :]


def _before_removing(siblings: list[_Origin], namesakes: list[int]) -> Iterator[list[_Origin]]:
    for model in namesakes:
        copy = siblings[model]._replace(is_copy=True)
        for at in reversed(range(len(siblings) + 1)):
            yield [*siblings[:at], copy, *siblings[at:]]


def _before_swapping(siblings: list[_Origin], namesakes: list[int]) -> Iterator[list[_Origin]]:
    for first, second in combinations(namesakes, 2):
        swapped = siblings.copy()
        swapped[first], swapped[second] = siblings[second], siblings[first]
        yield swapped


def _rebuilt(
    schema: Schema, children: dict[int | None, list[_Origin]]
) -> tuple[Schema, list[_Origin]]:
    """The schema in which the nodes have these children, level by level as the readers list it."""
    nodes: list[Node] = []
    origins: list[_Origin] = []
    pending: deque[tuple[_Origin, int | None]] = deque((root, None) for root in children[None])
    while pending:
        origin, parent = pending.popleft()
        for child in children.get(origin.position, ()):
            pending.append((_Origin(child.position, child.is_copy or origin.is_copy), len(nodes)))
        node = schema.nodes[origin.position]
        nodes.append(Node(node.name, parent, node.label))
        origins.append(origin)
    return Schema(schema.name, nodes), origins
