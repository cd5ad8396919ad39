"""Evidence from a language model, whatever its scale. Without a model there is none."""

import numpy as np

from mamba_py.arrays import Floats, Mask, Pairs, chain, unique
from mamba_py.lexicon.vector_space import cosines, near_by_chance
from mamba_py.logic.evidence import Table
from mamba_py.matching.candidates.near_meanings import NearMeanings
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.candidates.vectors import Contexts, LanguageModel, Vectors, centred
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Entity

PROVIDERS = Providers()

_CLEAR = 0.3
"""A prominence."""
_FEW_ENTITIES = 10
"""Added to a count, so that a handful of entities shows little."""
_FULL = 0.6
"""Even files on the same ground seldom reach a greater share."""
_NO_CHANCE = 0.2
"""Of `near_by_chance`."""
_SMALL_FILE = 100
"""In entities."""
_WORTH_READING = 0.2
"""A prominence."""
_WORDS_OF_A_DESCRIPTION = 24
_SYNONYMS_OF_A_DESCRIPTION = 2


class _Meanings:
    """The candidates with vectors and no anchor."""

    def __init__(self, near: NearMeanings, pairs: CandidatePairs) -> None:
        self.pairs = pairs.such(near.is_open[pairs.firsts] & near.is_open[pairs.seconds])
        self.by_name = near.by_name.standing(*self.pairs)
        self.in_context = near.in_context.standing(*self.pairs)

    def scored(self, scores: Floats) -> Columns:
        return *self.pairs, scores.round(3)


class _Chances:
    def __init__(self, model: LanguageModel, vectors: Vectors, meanings: _Meanings) -> None:
        self.shares: Floats = np.zeros(0)
        if len(meanings.pairs[0]):
            ones, others = (vectors.plain[entities] for entities in meanings.pairs)
            self.shares = near_by_chance(ones, others, model.name)


@PROVIDERS.within("hasLanguageModel()")
def has_language_model(model: LanguageModel) -> Table:
    return Table(size=int(bool(model.name)))


@PROVIDERS.within("overlapInMeaning(number)")
def overlap_in_meaning(symbols: Symbols, near: NearMeanings, meanings: _Meanings) -> Columns:
    """The share of the smaller side's entities without an anchor that have a clear nearest."""
    is_clear = (meanings.by_name.lags == 0) & (meanings.by_name.prominence > _CLEAR)
    return _share(is_clear, min(_open_on_each_side(symbols, near)))


@PROVIDERS.across("meaningStandsOut(entity, entity, number)")
def meaning_stands_out(meanings: _Meanings) -> Columns:
    return meanings.scored(meanings.by_name.prominence)


@PROVIDERS.across("meaningLags(entity, entity, number)")
def meaning_lags(meanings: _Meanings) -> Columns:
    return meanings.scored(meanings.by_name.lags)


@PROVIDERS.across("standsOutInContext(entity, entity, number)")
def stands_out_in_context(meanings: _Meanings) -> Columns:
    return meanings.scored(meanings.in_context.prominence)


@PROVIDERS.across("lagsInContext(entity, entity, number)")
def lags_in_context(meanings: _Meanings) -> Columns:
    return meanings.scored(meanings.in_context.lags)


@PROVIDERS.across("nearByChance(entity, entity, number)")
def may_be_chance(meanings: _Meanings, chances: _Chances) -> Columns:
    return meanings.scored(chances.shares)


@PROVIDERS.within("clearlyTranslated(number)")
def clearly_translated(
    symbols: Symbols, near: NearMeanings, meanings: _Meanings, chances: _Chances
) -> Columns:
    """The share of the larger side's entities without an anchor whose nearest is no chance."""
    is_clear = (meanings.by_name.lags == 0) & (chances.shares < _NO_CHANCE)
    return _share(is_clear, max(_open_on_each_side(symbols, near)))


@PROVIDERS.within("breadthOfChoice(number)")
def breadth_of_choice(symbols: Symbols) -> Columns:
    most = max(len(side.given) for side in symbols.sides)
    return [np.log10([max(most / _SMALL_FILE, 1)]).round(1)]


@PROVIDERS.across("meaningsAbove(entity, entity, number)")
def meanings_above(contexts: Contexts, meanings: _Meanings) -> Columns:
    return _of_neighbours(contexts, contexts.above, meanings.pairs)


@PROVIDERS.across("meaningsBelow(entity, entity, number)")
def meanings_below(contexts: Contexts, meanings: _Meanings) -> Columns:
    return _of_neighbours(contexts, contexts.below, meanings.pairs)


@PROVIDERS.across("meaningsLinked(entity, entity, number)")
def meanings_linked(contexts: Contexts, meanings: _Meanings) -> Columns:
    return _of_neighbours(contexts, contexts.linked, meanings.pairs)


@PROVIDERS.across("describedAlike(entity, entity, number)")
def described_alike(symbols: Symbols, model: LanguageModel, meanings: _Meanings) -> Columns:
    """Long texts take long, so only entities that are each other's nearest are read."""
    by_name, in_context = (
        (standing.lags == 0) & (standing.prominence >= _WORTH_READING)
        for standing in (meanings.by_name, meanings.in_context)
    )
    are_nearest = (by_name | in_context) & (not symbols.share_no_language)
    firsts, seconds = (entities[are_nearest] for entities in meanings.pairs)
    entities = unique(chain((firsts, seconds)))
    found = filter(None, (symbols.side(at).entity(at) for at in entities.tolist()))
    texts = [_description(model, entity) for entity in found]
    if not texts:
        return firsts, seconds, np.zeros(0)
    split = int(np.searchsorted(entities, symbols.second.start))
    described = centred(symbols, model, model.embed(texts), split)
    ones, others = (described[np.searchsorted(entities, x)] for x in (firsts, seconds))
    return firsts, seconds, cosines(ones, others)


def _open_on_each_side(symbols: Symbols, near: NearMeanings) -> list[int]:
    return [int(side.sum()) for side in np.split(near.is_open, [symbols.second.start])]


def _share(is_clear: Mask, entities: int) -> Columns:
    return [np.array([is_clear.sum() / (entities + _FEW_ENTITIES)]).clip(max=_FULL).round(3)]


def _description(model: LanguageModel, entity: Entity) -> str:
    names = ", ".join(model.names(entity)[: 1 + _SYNONYMS_OF_A_DESCRIPTION])
    text = f"{names}: {entity.definition}" if entity.definition else names
    return " ".join(text.split()[:_WORDS_OF_A_DESCRIPTION])


def _of_neighbours(contexts: Contexts, relation: Pairs, pairs: Pairs) -> Columns:
    """The cosine between the sums of their neighbours' vectors, if both have neighbours."""
    ones, others = (contexts.of(relation, entities) for entities in pairs)
    kept = ones.any(axis=1) & others.any(axis=1)
    return pairs[0][kept], pairs[1][kept], cosines(ones[kept], others[kept])
