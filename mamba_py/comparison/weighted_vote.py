"""A probability for each cell, and from it an estimated F1 for each alignment.

The probability is a weighted mean of our model's belief and the votes of the given alignments.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations_with_replacement
from math import fsum
from typing import NamedTuple, TypeAlias

import numpy as np

from mamba_py.arrays import Floats, Ints

IriPair: TypeAlias = tuple[str, str]
"""The IRIs of a source and a target entity."""
IriPairs: TypeAlias = frozenset[IriPair]

MODEL_VOTES = 2.0
"""The weight of our model's vote, a probability. The best alignment's yes or no weighs 1."""
MODEL_VOTES_ON_ITSELF = 0.5
"""Its weight on its own alignment. This is not 0, since there may be no other voter."""
_COPY_POWER = 4
"""Two alignments count as copies by their mutual F1 to this power: 81% at 0.95, 24% at 0.7."""
_MERIT_POWER = 3
"""A vote weighs its estimated F1 to this power.

With a square, an alignment ten times too large would still inflate the expected size.
"""
_ROUNDS = 20


class Estimate(NamedTuple):
    precision: float
    recall: float
    f1: float


class VoteOutcome(NamedTuple):
    estimates: Mapping[IriPairs, Estimate]
    probabilities: Mapping[IriPair, float]
    """By all votes together. A cell that is missing has 0."""


def weighted_vote(
    beliefs: Mapping[IriPair, float],
    own: IriPairs,
    voters: Iterable[IriPairs],
    others: Iterable[IriPairs] = (),
) -> VoteOutcome:
    """Judge the model's `own` alignment, the `voters`, and `others` that have no vote.

    No alignment votes on itself or its copies, and copies share one vote. A vote weighs the cube
    of its alignment's estimated F1 over the best, so poor and oversized ones have next to none.
    """
    voting = set(voters) - {own}
    # A fixed order keeps the rounding of sums, and so ties, independent of the input's order.
    judged = [own, *sorted(voting.union(others) - {own}, key=sorted)]
    has_vote = np.array([links in voting for links in judged])
    shared = count_shared(judged)
    sizes = shared.diagonal()
    copies = (2 * shared / np.maximum(sizes[:, None] + sizes, 1)) ** _COPY_POWER
    shares = has_vote / np.maximum(copies @ has_vote + copies[0], 1)
    model = MODEL_VOTES - (MODEL_VOTES - MODEL_VOTES_ON_ITSELF) * copies[0]
    believed = np.array([fsum(beliefs.get(link, 0) for link in links) for links in judged])
    believed_in_all = fsum(beliefs.values())

    weights = shares
    for _ in range(_ROUNDS):
        # Row j has the weight of each vote on alignment j. The sum of the probabilities of its
        # cells then follows from how many it shares with each voter.
        votes = weights * (1 - copies)
        whole = model + votes.sum(axis=1)
        correct = (model * believed + (votes * shared).sum(axis=1)) / whole
        expected = (model * believed_in_all + votes @ sizes) / whole
        f1 = _ratio(2 * correct, sizes + expected)
        weights = shares * _ratio(f1, f1.max(keepdims=True)) ** _MERIT_POWER

    scores = np.column_stack((_ratio(correct, sizes), _ratio(correct, expected), f1)).round(6)
    estimates = {links: Estimate(*row) for links, row in zip(judged, scores.tolist(), strict=True)}
    return VoteOutcome(estimates, _pool(beliefs, judged, weights))


def count_shared(alignments: Sequence[IriPairs]) -> Ints:
    """How many cells each two have in common. The diagonal holds their sizes."""
    shared = np.zeros((len(alignments), len(alignments)), np.int64)
    for i, j in combinations_with_replacement(range(len(alignments)), 2):
        shared[i, j] = shared[j, i] = len(alignments[i] & alignments[j])
    return shared


def _pool(
    beliefs: Mapping[IriPair, float], alignments: Sequence[IriPairs], weights: Floats
) -> dict[IriPair, float]:
    sums = defaultdict(float, {link: MODEL_VOTES * belief for link, belief in beliefs.items()})
    for links, weight in zip(alignments, weights.tolist(), strict=True):
        for link in links:
            sums[link] += weight
    whole = MODEL_VOTES + float(weights.sum())
    return {link: round(part / whole, 4) for link, part in sums.items()}


def _ratio(part: Floats, whole: Floats | Ints) -> Floats:
    ratio: Floats = part / np.where(whole > 0, whole, 1)
    return ratio
