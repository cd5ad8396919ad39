"""Evidence from how alike the names of two schemas' nodes are."""

from functools import cached_property
from itertools import product

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from mamba_py.arrays import Floats
from mamba_py.matching.candidates.node_names import Bags, NodeNames
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.evidence.node_candidates import NodePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.nodes import Nodes

PROVIDERS = Providers()


class NameScores:
    """For each candidate."""

    def __init__(
        self, nodes: Nodes, names: NodeNames, pairs: NodePairs, criteria: Criteria
    ) -> None:
        self._names, self._pairs, self._criteria = names, pairs.both, criteria
        self._nodes, self._are_equal = nodes, pairs.have_equal_labels

    @cached_property
    def covered(self) -> Floats:
        return self._both_ways(self._names.own, self._names.own).clip(self._are_equal)

    @cached_property
    def covered_in_place(self) -> Floats:
        names = self._names
        return self._both_ways(names.own, names.own, names.above).clip(self._are_equal)

    @cached_property
    def closest(self) -> Floats:
        """Of the name or label of one, and the name or label of the other."""
        (firsts, seconds), covered = self._pairs, self._names.covered
        shares = [
            covered(firsts, seconds, one, other) + covered(seconds, firsts, other, one)
            for one, other in product(self._names.apart, repeat=2)
        ]
        closest: Floats = (np.max(shares, axis=0) / 2).clip(self._are_equal)
        return closest

    @cached_property
    def above(self) -> Floats:
        names = self._names
        shares: Floats = self._both_ways(names.above, names.above, names.own).mean(axis=0)
        return shares

    @cached_property
    def below(self) -> Floats:
        shares: Floats = self._both_ways(self._names.below, self._names.below).mean(axis=0)
        return shares

    @cached_property
    def overall(self) -> Floats:
        """What rivals are compared by, together with `context`."""
        words = self.closest + np.mean(self.covered_in_place, 0)
        overall: Floats = (words + self._names.trigrams.cosines(*self._pairs)) / 3
        return overall

    @cached_property
    def context(self) -> Floats:
        """In a tree, two fields that have nothing above them are in the same place."""
        nodes, (firsts, seconds) = self._nodes, self._pairs
        is_outermost = (nodes.parents < 0) & ~nodes.is_table & nodes.has_children.any()
        above = np.maximum(self.above, is_outermost[firsts] & is_outermost[seconds])
        context: Floats = self._criteria.share_of_parents_in_closeness * (above + self.below)
        return context

    def _both_ways(self, bags: Bags, *by: Bags) -> Floats:
        """A row for how much of the first nodes is covered, and one for the second."""
        ways = self._pairs, self._pairs[::-1]
        return np.array([self._names.covered(*way, bags, *by) for way in ways])


@PROVIDERS.across("wordsCovered(entity, entity, number)")
def words_covered(pairs: NodePairs, scores: NameScores) -> Columns:
    return pairs.scored(lambda: scores.covered_in_place.min(axis=0))


@PROVIDERS.across("nameContained(entity, entity, number)")
def name_contained(pairs: NodePairs, scores: NameScores) -> Columns:
    return pairs.scored(lambda: scores.covered.max(axis=0))


@PROVIDERS.across("eachSaysMore(entity, entity, number)")
def each_says_more(pairs: NodePairs, scores: NameScores) -> Columns:
    return pairs.scored(lambda: 1 - scores.covered_in_place.max(axis=0))


@PROVIDERS.across("closestNames(entity, entity, number)")
def closest_names(pairs: NodePairs, scores: NameScores) -> Columns:
    return pairs.scored(lambda: scores.closest)


@PROVIDERS.across("byInitials(entity, entity)")
def by_initials(pairs: NodePairs, names: NodeNames) -> Columns:
    return pairs.scored(lambda: names.use_initials(pairs.both))[:2]


@PROVIDERS.across("lettersAgree(entity, entity, number)")
def letters_agree(pairs: NodePairs, names: NodeNames) -> Columns:
    def shares() -> Floats:
        ones, others = ([names.texts[at] for at in nodes.tolist()] for nodes in pairs.both)
        return cpdist(ones, others, scorer=Indel.normalized_similarity, dtype=np.float64)

    return pairs.scored(shares)


@PROVIDERS.across("pathsAgree(entity, entity, number)")
def paths_agree(pairs: NodePairs, scores: NameScores) -> Columns:
    return pairs.scored(lambda: scores.above)


@PROVIDERS.across("childrenAgree(entity, entity, number)")
def children_agree(pairs: NodePairs, scores: NameScores) -> Columns:
    return pairs.scored(lambda: scores.below)
