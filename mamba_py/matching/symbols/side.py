"""One ontology's entities, labels and words, numbered as constants of the Markov logic."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from operator import attrgetter

import numpy as np

from mamba_py.arrays import Ints, Pairs, distinct, flatten, mark, numbered, unique
from mamba_py.deadline import check_deadline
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
        check_deadline()
        self.ontology = ontology
        self.number = number
        self.given = given = wordings.given
        self._is_read_whole = wordings.entities is ontology.entities
        self.reworded = reworded
        self.derived = derived_labels(given, self.hierarchy) if derive else []
        numbers = defaultdict[NormalisedLabel, int](count().__next__)
        owned = [numbered(each, numbers, start) for each in (given, reworded, self.derived)]
        labels = list(numbers)
        # The labels' own order. Texts are compared much faster than tuples of words.
        keys = [(" ".join(label.words), label) for label in labels]
        order = sorted(range(len(labels)), key=keys.__getitem__)
        self.labels = list(map(labels.__getitem__, order))
        self.words = sorted(set(chain.from_iterable(map(attrgetter("words"), labels))))
        self.start = start
        self.label_start = start + len(ontology.entities)
        self.word_start = self.label_start + len(self.labels)
        self.end = self.word_start + len(self.words)
        constants = self.label_start + np.argsort(order)
        self.has_given, self.has_reworded, self.has_derived = (
            (entities, constants[own]) for entities, own in owned
        )
        """Each entity beside each of its labels of that kind, as constants."""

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
    def word_constants(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words, self.word_start)}

    @cached_property
    def label_words(self) -> Pairs:
        """Each label beside each of its words in their order, as constants."""
        words = list(map(attrgetter("words"), self.labels))
        return numbered(words, self.word_constants, self.label_start)

    @cached_property
    def label_lengths(self) -> Ints:
        return np.bincount(self.label_words[0] - self.label_start, minlength=len(self.labels))

    @cached_property
    def endings(self) -> Pairs:
        """The last two words of the given labels, each pair once: a modifier and its head."""
        (labels, modifiers), heads = self.words_at(-2), self.words_at(-1)[1]
        is_given = mark(self.has_given[1], self.end)[labels]
        modifiers, heads = modifiers[is_given], heads[labels[is_given] - self.label_start]
        rows = distinct(modifiers, heads)
        return modifiers[rows], heads[rows]

    def labels_with(self, words: Iterable[str]) -> Ints:
        """The constants of the labels that have one of these words."""
        wanted = [self.word_constants[word] for word in self.word_constants.keys() & words]
        labels, tokens = self.label_words
        return unique(labels[mark(np.array(wanted, np.int64), self.end)[tokens]])

    def words_at(self, position: int) -> Pairs:
        """Each label that is long enough, beside its word there. The last is at -1."""
        lengths = self.label_lengths
        labels = np.flatnonzero(lengths > max(position, ~position))
        origins = np.cumsum(lengths) - lengths * (position >= 0)
        return self.label_start + labels, self.label_words[1][origins[labels] + position]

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

    def links(self, linked: Sequence[Sequence[int]]) -> Pairs:
        """A table of the hierarchy, as constants."""
        entities, others = flatten(linked if any(linked) else (), self.start)
        return entities, self.start + others
