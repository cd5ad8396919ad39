import pytest

from mamba_py.errors import MambaWarning, RuleError
from mamba_py.logic.parser import parse_program

HEADER = """observed edge(node, node). observed cost(node, number). test far(node, node).
hidden on(node). candidate on(x) if edge(x, y). r: 1 on(x) & exists y (edge(x, y)).
"""


@pytest.mark.parametrize(
    ("statement", "column", "cause"),
    [
        ('for r "see {z}".', 12, "z has no value in this wording; it can use x"),
        ('for r "see {y}".', 12, "y has no value"),
        ('for r "see {x".', 12, "'{' is no placeholder"),
        ('for r "see {x.name}".', 12, "is no placeholder"),
        ('for r "see {x}.', 7, "unexpected '\"'"),
        ('for r "{y}" if far(x, y).', 5, "nothing limits the values of y"),
        ('for r "{y}" if edg(x, y).', 16, "edg is not declared; did you mean edge?"),
        ('for r "" if cost(y, x).', 13, "x has the type number here and node before"),
        ('says r "{x}".', 9, "it can use no variable"),
        ('says r "so" if on(x).', 6, "'says' takes no condition"),
        ('says edge(x, y) "so".', 6, "only a hidden one"),
        ('says on(x, y) "so".', 6, "on takes 1 argument(s), not 2"),
    ],
)
def test_faulty_wording_gives_line_column_and_cause(statement, column, cause):
    with pytest.raises(RuleError) as caught:
        parse_program(HEADER + statement, "my.mln")
    assert str(caught.value).startswith(f"my.mln, line 3, column {column}: ")
    assert cause in caught.value.cause


def test_wording_that_has_lost_its_rule_is_only_a_warning():
    with pytest.warns(MambaWarning, match="line 3, column 9: there is no rule gone"):
        program = parse_program(HEADER + 'against gone "{q}" if lost(q, "a").')
    assert [rule.name for rule in program.rules] == ["r"]


def test_a_rule_may_be_named_like_a_stance():
    program = parse_program(HEADER + 'for: 1 on(x). against : -1 on(x). for for "it is on".')
    assert [rule.name for rule in program.rules] == ["r", "for", "against"]
    assert program.is_worded("for")


def test_new_weights_keep_the_wording():
    text = HEADER + '    for r "# 1 // {x} costs {c}" if cost(x, c) & c > 1.\n'
    reweighted = parse_program(text).reweighted([2.5])
    assert reweighted.text == text.replace("r: 1 ", "r: 2.5 ")
    assert reweighted.wordings == parse_program(reweighted.text).wordings
