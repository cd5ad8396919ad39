import re

import pytest

from mamba_py.errors import RuleError
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.evaluation.learn import learn
from mamba_py.logic.parser import parse_program
from tests.evaluation.conftest import write_cells, write_ontology

RULES = """// Equal names, where classes and properties may differ in worth.
observed hasLabel(entity, label). observed equalLabel(label, label). observed isClass(entity).
hidden map(entity, entity).
candidate map(e, f) if hasLabel(e, k) & equalLabel(k, l) & hasLabel(f, l).
reward: 1.0 map(e, f).
property: - 0.25 map(e, f) & !isClass(e).
free: 0.0 map(e, f).
"""


@pytest.fixture
def misleading(tmp_path):
    """Equal names are right for classes and wrong for properties."""
    classes, properties = "Oak Elm Ash Fir Yew Box", "grows falls burns rots leans sways"
    for name in "ab":
        write_ontology(tmp_path / f"{name}.ttl", name, classes, properties)
    write_cells(tmp_path / "a-b.rdf", " ".join(f"a:{name}=b:{name}" for name in classes.split()))
    return tmp_path


def test_learning_mends_weights_and_changes_nothing_else(misleading):
    assert evaluate(misleading, rules=parse_program(RULES)).micro.f1 == pytest.approx(2 / 3)
    fit = learn([misleading], rules=parse_program(RULES))
    learned = parse_program(fit.program.text)
    assert fit.f1 == evaluate(misleading, rules=learned).micro.f1 == 1
    assert learned.rules == fit.program.rules
    assert "free: 0.0 " in learned.text
    assert re.sub(r"[-\d. ]", "", learned.text) == re.sub(r"[-\d. ]", "", RULES)


def test_a_kept_rule_stays(misleading):
    fit = learn([misleading], rules=parse_program(RULES), keep=["reward"])
    assert (fit.f1, fit.program.coefficients[0].value) == (1, 1.0)
    with pytest.raises(RuleError, match="did you mean reward"):
        learn([misleading], rules=parse_program(RULES), keep=["rewards"])


def test_a_partial_reference_teaches_nothing_about_what_it_leaves_out(misleading):
    fit = learn([misleading], rules=parse_program(RULES), partial=True)
    assert (fit.f1, fit.program.coefficients[1].value) == (1, -0.25)
