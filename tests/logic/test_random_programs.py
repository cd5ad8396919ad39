import random

import pytest

from mamba_py.errors import InfeasibleError, RuleError
from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import parse_program
from mamba_py.logic.solve import solve
from mamba_py.settings import SolverName
from tests.logic.naive import Naive, evidence_from, true_atoms

HEADER = """
observed node(t). observed edge(t, t). observed cost(t, t, number). observed flag().
test odd(t, t).
derived loop(t).
hidden p(t). hidden q(t, t).
define loop(x) if edge(x, x) | exists y (edge(x, y) & edge(y, x)).
candidate q(x, y) if edge(x, y).
candidate p(x) if q(x, y) | loop(x).
"""


def random_formula(rng, variables, depth):
    x, y = (rng.choice([*variables, *variables, '"a"']) for _ in range(2))
    if depth == 0 or rng.random() < 0.2:
        hidden = [f"p({x})", f"q({x}, {y})"]
        observed = [f"edge({x}, {y})", f"odd({x}, {y})", f"loop({x})", f"{variables[0]} != {y}"]
        return rng.choice([*hidden * 4, *observed, "flag()"])
    kind = rng.choice(["&", "&", "|", "|", "->", "<->", "!", "exists"])
    if kind == "exists":
        new = rng.choice(["z", "y"])
        guard = rng.choice([f"node({new})", f"edge({x}, {new})", f"q({new}, {x})"])
        return f"exists {new} ({guard} & {random_formula(rng, [*variables, new], depth - 1)})"
    left, right = (random_formula(rng, variables, depth - 1) for _ in range(2))
    return f"!({left})" if kind == "!" else f"({left} {kind} {right})"


def random_rule(rng, name):
    weight = rng.randint(-12, 12) / 8
    guard = rng.choice(["edge(x, y)", "q(x, y)", "node(x) & node(y)", "p(x) & edge(y, x)"])
    body = random_formula(rng, ["x", "y"], 2)
    return rng.choice(
        [
            f"{name}: {weight} {guard} & {body}.",
            f"{name}: {weight} {guard} -> {body}.",
            f"{name}: {weight} +0.5 * c cost(x, y, c) & {body}.",
            f"{name}: {abs(weight)} {rng.choice(['p(x)', 'q(x, y)'])}.",
            f"{name}: hard {guard} -> {body}.",
            f"{name}: hard odd(x, y) -> !({rng.choice(['p(x)', 'q(x, z)'])} & p(y)).",
            f"{name}: hard at most one {rng.choice(['x', 'y', 'x, y'])}: {guard} & {body}.",
            f"{name}: {weight} at most one {rng.choice('xy')}: {rng.choice(['q(x, y)', guard])}.",
            f"""best of {name} {{
                {name}a: {weight} q(x, y) & odd(x, y).
                {name}b: -1.0 * c q(x, y) & cost(x, y, c).
            }}""",
        ]
    )


def random_case(seed):
    rng = random.Random(seed)
    pairs = [(x, y) for x in "abc" for y in "abc"]
    facts = {
        "node": {(x,) for x in "abc"},
        "edge": set(rng.sample(pairs, rng.randint(0, 4))),
        "odd": set(rng.sample(pairs, 4)),
        "cost": {(*rng.choice(pairs), rng.choice([-0.5, 0.25])) for _ in range(6)},
        "flag": {()} if rng.random() < 0.5 else set(),
    }
    rules = [random_rule(rng, f"r{number}") for number in range(rng.randint(2, 6))]
    return parse_program(HEADER + "\n".join(rules)), facts


@pytest.mark.parametrize("seed", range(200))
def test_the_map_state_equals_brute_force(seed):
    program, facts = random_case(seed)
    naive = Naive(program, facts)
    problem = ground(program, evidence_from(program, facts))
    solver = SolverName.HIGHS if seed % 4 == 0 else SolverName.CBC
    if (optimum := naive.optimum()) is None:
        with pytest.raises(InfeasibleError):
            solve(problem, solver)
        return
    solution = solve(problem, solver)
    assert solution.optimal
    assert solution.objective == pytest.approx(optimum)
    assert naive.objective(true_atoms(problem, solution)) == pytest.approx(optimum)


@pytest.mark.parametrize("seed", range(200, 260))
def test_with_no_time_at_all_the_state_is_valid_and_the_bound_holds(seed):
    program, facts = random_case(seed)
    naive = Naive(program, facts)
    problem = ground(program, evidence_from(program, facts))
    if (optimum := naive.optimum()) is None:
        with pytest.raises(InfeasibleError):
            solve(problem, time_limit=0)
        return
    solution = solve(problem, time_limit=0)
    assert naive.objective(true_atoms(problem, solution)) == pytest.approx(solution.objective)
    assert solution.bound >= optimum - 1e-9


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_a_damaged_rule_file_parses_or_gets_our_error():
    rng = random.Random(0)
    outcomes = set()
    for seed in range(600):
        text = HEADER + "\n".join(random_rule(rng, f"r{number}") for number in range(2))
        pieces = text.replace("(", " ( ").replace(",", " , ").split(" ")
        for _ in range(rng.randint(1, 2)):
            pieces[rng.randrange(len(pieces))] = rng.choice([*pieces, "number", "c", "é", "1e99"])
        try:
            program = parse_program(" ".join(pieces))
            facts = random_case(seed % 5)[1]
            if [p.types for p in program.observed] == [p.types for p in random_case(0)[0].observed]:
                ground(program, evidence_from(program, facts))
            outcomes.add("parsed")
        except RuleError as error:
            assert error.line
            outcomes.add("refused")
    assert outcomes == {"parsed", "refused"}
