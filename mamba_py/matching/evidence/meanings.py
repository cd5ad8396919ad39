"""Evidence from embeddings of the entities' names. Without a model there is none."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints, chain, distinct, greatest
from mamba_py.lexicon.embeddings import load_embedder
from mamba_py.logic.evidence import Table
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.shortlist import Shortlist
from mamba_py.matching.shortlist.vectors import MIN_COSINE, Vectors


class _Meanings(NamedTuple):
    """The pairs on the shortlist that have vectors."""

    firsts: Ints
    seconds: Ints
    distances: Floats
    lags: Floats


def _meanings(pair: Pair) -> _Meanings:
    shortlist, vectors = pair.once(Shortlist), pair.once(Vectors)
    kept = (vectors.rows[shortlist.firsts] >= 0) & (vectors.rows[shortlist.seconds] >= 0)
    firsts, seconds = shortlist.firsts[kept], shortlist.seconds[kept]
    cosines = vectors.cosines(firsts, seconds)
    lags = [greatest(own, cosines, len(pair), -1)[own] - cosines for own in (firsts, seconds)]
    return _Meanings(firsts, seconds, (1 - cosines).round(3), (lags[0] + lags[1]).round(3))


def _scored(column: str, pair: Pair) -> Table:
    found = pair.once(_meanings)
    return pair.across(found.firsts, found.seconds, getattr(found, column))


def _nearest(pair: Pair) -> Table:
    firsts, seconds, distances, lags = pair.once(_meanings)
    is_nearest = (lags == 0) & (distances <= 1 - MIN_COSINE)
    return pair.across(firsts[is_nearest], seconds[is_nearest])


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
