import pytest

from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.batch.pairs import read_pairs


@pytest.mark.parametrize(
    "text",
    [
        "a.owl\tb.owl\nc.owl\td.owl\tlast\n",
        "\ufeffsource\ttarget\tname\r\na.owl\tb.owl\r\n\r\nc.owl\td.owl\tlast",
        "Our pairs;;\nName;Target;Source file;Note\n;b.owl;a.owl;x\nlast;d.owl;c.owl;y\n",
        '# one, two\n"a.owl", "b.owl"\n#x.owl,y.owl,z\nc.owl,d.owl,last\n',
        "a.owl   b.owl\nc.owl d.owl last\n",
    ],
)
def test_tables_are_read_as_people_save_them(library, text):
    (library / "pairs.tsv").write_bytes(text.encode())
    assert [pair[:3] for pair in read_pairs("pairs.tsv")] == [
        (str(library / "a.owl"), str(library / "b.owl"), ""),
        (str(library / "c.owl"), str(library / "d.owl"), "last"),
    ]


def test_paths_are_found_beside_the_table_and_else_in_the_working_folder(library):
    (library / "lists").mkdir()
    (library / "lists/library.ttl").touch()
    (library / "lists/pairs.tsv").write_text("library.ttl\tbookshop.owl\n")
    (pair,) = read_pairs("lists/pairs.tsv")
    assert pair[:2] == (str(library / "lists/library.ttl"), str(library / "bookshop.owl"))


def test_an_unknown_header_is_skipped_with_a_warning(library):
    (library / "pairs.tsv").write_text("ours\ttheirs\na.owl\tb.owl\n")
    with pytest.warns(MambaWarning, match="line 1: taken for a heading"):
        assert [pair.place for pair in read_pairs("pairs.tsv")] == ["pairs.tsv, line 2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source\ttarget\n", "there is no pair"),
        ("a.owl\tb.owl\nc.owl\n", "line 2: each row needs"),
        ("a.owl\tb.owl\nc.owl\td.owl\te\tf\n", "line 2: each row needs"),
    ],
)
def test_a_malformed_table_is_refused_with_its_line(library, text, message):
    (library / "pairs.tsv").write_text(text)
    with pytest.raises(FileError, match=message):
        read_pairs("pairs.tsv")
