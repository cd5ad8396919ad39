"""If only equal names are matched in the time given, there is no gap, and no report names one."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import typer
from typer.testing import CliRunner

from mamba_py import align, batch, compare
from mamba_py.cli.evaluate import evaluate_command
from mamba_py.errors import MambaWarning

pytestmark = pytest.mark.filterwarnings("ignore:.*only equal names are matched")
NO_GAP = "stopped at the time limit before all evidence was weighed"


@pytest.fixture
def pair(examples, monkeypatch):
    monkeypatch.setattr("mamba_py.matching.inference._LEAST_SECONDS", 0)
    return examples / "library.ttl", examples / "bookshop.owl"


def test_a_result(pair):
    assert repr(align(*pair, time_limit=1e-9)).endswith(", not proved optimal>")


def test_compare(pair):
    assert compare(*pair, time_limit=1e-9).notes == (f"MAP inference {NO_GAP}.",)


def test_batch(pair, tmp_path):
    with ThreadPoolExecutor(1) as pool, pytest.warns(MambaWarning) as caught:
        batch([pair], tmp_path, executor=pool, time_limit=1e-9)
    assert str(caught[-1].message).endswith(NO_GAP)


def test_evaluate(pair, tmp_path, capfd):
    shutil.copy(pair[0], tmp_path / "source.ttl")
    shutil.copy(pair[1], tmp_path / "target.owl")
    align(*pair).write(tmp_path / "reference.rdf")
    app = typer.Typer()
    app.command()(evaluate_command)
    CliRunner().invoke(app, [str(tmp_path), "--time-limit", "1e-9"], catch_exceptions=False)
    assert "not proved optimal" in capfd.readouterr().out
