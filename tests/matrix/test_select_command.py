import json
import subprocess
import sys

import pytest
from pytest import approx

from mamba_py.matrix.files import write_matrix


@pytest.fixture
def select(table1, tmp_path):
    write_matrix(table1, tmp_path / "m.csv")

    def select(*arguments, python=()):
        command = [sys.executable, *python, "-m", "mamba_py", "select", "m.csv", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return select


def test_exact_prints_its_proof_without_importing_scipy(select):
    done = select("--method", "exact", "--beta", "0.9", "--json", python=["-X", "importtime"])
    assert json.loads(done.stdout) == {
        "pairs": [["city", "city"]],
        "q": approx(0.604545, abs=1e-6),
        "mcd": approx(0.571667, abs=1e-6),
        "mwbm": 1,
        "bound": approx(0.604545, abs=1e-6),
        "optimal": True,
    }
    assert "proved optimal" in done.stderr
    assert "scipy" not in done.stderr


def test_pairs_go_to_standard_output_and_scores_to_standard_error(select):
    done = select("--method", "cesm")
    assert done.stdout.splitlines()[-1].split() == ["checkInDate", "checkInTime", "0.64"]
    assert done.stderr == "3 pairs; Q 0.882105, MCD 0.442826, MWBM 2.48\n"


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("method", "best"),
        ("beta", "nan"),
        ("seed", "-1"),
        ("threshold", "1.5"),
        ("delta", "-0.1"),
        ("time-limit", "0"),
    ],
)
def test_a_bad_option_gets_status_2(select, option, value):
    done = select("--method", "cesm", f"--{option}", value)
    assert (done.returncode, done.stdout) == (2, "")
    assert option.replace("-", " ") in done.stderr


def test_a_bad_cell_gets_status_2(select, tmp_path):
    (tmp_path / "m.csv").write_text(",x\na,2\n")
    done = select("--method", "mwbm")
    assert done.returncode == 2
    assert done.stderr == (
        "error: m.csv, line 2, column 2: cell ('a', 'x'): 2 is not between 0 and 1\n"
    )
