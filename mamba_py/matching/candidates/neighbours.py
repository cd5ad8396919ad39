"""The entities around each entity in its own ontology."""

from functools import cache, cached_property

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Pairs, chain, distinct, find_all, places
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.table import Symbols


class Neighbours:
    """Each relation is pairs of constants, sorted."""

    def __init__(self, symbols: Symbols, criteria: Criteria) -> None:
        self._symbols = symbols
        self._steps = criteria.steps_above
        self.told = cache(self._told)

    def _told(self, relation: str) -> Pairs:
        """A table of the two hierarchies, by its name there."""
        ones, others = self._symbols.both(lambda s: s.links(getattr(s.hierarchy, relation)))
        return ones, others

    @cached_property
    def itself(self) -> Pairs:
        entities = chain(np.arange(side.start, side.label_start) for side in self._symbols.sides)
        return entities, entities

    @cached_property
    def just_above(self) -> Pairs:
        """Superclasses, wholes and broader concepts."""
        return merged(*map(self.told, ("parents", "wholes", "broader")))

    @cached_property
    def kinds_above(self) -> Pairs:
        """Superclasses and broader concepts, up to two steps above."""
        parents = merged(self.told("parents"), self.told("broader"))
        return merged(parents, followed(parents, parents))

    @cached_property
    def holders(self) -> Pairs:
        """What is just above an entity, and a property's domain."""
        return merged(self.just_above, self.told("domains"), self.told("usual_domains"))

    @cached_property
    def just_below(self) -> Pairs:
        lower, upper = self.just_above
        return merged((upper, lower))

    @cached_property
    def above(self) -> Pairs:
        """What lies up to a few steps above."""
        steps = [self.just_above]
        while len(steps) < self._steps and len(steps[-1][0]):
            steps.append(followed(steps[-1], steps[0]))
        return merged(*steps)

    @cached_property
    def ends(self) -> Pairs:
        """A property's domain and range."""
        return merged(*map(self.told, ("domains", "ranges", "usual_domains", "usual_ranges")))

    @cached_property
    def linked(self) -> Pairs:
        """A property's ends. For a class, its properties and the classes at their other ends."""
        properties = merged((self.ends[1], self.ends[0]))
        return merged(self.ends, properties, followed(properties, self.ends))


def followed(first: Pairs, second: Pairs) -> Pairs:
    """One step of the first relation, and then one of the second."""
    i, j = find_all(second[0], first[1])
    return merged((first[0][i], second[1][j]))


def merged(*relations: Pairs) -> Pairs:
    starts, ends = map(chain, zip(*relations, strict=True))
    rows = distinct(starts, ends)
    rows = rows[starts[rows] != ends[rows]]
    rows = rows[places(starts[rows]) < bounds.MOST_NEIGHBOURS]
    return starts[rows], ends[rows]
