"""Following nodes whose name repeats, and whose numbers shift when one comes, goes or moves.

A stored IRI holds the digest of the tree as it was. So a guess at that tree can be checked, and
the right guess says which of today's nodes the IRI meant. Nodes that were added can be guessed,
and so can a namesake that was removed, but not the name of any other that is gone.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple, TypeAlias

from mamba_py.errors import MambaWarning
from mamba_py.ontology.schemas.nodes import Node, Schema, SchemaIri, tree_digest

_MOST_CHANGES = 4
# Each guess costs a pass over the tree. These bound the nodes of the guesses of one sort.
_EFFORT_IN_DOUBT = 300_000
_EFFORT_OTHERWISE = 30_000

_NUMBER = re.compile(r"\(\d+\)(?=/|$)")


class _Origin(NamedTuple):
    """One of today's nodes, or a copy of it that stands for a namesake that has been removed."""

    position: int
    is_copy: bool = False


_Tree: TypeAlias = dict[int | None, list[_Origin]]
"""The children of each node, by its position today."""
_Run: TypeAlias = tuple[int | None, list[_Origin]]
"""A parent, and some of its children that stand together."""


class Renumbering:
    def __init__(self, schema: Schema) -> None:
        self._schema, self._nodes = schema, tuple(Node(*node[:3]) for node in schema.nodes)
        self._paths = set(_paths(schema))
        self._repeated = {_NUMBER.sub("", path) for path in self._paths if _NUMBER.search(path)}
        self._has_warned = False

    def path_today(self, stored: SchemaIri) -> str | None:
        """None if the node is gone. A warning says so if the path may now be a namesake's."""
        if not (self._schema.may_repeat_names or self._repeated):
            return stored.path if stored.path in self._paths else None
        is_in_doubt = _NUMBER.sub("", stored.path) in self._repeated
        effort = _EFFORT_IN_DOUBT if is_in_doubt else _EFFORT_OTHERWISE
        moves = _moves(self._nodes, stored.digest, effort)
        path = stored.path if moves is None else moves.get(stored.path)
        if path not in self._paths:
            return None
        if is_in_doubt and not self._is_unmoved(stored.path, moves):
            message = (
                f"{self._schema.name} has changed and repeats a name, so check what is stored on "
                f"{stored.path[:200]}: it is taken for today's {path[:200]}"
            )
            warnings.warn(message, MambaWarning, stacklevel=2)
        elif moves is None:
            self._warn_of_lost_tree()
        return path

    def _warn_of_lost_tree(self) -> None:
        """The first of two namesakes has the path of a node that never had any."""
        if not self._has_warned:
            self._has_warned = True
            message = (
                f"{self._schema.name} has changed, and what is stored on its nodes goes by their "
                "names: if you removed one of two with the same name, check the one that is left"
            )
            warnings.warn(message, MambaWarning, stacklevel=3)

    def _is_unmoved(self, path: str, moves: dict[str, str | None] | None) -> bool:
        """Whether the node's namesakes are known to be the same ones as before, in their order."""
        name = _NUMBER.sub("", path)
        before = {old: new for old, new in (moves or {}).items() if _NUMBER.sub("", old) == name}
        return before == {each: each for each in self._paths if _NUMBER.sub("", each) == name}


@lru_cache(maxsize=64)
def _moves(nodes: tuple[Node, ...], digest: str, effort: int) -> dict[str, str | None] | None:
    """Today's path for each path of the tree with this digest. None if no guess is that tree."""
    for guess in _guesses(nodes, effort // max(len(nodes), 1)):
        origins, earlier = _listed(nodes, guess)
        if tree_digest(earlier) == digest:
            today = _paths(Schema("", nodes))
            before = _paths(Schema("", [Node(*node) for node in earlier]))
            return {
                path: None if origin.is_copy else today[origin.position]
                for path, origin in zip(before, origins, strict=True)
            }
    return None


def _guesses(nodes: tuple[Node, ...], limit: int) -> Iterator[_Tree]:
    """Earlier trees, those with the fewest changes first."""
    tree: _Tree = defaultdict(list)
    for position, node in enumerate(nodes):
        tree[node.parent].append(_Origin(position))
    runs = list(islice(_runs(tree), limit))
    for changes in range(1, _MOST_CHANGES + 1):
        yield from islice(_before_adding(tree, runs, changes), limit)
        smaller = islice(_before_adding(tree, runs, changes - 1), limit)
        yield from islice(chain.from_iterable(_other_namesakes(nodes, t) for t in smaller), limit)


def _runs(tree: _Tree) -> Iterator[_Run]:
    """Short ones first, and then late ones, since to add a namesake last renumbers no other."""
    families, length = list(tree.items()), 0
    while families := [family for family in families if len(family[1]) > length]:
        length += 1
        for parent, children in families:
            for start in reversed(range(len(children) - length + 1)):
                yield parent, children[start : start + length]


def _before_adding(tree: _Tree, runs: list[_Run], count: int) -> Iterator[_Tree]:
    """In an order that combines all the short runs before it tries a longer one."""
    if not count:
        yield tree
        return
    for at, (parent, run) in enumerate(runs):
        added = set(run)
        rest = tree | {parent: [child for child in tree[parent] if child not in added]}
        if len(rest[parent]) + len(run) == len(tree[parent]):
            yield from _before_adding(rest, runs[:at] if count > 1 else [], count - 1)


def _other_namesakes(nodes: tuple[Node, ...], tree: _Tree) -> Iterator[_Tree]:
    """Before two namesakes changed places, or one was removed."""
    for parent, children in tree.items():
        namesakes = defaultdict(list)
        for at, child in enumerate(children):
            namesakes[nodes[child.position].name].append(at)
        for places in sorted(namesakes.values(), key=len, reverse=True):
            for first, second in combinations(places, 2):
                swapped = children.copy()
                swapped[first], swapped[second] = children[second], children[first]
                yield tree | {parent: swapped}
            for model in places:
                copy = children[model]._replace(is_copy=True)
                for at in reversed(range(len(children) + 1)):
                    yield tree | {parent: [*children[:at], copy, *children[at:]]}


def _listed(
    nodes: tuple[Node, ...], tree: _Tree
) -> tuple[list[_Origin], list[tuple[str, int | None, str]]]:
    """The nodes of a guess, level by level as the readers list them."""
    origins = list(tree[None])
    parents: list[int | None] = [None] * len(origins)
    for at, (position, is_copy) in enumerate(origins):
        if children := tree.get(position):
            origins += [_Origin(c.position, True) for c in children] if is_copy else children
            parents += [at] * len(children)
    listed = zip(origins, parents, strict=True)
    return origins, [(nodes[at].name, parent, nodes[at].label) for (at, _), parent in listed]


def _paths(schema: Schema) -> list[str]:
    return [iri.partition("#")[2] for iri in schema.iris]
