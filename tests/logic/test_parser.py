import pytest

from mamba_py.errors import RuleError
from mamba_py.logic.parser import parse_program, read_program

HEADER = """observed edge(node, node). observed cost(node, number). test far(node, node).
hidden on(node). candidate on(x) if edge(x, y).
"""


@pytest.mark.parametrize(
    ("statement", "column", "cause"),
    [
        ("r: 0.5 on(x)", 12, "but found the end of the file"),
        ("r: 0,5 on(x).", 5, "but found ','"),
        ("r: hard on(x) => on(x).", 15, "but found '='"),
        ("r: hard on(x) ∧ on(x).", 15, "unexpected '∧'"),
        ("r: 1 onn(x).", 6, "onn is not declared; did you mean on?"),
        ("r: 1 on(x, y).", 6, "on takes 1 argument(s), not 2"),
        ("r: 1 cost(x, c) & on(c).", 19, "c has the type node here and number before"),
        ("r: 1 * c on(x).", 1, "the weight uses c"),
        ("r: hard on(x).", 1, "nothing limits the values of x"),
        ("r: hard far(x, y) -> !on(x).", 1, "nothing limits the values of y"),
        ("r: hard on(x) -> exists y (!edge(x, y)).", 1, "nothing limits the values of y"),
        ("r: 1 edge(x, y) & x < y.", 19, "only numbers compare by <"),
        ("r: 1 on(x) & x = 3.", 14, "different types"),
        ("r: 1 on(x) & z = x.", 14, "z occurs in no atom"),
        ("r: hard at most one z: on(x).", 1, "z is counted but does not occur"),
        ("r: 1 on(x). r: 2 on(x).", 13, "two rules are named r"),
        ("r: 1e300 on(x).", 4, "numbers must lie within"),
        ("hidden off(node).", 8, "off has no 'candidate' statement"),
        ("hidden on(node).", 8, "on is declared twice"),
        ("candidate edge(x, y) if on(x) & on(y).", 11, "needs edge to be declared 'hidden'"),
        ("derived d(node). define d(x) if on(x).", 25, "cannot rest on a hidden one"),
        ("hidden h(node). candidate h(x) if h(x).", 8, "in a circle"),
        ("best of b { r: 1 on(x) & on(y). }", 13, "one hidden atom"),
        (f"r: 1 {'!' * 5000}on(x).", 1, "nested more than"),
        (f"r: hard on(x) -> {' | '.join(['on(x) & on(x)'] * 30)}.", 1, "more than 512 cases"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_gives_line_column_and_cause(statement, column, cause):
    with pytest.raises(RuleError) as caught:
        parse_program(HEADER + statement, "my.mln")
    assert str(caught.value).startswith(f"my.mln, line 3, column {column}: ")
    assert cause in caught.value.cause


def test_a_file_saved_on_windows_is_the_same_program(tmp_path):
    text = HEADER + "// a comment with é\nr: -0.5 +2 * c on(x) & cost(x, c).\n"
    (tmp_path / "r.mln").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_program(tmp_path / "r.mln").rules == parse_program(text).rules


def test_an_empty_file_is_refused():
    with pytest.raises(RuleError, match="declares no hidden predicate"):
        parse_program("// nothing\n")
