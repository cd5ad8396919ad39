"""The two ontologies of a matching task, in an order that does not depend on which came first."""

from collections.abc import Callable, Container, Sequence
from copy import copy
from dataclasses import fields, is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from mamba_py.arrays import Column, Ints, Mask
from mamba_py.logic.evidence import Table
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.options import Settings
from mamba_py.matching.side import Side
from mamba_py.matching.wordings import Wording, given_wordings
from mamba_py.ontology.identity import finder
from mamba_py.ontology.languages import main_languages
from mamba_py.ontology.model import Entity, Kind, Ontology

_Value = TypeVar("_Value")
_Question = tuple[Subject, bool]


class Pair(Sequence[str]):
    """The names of all constants, and what evidence is computed from.

    Evidence is computed from `first` to `second` and only then turned to run from source to
    target. That is why swapping the two gives exactly the mirrored alignment.
    """

    def __init__(
        self, source: Ontology, target: Ontology, settings: Settings, declared: Container[str]
    ) -> None:
        """Labels are derived or reworded only if the `declared` evidence has a use for them."""
        self._given = source, target
        # A decision binds even if it names a term that its ontology only mentions.
        source = source.adopting(_named(settings.decisions, target))
        target = target.adopting(_named(settings.decisions, source))
        self.swapped = _precedes(target, source)
        first, second = (target, source) if self.swapped else (source, target)
        ones, others = (list(map(given_wordings, o.entities)) for o in (first, second))
        derive, reword = "derivedLabel" in declared, "compared" in declared
        self.first = Side(
            first, 1 + self.swapped, 0, ones, others if reword else None, derive=derive
        )
        self.second = Side(
            second,
            2 - self.swapped,
            self.first.end,
            others,
            ones if reword else None,
            derive=derive,
        )
        self.sides = (self.first, self.second)
        self.source, self.target = self.sides[::-1] if self.swapped else self.sides
        self.settings = settings
        self.declared = declared
        self._computed: dict[Callable[[Pair], Any], tuple[Any, set[_Question]]] = {}
        self._asked: set[_Question] = set()

    def __len__(self) -> int:
        return self.second.end

    def __getitem__(self, constant: Any) -> Any:
        if not 0 <= constant < len(self):
            raise IndexError(constant)
        return self.side(constant).name(constant)

    def side(self, constant: int) -> Side:
        return self.first if constant < self.first.end else self.second

    def constants(self, kind: str) -> dict[str, int]:
        """The entities, labels or tokens by name. An entity also answers to `1#` and its IRI."""
        found: dict[str, int] = {}
        for side in self.sides:
            bounds = {
                "entity": (side.start, side.label_start),
                "label": (side.label_start, side.word_start),
                "token": (side.word_start, side.end),
            }
            found |= {side.name(at): at for at in range(*bounds.get(kind, (0,)))}
            if kind == "entity":
                found |= {f"{side.number}#{iri}": at for iri, at in side.entity_constants.items()}
        return found

    def once(self, compute: Callable[["Pair"], _Value]) -> _Value:
        """A value that several kinds of evidence are drawn from."""
        if compute not in self._computed:
            outer, self._asked = self._asked, set()
            self._computed[compute] = compute(self), self._asked
            self._asked = outer
        value: _Value
        value, asked = self._computed[compute]
        self._asked |= asked
        return value

    def decided(self, subject: Subject, accepted: bool) -> list[Decision]:
        """Evidence asks for decisions here, so that `under` knows what depends on them."""
        self._asked.add((subject, accepted))
        return [
            d for d in self.settings.decisions if (d.subject, d.accepted) == (subject, accepted)
        ]

    def under(self, decisions: Decisions) -> "Pair":
        """The same pair under other decisions, with the evidence that they do not touch."""
        mentioned = {term.iri for ontology in self._given for term in ontology.mentioned}
        if any(mentioned.intersection(d[1:3]) for d in (*decisions, *self.settings.decisions)):
            return Pair(*self._given, replace(self.settings, decisions=decisions), self.declared)
        changed = {
            (d.subject, d.accepted) for d in decisions.members ^ self.settings.decisions.members
        }
        other = copy(self)
        other.settings, other._asked = replace(self.settings, decisions=decisions), set()
        other._computed = {key: v for key, v in self._computed.items() if changed.isdisjoint(v[1])}
        return other

    def find(self, side: Side, iri: str) -> int | None:
        """The constant of the entity that someone stored under this IRI."""
        return side.entity_constants.get(self._finders[side is self.second](iri) or "")

    @cached_property
    def _finders(self) -> list[Callable[[str], str | None]]:
        first, second = (side.ontology for side in self.sides)
        return [finder(first, second), finder(second, first)]

    def iri(self, constant: int) -> str:
        entity = self.side(constant).entity(constant)
        return entity.iri if entity else self.side(constant).name(constant)

    def across(self, *columns: Column, pairs: int = 1) -> Table:
        """A table that starts with `pairs` pairs of columns, each turned to start at the source."""
        turned = (at ^ self.swapped if at < 2 * pairs else at for at in range(len(columns)))
        return Table(*(columns[at] for at in turned))

    def within(self, columns: Callable[[Side], Sequence[Column]]) -> Table:
        """A table of what holds inside either ontology."""
        return Table(*self.both(columns))

    def both(self, columns: Callable[[Side], Sequence[Column]]) -> list[Column]:
        return list(map(np.concatenate, zip(*map(columns, self.sides), strict=True)))

    def of_labels(self, value: Callable[[Wording], int]) -> Ints:
        """A number for each label, by its constant. Other constants have 0."""
        values = np.zeros(len(self) + 1, np.int64)
        for side in self.sides:
            values[side.label_start : side.word_start] = list(map(value, side.labels))
        return values

    def of_entities(self, value: Callable[[Entity], int]) -> Ints:
        """A number for each entity, by its constant. Other constants have 0."""
        values = np.zeros(len(self) + 1, np.int64)
        for side in self.sides:
            values[side.start : side.label_start] = list(map(value, side.ontology.entities))
        return values

    @cached_property
    def kinds(self) -> Ints:
        """A bit for each kind that an entity could be of."""
        stated = (Kind.CLASS, Kind.OBJECT_PROPERTY, Kind.DATA_PROPERTY)
        bits = {k: sum(k.agrees_with(x) << at for at, x in enumerate(stated)) for k in Kind}
        return self.of_entities(lambda entity: bits[entity.kind])

    @cached_property
    def is_property(self) -> Mask:
        return self.of_entities(lambda entity: entity.kind is not Kind.CLASS) > 0

    @cached_property
    def languages(self) -> Ints:
        numbers = {"": 0}
        return self.of_labels(lambda label: numbers.setdefault(label.language, len(numbers)))

    @cached_property
    def share_a_language(self) -> bool:
        if not all(any(label.language for label in side.labels) for side in self.sides):
            return True
        ones, others = (main_languages(side.ontology) for side in self.sides)
        return not (ones and others and ones.isdisjoint(others))

    def same_kind(self, ones: Ints, others: Ints) -> Mask:
        one, other = (self.kinds.take(entities, mode="clip") for entities in (ones, others))
        agree: Mask = one & other != 0
        return agree

    def comparable(self, ones: Ints, others: Ints) -> Mask:
        """An object and a data property are compared only for rules that can tell them apart."""
        agree = self.same_kind(ones, others)
        if "differInKind" in self.declared:
            agree |= self.is_property[ones] & self.is_property[others]
        return agree

    def same_language(self, ones: Ints, others: Ints) -> Mask:
        """Between two ontologies that share no language, identical labels pass as well."""
        one, other = (self.languages.take(labels, mode="clip") for labels in (ones, others))
        agree: Mask = (one == other) | (one == 0) | (other == 0)
        if not self.share_a_language:
            agree |= self._texts.take(ones, mode="clip") == self._texts.take(others, mode="clip")
        return agree

    @cached_property
    def _texts(self) -> Ints:
        numbers: dict[tuple[str, ...], int] = {}
        return self.of_labels(lambda label: numbers.setdefault(label.words, len(numbers) + 1))


def _named(decisions: Decisions, opposite: Ontology) -> set[str]:
    """The IRIs that decisions pair with an entity of the opposite ontology, and that it lacks."""
    if not decisions:
        return set()
    known = {entity.iri for entity in opposite.entities}
    pairs = [d[1:3] for d in decisions if d.subject is Subject.ENTITIES]
    return {one for ends in pairs for one, other in (ends, ends[::-1]) if other in known} - known


def _precedes(one: Ontology, other: Ontology) -> bool:
    if (one.iri, one.entities) != (other.iri, other.entities):
        return (one.iri, one.entities) < (other.iri, other.entities)
    return _spell(one.axioms - other.axioms) < _spell(other.axioms - one.axioms)


def _spell(part: object) -> str:
    """Like `repr`, but with sets sorted, so that the hash seed does not show."""
    if isinstance(part, frozenset):
        return f"{{{','.join(sorted(map(_spell, part)))}}}"
    if is_dataclass(part):
        inside = ",".join(_spell(getattr(part, field.name)) for field in fields(part))
        return f"{type(part).__name__}({inside})"
    return repr(part)
