"""The language model for two ontologies, and their entities' names as vectors."""

import numpy as np

from mamba_py.arrays import Ints, Mask, Pairs, chain, find_all
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.lexicon.phrases import phrase
from mamba_py.lexicon.vector_cache import Matrix
from mamba_py.lexicon.vector_search import unit
from mamba_py.lexicon.vector_space import centre_of
from mamba_py.matching.candidates.neighbours import Neighbours, merged
from mamba_py.matching.inputs import EmbeddingModel
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.languages import main_languages, main_scripts
from mamba_py.ontology.model import Entity, Label, Scope
from mamba_py.settings import AUTOMATIC_MODEL, ENGLISH_MODEL, MULTILINGUAL_MODEL

_SHARE_ABOVE, _SHARE_BELOW, _SHARE_LINKED = 0.2, 0.35, 0.25
"""Of each kind of neighbour in an entity's context, where its own name counts 1."""


class LanguageModel:
    """`name` is empty without embeddings. Unless the user names one, it suits the languages."""

    def __init__(self, symbols: Symbols, given: EmbeddingModel) -> None:
        stated = [x for side in symbols.sides if given and (x := main_languages(side.ontology))]
        is_english = all("en" in languages for languages in stated)
        is_english &= all("latin" in main_scripts(x.ontology) for x in symbols.sides if given)
        is_english &= not symbols.share_no_language
        suitable = ENGLISH_MODEL if is_english else MULTILINGUAL_MODEL
        self.name: str = suitable if given == AUTOMATIC_MODEL else given
        shared = set.intersection(*stated) if stated else set()
        self._language = "en" if is_english else min(shared, default="en")

    def embed(self, texts: list[str]) -> Matrix:
        return load_embedder(self.name).embed(texts)

    def names(self, entity: Entity) -> list[str]:
        """Its main name and exact synonyms, if possible in a language that both files have."""

        def rank(label: Label) -> tuple[Scope, bool]:
            return label.scope, label.language.partition("-")[0] not in ("", self._language)

        main, *others = sorted(entity.labels, key=rank)
        synonyms = (x for x in others if x.scope is Scope.EXACT and x.language == main.language)
        return list(dict.fromkeys(phrase(label.text) for label in (main, *synonyms)))


class Vectors:
    """A row for each entity's constant, which is 0 if it has no name. Without a model no rows.

    `plain` is as the model gives it. `centred` leaves out what all names have in common, and that
    includes their language, so that unrelated names have a cosine near 0 under any model.
    """

    def __init__(self, symbols: Symbols, model: LanguageModel) -> None:
        self.second_start = symbols.second.start
        self.is_named: Mask = np.zeros(len(symbols), np.bool_)
        self.plain: Matrix = np.zeros((0, 1), np.float32)
        self.centred = self.plain
        ones, others = (
            [model.names(e)[0] for e in side.ontology.entities if e.labels] if model.name else []
            for side in symbols.sides
        )
        if ones and others:
            self.is_named = symbols.of_entities(lambda entity: bool(entity.labels))[:-1] > 0
            named, vectors = np.flatnonzero(self.is_named), model.embed([*ones, *others])
            # Rows that are never written take no memory.
            shape = (symbols.second.label_start, vectors.shape[1])
            self.plain, self.centred = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
            self.plain[named] = vectors
            self.centred[named] = centred(symbols, model, vectors, len(ones))


class Contexts:
    """What stands around each entity, as the sum of those names' vectors."""

    def __init__(self, vectors: Vectors, neighbours: Neighbours) -> None:
        self._names = self.with_names = vectors.centred
        self.above = self.below = self.linked = chain([]), chain([])
        if len(self._names):
            self.above, self.linked = neighbours.above, neighbours.linked
            self.below = merged((self.above[1], self.above[0]))
            named = np.flatnonzero(vectors.is_named)
            self.with_names = np.zeros(self._names.shape, np.float32)
            self.with_names[named] = unit(
                self._names[named]
                + _SHARE_ABOVE * self.of(self.above, named)
                + _SHARE_BELOW * self.of(self.below, named)
                + _SHARE_LINKED * self.of(self.linked, named)
            )

    def of(self, relation: Pairs, entities: Ints) -> Matrix:
        """A unit vector for each, or 0 if it has no such neighbour."""
        if not len(entities):
            return self._names[:0]
        from scipy.sparse import csr_array

        rows, links = find_all(relation[0], entities)
        cells = np.ones(len(rows), np.float32), (rows, relation[1][links])
        return unit(csr_array(cells, shape=(len(entities), len(self._names))) @ self._names)


def centred(symbols: Symbols, model: LanguageModel, vectors: Matrix, split: int) -> Matrix:
    """The first side's vectors come before `split`. Two languages have a centre each."""
    halves = np.split(vectors, [split])
    centres = [centre_of(half, model.name) for half in halves]
    if not symbols.share_no_language:
        centres = [(centres[0] + centres[1]) / 2] * 2
    return unit(np.vstack([half - centre for half, centre in zip(halves, centres, strict=True)]))
