"""Evidence from embeddings of the entities' names. Without a model there is none."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, Mask, chain, distinct, greatest
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.lexicon.tokens import tokenise
from mamba_py.logic.evidence import Table
from mamba_py.matching.description import display_name
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.shortlist import Shortlist

MIN_COSINE = 0.5
_CHUNK = 1000


class _Meanings(NamedTuple):
    """The pairs on the shortlist, and each entity without an anchor with its nearest such one."""

    firsts: Ints
    seconds: Ints
    distances: Floats
    lags: Floats
    is_nearest: Mask


def _meanings(pair: Pair) -> _Meanings:
    model, shortlist = pair.settings.embeddings, pair.once(Shortlist)
    entities = np.flatnonzero(pair.of_entities(lambda entity: bool(entity.labels)))
    if model is None or not len(entities):
        return _Meanings(chain([]), chain([]), np.zeros(0), np.zeros(0), np.zeros(0, np.bool_))
    names = [
        " ".join(tokenise(display_name(e)))
        for side in pair.sides
        for e in side.ontology.entities
        if e.labels
    ]
    texts, at = np.unique(np.array(names, object), return_inverse=True)
    vectors = load_embedder(model).embed(texts.tolist())
    rows = np.full(len(pair), -1)
    rows[entities] = at

    found = [(shortlist.firsts, shortlist.seconds)]
    free = entities[shortlist.partners[entities] < 0]
    for kind in set(pair.kinds[free].tolist()):
        alike = free[pair.kinds[free] == kind]
        halves = np.split(alike, [np.searchsorted(alike, pair.second.start)])
        for asking, asked in (halves, halves[::-1]):
            others = vectors[rows[asked]].T
            for start in range(0, len(asking) if len(asked) else 0, _CHUNK):
                ones = asking[start : start + _CHUNK]
                nearest = asked[(vectors[rows[ones]] @ others).argmax(axis=1)]
                found.append((np.minimum(ones, nearest), np.maximum(ones, nearest)))
    firsts, seconds = map(chain, zip(*found, strict=True))
    kept = distinct(firsts, seconds)
    kept = kept[(rows[firsts[kept]] >= 0) & (rows[seconds[kept]] >= 0)]
    firsts, seconds = firsts[kept], seconds[kept]
    cosines = (
        np.einsum("ij,ij->i", vectors[rows[firsts]], vectors[rows[seconds]]).astype(float).round(3)
    )
    lags = [greatest(own, cosines, len(pair), -1)[own] - cosines for own in (firsts, seconds)]
    is_nearest = (lags[0] + lags[1] == 0) & (cosines >= MIN_COSINE)
    return _Meanings(
        firsts, seconds, (1 - cosines).round(3), (lags[0] + lags[1]).round(3), is_nearest
    )


def _scored(column: str, pair: Pair) -> Table:
    found = pair.once(_meanings)
    return pair.across(found.firsts, found.seconds, getattr(found, column))


def _nearest(pair: Pair) -> Table:
    found = pair.once(_meanings)
    return pair.across(found.firsts[found.is_nearest], found.seconds[found.is_nearest])


def _word_distance(pair: Pair) -> Table:
    readings, model = pair.once(Shortlist).readings, pair.settings.embeddings
    rows = distinct(readings.akin_first, readings.akin_second) if model else chain([])
    firsts, seconds = readings.akin_first[rows], readings.akin_second[rows]
    if model is None or not len(rows):
        return pair.across(firsts, seconds, np.zeros(0))
    words, at = np.unique(chain((firsts, seconds)), return_inverse=True)
    texts = [pair[word].partition(":")[2].replace("_", " ") for word in words.tolist()]
    ones, others = np.split(load_embedder(model).embed(texts)[at], 2)
    return pair.across(firsts, seconds, (1 - (ones * others).sum(axis=1).astype(float)).round(3))


_SCORED = ("entity", "entity", "number")
PROVIDERS = (
    Provider("embedding_distance", ("token", "token", "number"), _word_distance),
    Provider("meaningDistance", _SCORED, partial(_scored, "distances")),
    Provider("meaningBehind", _SCORED, partial(_scored, "lags")),
    Provider("nearestInMeaning", ("entity", "entity"), _nearest),
)
