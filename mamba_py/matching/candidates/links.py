"""Entities that something other than their labels brings together."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property
from itertools import count
from typing import TypeAlias

from mamba_py.arrays import Pairs, chain, join_rare, mark, numbered
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Entity
from mamba_py.ontology.names import identifier

_Keys: TypeAlias = Callable[[Entity], Collection[str]]
_FEWEST_WORDS = 5
"""A shorter definition is mostly a remark, such as "To be revised"."""


class Links:
    """Each kind of link has a pair of entities once for each key that they share."""

    def __init__(self, symbols: Symbols, kinds: Kinds, criteria: Criteria) -> None:
        self._symbols = symbols
        self._kinds = kinds
        self._most_pairs = criteria.most_pairs

    @property
    def all(self) -> list[Pairs]:
        return [
            self.same_iri,
            self.shared_xrefs,
            self.referring,
            self.asserted,
            self.instances,
            self.same_definition,
        ]

    @cached_property
    def same_iri(self) -> Pairs:
        return self._sharing("sameIri", lambda e: (e.iri,), lambda e: (e.iri,))

    @cached_property
    def shared_xrefs(self) -> Pairs:
        return self._sharing("sharedXref", lambda e: e.xrefs, lambda e: e.xrefs)

    @cached_property
    def referring(self) -> Pairs:
        """One entity has the other's identifier as a cross-reference."""
        return self._naming("refersTo", lambda entity: entity.xrefs)

    @cached_property
    def asserted(self) -> Pairs:
        """One ontology calls its entity equivalent to the other's.

        What two releases both say of their own terms is no statement about each other.
        """
        firsts, seconds = self._naming("assertedEquivalent", lambda entity: entity.equivalents)
        is_shared = mark(chain(self.same_iri), len(self._symbols))
        is_across = ~(is_shared[firsts] & is_shared[seconds])
        return firsts[is_across], seconds[is_across]

    @cached_property
    def asserted_unequal(self) -> Pairs:
        """One ontology calls the other's entity broader, narrower or only related."""
        return self._naming("assertedEquivalent", lambda entity: entity.unequals)

    @cached_property
    def instances(self) -> Pairs:
        def names(entity: Entity) -> set[str]:
            return {name.replace("_", " ").casefold() for name in entity.instances}

        return self._sharing("sharedInstances", names, names)

    @cached_property
    def same_definition(self) -> Pairs:
        def text(entity: Entity) -> Collection[str]:
            is_sentence = entity.definition.count(" ") >= _FEWEST_WORDS
            return [entity.definition.casefold().rstrip(". ")] if is_sentence else []

        return self._sharing("sameDefinition", text, text)

    def _naming(self, kind: str, references: _Keys) -> Pairs:
        """One entity has the other's identifier among its references."""

        def own(entity: Entity) -> Collection[str]:
            return (identifier(entity.iri),)

        found = self._sharing(kind, references, own), self._sharing(kind, own, references)
        firsts, seconds = map(chain, zip(*found, strict=True))
        return firsts, seconds

    def _sharing(self, kind: str, first_keys: _Keys, second_keys: _Keys) -> Pairs:
        given = list(zip(self._symbols.sides, (first_keys, second_keys), strict=True))
        if kind not in self._most_pairs or not all(
            any(map(keys, side.ontology.entities)) for side, keys in given
        ):
            return chain([]), chain([])
        numbers = defaultdict[str, int](count().__next__)
        (firsts, left), (seconds, right) = (
            numbered(list(map(keys, side.ontology.entities)), numbers, side.start)
            for side, keys in given
        )
        i, j = join_rare(left, right, self._most_pairs[kind])
        are_comparable = self._kinds.are_comparable(firsts[i], seconds[j])
        return firsts[i][are_comparable], seconds[j][are_comparable]
