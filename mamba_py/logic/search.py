"""The optimum of a problem's linear program: presolve, split, and call the solver on the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Ints, Mask, mark
from mamba_py.logic.canonical import canonical, fingerprints, variable_hashes
from mamba_py.logic.components import batches, components
from mamba_py.logic.enumeration import MAX_COLUMNS, enumerate_optimum
from mamba_py.logic.linear import Answer, LinearProgram
from mamba_py.logic.presolve import presolve
from mamba_py.logic.problem import Problem
from mamba_py.logic.tightening import tightened
from mamba_py.settings import SolverName


class Found(NamedTuple):
    """Unless the search `finished`, the values may break rows, and `bound` may lie above them."""

    values: Mask
    bound: float
    finished: bool


class IncrementalSearch:
    """Remembers its last optimum, so that added rows cost only the components that they touch."""

    def __init__(self, problem: Problem, solver: SolverName | None) -> None:
        self.solver = solver
        self.hashes = variable_hashes(problem)
        self.solved_in = np.zeros_like(self.hashes)
        """For each variable, the fingerprint of the component in which it got its value."""
        self.values = np.zeros(problem.circuit.variables, np.bool_)

    def run(self, linear: LinearProgram, deadline: float) -> Found | None:
        """None if the rows cannot all hold."""
        if (presolved := presolve(linear, np.zeros_like(self.values))) is None:
            return None
        rest = canonical(presolved.rest, self.hashes)
        parts = components(rest)
        present = fingerprints(rest, parts)
        is_known = self.solved_in[rest.variables] == present
        self.solved_in[rest.variables[~is_known]] = 0
        bound = rest.constant + float(rest.weights[is_known & self.values[rest.variables]].sum())
        all_finished = True
        for batch, (values, finished, proved) in self._answers(rest, parts, ~is_known, deadline):
            if values is None and finished:
                return None
            # With no answer, the repair heuristic starts from all that is rewarded.
            values = batch.weights >= 0 if values is None else values
            self.values[batch.variables] = values
            ceiling = float(batch.weights[values if finished else batch.weights > 0].sum())
            bound += ceiling if finished else min(proved, ceiling)
            all_finished &= finished
        if all_finished:
            self.solved_in[rest.variables] = present
        return Found(without_idle(linear, presolved.complete(self.values)), bound, all_finished)

    def _answers(
        self, linear: LinearProgram, parts: Ints, wanted: Mask, deadline: float
    ) -> Iterator[tuple[LinearProgram, Answer]]:
        is_tiny = np.bincount(parts)[parts] <= MAX_COLUMNS
        for batch, own_parts in batches(linear, parts, wanted & is_tiny):
            yield batch, Answer(enumerate_optimum(batch, own_parts), finished=True)
        for batch, _ in batches(linear, parts, wanted & ~is_tiny):
            # PuLP is slow to import, and a small problem may never get here.
            from mamba_py.logic.solvers import optimise

            yield batch, optimise(tightened(batch), self.solver, deadline)


def without_idle(linear: LinearProgram, state: Mask) -> Mask:
    """Of the problem's variables, keep true only what is rewarded, and whatever that needs."""
    values = state[linear.variables]
    kept = values & (linear.weights > 0)
    helps = (linear.coefficients < 0) & values[linear.columns]
    while True:
        needed = linear.columns[helps & linear.violated(kept)[linear.rows]]
        if kept[needed].all():
            return mark(linear.variables[kept], len(state))
        kept[needed] = True
