import pickle
import random
import time
from dataclasses import replace
from itertools import combinations, count, pairwise
from types import SimpleNamespace

import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.coherence.check import check
from mamba_py.coherence.repair import repair
from mamba_py.errors import SolverError
from mamba_py.ontology.axioms import Disjoint, SubClass, Union
from mamba_py.ontology.reasoning.reasoner import Reasoner
from tests.matching.sketch import sketch


def tree(name, size, *, disjoint=True):
    names = [f"K{number}" for number in range(size)]
    below = [(names[at], names[(at - 1) // 2]) for at in range(1, size)]
    siblings = list(zip(names[1::2], names[2::2], strict=True)) if disjoint else []
    return sketch(name, " ".join(names), below=below, disjoint=siblings)


def two_trees_and_random_cells(seed):
    rng, source, target = random.Random(seed), tree("a", 15), tree("b", 15)
    pairs = [(e.iri, f.iri) for e in source.entities for f in target.entities]
    cells = [Correspondence(*p, rng.choice("====<>"), rng.random()) for p in rng.sample(pairs, 70)]
    return source, target, cells


def chain_against_disjoint_classes():
    names, rng = [f"K{number}" for number in range(40)], random.Random(0)
    chain = sketch("a", " ".join(names), below=list(pairwise(names)))
    flat = sketch("b", " ".join(names))
    iris = sorted(entity.iri for entity in flat.entities)
    cells = [
        Correspondence(iri.replace(flat.iri, chain.iri), iri, "=", rng.random()) for iri in iris
    ]
    return chain, replace(flat, axioms=frozenset({Disjoint(frozenset(iris))})), cells


def greedy_total(source, target, cells):
    reasoner, taken = Reasoner(source, target), []
    for cell in sorted(cells, key=lambda cell: -cell.confidence):
        if not reasoner.conflicts([each[:3] for each in (*taken, cell)]):
            taken.append(cell)
    return sum(cell.confidence for cell in taken)


@pytest.mark.parametrize("seed", range(4))
def test_with_no_time_repair_is_no_worse_than_greedy_and_with_time_it_is_proved(seed):
    source, target, cells = two_trees_and_random_cells(seed)
    hasty = repair(source, target, Alignment(tuple(cells)), time_limit=1e-9)
    best = repair(source, target, Alignment(tuple(cells)))
    assert best.optimal
    assert not hasty.optimal
    assert hasty.objective + hasty.gap >= best.objective - 1e-9
    assert best.objective >= hasty.objective >= greedy_total(source, target, cells) - 1e-9
    assert check(source, target, hasty.alignment).coherent
    assert check(source, target, best.alignment).coherent


@pytest.mark.parametrize("case", [chain_against_disjoint_classes(), two_trees_and_random_cells(0)])
def test_a_repair_that_is_stopped_anywhere_is_no_worse_than_greedy_or_asks_for_time(
    case, monkeypatch
):
    source, target, cells = case
    least = greedy_total(source, target, cells)
    # As on a long chain, one look by the reasoner shows few of the conflicts.
    monkeypatch.setattr("mamba_py.ontology.reasoning.pairs._MAX_STEPS", 0)
    monkeypatch.setattr("mamba_py.ontology.reasoning.search._MAX_PASSES", 1)
    outcomes = set()
    for seconds in (1.5**power for power in range(12, 26)):
        # Each look at the clock takes a second.
        ticks = count(time.monotonic())
        monkeypatch.setattr("mamba_py.deadline.time", SimpleNamespace(monotonic=ticks.__next__))
        monkeypatch.setattr("mamba_py.logic.solve.GRACE", seconds)
        try:
            done = repair(source, target, Alignment(tuple(cells)), time_limit=1e-9)
        except SolverError as error:
            assert "give a longer time limit" in str(error)
            outcomes.add("refused")
        else:
            assert done.objective >= least - 1e-9
            outcomes.add("repaired")
    assert outcomes == {"refused", "repaired"}


def test_the_pairs_found_in_bulk_are_conflicts_and_nearly_all_there_are(monkeypatch):
    monkeypatch.setattr("mamba_py.ontology.reasoning.search._MAX_PASSES", 1)
    source, target, cells = two_trees_and_random_cells(0)
    cells, oracle = [cell[:3] for cell in cells[:40]], Reasoner(source, target)
    pairs = {
        (i, j) for i, j in combinations(range(40), 2) if oracle.conflicts([cells[i], cells[j]])
    }
    found = {each.cells for each in Reasoner(source, target).conflicts(cells, all_pairs=True)}
    assert {each for each in found if len(each) == 2} <= pairs
    assert len(found & pairs) > 0.95 * len(pairs)


@pytest.fixture
def flat_against_tree():
    source = sketch("a", " ".join(f"K{number}" for number in range(31)) + " All")
    *members, whole = sorted((e.iri for e in source.entities), reverse=True)
    axioms = {Disjoint(frozenset(members)), SubClass(Union(frozenset(members)), whole)}
    target = tree("b", 31, disjoint=False)
    cells = (Correspondence(iri, iri.replace(source.iri, target.iri)) for iri in members)
    return replace(source, axioms=frozenset(axioms)), target, Alignment(tuple(cells))


def test_a_long_disjointness_is_not_repeated_in_every_conflict(flat_against_tree):
    found = check(*flat_against_tree)
    assert found.complete
    assert len(found.conflicts) >= 30
    for conflict in found.conflicts:
        (disjoint,) = (axiom for axiom in conflict.axioms if isinstance(axiom, Disjoint))
        assert disjoint.members == {cell.entity1 for cell in found.correspondences(conflict)}


def test_a_check_can_be_sent_to_another_process(flat_against_tree):
    found = check(*flat_against_tree)
    assert pickle.loads(pickle.dumps(found)).as_json() == found.as_json()


def test_a_check_that_is_stopped_anywhere_reports_only_what_it_knows(
    flat_against_tree, monkeypatch
):
    source, target, alignment = flat_against_tree
    # Each look at the clock takes a second.
    clock = SimpleNamespace(monotonic=count().__next__)
    monkeypatch.setattr("mamba_py.deadline.time", clock)
    monkeypatch.setattr("mamba_py.coherence.check.time", clock)
    verdicts = set()
    for seconds in (1, 20, 60, 100, 150, 250):
        found = check(source, target, alignment, time_limit=seconds)
        assert found.as_json()["complete"] is False
        verdicts.add(found.coherent)
        for conflict in found.conflicts:
            assert Reasoner(source, target).conflicts(
                [c[:3] for c in found.correspondences(conflict)]
            )
    assert verdicts == {None, False}
