from itertools import combinations

import pytest

from mamba_py.aligner import align
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.reader import read_ontology

NAMES = ["cmt", "Conference", "confOf", "edas", "ekaw", "iasted", "sigkdd"]


def test_the_papers_rules_reach_their_known_score(data):
    evaluation = evaluate(data / "tracks/conference", rules="paper")
    assert evaluation.micro.f1 >= 0.64
    assert [case.optimal for case in evaluation.cases] == [True] * 21


@pytest.mark.parametrize("rules", ["paper", "default"])
def test_sides_mirror_solvers_agree_and_explanations_add_up(data, rules):
    program = load_rules(rules)
    ontologies = [read_ontology(data / f"tracks/conference/ontologies/{n}.owl") for n in NAMES]
    for source, target in combinations(ontologies, 2):
        result = align(source, target, rules=program)
        mirrored = align(target, source, rules=program).alignment
        assert {(e, f, c) for f, e, _, c in mirrored} == {
            (e, f, c) for e, f, _, c in result.alignment
        }
        highs = align(source, target, rules=program, solver="highs")
        assert highs.objective == pytest.approx(result.objective)
        assert sum(atom.weight for atom in result.explain().atoms) == pytest.approx(
            result.objective
        )
