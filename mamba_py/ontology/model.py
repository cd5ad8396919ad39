"""The immutable model that every ontology file loads into."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mamba_py.ontology.axioms import Axiom


class Kind(StrEnum):
    CLASS = "class"
    OBJECT_PROPERTY = "object property"
    DATA_PROPERTY = "data property"


class Label(NamedTuple):
    """A name of an entity as the file spells it. `language` is a lower-case tag, or empty."""

    text: str
    language: str = ""


class Entity(NamedTuple):
    """A class or property that can be matched. Its labels are sorted and distinct."""

    iri: str
    kind: Kind
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class Ontology:
    """Entities sorted by IRI, one for each IRI, and the axioms about them."""

    iri: str
    entities: tuple[Entity, ...]
    axioms: frozenset[Axiom]
