"""Entities that have equal labels or identifiers, and the pairs among them that have no rival."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import (
    Column,
    Hashes,
    Ints,
    Pairs,
    chain,
    find_all,
    flatten,
    greatest,
    group_rows,
    mark,
    mix,
)
from mamba_py.arrays import join as join_all
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import neighbours
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.ontology.model import Entity
from mamba_py.ontology.names import identifier

MAX_PAIRS_PER_KEY = 400
"""A label or identifier that would pair up more entities than this says nothing of any pair."""
MAX_PAIRS_PER_XREF = 4
"""A cross-reference on more entities names their category, and not the thing itself."""
_DEPTH = 5


class Compared(NamedTuple):
    """Entities of the first and the second side, each with one of its labels."""

    firsts: Ints
    seconds: Ints
    first_labels: Ints
    second_labels: Ints

    def take(self, rows: Column) -> "Compared":
        return Compared(*(column[rows] for column in self))


def join_rare(left: Column, right: Column, limit: int = MAX_PAIRS_PER_KEY) -> Pairs:
    """The join on the keys that give no more pairs than the limit."""
    keys, numbers = np.unique(np.concatenate((left, right)), return_inverse=True)
    left, right = numbers[: len(left)], numbers[len(left) :]
    pairs = np.bincount(left, minlength=len(keys)) * np.bincount(right, minlength=len(keys))
    rare = np.flatnonzero(pairs[left] <= limit)
    i, j = join_all(left[rare], right)
    return rare[i], j


def equal_labels(pair: Pair) -> Compared:
    """Labels with the same content words, in any order and inflection."""
    bags = pair.once(Bags)
    return _equal(pair, bags.bearers, bags.borne, np.zeros(len(bags.borne), np.uint64))


def _equal(pair: Pair, entities: Ints, labels: Ints, contexts: Hashes) -> Compared:
    bags = pair.once(Bags)
    keys = bags.content[labels] + bags.numbers[labels] + contexts
    ones, others = (
        np.flatnonzero((entities < pair.second.start) == side) for side in (True, False)
    )
    i, j = join_rare(keys[ones], keys[others])
    found = Compared(entities[ones[i]], entities[others[j]], labels[ones[i]], labels[others[j]])
    return found.take(pair.comparable(*found[:2]) & pair.same_language(*found[2:]))


def sharing(
    pair: Pair,
    ones: Callable[[Entity], Iterable[str]],
    others: Callable[[Entity], Iterable[str]],
    limit: int = MAX_PAIRS_PER_KEY,
) -> Pairs:
    """Like entities, once for each key among the first's `ones` and the second's `others`."""
    numbers: dict[str, int] = {}
    (firsts, left), (seconds, right) = (
        flatten(
            (
                [numbers.setdefault(key, len(numbers)) for key in keys(e)]
                for e in side.ontology.entities
            ),
            side.start,
        )
        for side, keys in zip(pair.sides, (ones, others), strict=True)
    )
    i, j = join_rare(left, right, limit)
    is_alike = pair.comparable(firsts[i], seconds[j])
    return firsts[i][is_alike], seconds[j][is_alike]


def same_iri(pair: Pair) -> Pairs:
    return sharing(pair, lambda entity: (entity.iri,), lambda entity: (entity.iri,))


def shared_xrefs(pair: Pair) -> Pairs:
    return sharing(
        pair, lambda entity: entity.xrefs, lambda entity: entity.xrefs, MAX_PAIRS_PER_XREF
    )


def referring(pair: Pair) -> Pairs:
    """One entity has the other's identifier as a cross-reference."""
    return _naming(pair, lambda entity: entity.xrefs)


def asserted(pair: Pair) -> Pairs:
    """One ontology calls its entity equivalent to the other's.

    What two releases both say of their own terms is no statement about each other.
    """
    firsts, seconds = _naming(pair, lambda entity: entity.equivalents)
    is_shared = mark(chain(pair.once(same_iri)), len(pair))
    is_across = ~(is_shared[firsts] & is_shared[seconds])
    return firsts[is_across], seconds[is_across]


def _naming(pair: Pair, references: Callable[[Entity], Iterable[str]]) -> Pairs:
    """One entity has the other's identifier among its references."""

    def own(entity: Entity) -> Iterable[str]:
        return (identifier(entity.iri),)

    found = [(chain([]), chain([]))]
    for side, keys in zip(pair.sides, ((references, own), (own, references)), strict=True):
        if any(map(references, side.ontology.entities)):
            found.append(sharing(pair, *keys))
    firsts, seconds = map(chain, zip(*found, strict=True))
    return firsts, seconds


def shared_instances(pair: Pair) -> Pairs:
    def names(entity: Entity) -> set[str]:
        return {name.replace("_", " ").casefold() for name in entity.instances}

    return sharing(pair, names, names)


def anchors(pair: Pair) -> Ints:
    """For each entity, the one that it and no other is named exactly like, or else -1."""
    return pair.once(anchoring)[0]


def anchoring(pair: Pair) -> tuple[Ints, Compared]:
    """The anchors, and the equal labels with those that only their place brings together.

    A repeated name, such as `other`, is unique again below anchored parents or domains.
    """
    bags, equal = pair.once(Bags), pair.once(equal_labels)
    partners = np.full(len(pair), -1)
    _pair_off(pair, equal, pair.once(same_iri), partners)
    starts, ends = pair.once(neighbours.holders)
    for _ in range(_DEPTH):
        loose = np.flatnonzero(partners[bags.bearers] < 0)
        rows, links = find_all(starts, bags.bearers[loose])
        is_placed = partners[ends[links]] >= 0
        rows, holders = loose[rows[is_placed]], ends[links[is_placed]]
        contexts = mix(mix(np.minimum(holders, partners[holders])))
        placed = _equal(pair, bags.bearers[rows], bags.borne[rows], contexts)
        _pair_off(pair, placed, (chain([]), chain([])), partners)
        placed = placed.take(partners[placed.firsts] == placed.seconds)
        if not len(placed.firsts):
            break
        equal = Compared(*map(chain, zip(equal, placed, strict=True)))
    return partners, equal


def _pair_off(pair: Pair, equal: Compared, same: Pairs, partners: Ints) -> None:
    """Note the pairs without an equally good rival.

    The same IRI goes before a name, a name before a synonym, and then equal order before another.
    """
    bags = pair.once(Bags)
    _, _, ones, others = equal
    distance = 4 * (bags.scope[ones] + bags.scope[others])
    distance += 2 * (bags.is_reworded[ones] | bags.is_reworded[others])
    distance += bags.sequence[ones] != bags.sequence[others]
    distance += 3 * ~pair.same_kind(equal.firsts, equal.seconds)
    firsts, seconds = chain((equal.firsts, same[0])), chain((equal.seconds, same[1]))
    closeness = chain((100 - distance, np.full(len(same[0]), 200)))
    rows, groups = group_rows((firsts, seconds), len(firsts))
    firsts, seconds, closeness = firsts[rows], seconds[rows], greatest(groups, closeness, len(rows))
    is_sure = np.ones(len(rows), np.bool_)
    for entities in (firsts, seconds):
        is_best = closeness == greatest(entities, closeness, len(pair))[entities]
        is_sure &= is_best & (np.bincount(entities[is_best], minlength=len(pair))[entities] == 1)
    partners[firsts[is_sure]], partners[seconds[is_sure]] = seconds[is_sure], firsts[is_sure]
