"""An ontology in columns of plain values, which pickle several times as fast as its objects."""

import copyreg
from dataclasses import replace
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, get_args

from mamba_py.ontology.axioms import Axiom, Expression, SubClass
from mamba_py.ontology.model import Entity, Label, Ontology, as_label


class Packed(NamedTuple):
    rest: Ontology
    """Without its entities and subclass axioms."""
    entities: dict[str, list[Any]]
    """By field. In place of an entity's labels stands their number."""
    labels: dict[str, list[Any]]
    subclasses: list[Any]
    superclasses: list[Any]


def _as_call(part: Any) -> tuple[type, tuple[Any, ...]]:
    return type(part), tuple([getattr(part, name) for name in part.__match_args__])


# A frozen dataclass with slots would list its fields anew for each instance, on both ends.
for _kind in (*get_args(Axiom), *get_args(Expression)):
    if _kind is not str:
        copyreg.pickle(_kind, _as_call)


def packed(ontology: Ontology) -> Packed:
    entities = _columns(ontology.entities, Entity._fields)
    labels = _columns(tuple(chain.from_iterable(entities["labels"])), Label._fields)
    entities["labels"] = list(map(len, entities["labels"]))
    subsumptions = [axiom for axiom in ontology.axioms if type(axiom) is SubClass]
    others = frozenset(axiom for axiom in ontology.axioms if type(axiom) is not SubClass)
    subs, sups = (list(map(attrgetter(end), subsumptions)) for end in ("sub", "sup"))
    return Packed(replace(ontology, entities=(), axioms=others), entities, labels, subs, sups)


def unpacked(columns: Packed) -> Ontology:
    labels = map(as_label, zip(*columns.labels.values(), strict=True))
    own_labels = [tuple(islice(labels, count)) for count in columns.entities["labels"]]
    entities = tuple(map(Entity, *(columns.entities | {"labels": own_labels}).values()))
    subsumptions = map(SubClass, columns.subclasses, columns.superclasses)
    return replace(columns.rest, entities=entities, axioms=columns.rest.axioms.union(subsumptions))


def _columns(rows: tuple[tuple[Any, ...], ...], fields: tuple[str, ...]) -> dict[str, list[Any]]:
    return {field: list(map(itemgetter(at), rows)) for at, field in enumerate(fields)}
