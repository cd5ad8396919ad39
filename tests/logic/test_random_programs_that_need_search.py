"""Random programs that presolve and enumeration cannot settle, against brute force.

Rewards and prices on the same few atoms pull against each other, which keeps them in one component.
"""

import random
from functools import cache
from unittest.mock import patch

import pytest

from mamba_py.logic import solvers
from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import parse_program
from mamba_py.logic.solve import solve
from mamba_py.settings import SolverName
from tests.logic.naive import Naive, evidence_from, true_atoms

SEEDS = range(24)
HEADER = """
observed edge(t, t). observed gain(t, t, number).
test apart(t, t).
judge consistent(t, t).
hidden p(t). hidden q(t, t).
candidate q(x, y) if edge(x, y).
candidate p(x) if q(x, y).

reward: 1.0 * g q(x, y) & gain(x, y, g).
by_judge: hard together consistent(x, y): q(x, y).
"""
WEIGHTED = [
    "q(x, y) & p(x)",
    "q(x, y) & p(y)",
    "q(x, y) & !p(y)",
    "q(x, y) & q(y, z)",
    "q(x, y) & (p(x) <-> p(y))",
    "q(x, y) & exists z (q(z, x) & !p(z))",
    "p(x) & p(y) & edge(x, y) -> q(x, y)",
    "at most one x: q(x, y)",
]
WITH_A_TEST = [
    "q(x, y) & q(x, z) -> !apart(y, z)",
    "q(x, y) & q(z, y) -> !apart(x, z)",
    "q(x, y) & p(z) -> !apart(y, z)",
]
HARD = ["q(x, y) -> p(x) | p(y)", "p(x) -> exists y (q(x, y))", "at most one x: q(x, x)"]


@cache
def random_case(seed):
    """A ground problem, its oracle, and the optimum."""
    rng = random.Random(seed)
    pairs = [(x, y) for x in "abc" for y in "abc"]
    edges = rng.sample(pairs, 6)
    facts = {
        "edge": set(edges),
        "gain": {(*edge, rng.choice([0.75, 1.25])) for edge in edges},
        "apart": set(rng.sample([(x, y) for x, y in pairs if x != y], 2)),
    }
    conflicts = [set(rng.sample(edges, rng.randint(2, 3))) for _ in range(4)]
    rules = [
        f"w{number}: {(-1) ** number * rng.randint(2, 7) / 8} {formula}."
        for number, formula in enumerate(rng.sample(WEIGHTED, 6))
    ]
    rules += [f"by_test: hard {rng.choice(WITH_A_TEST)}.", f"eager: hard {rng.choice(HARD)}."]
    program = parse_program(HEADER + "\n".join(rules))
    naive = Naive(program, facts, conflicts)
    return ground(program, evidence_from(program, facts, conflicts)), naive, naive.optimum()


@pytest.mark.parametrize("solver", SolverName)
@pytest.mark.parametrize("seed", SEEDS)
def test_each_solver_is_run_and_finds_the_optimum_of_brute_force(seed, solver):
    problem, naive, optimum = random_case(seed)
    # The real solver runs. Its calls are only counted.
    runner = f"_run_{solver}"
    with patch.object(solvers, runner, wraps=getattr(solvers, runner)) as run:
        solution = solve(problem, solver)
    assert run.called
    assert solution.optimal
    assert solution.objective == pytest.approx(optimum)
    assert naive.objective(true_atoms(problem, solution)) == pytest.approx(optimum)


@pytest.mark.parametrize("name", ["by_judge", "by_test"])
def test_the_lazy_rule_is_left_out_at_first_and_added_in_most_programs(name):
    broken_on_the_way = 0
    for problem, _, _ in map(random_case, SEEDS):
        number = [rule.name for rule in problem.program.rules].index(name)
        assert all(block.rule != number for block in problem.constraints)
        conflicts = solve(problem, SolverName.HIGHS).conflicts
        broken_on_the_way += any(block.rule == number for block in conflicts)
    assert broken_on_the_way > len(SEEDS) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_with_no_time_the_repaired_state_obeys_the_lazy_rules_and_the_bound_holds(seed):
    problem, naive, optimum = random_case(seed)
    solution = solve(problem, time_limit=0)
    assert not solution.optimal
    assert naive.objective(true_atoms(problem, solution)) == pytest.approx(solution.objective)
    assert solution.bound >= optimum - 1e-9
