import csv

import numpy as np
import pytest
from scipy.sparse import csr_array, issparse

from mamba_py import Decision, DecisionFile, Subject
from mamba_py.errors import FileError, MambaWarning
from mamba_py.matrix.files import read_matrix, write_matrix
from mamba_py.matrix.model import SimilarityMatrix


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "m.csv").write_bytes(text.encode(encoding))
        return read_matrix(tmp_path / "m.csv")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        ",x,é\na,0.25,0\nb,1,0.5\n",
        "name,x,é\ra,.25,0.0\rb,1.0,5e-1",
        ";x;é\r\na;0,25;\r\n;;\r\nb;1;0,5\r\n",
        "sep=;\n;x;é\na;25%;0%\nb;100 %;50%\n",
        "\tx\té\n\na\t0,250\t\nb\t1,000\t0,500\n",
        '"","x","é"\n"a","0,25","0"\n"b","1","0,5"\n',
        "Similarities, by name\n\n,x,é\na, 0.25, 0\nb, 1, 0.5\n",
        '"Scores of run 1\n,x,é\na,0.25,0\nb,1,0.5\n',
        '"Scores, run 1\n;x;é\na;0,25;0\nb;1;0,5\n',
        'Scores,"draft\nname,x,é\na,0.25,0\nb,1,0.5\n',
        "Scores, by name,\nname,x,é\na,0.25,0\nb,1,0.5\n",
        "Title,,,,\n,,,,\n,,x,é,\n,a,0.25,,\n,b,1,0.5,\n",
    ],
)
def test_spreadsheet_forms_read_alike(read, text, encoding):
    matrix = read(text, encoding)
    assert (matrix.rows, matrix.columns) == (("a", "b"), ("x", "é"))
    assert matrix.values.tolist() == [[0.25, 0], [1, 0.5]]


@pytest.mark.parametrize(
    ("text", "columns", "values"),
    [
        (",0,1\n0,0.5,1\n", ("0", "1"), [[0.5, 1]]),
        (";x, y\na, b;0,5\n", ("x, y",), [[0.5]]),
        (",x;y;z,w\na,0.5,1\n", ("x;y;z", "w"), [[0.5, 1]]),
        (";x;y\na;;\n", ("x", "y"), [[0, 0]]),
        (',"x\ny",z\na,0.5,1\n', ("x\ny", "z"), [[0.5, 1]]),
    ],
)
def test_names_do_not_mislead_the_reader(read, text, columns, values):
    matrix = read(text)
    assert (matrix.columns, matrix.values.tolist()) == (columns, values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",x,y\na,0.1,high\n", r"line 2, column 3: cell \('a', 'y'\): 'high' is not a number"),
        (",x,y\na,NaN,0\n", r"line 2, column 2: cell \('a', 'x'\): 'NaN' is not a number"),
        (";x;y\n\na;0;1,2\n", r"line 3, column 3: cell \('a', 'y'\): 1,2 is not between 0 and 1"),
        (",x,y\na,-0.1,0\n", "line 2, column 2: .* not between"),
        (",x,y\na,0,0\nb,0.1\n", r"line 3, column 3: cell \('b', 'y'\): the row ends before"),
        (",x,y\na,0,0\nb,0,0,0.1\n", "line 3: the row has 4 cells"),
        (",x,\na,0,0.1\n", "line 1, column 3: this column has values but no name"),
        (",x,y\na,0,0\n,0,0.1\n", "line 3, column 1: this row has values but no name"),
        ("a,0.1,0.2\nb,0.3,0.4\n", "column names look like similarities"),
        ("x,y\n0.1,0.2\n0.3,0.4\n", "row names look like similarities"),
        (",x,y\n", "no rows"),
        ("", "no matrix"),
    ],
)
def test_a_bad_file_is_refused_at_its_cell(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_doubtful_rows_are_read_with_a_warning(read):
    with pytest.warns(MambaWarning, match="2 rows are named 'a'"):
        assert read(",x\na,0.1\na,0.2\n").rows == ("a", "a")
    with pytest.warns(MambaWarning, match="line 3: 'Exported today' is read as a row of zeros"):
        read(",x,y\na,0.1,0\nExported today,,\n")


def test_awkward_names_read_back_and_are_no_formulas(tmp_path):
    names = ("# of guests", "=1+1", "'=x", "-a", "@b", 'say "x"', "a,b", "a;1;2", "a|b", "語", "7")
    matrix = SimilarityMatrix(np.random.default_rng(0).random((11, 11)) ** 20, names, names)
    write_matrix(matrix, tmp_path / "m.csv")
    found = read_matrix(tmp_path / "m.csv")
    assert (found.rows, found.columns) == (names, names)
    assert found.values.tolist() == matrix.values.tolist()
    lines = csv.reader((tmp_path / "m.csv").read_text("utf-8").splitlines())
    assert not any(cell.startswith(tuple("=+-@")) for line in lines for cell in line)


def test_a_large_sparse_matrix_stays_sparse(tmp_path):
    values = csr_array(([0.5, 1 / 3], ([0, 999], [999, 3])), (1000, 1000))
    write_matrix(SimilarityMatrix.from_values(values), tmp_path / "m.csv")
    found = read_matrix(tmp_path / "m.csv").values
    assert issparse(found)
    assert (found != values).nnz == 0


def test_a_header_longer_than_the_csv_modules_limit_is_read(tmp_path):
    names = [f"a rather long name of column {number}" for number in range(5000)]
    (tmp_path / "wide.csv").write_text(f",{','.join(names)}\nrow{',0.5' * len(names)}\n")
    csv.field_size_limit(131_072)
    assert read_matrix(tmp_path / "wide.csv").columns == tuple(names)


def test_a_matrix_does_not_replace_a_decisions_file(tmp_path):
    path = tmp_path / "decisions.sssom.tsv"
    DecisionFile(path).record(Decision(Subject.ENTITIES, "urn:a#x", "urn:b#y", accepted=True))
    decided = path.read_bytes()
    with pytest.raises(FileError, match="no output replaces a decisions file"):
        write_matrix(SimilarityMatrix.from_values([[0.5]]), path)
    assert path.read_bytes() == decided
