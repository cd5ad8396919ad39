"""A model that has nothing to do with ontologies: who sits at which table."""

import random
import subprocess

import numpy as np
import pulp
import pytest

from mamba_py.errors import InfeasibleError
from mamba_py.logic.grounder import ground
from mamba_py.logic.lp_file import write_lp
from mamba_py.logic.parser import parse_program
from mamba_py.logic.solve import solve
from mamba_py.logic.support import Support
from mamba_py.settings import SolverName
from tests.logic.naive import evidence_from, true_atoms

SEATING = """
observed guest(person). observed table(place).
observed likes(person, person, number). observed feud(person, person).
hidden laid(place).
hidden sits(person, place).
candidate laid(t) if table(t).
candidate sits(p, t) if guest(p) & laid(t).

everyone_sits: hard guest(p) -> exists t (sits(p, t)).
one_seat: hard at most one t: sits(p, t).
table_is_laid: hard sits(p, t) -> laid(t).
peace: hard feud(p, q) -> !(sits(p, t) & sits(q, t)).
company: 1.0 * s likes(p, q, s) & exists t (sits(p, t) & sits(q, t)).
linen: -0.25 laid(t).
"""
PARTY = {
    "guest": {("cat",), ("dog",), ("hen",), ("fox",)},
    "table": {("oak",), ("elm",), ("ash",)},
    "likes": {("cat", "dog", 1.0), ("dog", "hen", 2.0), ("fox", "hen", 0.5), ("fox", "cat", 0.1)},
    "feud": {("cat", "hen"), ("fox", "hen")},
}


def grounded(text=SEATING, facts=PARTY):
    program = parse_program(text, "seating.mln")
    return ground(program, evidence_from(program, facts))


def company(problem, solution):
    seats = [arguments for name, arguments in true_atoms(problem, solution) if name == "sits"]
    return {frozenset(guest for guest, at in seats if at == table) for _, table in seats}


@pytest.mark.parametrize("solver", SolverName)
def test_friends_sit_together_and_foes_apart(solver):
    problem = grounded()
    solution = solve(problem, solver)
    assert company(problem, solution) == {frozenset({"dog", "hen"}), frozenset({"cat", "fox"})}
    assert (solution.objective, solution.bound, solution.optimal) == (1.6, 1.6, True)


def test_an_atom_that_supports_nothing_is_false():
    problem = grounded(SEATING.replace("-0.25", "0.0"))
    assert sum(name == "laid" for name, _ in true_atoms(problem, solve(problem))) == 2


def test_the_order_of_rules_does_not_settle_ties():
    header, rules = SEATING.split("\n\n")
    results = []
    for seed in range(5):
        lines = rules.splitlines()
        random.Random(seed).shuffle(lines)
        problem = grounded("\n".join([header, *lines]))
        results.append(true_atoms(problem, solve(problem)))
    assert all(result == results[0] for result in results)


def test_support_names_what_an_atom_rests_on_and_accounts_for_the_objective():
    problem = grounded()
    solution = solve(problem)
    support = Support(problem, solution.state)
    seats = problem.candidates["sits"].variables
    for seat in seats[solution.state[seats]]:
        _, (table,) = support.grounds(np.array([seat]))
        assert problem.atom(table).arguments == problem.atom(seat).arguments[1:]
        assert support.rules(table) == {"linen": -0.25}
    assert support.rules(0) == {"company": 2.1}
    assert support.weights.sum() == pytest.approx(solution.objective)


def test_clashing_hard_rules_are_named_without_the_innocent_ones():
    with pytest.raises(InfeasibleError) as caught:
        solve(grounded(facts=PARTY | {"table": {("oak",)}}))
    assert caught.value.rules == ("everyone_sits", "peace")
    assert str(caught.value).startswith("seating.mln, line 9, column 1: the hard rules cannot")


def crowd(size):
    rng = random.Random(1)
    guests = [f"g{number}" for number in range(size)]
    return {
        "guest": {(guest,) for guest in guests},
        "table": {(f"t{number}",) for number in range(6)},
        "likes": {(*rng.sample(guests, 2), rng.uniform(-1, 1)) for _ in range(6 * size)},
        "feud": {tuple(rng.sample(guests, 2)) for _ in range(size)},
    }


@pytest.mark.parametrize("solver", SolverName)
@pytest.mark.parametrize("seconds", [1e-6, 1.0])
def test_at_the_time_limit_the_state_is_valid_and_not_called_optimal(solver, seconds):
    problem = grounded(facts=crowd(50))
    solution = solve(problem, solver, seconds)
    assert not solution.optimal
    assert solution.objective < solution.bound < float("inf")
    assert not any(block.violated(solution.state).any() for block in problem.constraints)
    assert not problem.conflicts(solution.state)


def test_the_lp_file_has_readable_names_and_the_same_optimum(tmp_path):
    problem = grounded(SEATING + "lonely: -0.5 table(t) & !laid(t).")
    write_lp(problem, tmp_path / "seating.lp")
    text = (tmp_path / "seating.lp").read_text()
    assert "sits_cat_oak." in text
    assert "peace." in text
    command = [pulp.PULP_CBC_CMD.pulp_cbc_path, "seating.lp", "-solve", "-solution", "out"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    found = float((tmp_path / "out").read_text().splitlines()[0].split()[-1])
    assert found == pytest.approx(solve(problem).objective)
