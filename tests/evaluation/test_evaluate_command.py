import json
import shutil

import pytest
import typer
from typer.testing import CliRunner

from mamba_py.aligner import align
from mamba_py.cli.evaluate import evaluate_command


@pytest.fixture
def run(capfd):
    def run(*arguments, columns=80):
        app = typer.Typer()
        app.command()(evaluate_command)
        result = CliRunner().invoke(
            app, list(map(str, arguments)), env={"COLUMNS": str(columns)}, catch_exceptions=False
        )
        assert result.exit_code == 0
        return capfd.readouterr().out

    return run


@pytest.mark.parametrize("columns", [20, 200])
def test_the_table_is_whole_at_any_width(run, track, columns):
    header, _, first, second, _, *summary = (
        " ".join(line.split())
        for line in run(track, "--rules", "paper", columns=columns).splitlines()
    )
    assert header == "case P R F1 correct found expected seconds solution"
    assert first.startswith("a-b 1.000 0.667 0.800 2 2 3 ")
    assert second.endswith(" optimal")
    assert summary[0].startswith("micro 0.750 0.750 0.750 3 4 4 ")
    assert summary[1:] == [
        "macro 0.750 0.833 0.733",
        "classes, micro 0.667 0.667 0.667 2 3 3",
        "properties, micro 1.000 1.000 1.000 1 1 1",
    ]


def test_a_case_name_is_text_and_never_markup_or_a_control_code(run, track, submission):
    name = "[red]c:smile:\x1b[2J"
    shutil.copy(track / "c.ttl", track / f"{name}.ttl")
    for folder in (track, submission):
        shutil.copy(folder / "a-c.rdf", folder / f"a-{name}.rdf")
    table = run(track, "--alignments", submission)
    assert r"a-[red]c:smile:\x1b[2J" in table
    assert "optimal" not in table


def test_a_case_that_hits_the_time_limit_shows_its_gap_and_no_proof(run, examples, tmp_path):
    pair = [
        shutil.copy(examples / f"coherence-{n}.ttl", tmp_path / f"{n}.ttl")
        for n in ("source", "target")
    ]
    align(*pair).alignment.write(tmp_path / "reference.rdf")
    table = run(tmp_path, "--rules", "paper", "--time-limit", 1e-9)
    assert table.count(" gap ") == 1
    assert "optimal" not in table


def test_json_holds_the_averages_and_every_case(run, track, submission):
    report = json.loads(run(track, "--alignments", submission, "--partial", "--json"))
    counts = {"found": 3, "expected": 4, "correct": 3}
    assert report["micro"] == {"precision": 1, "recall": 3 / 4, "f1": 6 / 7, **counts}
    assert report["properties"]["macro"] == {"precision": 1, "recall": 1, "f1": 1}
    assert [
        (case["name"], case["f1"], case["classes"]["recall"], case["optimal"])
        for case in report["cases"]
    ] == [("a-b", 0.8, 0.5, None), ("a-c", 1, 1, None)]
