"""Fitting weights to references, on problems that are grounded once.

A correspondence's share in the objective is linear in the weights. Each round solves every case
with a bonus on `map`, which lets doubtful ones in too, and fits the weights to their shares.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from mamba_py.alignment.model import Alignment
from mamba_py.arrays import Floats, Mask, join
from mamba_py.evaluation.regression import JudgedCells, Regression
from mamba_py.evaluation.scores import Judgement, Score, judge, micro_average
from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.logic.solve import solve
from mamba_py.matching.task import Task
from mamba_py.result import Result

LIKELIHOOD_ROUNDS = 4
F1_ROUNDS = 2
BONUS = 3.0
"""Lets in the correspondences whose probability is above about 1 in 20."""


@dataclass(frozen=True)
class Example:
    """One grounded case and its reference."""

    task: Task
    problem: Problem
    reference: Alignment
    partial: bool = False

    def solve(self, program: Program, bonus: float = 0) -> Result:
        problem, settings = replace(self.problem, program=program), self.task.settings
        maps = problem.candidates["map"].variables
        biased = problem.biased_towards(maps, bonus) if bonus else problem
        return Result(self.task, problem, solve(biased, settings.solver, settings.time_limit))

    def judge(self, result: Result) -> Judgement:
        judgement = judge(result.alignment, self.reference, partial=self.partial)
        if result.only is None:
            return judgement
        return judgement.by_kind(
            self.task.symbols.source.ontology, self.task.symbols.target.ontology
        )[result.only]


class Fit(NamedTuple):
    program: Program
    scores: Mapping[str, Score]

    @property
    def f1(self) -> float:
        return fmean(score.f1 for score in self.scores.values())


@dataclass(frozen=True)
class Fitting:
    """Examples by track. Each track counts equally, however many cells it has."""

    tracks: Mapping[str, Sequence[Example]]

    def measure(self, program: Program) -> Fit:
        scores = {
            name: micro_average(case.judge(case.solve(program)).score for case in cases)
            for name, cases in self.tracks.items()
        }
        return Fit(program, scores)

    def fit(
        self,
        start: Program,
        keep: Collection[str] = (),
        report: Callable[[int, Fit], None] = lambda *_: None,
    ) -> Fit:
        """The round with the best mean F1. The rules named in `keep` stay as they are."""
        best = current = self.measure(start)
        report(0, current)
        # Every track counts as much as one of the middle size.
        importance = [median(score.expected for score in best.scores.values())] * len(self.tracks)
        weights = likeliest = initial = weights_of(start)
        earlier: list[JudgedCells] = []
        for number in range(1, LIKELIHOOD_ROUNDS + F1_ROUNDS + 1):
            latest = [judged_cells(cases, current.program) for cases in self.tracks.values()]
            # The round before damps the swing between two sets of weights.
            tracks = [*map(JudgedCells.plus, earlier or latest, latest)]
            regression, earlier = Regression(tracks, importance, is_kept(start, keep)), latest
            if number <= LIKELIHOOD_ROUNDS:
                weights = likeliest = regression.maximise_likelihood(initial)
            else:
                weights = regression.maximise_f1(likeliest)
            current = self.measure(start.reweighted(weights))
            report(number, current)
            best = max(current, best, key=lambda fit: fit.f1)
        return best


def weights_of(program: Program) -> Floats:
    return np.array([part.value for part in program.coefficients])


def is_kept(program: Program, keep: Collection[str]) -> Mask:
    return np.array([rule.name in keep for rule in program.rules for _ in rule.weight], np.bool_)


def judged_cells(cases: Sequence[Example], program: Program) -> JudgedCells:
    """The correspondences, doubtful ones too, that the cases' references have a verdict on."""
    parts = []
    for case in cases:
        result = case.solve(program, BONUS)
        judgement = case.judge(result)
        pairs = [result.correspondences.get(v, ())[:2] for v in result.mapped.tolist()]
        is_judged = np.array([pair in judgement.found for pair in pairs], bool)
        is_right = np.array([pair in judgement.expected for pair in pairs], bool)
        factors = csr_array(_factors(result)[is_judged])
        parts.append(JudgedCells(factors, is_right[is_judged], len(judgement.expected)))
    return JudgedCells.plus(*parts)


def _factors(result: Result) -> Floats:
    """A row for each true `map` atom, whose product with the coefficients is the atom's share."""
    problem, support = result.problem, result.support
    positions, atoms, fractions = support.shares(result.mapped)
    gains = support.gains
    blocks = [np.zeros((len(result.mapped), 0))]
    for rule, _, _, factors in problem.groundings:
        terms = np.flatnonzero(gains.rules == rule)
        i, j = join(atoms, support.owners[terms])
        parts = (fractions[i] * gains.signs[terms[j]])[:, None] * factors[gains.instances[terms[j]]]
        blocks.append(np.zeros((len(result.mapped), factors.shape[1])))
        np.add.at(blocks[-1], positions[i], parts)
    return np.hstack(blocks)
