"""What a curator should look at first: the pairs on which the solver is most likely wrong."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from mamba_py.explanation.lookup import find_entity
from mamba_py.logic.solve import solve
from mamba_py.matching.state import MapState
from mamba_py.matching.symbols.decided import EntityDecisions
from mamba_py.memory import collector_paused

BONUS = 3.0
"""Lets in the pairs whose probability is above about 1 in 20."""
_RESOLUTION = 1e-4


class ReviewItem(NamedTuple):
    """A correspondence or, if not `mapped`, a near miss. `confidence` is that the two match.

    For a near miss that is a rough guess, which does not count the cost of a logical conflict.
    """

    entity1: str
    entity2: str
    confidence: float
    mapped: bool

    @property
    def doubt(self) -> float:
        """The probability that the solver is wrong about this pair."""
        return round(1 - self.confidence, 4) if self.mapped else self.confidence


def review_order(result: MapState) -> list[ReviewItem]:
    """The undecided correspondences and near misses, the least certain first.

    Finding the near misses takes one more solve.
    """
    settled = _decided(result, True) | _decided(result, False)
    items = [ReviewItem(*c[:2], c.confidence, True) for c in result.correspondences.values()]
    items += _near_misses(result)
    undecided = (item for item in items if item[:2] not in settled)
    return sorted(undecided, key=lambda item: (-item.doubt, item))


def rivals(result: MapState, entity1: str, entity2: str) -> list[tuple[str, str]]:
    """The other candidate pairs that share an entity with this one, without solving.

    Mapped ones come first and rejected ones last, and otherwise those with the most alike labels.
    """
    symbols, candidates = result.symbols, result.problem.candidates["map"]
    source, target = find_entity(symbols.source, entity1), find_entity(symbols.target, entity2)
    sources, targets = candidates.table.columns
    rejected = _decided(result, False)
    ranked = []
    for variable in candidates.variables[np.not_equal(sources == source, targets == target)]:
        one, other = result.problem.atom(variable).arguments
        iris = symbols.iri(one), symbols.iri(other)
        is_mapped = result.solution.state[variable]
        ranked.append((not is_mapped, iris in rejected, -_likeness(result, one, other), iris))
    return [iris for *_, iris in sorted(ranked)]


def _near_misses(result: MapState) -> Iterator[ReviewItem]:
    """The pairs that a bonus brings in. Mapped pairs get none, so that they can be displaced."""
    settings, state = result.task.settings, result.solution.state
    variables = result.problem.candidates["map"].variables
    with collector_paused():
        biased = result.problem.biased_towards(variables[~state[variables]], BONUS)
        lenient = result.with_solution(solve(biased, settings.solver, settings.time_limit))
        cells = lenient.correspondences
    displaced: dict[tuple[int, str], float] = defaultdict(float)
    for variable, cell in result.correspondences.items():
        if variable not in cells:
            for end in enumerate(cell[:2]):
                displaced[end] += max(_log_odds(cell.confidence), 0)
    for variable, cell in cells.items():
        if not state[variable]:
            gain = _log_odds(cell.confidence) - sum(displaced[end] for end in enumerate(cell[:2]))
            # Whatever it would gain, the solver found a reason against it, such as a conflict.
            confidence = 1 / (1 + math.exp(-min(gain, 0)))
            yield ReviewItem(cell.entity1, cell.entity2, round(confidence, 4), False)


def _log_odds(confidence: float) -> float:
    return math.log(max(confidence, _RESOLUTION) / max(1 - confidence, _RESOLUTION))


def _decided(result: MapState, accepted: bool) -> set[tuple[str, str]]:
    """From source to target, whichever way round they were decided."""
    symbols, decisions = result.symbols, result.task.workspace[EntityDecisions]
    pairs = decisions.accepted if accepted else decisions.rejected
    ends = (each[::-1] if symbols.swapped else each for each in pairs)
    return {(symbols.iri(source), symbols.iri(target)) for source, target in ends}


def _likeness(result: MapState, source: int, target: int) -> float:
    ones, others = (
        [" ".join(label.words) for label in side.given[entity - side.start]]
        for side, entity in ((result.symbols.source, source), (result.symbols.target, target))
    )
    return max((fuzz.token_sort_ratio(one, other) for one in ones for other in others), default=0)
