"""The entities that have no partner, each with the nearest ones of the other side."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mamba_py.alignment.content import Correspondence
from mamba_py.arrays import Ints, chain, ranks_within
from mamba_py.matching.description import display_name
from mamba_py.matching.similarity import Similarities
from mamba_py.matching.state import MapState
from mamba_py.matching.symbols.decided import EntityDecisions, Resolver
from mamba_py.memory import collector_paused

NEAREST = 3
"""How many candidates an entity is given, at most."""
_LEAST_SIMILARITY = 0.1
"""Below it, two names share no more than a few letters."""
_SIDES = ("source", "target")


class Candidate(NamedTuple):
    iri: str
    label: str
    similarity: float
    """Of the two entities' names, from 0 to 1. It is no probability that they match."""


class Unmatched(NamedTuple):
    """An entity of the `side` `source` or `target`, with its candidates, the best first."""

    side: str
    iri: str
    label: str
    nearest: tuple[Candidate, ...]


def unmatched(result: MapState, cells: Iterable[Correspondence] | None = None) -> list[Unmatched]:
    """The reported entities that are in no correspondence, of the source and then of the target.

    A broader, narrower or close match that a curator stated is a correspondence too. Give `cells`
    to count only those. A candidate may have a partner already, but is never one that was rejected.
    """
    if cells is None:
        stated = result.task.workspace[Resolver].stated(result.task.settings.decisions).values()
        cells = (*result.correspondences.values(), *filter(result.is_reported, stated))
    pairs = [cell[:2] for cell in cells]
    entities = [side.ontology.entities for side in (result.symbols.source, result.symbols.target)]
    reported = [np.array(result.reported_entities(at), np.int64) for at in range(2)]
    found = []
    with collector_paused():
        similarities = Similarities(result.task.workspace, by_initials=False)
        for at, side in enumerate(_SIDES):
            own, opposite = entities[at], entities[1 - at]
            taken = {pair[at] for pair in pairs}
            left = reported[at][[own[i].iri not in taken for i in reported[at].tolist()]]
            nearest = _nearest(result, similarities, at, left, reported[1 - at])
            for i in left.tolist():
                candidates = tuple(
                    Candidate(opposite[j].iri, display_name(opposite[j]), round(similarity, 3))
                    for j, similarity in nearest[i]
                )
                found.append(Unmatched(side, own[i].iri, display_name(own[i]), candidates))
    return found


def _nearest(
    result: MapState, similarities: Similarities, at: int, asking: Ints, asked: Ints
) -> dict[int, list[tuple[int, float]]]:
    """For each of `asking`, on the side `at`, the nearest of `asked`. All are positions."""
    nearest: dict[int, list[tuple[int, float]]] = defaultdict(list)
    if not len(asking):
        return nearest
    step, symbols = (1, -1)[at], result.symbols
    sources, targets, scores = similarities.between(*(asking, asked)[::step])
    starts, size = (symbols.source.start, symbols.target.start), len(symbols)
    rejected = chain(
        np.array([one * size + other, other * size + one])
        for one, other in result.task.workspace[EntityDecisions].rejected
    )
    keys = (sources + starts[0]) * size + targets + starts[1]
    kept = (scores >= _LEAST_SIMILARITY) & ~np.isin(keys, rejected)
    ones, others = (sources[kept], targets[kept])[::step]
    scores = scores[kept]
    best = np.flatnonzero(ranks_within(ones, scores) < NEAREST)
    best = best[np.argsort(-scores[best], kind="stable")]
    for one, other, score in zip(*(x[best].tolist() for x in (ones, others, scores)), strict=True):
        nearest[one].append((other, score))
    return nearest
