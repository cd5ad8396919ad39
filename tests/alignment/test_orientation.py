import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.orientation import orient
from mamba_py.errors import MambaWarning

pytestmark = pytest.mark.filterwarnings("error")


def cells(text, source="", target=""):
    """Cells are spelled `a<x`. The source has a, b, s and t; the target has x, y, s and t."""
    return Alignment(
        tuple(Correspondence(a, b, r, 0.5) for a, r, b in text.split()), source, target
    )


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("a=x b<y", "a=x b<y"),
        ("x=a y<b x>b", "a=x b>y b<x"),
        ("a=x y<b", "a=x b>y"),
        ("a=x s<t", "a=x s<t"),
        ("x=a s<t", "a=x t>s"),
        ("s<t", "s<t"),
        ("a=x b=y s<a", "a=x b=y a>s"),
    ],
)
def test_cells_are_turned_by_their_entities(given, expected):
    assert orient(cells(given), set("abst"), set("xyst"), "file") == cells(expected)


def test_the_ontologies_swap_with_the_cells():
    assert orient(cells("x=a", "T", "S"), {"a"}, {"x"}, "file") == cells("a=x", "S", "T")


def test_cells_about_unknown_entities_are_kept_and_counted():
    with pytest.warns(MambaWarning, match="file: in 2 of 3 cells .* such as 'q'"):
        assert orient(cells("x=a q<a p=q"), {"a"}, {"x"}, "file") == cells("a=x a>q q=p")
