import shutil

from mamba_py.matrix.files import read_matrix


def test_the_file_and_standard_output_hold_one_matrix(run, examples, tmp_path):
    command = "matrix", examples / "customers.csv", examples / "clients.csv", "--matcher", "wordnet"
    assert run(*command, "-o", "m.csv").stdout == ""
    assert run(*command).stdout == (tmp_path / "m.csv").read_text("utf-8")
    found = read_matrix(tmp_path / "m.csv")
    assert found.values[found.rows.index("Telephone"), found.columns.index("phone")] == 1


def test_an_input_is_never_overwritten(run, examples, tmp_path):
    shutil.copy(examples / "clients.csv", tmp_path)
    done = run("matrix", examples / "customers.csv", "clients.csv", "-o", "./clients.csv")
    assert done.returncode == 2
    assert "already uses that file" in done.stderr
    assert (tmp_path / "clients.csv").read_bytes() == (examples / "clients.csv").read_bytes()
