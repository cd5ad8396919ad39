"""Inputs on which a careless matcher is quadratic. The ground problem's size tells."""

from dataclasses import replace

import pytest

from mamba_py.aligner import align
from mamba_py.ontology.axioms import Disjoint
from tests.matching.sketch import cells, labelled, sketch

SIZE = 3000
SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
WORDS = [f"{a}{b}{a}q{b}".title() for a in SYLLABLES for b in SYLLABLES][:SIZE]


def size_of(result):
    problem = result.problem.including(result.solution.conflicts)
    return problem.circuit.variables + sum(len(block.literals) for block in problem.constraints)


def test_thousands_of_entities_with_one_label():
    crowd = {f"e{number}": "item" for number in range(SIZE)}
    result = align(labelled("a", k="keel", **crowd), labelled("b", k="keel", **crowd))
    assert ("k", "k") in cells(result)
    assert result.optimal
    assert size_of(result) < 100 * SIZE


def test_a_modifier_on_every_class():
    target = sketch("b", " ".join(f"Harbour{word}" for word in WORDS))
    result = align(sketch("a", " ".join(WORDS)), target)
    assert cells(result) == {(word, f"Harbour{word}") for word in WORDS}
    assert result.optimal
    assert size_of(result) < 100 * SIZE


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_thousands_of_mutually_disjoint_siblings(rules):
    names = [f"Kind{number}" for number in range(SIZE)]
    source = sketch("a", " ".join(names), below=[("Kind1", "Kind0")])
    target = sketch("b", " ".join(names))
    target = replace(
        target, axioms=frozenset({Disjoint(frozenset(e.iri for e in target.entities))})
    )
    result = align(source, target, rules=rules)
    assert (
        len(cells(result) & {(name, name) for name in names}) == len(result.alignment) == SIZE - 1
    )
    assert result.optimal
    assert size_of(result) < 100 * SIZE
