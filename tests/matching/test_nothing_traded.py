"""Presolve, splitting and lazy rules against the plain, undivided program."""

import math
from itertools import combinations

import pytest

from mamba_py.aligner import align
from mamba_py.arrays import mark
from mamba_py.logic.grounder import ground
from mamba_py.logic.linear import linearise
from mamba_py.logic.solvers import optimise
from mamba_py.matching.evidence.catalogue import PROVIDERS
from mamba_py.matching.inference import gather_evidence
from mamba_py.ontology.reader import read_ontology
from mamba_py.settings import SolverName

NAMES = ["cmt", "Conference", "confOf", "edas", "ekaw", "iasted", "sigkdd"]


def plain_objective(result):
    """A judge has no rows to list, so its conflicts are added until the whole program has none."""
    program = result.problem.program
    problem = ground(program, gather_evidence(result.task, PROVIDERS), lazy=False)
    while True:
        linear = linearise(problem)
        answer = optimise(linear, SolverName.HIGHS, math.inf)
        assert answer.finished
        chosen = mark(linear.variables[answer.values], problem.circuit.variables)
        state = problem.circuit.evaluate(chosen[: problem.first_gate])
        if not (conflicts := problem.conflicts(state)):
            return problem.objective(state)
        problem = problem.including(conflicts)


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_the_conference_pairs_reach_the_objective_of_the_plain_program(data, rules):
    ontologies = [read_ontology(data / f"tracks/conference/ontologies/{n}.owl") for n in NAMES]
    for source, target in combinations(ontologies, 2):
        result = align(source, target, rules=rules)
        assert result.objective == pytest.approx(plain_objective(result), abs=1e-6)
