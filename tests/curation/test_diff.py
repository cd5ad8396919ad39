import pytest

from mamba_py import Alignment, Correspondence, align, diff
from mamba_py.alignment.orientation import turned
from mamba_py.alignment.output import EXTENSIONS


def cell(text, confidence=1.0):
    one, relation, other = text.split()
    iris = (f"http://{name[0]}.example/#{name[1:]}" for name in (one, other))
    return Correspondence(*iris, relation, confidence)


def named(text):
    one, relation, other = text.split()
    return Correspondence(":".join(one), ":".join(other), relation)


def cells(*texts):
    return Alignment(tuple(map(cell, texts)))


def backwards(alignment):
    return Alignment(tuple(map(turned, alignment)))


OLD = cells("a1 = b1", "a2 < b2", "a3 = b3", "a4 = b4")
NEW = Alignment((cell("a1 = b1", 0.5), *cells("a2 < b2", "a3 > b3", "a4 = b5")))


@pytest.mark.filterwarnings("ignore::mamba_py.MambaWarning")
@pytest.mark.parametrize("old", [OLD, backwards(OLD)])
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_any_format_and_direction_gives_the_same_difference(old, extension, tmp_path):
    old.write(tmp_path / f"old{extension}")
    found = diff(tmp_path / f"old{extension}", NEW)
    shown = named if extension == ".csv" else cell
    assert (found.added, found.removed) == ((shown("a4 = b5"),), (shown("a4 = b4"),))
    assert (found.changed, found.unchanged) == (((shown("a3 = b3"), shown("a3 > b3")),), 2)


def test_the_cells_of_one_file_may_run_both_ways():
    assert not diff(cells("a1 = b1", "b2 > a2", "a2 < b2"), cells("b1 = a1", "a2 < b2"))


def test_with_no_cell_in_common_the_namespaces_tell_the_direction():
    assert diff(cells("b1 < a1"), cells("a2 = b2")).removed == (cell("a1 > b1"),)


def test_between_two_releases_a_pair_is_not_its_mirror_image():
    old = cells("a1 = a2", "a3 = a4", "a5 = a6")
    assert diff(old, cells("a1 = a2", "a3 = a4", "a6 = a5")).added == (cell("a6 = a5"),)
    assert not diff(old, backwards(old))


def test_a_second_relation_for_a_pair_is_an_addition():
    found = diff(cells("a1 < b1"), cells("a1 < b1", "a1 > b1"))
    assert (found.added, found.changed) == ((cell("a1 > b1"),), ())


@pytest.mark.parametrize("name", ["a.csv", "a_2025.csv"])
def test_a_column_stays_the_same_when_its_table_changes(name, tmp_path):
    source, target = tmp_path / "a.csv", tmp_path / "b.csv"
    source.write_text("name,city\n")
    target.write_text("Name,City,Age\n")
    old = align(source, target).alignment
    (tmp_path / name).write_text("age,name,city\n")
    found = diff(old, align(target, tmp_path / name).alignment)
    assert ([found.labels[c.entity2] for c in found.added], found.removed) == (["age"], ())
