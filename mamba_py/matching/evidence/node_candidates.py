"""The candidates between two schemas, and how each stands among its rivals."""

from collections.abc import Callable

import numpy as np

from mamba_py.arrays import Floats, greatest, lags, mark, ranks_within
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.provider import Columns
from mamba_py.matching.symbols.decided import EntityDecisions
from mamba_py.matching.symbols.nodes import Nodes


class NodePairs:
    """The candidates, if both sides are schemas."""

    def __init__(self, nodes: Nodes, pairs: CandidatePairs, decisions: EntityDecisions) -> None:
        self.both = self.firsts, self.seconds = pairs.such(
            np.full(len(pairs.firsts), bool(nodes.by_constant))
        )
        self.have_equal_labels = pairs.similarities[: len(self.firsts)] == 1
        """Perhaps only when reworded, as `E-mail` and `email` are."""
        self._size, self._competes = len(nodes.parents), ~decisions.forbid(*self.both)

    def scored(self, scores: Callable[[], Floats]) -> Columns:
        """As evidence, those whose score is above 0. Between ontologies nothing is computed."""
        found = scores().round(3) if len(self.firsts) else np.zeros(0)
        return self.firsts[found > 0], self.seconds[found > 0], found[found > 0]

    def behind(self, scores: Floats) -> Floats:
        """How far each pair's score is below the best of either node, added up.

        A node whose own best choice is mutual is no temptation to any other node.
        """
        scores = scores * self._competes
        is_best = [scores == greatest(x, scores, self._size)[x] for x in self.both]
        is_mutual = is_best[0] & is_best[1]
        is_taken = mark(np.concatenate([x[is_mutual] for x in self.both]), self._size)
        within_reach = [scores * (is_mutual | ~is_taken[other]) for other in self.both[::-1]]
        return lags(self.both, scores, within_reach)

    def leads(self, scores: Floats) -> Floats:
        """How far a node's best score is above its second best, for the node where it is less."""
        scores, leads = scores * self._competes, []
        for nodes in self.both:
            others = scores * (ranks_within(nodes, scores) > 0)
            best, second = (greatest(nodes, x, self._size) for x in (scores, others))
            leads.append((best - second)[nodes])
        return np.minimum(*leads)

    def best_of_each(self, scores: Floats) -> Floats:
        return greatest(np.concatenate(self.both), np.tile(scores, 2), self._size)
