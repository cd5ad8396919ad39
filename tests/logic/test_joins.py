import random
from dataclasses import replace

import numpy as np
import pytest

from mamba_py.logic.grounder import ground
from mamba_py.logic.parser import parse_program
from mamba_py.logic.solve import solve
from tests.logic.naive import Naive, evidence_from, true_atoms

HEADER = """
observed has(t, t). observed link(t, t). observed pair(t, t).
test below(t, t).
hidden m(t, t).
candidate m(x, y) if pair(x, y) | link(x, y).
"""
ACROSS = "m(p, q) & exists a, x (has(p, a) & has(q, x) & {})."
LIKE_PRODUCTS = [
    ACROSS.format("(link(a, x) | link(x, a))"),
    ACROSS.format("(m(a, x) | m(x, a) & !link(a, a))"),
    ACROSS.format("(below(a, x) | below(x, a))"),
    ACROSS.format("exists n (m(a, n) & (below(x, n) | below(n, x)))"),
    ACROSS.format("a != x"),
    ACROSS.format("!(a = x) & x != p & !link(a, q)"),
    "m(p, q) & exists a, b, c (has(p, a) & has(p, b) & has(q, c) & a != b & b != c & a != c).",
]


def evidence_with_successors(program, facts):
    evidence = evidence_from(program, facts)
    number = evidence.constants("t")
    pairs = np.array([[number[x], number[y]] for x, y in facts["below"]])

    def successors(firsts):
        rows, at = np.nonzero(firsts[:, None] == pairs[:, 0])
        return rows, pairs[at, 1]

    below = replace(evidence.relations["below"], successors=successors)
    return replace(evidence, relations={**evidence.relations, "below": below})


@pytest.mark.parametrize("formula", LIKE_PRODUCTS)
def test_the_ways_round_a_product_agree_with_brute_force(formula, monkeypatch):
    monkeypatch.setattr("mamba_py.logic.instances._SMALL_JOIN", -np.inf)
    program = parse_program(f"{HEADER} price: -0.5 m(x, y). reward: 2.0 {formula}")
    pairs = [(x, y) for x in "abcd" for y in "abcd"]
    for rng in map(random.Random, range(8)):
        sizes = {"has": 9, "link": 2, "pair": 2, "below": 2}
        facts = {name: set(rng.sample(pairs, size)) for name, size in sizes.items()}
        naive = Naive(program, facts)
        problem = ground(program, evidence_with_successors(program, facts))
        solution = solve(problem)
        assert solution.objective == naive.objective(true_atoms(problem, solution))
        assert solution.objective == naive.optimum()


@pytest.mark.parametrize("formula", LIKE_PRODUCTS[:3] + LIKE_PRODUCTS[4:])
def test_two_long_lists_are_not_multiplied(formula, monkeypatch):
    monkeypatch.setattr("mamba_py.logic.joins.MAX_ROWS", 25_000)
    program = parse_program(f"{HEADER} reward: 1.0 {formula}")
    twins = {(f"a{i}", f"x{i}") for i in range(200)}
    has = {(owner, twin[at]) for at, owner in enumerate("pq") for twin in twins}
    facts = {"has": has, "link": twins, "below": twins, "pair": {("p", "q")}}
    assert solve(ground(program, evidence_with_successors(program, facts))).objective == 1
