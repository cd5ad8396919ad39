"""Evidence from the values of two columns. No value itself becomes an atom."""

from collections.abc import Callable

import numpy as np

from mamba_py.arrays import Floats
from mamba_py.lexicon.cells import Sort
from mamba_py.matching.columns import agreement
from mamba_py.matching.columns.profile import Profile
from mamba_py.matching.columns.scores import ValueScores
from mamba_py.matching.columns.values import ColumnValues
from mamba_py.matching.evidence.node_candidates import NodePairs
from mamba_py.matching.evidence.provider import Columns, Providers

PROVIDERS = Providers()


class CandidateValues(ValueScores):
    def __init__(self, values: ColumnValues, pairs: NodePairs) -> None:
        super().__init__(values, pairs.both)


def _scoring(name: str, score: Callable[[ValueScores], Floats]) -> None:
    @PROVIDERS.across(f"{name}(entity, entity, number)")
    def scored(pairs: NodePairs, scores: CandidateValues) -> Columns:
        return pairs.scored(lambda: score(scores))


_scoring("valuesOverlap", lambda scores: scores.overlap.of_both)
_scoring("valuesContained", lambda scores: scores.overlap.of_smaller)
_scoring("valuesInCommon", lambda scores: np.tanh(scores.overlap.shared / 10))
_scoring("valueWordsAgree", lambda scores: scores.words)
_scoring("valueWordsContained", lambda scores: scores.words_contained)
_scoring("countsAgree", lambda scores: scores.counts)
_scoring("shapesAgree", lambda scores: scores.shapes)
_scoring("distributionsAgree", lambda scores: scores.distributions)
_scoring("distributionsDiffer", lambda scores: scores.distances)
_scoring("scalesDiffer", lambda scores: scores.of_numbers(agreement.gap_between_scales))
_scoring("talliesAgree", lambda scores: scores.tallies)


@PROVIDERS.across("valuesBehind(entity, entity, number)")
def values_behind(pairs: NodePairs, scores: CandidateValues) -> Columns:
    return pairs.scored(lambda: pairs.behind(scores.overall) * scores.of(lambda *_: 1))


@PROVIDERS.across("sortsClash(entity, entity)")
def sorts_clash(pairs: NodePairs, scores: CandidateValues) -> Columns:
    return pairs.scored(lambda: scores.of(agreement.sorts_clash))[:2]


def _columns_that(name: str, condition: Callable[[Profile], bool]) -> None:
    @PROVIDERS.within(f"{name}(entity)")
    def columns(values: ColumnValues) -> Columns:
        return [np.array([at for at, x in values.profiles.items() if condition(x)], np.int64)]


_columns_that("hasValues", lambda _: True)
_columns_that("holdsText", lambda profile: profile.sort is Sort.TEXT)
_columns_that("holdsTruthValues", lambda profile: profile.sort is Sort.TRUTH_VALUE)
_columns_that("countsFromOne", lambda profile: profile.counts_from_one)
