"""One ontology as the page names and searches it. No decision changes any of this."""

import re
import string
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from rapidfuzz import fuzz, process

from mamba_py.errors import MambaError
from mamba_py.explanation.lookup import find_entity, nearest_entities
from mamba_py.lexicon.tokens import tokenise
from mamba_py.lexicon.typography import without_qualifier
from mamba_py.matching.description import Names, display_name
from mamba_py.matching.symbols.labels import NormalisedLabel, normalised_labels, words_of
from mamba_py.matching.symbols.side import Side
from mamba_py.ontology.model import Entity, Label, Ontology
from mamba_py.ontology.names import local_name
from mamba_py.ontology.schemas.nodes import SchemaOntology, split_iri
from mamba_py.web.neighbourhood import Neighbourhood
from mamba_py.web.topics import Json

_CHOICES = 8
_VALUES = 5
_LONGEST_VALUE = 60
_BREAK = re.compile(rf"[\s{re.escape(string.punctuation.replace('+', ''))}]+")


class Search:
    """A text to look for, whatever its case, accents and punctuation."""

    def __init__(self, text: str) -> None:
        self._words = _folded(text).split()
        # Every IRI has its namespace, so only a text that looks like an IRI is sought there.
        self._in_iri = text.casefold().replace(":", "_") if ":" in text or "#" in text else None

    def finds(self, folded: str, iri: str) -> bool:
        if self._in_iri and self._in_iri in iri.casefold().replace(":", "_"):
            return True
        return all(word in folded for word in self._words)


class Catalogue:
    def __init__(self, side: Side) -> None:
        self.neighbourhood = Neighbourhood(side)
        self._side = side
        # The page has a column for each side, so only namesakes within one need telling apart.
        self._names = Names(side.ontology, Ontology("", (), frozenset()))
        self._entities = side.ontology.entities

    def entity(self, iri: str) -> Entity:
        return self._entities[self._at(iri)]

    def label(self, iri: str) -> str:
        if iri in self._side.entity_constants:
            return display_name(self.entity(iri))
        return self._side.ontology.retirements.labels.get(iri) or local_name(iri) or iri

    def normalised(self, iri: str) -> Sequence[NormalisedLabel]:
        return normalised_labels(self.entity(iri))

    def words(self, iri: str) -> set[str]:
        return {word for label in self.normalised(iri) for word in label.words}

    def spelt(self, iri: str, normalised: Collection[NormalisedLabel]) -> list[Label]:
        """The entity's labels that these stand for, as its file spells them, brackets and all."""
        return [
            label
            for label in self.entity(iri).labels
            if any(
                each.words in (words_of(label.text), words_of(without_qualifier(label.text) or ""))
                and each.language in ("", label.language.partition("-")[0])
                for each in normalised
            )
        ]

    def name(self, iri: str) -> str:
        """A name that no other entity of the side has. A node of a tree always has its path."""
        label = self.label(iri)
        if iri not in self._side.entity_constants:
            return label
        if split_iri(iri) and self.entity(iri).broader:
            path = local_name(iri)
            return path if path.endswith(label) else f"{label} ({path})"
        return self._names.of("source", iri).removesuffix(" in the source")

    def noun(self, iri: str) -> str:
        noun = self._names.noun("source", iri)
        return self.entity(iri).kind.value if noun == "property" else noun

    def sample_values(self, iri: str) -> list[str]:
        """The commonest values of a column. Any other entity has none."""
        commonest = Counter(self._values.get(iri, {})).most_common(_VALUES)
        return [
            value if len(value) <= _LONGEST_VALUE else value[: _LONGEST_VALUE - 1] + "…"
            for value, _ in commonest
        ]

    def mentions(self, name: str, search: Search) -> bool:
        """`name` is an IRI or a word."""
        return search.finds(self._texts.get(name) or _folded(name), name)

    def entities_like(self, text: str) -> list[Json]:
        """Those whose names contain the text, the short first; or else the nearest.

        Only the one entity that the text names is `exact`, and it leads.
        """
        named = []
        with suppress(MambaError):
            named = [self._entities[find_entity(self._side, text) - self._side.start]]
        search = Search(text)
        found = (e for e in self._entities if self.mentions(e.iri, search) and e not in named)
        listed = named + sorted(found, key=lambda entity: len(display_name(entity)))
        return [
            {
                "value": e.iri,
                "label": self.name(e.iri),
                "note": self._note(e, search),
                "exact": e in named,
            }
            for e in listed[:_CHOICES] or nearest_entities(self._side, text, _CHOICES)
        ]

    def words_like(self, text: str, named: str | None) -> list[Json]:
        """`named` is the text as a word of the ontology, if it is one."""
        wanted = "_".join(tokenise(text))
        found = [word for word in self._side.words if wanted in word and word != named]
        found.sort(key=lambda word: (not word.startswith(wanted), len(word)))
        listed = [named, *found] if named else found
        if not listed:
            # Whole words are compared, or a single letter would fit any text that has it.
            alike = process.extract(wanted, self._side.words, scorer=fuzz.ratio)
            listed = [word for word, _, _ in alike]
        return [
            {"value": word, "label": word_name(word), "note": "", "exact": word == named}
            for word in listed[:_CHOICES]
        ]

    @cached_property
    def _texts(self) -> dict[str, str]:
        """By IRI, what a search looks through."""
        return {
            e.iri: _folded(" ".join([local_name(e.iri), *(label.text for label in e.labels)]))
            for e in self._entities
        }

    @cached_property
    def _values(self) -> dict[str, Mapping[str, int]]:
        if not isinstance(ontology := self._side.ontology, SchemaOntology):
            return {}
        nodes = zip(ontology.schema.iris, ontology.schema.nodes, strict=True)
        return {iri: node.column.values for iri, node in nodes if node.column}

    def _at(self, iri: str) -> int:
        return self._side.entity_constants[iri] - self._side.start

    def _note(self, entity: Entity, search: Search) -> str:
        """Its kind and identifier, or the synonym for which the search found it."""
        noun, name = self.noun(entity.iri), local_name(entity.iri)
        if not search.finds(_folded(f"{self.name(entity.iri)} {name}"), entity.iri):
            for label in entity.labels:
                if search.finds(_folded(label.text), ""):
                    return f"also “{label.text}”"
        return noun if name in self.name(entity.iri) else f"{noun} {name}"


def word_name(word: str) -> str:
    """A phrase that counts as one word has underscores for its spaces."""
    return word.replace("_", " ")


def _folded(text: str) -> str:
    return " ".join("".join(tokenise(word)) for word in _BREAK.split(text))
