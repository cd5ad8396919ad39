"""The immutable model that every ontology file loads into."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from mamba_py.ontology.axioms import Axiom


class Kind(StrEnum):
    CLASS = "class"
    OBJECT_PROPERTY = "object property"
    DATA_PROPERTY = "data property"
    PROPERTY = "property"
    """Nothing says whether its values are individuals or literals."""

    def agrees_with(self, other: "Kind") -> bool:
        """Whether one entity could be of both kinds."""
        kinds = {self, other}
        return len(kinds) == 1 or (Kind.PROPERTY in kinds and Kind.CLASS not in kinds)


class Scope(IntEnum):
    """How closely a label names its entity. The smaller is the better."""

    PREFERRED = 0
    LOCAL_NAME = 1
    EXACT = 2
    RELATED = 3
    BROAD = 4
    NARROW = 5


class Label(NamedTuple):
    """A name of an entity as the file spells it. `language` is a lower-case tag, or empty."""

    text: str
    language: str = ""
    scope: Scope = Scope.PREFERRED


as_label: Callable[[tuple[str, str, Scope]], Label] = partial(tuple.__new__, Label)
"""For labels in bulk: this takes half the time of `Label(...)`."""


class Entity(NamedTuple):
    """A class, SKOS concept or property that can be matched. Each tuple is sorted and distinct."""

    iri: str
    kind: Kind
    labels: tuple[Label, ...]
    """One for each text and language, with the best scope that it is given in."""
    definition: str = ""
    xrefs: tuple[str, ...] = ()
    """Other identifiers of the same thing, as `names.identifier` spells them."""
    instances: tuple[str, ...] = ()
    """A name of each individual that is typed with this class."""
    is_concept: bool = False
    """Whether this is a SKOS concept, whose kind is `CLASS`."""
    broader: tuple[str, ...] = ()
    """The IRIs of the entities directly above it in a thesaurus. They are no superclasses."""
    equivalents: tuple[str, ...] = ()
    """The terms of other vocabularies that the file calls equivalent, spelt like `xrefs`."""
    usual_domains: tuple[str, ...] = ()
    """The IRIs that a property has as `domainIncludes`, which is advice and no axiom."""
    usual_ranges: tuple[str, ...] = ()
    """The same for `rangeIncludes`, without datatypes."""
    is_plain: bool = False
    """Whether this property is declared neither an object nor a data property."""
    unequals: tuple[str, ...] = ()
    """The terms of other vocabularies that it has a broad, narrow or related match with."""
    is_superseded: bool = False
    """Whether the file advises against it, without making it obsolete."""


@dataclass(frozen=True)
class Retirements:
    """What a file says of its obsolete, merged and superseded terms, by their IRIs."""

    replaced_by: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    consider: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Ontology:
    """Entities sorted by IRI, one for each IRI, and the axioms about them."""

    iri: str
    entities: tuple[Entity, ...]
    axioms: frozenset[Axiom]
    obsolete: frozenset[str] = frozenset()
    """The IRIs that would be entities if they were not deprecated. Axioms may mention them."""
    mentioned: tuple[Entity, ...] = ()
    """Terms of other vocabularies that the file refers to. They are context, and not matched."""
    retirements: Retirements = field(default=Retirements(), compare=False, repr=False)
    version: str = field(default="", compare=False)
    """Its version IRI, or else the version or date that it gives."""
    prefixes: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The namespaces that the file declares, by prefix. The preferred ones come first."""
    label_fields: Mapping[Scope, str] = field(default_factory=dict, compare=False, repr=False)
    """The property that gives the labels of a scope, where the file uses only one."""
    path: Path | None = field(default=None, compare=False, repr=False)
    """The local file or folder that it was read from."""

    @property
    def replaced_by(self) -> Mapping[str, tuple[str, ...]]:
        """The replacements of each obsolete, merged or superseded term that has any."""
        return self.retirements.replaced_by

    @cached_property
    def retired(self) -> frozenset[str]:
        """The IRIs that are obsolete or have been replaced."""
        return self.obsolete.union(self.replaced_by)

    @property
    def terms(self) -> tuple[Entity, ...]:
        """The entities, and the terms that are only mentioned."""
        return self.entities + self.mentioned

    def adopting(self, iris: Container[str]) -> "Ontology":
        """The ontology in which these, if it mentions them, are entities too."""
        adopted = [term for term in self.mentioned if term.iri in iris]
        if not adopted:
            return self
        others = tuple(term for term in self.mentioned if term.iri not in iris)
        return replace(self, entities=tuple(sorted((*self.entities, *adopted))), mentioned=others)
