"""One ontology's entities, labels and words, numbered as constants of the Markov logic."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from mamba_py.arrays import Ints
from mamba_py.lexicon.derived import of_inverted, without_class_name
from mamba_py.lexicon.tokens import tokenise
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Entity, Ontology
from mamba_py.ontology.names import local_name

Words: TypeAlias = tuple[str, ...]


class Wording(NamedTuple):
    """A label as its words, and its language without the region."""

    words: Words
    language: str


class Side:
    """Entities, then labels, then words take the numbers from `start` up to `end`.

    `number` is 1 for the source and 2 for the target, and is only ever shown.
    """

    def __init__(self, ontology: Ontology, number: int, start: int, *, derive: bool) -> None:
        self.ontology = ontology
        self.number = number
        self.given = [_wordings(entity) for entity in ontology.entities]
        self.derived = [set(self._derive(at)) for at in range(len(self.given))] if derive else []
        self.labels: list[Wording] = sorted(set().union(*self.given, *self.derived))
        self.words = sorted({word for label in self.labels for word in label.words})
        self.start = start
        self.label_start = start + len(ontology.entities)
        self.word_start = self.label_start + len(self.labels)
        self.end = self.word_start + len(self.words)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.ontology)

    @cached_property
    def entity_constants(self) -> dict[str, int]:
        return {entity.iri: at for at, entity in enumerate(self.ontology.entities, self.start)}

    @cached_property
    def label_constants(self) -> dict[Wording, int]:
        return {label: at for at, label in enumerate(self.labels, self.label_start)}

    @cached_property
    def word_constants(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words, self.word_start)}

    @cached_property
    def label_lengths(self) -> Ints:
        return np.array([len(label.words) for label in self.labels], np.int64)

    @cached_property
    def label_words(self) -> Ints:
        """The constants of all labels' words, one label after the other."""
        constants = self.word_constants
        return np.array([constants[w] for label in self.labels for w in label.words], np.int64)

    def entity(self, constant: int) -> Entity | None:
        is_entity = self.start <= constant < self.label_start
        return self.ontology.entities[constant - self.start] if is_entity else None

    def name(self, constant: int) -> str:
        """As the paper writes them: `1#Paper` is an entity, `1:paper` a label or a word."""
        if entity := self.entity(constant):
            return f"{self.number}#{local_name(entity.iri) or entity.iri}"
        if constant >= self.word_start:
            return f"{self.number}:{self.words[constant - self.word_start]}"
        words, language = self.labels[constant - self.label_start]
        return f"{self.number}:{' '.join(words)}{'@' if language else ''}{language}"

    def _derive(self, entity: int) -> Iterator[Wording]:
        classes = (*self.hierarchy.domains[entity], *self.hierarchy.ranges[entity])
        names = [label.words for named in classes for label in self.given[named]]
        for words, language in self.given[entity]:
            for form in (of_inverted(words), *(without_class_name(words, n) for n in names)):
                if form and Wording(form, language) not in self.given[entity]:
                    yield Wording(form, language)


def _wordings(entity: Entity) -> set[Wording]:
    found = {
        Wording(words, label.language.partition("-")[0])
        for label in entity.labels
        if (words := tokenise(label.text))
    }
    # An untagged label matches in every language, so the same words with a tag add nothing.
    return {label for label in found if not label.language or (label.words, "") not in found}
