"""The entities around each entity in its own ontology, as sorted pairs of constants."""

import numpy as np

from mamba_py.arrays import Pairs, chain, distinct, find_all, places
from mamba_py.matching.pair import Pair

STEPS = 3
MAX_NEIGHBOURS = 50
"""For each entity and relation. The rest of a hub's neighbours say little of it."""


def itself(pair: Pair) -> Pairs:
    entities = np.flatnonzero(pair.kinds)
    return entities, entities


def just_above(pair: Pair) -> Pairs:
    """Superclasses, wholes and broader concepts."""
    return _sorted(*(_links(pair, name) for name in ("parents", "wholes", "broader")))


def holders(pair: Pair) -> Pairs:
    """What is just above a class, and a property's domain."""
    return _sorted(pair.once(just_above), _links(pair, "domains"), _links(pair, "usual_domains"))


def below(pair: Pair) -> Pairs:
    lower, upper = pair.once(just_above)
    return _sorted((upper, lower))


def above(pair: Pair) -> Pairs:
    """What lies up to `STEPS` steps above."""
    steps = [pair.once(just_above)]
    for _ in range(STEPS - 1):
        steps.append(_then(steps[-1], steps[0]))
    return _sorted(*steps)


def ends(pair: Pair) -> Pairs:
    """A property's domain and range."""
    relations = ("domains", "ranges", "usual_domains", "usual_ranges")
    return _sorted(*(_links(pair, relation) for relation in relations))


def linked(pair: Pair) -> Pairs:
    """A property's domain and range. For a class, its properties and the classes at their ends."""
    classes = pair.once(ends)
    properties = _sorted((classes[1], classes[0]))
    return _sorted(classes, properties, _then(properties, classes))


def _links(pair: Pair, relation: str) -> Pairs:
    ones, others = pair.both(lambda side: side.links(getattr(side.hierarchy, relation)))
    return ones, others


def _then(first: Pairs, second: Pairs) -> Pairs:
    i, j = find_all(second[0], first[1])
    return _sorted((first[0][i], second[1][j]))


def _sorted(*parts: Pairs) -> Pairs:
    starts, ends = map(chain, zip(*parts, strict=True))
    rows = distinct(starts, ends)
    rows = rows[starts[rows] != ends[rows]]
    rows = rows[places(starts[rows]) < MAX_NEIGHBOURS]
    return starts[rows], ends[rows]
