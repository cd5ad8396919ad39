import gzip

import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas import delimited

CLEAN = "city,price\nZürich,1.5\nOslo,\nOslo,NA\n"
VALUES = {"city": {"Zürich": 1, "Oslo": 2}, "price": {"1.5": 1, "NA": 1}}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "Prices,\n,\n" + CLEAN,
        'city,price\n\n" Zürich ", 1.5 \n,\nOslo\ncity,price\n# a note\nOslo,NA,,',
        ",city,price\n0,Zürich,1.5\n1,Oslo,\n2,Oslo,NA\n",
        "city,price\na,Zürich,1.5\nb,Oslo,\nc,Oslo,NA\n",
    ],
)
@pytest.mark.filterwarnings("ignore:.*as a title")
def test_values_are_the_same_however_the_table_was_saved(save, values, nodes, content):
    assert values(save(content)) == VALUES
    assert nodes(save(content))["price"].column.rows == 3


def test_windows_1252_is_read_with_a_warning(save, values):
    with pytest.warns(MambaWarning, match="read as Windows-1252"):
        assert values(save("Größe\nZürich\n5 €\n".encode("cp1252"))) == {
            "Größe": {"Zürich": 1, "5 €": 1}
        }


def test_an_unclosed_quote_swallows_no_rows(save, values):
    assert values(save('a,b\n1,"x\n2,y\n3,"z\nz"\n'))["a"] == {"1": 1, "2": 1, "3": 1}


def test_a_row_with_too_many_cells_is_left_out_and_not_quoted(save, values):
    with pytest.warns(MambaWarning, match=r"left out \(1 of 3\)") as caught:
        assert values(save("a,b\n1,x\n2,secret,y\n3,z\n"))["b"] == {"x": 1, "z": 1}
    assert "secret" not in str(caught[0].message)


def test_no_value_is_in_a_repr(save):
    assert "Oslo" not in repr(read_ontology(save(CLEAN)).schema)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_table_is_sampled_from_end_to_end(save, values, encoding):
    rows = "".join(f'{n:06},"one\ntwo, three, four"\n' for n in range(50_000))
    found = values(save(f"n,note\n{rows}".encode(encoding)))
    assert 19_000 < len(found["n"]) <= 20_000
    assert {int(n) // 1000 for n in found["n"] if n.isdigit()} == set(range(50))
    assert found["note"].keys() == {"one\ntwo, three, four"}


def test_a_packed_table_is_sampled_from_its_start_whatever_its_size(save, values, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_TEXT_BYTES", 100_000)
    rows = "".join(f"{n:09}\n" for n in range(50_000))
    packed = values(save(gzip.compress(f"n\n{rows}".encode()), "t.csv.gz"))["n"]
    assert 9_000 < max(map(int, packed)) < 10_000
    assert {len(n) for n in packed} == {9}
    assert max(map(int, values(save(f"n\n{rows}"))["n"])) > 49_000


def test_damaged_gzip_is_refused(save):
    with pytest.raises(FileError, match="damaged or cut short"):
        read_ontology(save(gzip.compress(CLEAN.encode())[:-12], "t.csv.gz"))
