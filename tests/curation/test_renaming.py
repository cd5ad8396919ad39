"""A result as a DataFrame, and as new names for columns."""

import sys

import pytest

import mamba_py
from mamba_py.alignment.content import Correspondence
from mamba_py.curation.renaming import renames
from mamba_py.errors import MambaError
from mamba_py.ontology.reader import read_pair

pandas = pytest.importorskip("pandas")


def frame(*columns):
    return pandas.DataFrame(columns=list(columns))


def renamed(ones, others, *cells):
    """Each cell has the positions of two columns, and a confidence."""
    source, target = read_pair(frame(*ones), frame(*others))
    iris = source.schema.iris, target.schema.iris
    given = tuple(Correspondence(iris[0][i], iris[1][j], "=", sure) for i, j, sure in cells)
    return renames(mamba_py.Alignment(given), source, target)


def test_the_frame_has_the_names_as_they_are():
    table = mamba_py.align(frame("@city", "zq"), frame("City", "yw")).to_pandas()
    assert list(table.columns) == ["source", "target", "relation", "confidence"]
    assert table.iloc[:, :3].to_numpy().tolist() == [["@city", "City", "="]]


def test_an_empty_result_has_the_same_columns():
    table = mamba_py.align(frame("zq"), frame("yw")).to_pandas()
    assert (table.shape, table.confidence.dtype) == ((0, 4), float)


def test_without_pandas_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(MambaError, match=r"pip install .*\[pandas\]"):
        mamba_py.Alignment(()).to_pandas()


def test_keys_and_names_are_the_frames_own_objects():
    assert renamed([7, " a "], ["x", 2024], (0, 0, 0.9), (1, 1, 0.9)) == {7: "x", " a ": 2024}


def test_the_surest_partner_wins_and_no_name_is_given_twice():
    cells = (0, 0, 0.9), (0, 1, 0.8), (1, 0, 0.7), (1, 1, 0.6), (2, 0, 0.6)
    assert renamed("abc", "xy", *cells) == {"a": "x", "b": "y"}


def test_no_column_takes_the_name_of_one_that_keeps_it():
    assert renamed("abc", "bc", (0, 0, 0.9), (1, 1, 0.9)) == {}
    assert renamed("ab", "bx", (0, 0, 0.9), (0, 1, 0.6)) == {"a": "x"}


def test_two_columns_may_swap_their_names():
    assert renamed("ab", "ab", (0, 1, 0.9), (1, 0, 0.9)) == {"a": "b", "b": "a"}


def test_columns_that_share_a_name_keep_it():
    assert renamed("aab", "xy", (0, 0, 0.9), (2, 1, 0.9)) == {"b": "y"}


def test_one_table_of_several_is_named():
    shop = {"customer": frame("e_mail"), "product": frame("unit_price")}
    result = mamba_py.align(shop, {"customer": frame("Email"), "product": frame("UnitPrice")})
    assert result.renames("product") == {"unit_price": "UnitPrice"}
    with pytest.raises(MambaError, match="'customer', 'product'"):
        result.renames()


def test_files_give_names_too_and_ontologies_none(examples, tmp_path):
    (tmp_path / "a.csv").write_text("unit_price,zq\n")
    assert mamba_py.align(tmp_path / "a.csv", frame("UnitPrice")).renames() == {
        "unit_price": "UnitPrice"
    }
    with pytest.raises(MambaError, match="only a table has columns"):
        mamba_py.align(examples / "library.ttl", frame("title")).renames()


def test_no_output_lands_among_the_tables_of_a_folder(tmp_path):
    (shop := tmp_path / "shop").mkdir()
    (shop / "customer.csv").write_text("email\n")
    with pytest.raises(MambaError, match="that folder's tables"):
        mamba_py.align(shop, frame("email")).write(shop / "customer.csv")
    with pytest.raises(MambaError, match="that folder's tables"):
        mamba_py.batch([(shop, shop)], shop, format="csv", jobs=1)
