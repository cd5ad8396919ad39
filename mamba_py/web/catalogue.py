"""One ontology as the page shows and searches it. No decision changes any of this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from rapidfuzz import process

from mamba_py.explanation.lookup import nearest_entities
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.description import display_name
from mamba_py.matching.symbols.side import Side
from mamba_py.ontology.model import Entity
from mamba_py.ontology.names import local_name

Json: TypeAlias = dict[str, Any]

_CHOICES = 8
_NEIGHBOURS = 10


class Catalogue:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._entities = side.ontology.entities

    def label(self, iri: str) -> str:
        known = iri in self._side.entity_constants
        return display_name(self._entities[self._at(iri)]) if known else local_name(iri) or iri

    @cached_property
    def texts(self) -> dict[str, str]:
        """By IRI, what a search looks through."""
        return {
            e.iri: "\n".join([local_name(e.iri), *(label.text for label in e.labels)]).casefold()
            for e in self._entities
        }

    def entities_like(self, text: str) -> list[Json]:
        """Those whose names contain the text, the exact and short first; or else the nearest."""
        terms = text.casefold().split()

        def rank(entity: Entity) -> tuple[bool, int]:
            is_exact = text.casefold() in self.texts[entity.iri].split("\n")
            return not is_exact, len(display_name(entity))

        found = [
            e
            for e in self._entities
            if text == e.iri or all(term in self.texts[e.iri] for term in terms)
        ]
        found = sorted(found, key=rank)[:_CHOICES] or nearest_entities(self._side, text, _CHOICES)
        return [{"value": e.iri, "label": display_name(e), "note": _note(e)} for e in found]

    def words_like(self, text: str) -> list[Json]:
        wanted = "_".join(tokenise(text))
        found = sorted((word for word in self._side.words if word.startswith(wanted)), key=len)
        found = found or [hit[0] for hit in process.extract(wanted, self._side.words)]
        return [{"value": word, "label": word, "note": ""} for word in found[:_CHOICES]]

    def neighbours(self, iri: str) -> set[str]:
        return {self._entities[at].iri for linked in self._links(iri).values() for at in linked}

    def card(self, iri: str, shared: set[str]) -> Json:
        """`shared` are the neighbours that are mapped to neighbours of the entity beside it."""
        entity = self._entities[self._at(iri)]
        name = display_name(entity)
        others = dict.fromkeys(label.text for label in entity.labels)
        facts = {
            "Also": [(text, False) for text in others if text not in (name, local_name(iri))],
            **{
                relation: [(self.label(e.iri), e.iri in shared) for e in self._listed(linked)]
                for relation, linked in self._links(iri).items()
            },
            "Instances": [(text, False) for text in entity.instances],
        }
        return {
            "iri": iri,
            "label": name,
            "kind": _kind(entity),
            "definition": entity.definition,
            "facts": [_fact(relation, values) for relation, values in facts.items() if values],
        }

    def _at(self, iri: str) -> int:
        return self._side.entity_constants[iri] - self._side.start

    def _listed(self, positions: Iterable[int]) -> list[Entity]:
        return [self._entities[at] for at in dict.fromkeys(positions)]

    def _links(self, iri: str) -> dict[str, Sequence[int]]:
        at, hierarchy = self._at(iri), self._side.hierarchy
        return {
            "Parents": hierarchy.parents[at],
            "Broader": hierarchy.broader[at],
            "Part of": hierarchy.wholes[at],
            "Domain": hierarchy.domains[at],
            "Range": hierarchy.ranges[at],
            "Inverse": hierarchy.inverses[at],
            **{relation: table.get(at, []) for relation, table in self._backwards.items()},
        }

    @cached_property
    def _backwards(self) -> dict[str, dict[int, list[int]]]:
        hierarchy = self._side.hierarchy
        return {
            "Children": _inverted(hierarchy.parents),
            "Narrower": _inverted(hierarchy.broader),
            "Parts": _inverted(hierarchy.wholes),
            "Domain of": _inverted(hierarchy.domains),
            "Range of": _inverted(hierarchy.ranges),
        }


def _kind(entity: Entity) -> str:
    return "concept" if entity.is_concept else entity.kind.value


def _note(entity: Entity) -> str:
    """What tells apart two entities with one label."""
    name = local_name(entity.iri)
    return _kind(entity) if name == display_name(entity) else f"{_kind(entity)} {name}"


def _fact(name: str, values: list[tuple[str, bool]]) -> Json:
    listed = sorted(values, key=lambda value: not value[1])[:_NEIGHBOURS]
    rows = [{"label": label, "shared": is_shared} for label, is_shared in listed]
    return {"name": name, "total": len(values), "rows": rows}


def _inverted(table: Iterable[Iterable[int]]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for at, linked in enumerate(table):
        for other in linked:
            found[other].append(at)
    return found
