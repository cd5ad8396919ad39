"""Evidence about entities: their kind, their axioms, and a curator's decisions."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mamba_py.arrays import Ints, Mask, flatten
from mamba_py.logic.evidence import Table, Test
from mamba_py.logic.program import Mode
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.side import Side
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Kind


def _entities_of(side: Side) -> Table:
    return Table(np.arange(side.start, side.label_start))


def _of_kind(kind: Kind, pair: Pair) -> Table:
    return Table(np.flatnonzero(pair.of_entities(lambda entity: entity.kind is kind)))


def _plain_properties(pair: Pair) -> Table:
    return Table(np.flatnonzero(pair.of_entities(lambda entity: entity.is_plain)))


def _linked(relation: str, pair: Pair, *, backwards: bool = False) -> Table:
    columns = pair.both(lambda side: side.links(getattr(side.hierarchy, relation)))
    return Table(*(columns[::-1] if backwards else columns))


def _ask(pair: Pair, question: Callable[..., bool], *columns: Ints) -> Mask:
    """Put a question about entities of one ontology to its hierarchy."""
    answers = np.zeros(len(columns[0]), np.bool_)
    for side in pair.sides:
        inside = np.all([(side.start <= c) & (c < side.label_start) for c in columns], axis=0)
        entities = ((column[inside] - side.start).tolist() for column in columns)
        answers[inside] = list(map(partial(question, side.hierarchy), *entities))
    return answers


def _sub(pair: Pair) -> Test:
    def is_below(hierarchy: Hierarchy, narrower: int, broader: int) -> bool:
        return broader in hierarchy.ancestors(narrower)

    def above(constant: int) -> list[int]:
        side = pair.side(constant)
        found = side.hierarchy.ancestors(constant - side.start) if side.entity(constant) else ()
        return [side.start + ancestor for ancestor in sorted(found)]

    return Test(
        partial(_ask, pair, is_below),
        successors=lambda entities: flatten(map(above, entities.tolist()), 0),
    )


def _dis(pair: Pair) -> Test:
    return Test(
        partial(_ask, pair, Hierarchy.disjoint), occurs=partial(_ask, pair, Hierarchy.has_disjoint)
    )


_ENTITIES = ("entity", "entity")
PROVIDERS = (
    Provider("inSource", ("entity",), lambda pair: _entities_of(pair.source)),
    Provider("inTarget", ("entity",), lambda pair: _entities_of(pair.target)),
    Provider("isClass", ("entity",), partial(_of_kind, Kind.CLASS)),
    Provider("isObjectProperty", ("entity",), partial(_of_kind, Kind.OBJECT_PROPERTY)),
    Provider("isDataProperty", ("entity",), partial(_of_kind, Kind.DATA_PROPERTY)),
    Provider("isPlainProperty", ("entity",), _plain_properties),
    Provider("sameKind", _ENTITIES, lambda pair: Test(pair.same_kind), Mode.TEST),
    Provider("parent", _ENTITIES, partial(_linked, "parents")),
    Provider("partOf", _ENTITIES, partial(_linked, "wholes")),
    Provider("broader", _ENTITIES, partial(_linked, "broader")),
    Provider("inverse", _ENTITIES, partial(_linked, "inverses")),
    Provider("dom", _ENTITIES, partial(_linked, "domains", backwards=True)),
    Provider("ran", _ENTITIES, partial(_linked, "ranges", backwards=True)),
    Provider("domainIncludes", _ENTITIES, partial(_linked, "usual_domains", backwards=True)),
    Provider("rangeIncludes", _ENTITIES, partial(_linked, "usual_ranges", backwards=True)),
    Provider("sub", _ENTITIES, _sub, Mode.TEST),
    Provider("dis", _ENTITIES, _dis, Mode.TEST),
    Provider("oneToOne", (), lambda pair: Table(size=int(pair.settings.one_to_one))),
)
