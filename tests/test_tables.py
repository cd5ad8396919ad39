import pytest

from mamba_py.errors import FileError
from mamba_py.tables import decode, headed_by, parse_table


def read(content):
    table = parse_table(decode(content, "t.csv"), "t.csv", headed_by("full_name", "score"))
    name, score = table.column("full_name"), table.column("score")
    return [(row.cell(name), table.number(row, score, 0.0)) for row in table.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        "full_name\tscore\n# of cafés\t0.25\nb\n",
        "Full Name;SCORE\r\n# of cafés;0,25\r\nb;\r\n",
        'Scores, final\r\r"full_name", "score"\r"# of cafés", "0,25"\r,\r# note\rb,0\r',
        "sep=;\n;full_name;score;\n;# of cafés ;25 %;\n;full_name;score;\n;b;0;;\n",
    ],
)
def test_tables_as_spreadsheets_save_them_give_the_same_rows(text, encoding):
    assert read(text.encode(encoding)) == [("# of cafés", 0.25), ("b", 0.0)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (b"a,0,5", "line 2: the row has 3 cells, but line 1 has 2"),
        (b'"a\nb",1\nc,nan', "line 4, column 2: 'nan' is not a number"),
        (b'a,"1,234"', "line 2, column 2: .* could mark decimals or thousands"),
        (b'"a,1\nb,1', "line 2: a cell that starts with a quote must end with one"),
        (b"caf\xe9,1", "line 2: not valid UTF-8 text; save the file as UTF-8"),
    ],
)
def test_a_doubtful_row_is_refused_with_line_and_cause(rows, message):
    with pytest.raises(FileError, match=message):
        read(b"full_name,score\n" + rows)


def test_a_column_given_twice_is_refused():
    with pytest.raises(FileError, match="line 1: columns 2 and 3 both give score"):
        read(b"full_name,score,Score\n")


def test_a_very_long_cell_is_read():
    assert read(b"full_name,score\n" + b"x" * 200_000 + b",1") == [("x" * 200_000, 1.0)]
