import random

import pytest

from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.reasoning.reasoner import Reasoner
from tests.hermit import unsatisfiable_in_each
from tests.ontology.reasoning.random_pairs import random_pair


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    made = (random_pair(seed, folder) for seed in range(150))
    return [
        ((a, b), (read_ontology(a), read_ontology(b)), [c[:3] for c in cs]) for a, b, cs in made
    ]


def test_hermit_confirms_every_conflict_and_finds_few_others(pairs):
    reasoners = [Reasoner(*ontologies) for _, ontologies, _ in pairs]
    cases, conflicts = [], []
    for (paths, _, cells), reasoner in zip(pairs, reasoners, strict=True):
        conflicts.append(reasoner.conflicts(cells))
        cases += [(*paths, ()), (*paths, cells)]
        cases += [(*paths, [cells[i] for i in each.cells]) for each in conflicts[-1]]
    verdicts = iter(unsatisfiable_in_each(cases))
    incoherent = missed = 0
    for reasoner, found in zip(reasoners, conflicts, strict=True):
        before, after = next(verdicts), next(verdicts)
        assert set(reasoner.unsatisfiable_classes()) <= before
        for conflict in found:
            assert conflict.entity in next(verdicts)
        incoherent += after != before
        missed += after != before and not found
    assert incoherent > 70
    assert missed <= 2


def test_no_cell_of_a_conflict_can_be_left_out(pairs):
    for _, ontologies, cells in pairs:
        for conflict in Reasoner(*ontologies).conflicts(cells):
            again = Reasoner(*ontologies).conflicts([cells[i] for i in conflict.cells])
            whole = tuple(range(len(conflict.cells)))
            assert again
            assert all(each.cells == whole for each in again if each.entity == conflict.entity)


def test_earlier_calls_do_not_change_a_verdict(pairs):
    rng = random.Random(0)
    for _, ontologies, cells in pairs:
        used = Reasoner(*ontologies)
        for _ in range(6):
            chosen = rng.sample(cells, rng.randint(1, len(cells)))
            assert bool(used.conflicts(chosen)) == bool(Reasoner(*ontologies).conflicts(chosen))
