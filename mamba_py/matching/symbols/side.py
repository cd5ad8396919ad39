"""One ontology's entities, labels and words, numbered as constants of the Markov logic."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from mamba_py.arrays import Ints, Pairs, flatten, numbered
from mamba_py.matching.symbols.labels import (
    NormalisedLabel,
    Wordings,
    derived_labels,
    normalised_labels,
)
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Entity, Ontology
from mamba_py.ontology.names import local_name


class Side:
    """Entities, then labels, then words take the numbers from `start` up to `end`.

    `number` is 1 for the source and 2 for the target, and is only ever shown. `given`, `reworded`
    and `derived` have a list of labels for each entity.
    """

    def __init__(
        self,
        ontology: Ontology,
        number: int,
        start: int,
        wordings: Wordings,
        reworded: Sequence[Sequence[NormalisedLabel]],
        *,
        derive: bool,
    ) -> None:
        self.ontology = ontology
        self.number = number
        self.given = given = wordings.given
        self._is_read_whole = wordings.entities is ontology.entities
        self.reworded = reworded
        self.derived = derived_labels(given, self.hierarchy) if derive else []
        labels = dict.fromkeys(chain(*given, *self.derived, *reworded))
        # The labels' own order. Texts are compared much faster than tuples of words.
        self.labels = sorted(labels, key=lambda label: (" ".join(label.words), label))
        self.words = sorted(set().union(*(label.words for label in labels)))
        self.start = start
        self.label_start = start + len(ontology.entities)
        self.word_start = self.label_start + len(self.labels)
        self.end = self.word_start + len(self.words)

    @cached_property
    def with_all_synonyms(self) -> list[list[NormalisedLabel]]:
        """Like `given`, which lacks the synonyms that the other side cannot reach."""
        if self._is_read_whole:
            return self.given
        return list(map(normalised_labels, self.ontology.entities))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.ontology)

    @cached_property
    def entity_constants(self) -> dict[str, int]:
        return {entity.iri: at for at, entity in enumerate(self.ontology.entities, self.start)}

    @cached_property
    def label_constants(self) -> dict[NormalisedLabel, int]:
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
        return f"{self.number}:{self.labels[constant - self.label_start]}"

    def labelled(self, labels: Sequence[Sequence[NormalisedLabel]]) -> Pairs:
        """Each entity's labels, as the constants of entity and label."""
        return numbered(labels, self.label_constants, self.start)

    def links(self, linked: Iterable[Iterable[int]]) -> Pairs:
        """A table of the hierarchy, as constants."""
        entities, others = flatten(linked, self.start)
        return entities, self.start + others
