import json

import pytest

from mamba_py.aligner import align
from mamba_py.alignment.formats import parse_alignment, read_alignment
from mamba_py.alignment.model import Alignment


@pytest.fixture
def pair(examples, tmp_path):
    pair = examples / "library.ttl", examples / "bookshop.owl"
    Alignment(align(*pair).alignment.correspondences[:2]).write(tmp_path / "[two].rdf")
    return pair


def test_json_is_best_first_and_names_files_as_typed(run, pair):
    done = run("compare", *pair, "./[two].rdf", "--reference", "[two].rdf", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    first, second, third = json.loads(done.stdout)["alignments"]
    assert {first["name"], second["name"]} == {"MAP", "CESM"}
    assert first["estimated_f1"] >= second["estimated_f1"] > third["estimated_f1"]
    assert (third["name"], third["size"], third["f1"]) == ("./[two].rdf", 2, 1)
    assert third["q"] == pytest.approx(third["mcd"] ** 0.6 * third["mwbm"] ** 0.4)


def test_the_report_has_true_scores_disputes_and_a_plot(run, pair, tmp_path):
    done = run("compare", *pair, "[two].rdf", "--reference", "[two].rdf", "--plot", "front.svg")
    assert done.returncode == 0
    ranking, _, agreement, disputed, _ = (part.splitlines() for part in done.stdout.split("\n\n"))
    assert ranking[-1].split()[:3] == ["3", "[two].rdf", "2"]
    assert ranking[-1].split()[-3:] == ["1.000"] * 3
    assert agreement[-1].split()[-2:] == ["2", "0"]
    assert any(line.endswith(" 1-2") for line in disputed)
    assert "<svg" in (tmp_path / "front.svg").read_text("utf-8")


def test_a_bad_plot_name_is_refused_before_anything_is_read(run):
    done = run("compare", "no.owl", "no.owl", "--plot", "front.doc")
    assert done.returncode == 2
    assert "front.doc: unknown picture format" in done.stderr


def test_align_keeps_its_comparison_apart_from_the_alignment(run, pair):
    done = run("align", *pair, "--compare")
    assert len(parse_alignment(done.stdout.encode(), "output")) == len(align(*pair).alignment)
    assert "est. F1" in done.stderr


def test_align_to_a_file_prints_the_comparison_with_what_it_wrote(run, pair, tmp_path):
    best = max(cell.confidence for cell in align(*pair).alignment)
    done = run("align", *pair, "--compare", "-o", "out.rdf", "--min-confidence", best)
    size = done.stdout.partition("MAP, as written")[2].split()[0]
    assert int(size) == len(read_alignment(tmp_path / "out.rdf"))


def test_fields_of_one_name_are_told_apart_by_their_paths(run, tmp_path):
    """Two of the four cells are cities, so one is among the three that the report lists."""
    rows = (
        "id\tparent_id\tname\tlabel\n1\t\tBilling\t\n2\t1\tCity\t\n3\t\tShipping\t\n4\t3\tCity\t\n"
    )
    for name in ("a.tsv", "b.tsv"):
        (tmp_path / name).write_text(rows)
    report = run("compare", tmp_path / "a.tsv", tmp_path / "b.tsv").stdout
    assert "Billing/City" in report or "Shipping/City" in report
