"""What each ontology says of its own entities: their kinds and their axioms."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mamba_py.arrays import Ints, Mask, flatten
from mamba_py.logic.evidence import Table, Test
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.inputs import OneToOne
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Entity, Kind

PROVIDERS = Providers()


@PROVIDERS.within("inSource(entity)")
def in_source(symbols: Symbols) -> Columns:
    return [np.arange(symbols.source.start, symbols.source.label_start)]


@PROVIDERS.within("inTarget(entity)")
def in_target(symbols: Symbols) -> Columns:
    return [np.arange(symbols.target.start, symbols.target.label_start)]


def _entities_that(name: str, condition: Callable[[Entity], bool]) -> None:
    @PROVIDERS.within(f"{name}(entity)")
    def entities(symbols: Symbols) -> Columns:
        return [np.flatnonzero(symbols.of_entities(condition))]


_entities_that("isClass", lambda entity: entity.kind is Kind.CLASS)
_entities_that("isObjectProperty", lambda entity: entity.kind is Kind.OBJECT_PROPERTY)
_entities_that("isDataProperty", lambda entity: entity.kind is Kind.DATA_PROPERTY)
_entities_that("isPlainProperty", lambda entity: entity.is_plain)


def _told(name: str, relation: str, *, class_first: bool = False) -> None:
    @PROVIDERS.within(f"{name}(entity, entity)")
    def pairs(neighbours: Neighbours) -> Columns:
        return neighbours.told(relation)[:: -1 if class_first else 1]


_told("parent", "parents")
_told("partOf", "wholes")
_told("broader", "broader")
_told("inverse", "inverses")
_told("dom", "domains", class_first=True)
_told("ran", "ranges", class_first=True)
_told("domainIncludes", "usual_domains", class_first=True)
_told("rangeIncludes", "usual_ranges", class_first=True)


@PROVIDERS.test("sameKind(entity, entity)")
def same_kind(kinds: Kinds) -> Test:
    return Test(kinds.agree)


@PROVIDERS.test("sub(entity, entity)")
def sub(symbols: Symbols) -> Test:
    def is_below(hierarchy: Hierarchy, narrower: int, broader: int) -> bool:
        return broader in hierarchy.ancestors(narrower)

    def above(constant: int) -> list[int]:
        side = symbols.side(constant)
        found = side.hierarchy.ancestors(constant - side.start) if side.entity(constant) else ()
        return [side.start + ancestor for ancestor in sorted(found)]

    return Test(
        partial(_ask, symbols, is_below),
        successors=lambda entities: flatten(map(above, entities.tolist()), 0),
    )


@PROVIDERS.test("dis(entity, entity)")
def dis(symbols: Symbols) -> Test:
    return Test(
        partial(_ask, symbols, Hierarchy.disjoint),
        occurs=partial(_ask, symbols, Hierarchy.has_disjoint),
    )


@PROVIDERS.within("oneToOne()")
def one_to_one(is_wanted: OneToOne) -> Table:
    return Table(size=int(is_wanted))


def _ask(symbols: Symbols, question: Callable[..., bool], *columns: Ints) -> Mask:
    """Put a question about entities of one ontology to its hierarchy."""
    answers = np.zeros(len(columns[0]), np.bool_)
    for side in symbols.sides:
        inside = np.all([(side.start <= c) & (c < side.label_start) for c in columns], axis=0)
        entities = ((column[inside] - side.start).tolist() for column in columns)
        answers[inside] = list(map(partial(question, side.hierarchy), *entities))
    return answers
