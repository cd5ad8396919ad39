"""Evidence from a language model on its own scale, for rules that are fitted to one model."""

import numpy as np

from mamba_py.arrays import chain, distinct, lags
from mamba_py.lexicon.vector_space import cosines
from mamba_py.matching.candidates.pairs import CandidatePairs, ComparedTokens
from mamba_py.matching.candidates.vectors import LanguageModel, Vectors
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


class _Meanings:
    """The candidates that have vectors."""

    def __init__(self, vectors: Vectors, pairs: CandidatePairs) -> None:
        kept = vectors.is_named[pairs.firsts] & vectors.is_named[pairs.seconds]
        self.pairs = pairs.firsts[kept], pairs.seconds[kept]
        near = cosines(*(vectors.plain[own] for own in self.pairs))
        self.distances, self.lags = (1 - near).round(3), lags(self.pairs, near).round(3)


@PROVIDERS.across("meaningDistance(entity, entity, number)")
def meaning_distance(meanings: _Meanings) -> Columns:
    return *meanings.pairs, meanings.distances


@PROVIDERS.across("meaningBehind(entity, entity, number)")
def meaning_behind(meanings: _Meanings) -> Columns:
    return *meanings.pairs, meanings.lags


@PROVIDERS.across("nearestInMeaning(entity, entity)")
def nearest_in_meaning(meanings: _Meanings, criteria: Criteria) -> Columns:
    is_nearest = (meanings.lags == 0) & (meanings.distances <= 1 - criteria.least_cosine)
    return [entities[is_nearest] for entities in meanings.pairs]


@PROVIDERS.across("embedding_distance(token, token, number)")
def embedding_distance(symbols: Symbols, tokens: ComparedTokens, model: LanguageModel) -> Columns:
    _, firsts, seconds = tokens.related
    if not model.name or not len(firsts):
        return firsts[:0], seconds[:0], np.zeros(0)
    rows = distinct(firsts, seconds)
    words, at = np.unique(chain((firsts[rows], seconds[rows])), return_inverse=True)
    texts = [symbols[word].partition(":")[2].replace("_", " ") for word in words.tolist()]
    ones, others = np.split(model.embed(texts)[at], 2)
    return firsts[rows], seconds[rows], (1 - cosines(ones, others)).round(3)
