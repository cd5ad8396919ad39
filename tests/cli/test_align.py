import json
from pathlib import Path

import pytest

from mamba_py.alignment.formats import read_alignment
from mamba_py.matching.rules import load_rules

PAPER = Path(load_rules("paper").file).read_text(encoding="utf-8")


def test_the_alignment_goes_to_a_file_or_to_standard_output(run, figure1, tmp_path):
    written = run("align", *figure1, "--rules", "paper", "-o", "out.rdf", "--write-lp", "out.lp")
    assert (written.returncode, written.stdout) == (0, "")
    assert "4 correspondences" in written.stderr
    assert "objective 1.1, proved optimal" in written.stderr
    assert len(read_alignment(tmp_path / "out.rdf")) == 4
    assert "equiv_t_1_contribution_2_paper" in (tmp_path / "out.lp").read_text()
    assert run("align", *figure1, "--rules", "paper").stdout == (tmp_path / "out.rdf").read_text()


@pytest.mark.parametrize(
    ("options", "size"),
    [([], 14), (["--only", "properties"], 3), (["--min-confidence", "0.6"], 11)],
)
def test_options_narrow_the_output(run, examples, options, size):
    pair = examples / "library.ttl", examples / "bookshop.owl"
    assert run("align", *pair, "--rules", "paper", *options).stdout.count("<Cell") == size


def test_the_summary_counts_one_correspondence_in_the_singular(run, tmp_path):
    (tmp_path / "a.csv").write_text("email,height\n")
    (tmp_path / "b.csv").write_text("email,river\n")
    assert "1 correspondence in" in run("align", "a.csv", "b.csv").stderr


def test_the_time_limit_gives_a_valid_alignment_and_the_gap(run, examples, tmp_path):
    pair = examples / "coherence-source.ttl", examples / "coherence-target.ttl"
    done = run("align", *pair, "--rules", "paper", "--time-limit", "1e-9", "-o", "out.rdf")
    assert done.returncode == 0
    assert "gap of" in done.stderr
    assert "optimal" not in done.stderr.lower()
    assert len(read_alignment(tmp_path / "out.rdf")) < 4


def test_the_hash_seed_does_not_show(run, data):
    pair = [data / f"tracks/conference/ontologies/{name}.owl" for name in ("edas", "iasted")]
    outputs = {run("align", *pair, PYTHONHASHSEED=seed).stdout for seed in "012"}
    assert len(outputs) == 1
    assert "<Cell" in outputs.pop()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad.owl", None, "bad.owl: "),
        ("bad.owl", "", "empty"),
        ("bad.owl", '<?xml version="1.0"?>\n<rdf:RDF xmlns:rdf="x">\n<a', "bad.owl, line 3"),
        ("bad.owl", "Dear reader,\nthis is a letter.", "bad.owl"),
        ("bad.mln", None, "bad.mln: "),
        ("bad.mln", "hidden map(entity entity).", "bad.mln, line 1, column 19: expected"),
        ("bad.mln", PAPER + "observed synonim(token, token).", "did you mean synonym?"),
        ("bad.mln", PAPER.replace("test sub(", "observed sub("), "declare this as: test sub("),
        (
            "bad.mln",
            PAPER + "all: hard equal(a, b) -> equiv_t(a, b) & !equiv_t(a, b).",
            "all (line",
        ),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_bad_input_gets_status_2_and_leaves_the_output(
    run, figure1, tmp_path, name, content, message
):
    if content is not None:
        (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / "out.rdf").write_text("precious")
    inputs = [*figure1, "--rules", name] if name.endswith(".mln") else [name, figure1[1]]
    done = run("align", *inputs, "-o", "out.rdf", "--write-lp", "out.lp")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert (tmp_path / "out.rdf").read_text() == "precious"
    assert not (tmp_path / "out.lp").exists()


def test_an_input_is_never_overwritten(run, figure1, tmp_path):
    (tmp_path / "source.rdf").write_bytes(figure1[0].read_bytes())
    assert run("align", "source.rdf", figure1[1], "-o", "./source.rdf").returncode == 2
    assert (tmp_path / "source.rdf").read_bytes() == figure1[0].read_bytes()


def test_explain_groups_correspondences_under_their_word_decision(run, figure1):
    first_group = run("explain", *figure1, "--rules", "paper", "--details").stdout.split("\n\n")[0]
    assert first_group.startswith(" -0.900  equiv_t(1:contribution, 2:paper)  [same_modifiers]")
    assert first_group.count("map(") == first_group.count("equiv_l(") == 3


def test_explain_as_json(run, figure1):
    found = json.loads(run("explain", *figure1, "--rules", "paper", "--json").stdout)
    assert (found["objective"], found["optimal"], len(found["atoms"])) == (1.1, True, 12)
    (dear,) = [atom for atom in found["atoms"] if atom["weight"] < 0]
    assert (dear["predicate"], dear["arguments"]) == ("equiv_t", ["1:contribution", "2:paper"])
    assert len(dear["carries"]) == 3


@pytest.mark.parametrize("name", ["out.sssom.tsv", "out.ttl", "out.owl", "out.json"])
def test_each_output_format_holds_the_same_correspondences(run, examples, tmp_path, name):
    pair = examples / "library.ttl", examples / "bookshop.owl"
    assert [run("align", *pair, "-o", out).returncode for out in ("out.rdf", name)] == [0, 0]
    assert list(read_alignment(tmp_path / name)) == list(read_alignment(tmp_path / "out.rdf"))


def test_a_label_property_and_a_file_url_are_taken(run, tmp_path):
    for name in "ab":
        (tmp_path / f"{name} é.ttl").write_text(
            f"<urn:{name}:{ord(name)}001> a <http://www.w3.org/2002/07/owl#Class> ;"
            '<urn:term> "keel" .'
        )
    pair = "a é.ttl", (tmp_path / "b é.ttl").as_uri()
    assert run("align", *pair).stdout.count("<Cell") == 0
    assert run("align", *pair, "--label-property", "urn:term").stdout.count("<Cell") == 1
