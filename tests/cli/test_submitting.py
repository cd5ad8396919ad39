import csv
import json

import pytest

OBO = "format-version: 1.2\nontology: {}\n"
TERM = "\n[Term]\nid: {}\nname: {}\n"
DECISIONS = """#curie_map:
#  A: http://purl.obolibrary.org/obo/A_
#  B: http://purl.obolibrary.org/obo/B_
subject_id\tpredicate_id\tobject_id\tmapping_justification
A:1\tskos:exactMatch\tB:1\tsemapv:ManualMappingCuration
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    terms = {"a": ["keel", "mast", "=cmd|mast top"], "b": ["keel", "mast"]}
    for name, labels in terms.items():
        stanzas = (TERM.format(f"{name.upper()}:{n}", x) for n, x in enumerate(labels, 1))
        (tmp_path / f"{name}.obo").write_text(OBO.format(name) + "".join(stanzas))
    retired = "name: keel\nis_obsolete: true\nreplaced_by: B:9\n" + TERM.format("B:9", "keel")
    (tmp_path / "b2.obo").write_text(
        (tmp_path / "b.obo").read_text().replace("name: keel\n", retired)
    )
    (tmp_path / "d.sssom.tsv").write_text(DECISIONS)
    (tmp_path / "m.yml").write_text("license: https://example.org/licence\n")


def test_the_unmatched_table_is_safe_in_a_spreadsheet(run, tmp_path):
    assert run("align", "a.obo", "b.obo", "--unmatched", "left.tsv").returncode == 0
    with (tmp_path / "left.tsv").open() as stream:
        (row,) = csv.DictReader(stream, delimiter="\t")
    assert list(row.items())[:3] == [("side", "source"), ("id", "A:3"), ("label", "'=cmd|mast top")]
    assert (row["nearest_1_id"], row["nearest_1_is_mapped"]) == ("B:2", "yes")


def test_what_a_threshold_cuts_is_unmatched_within_the_chosen_branch(run, tmp_path):
    chosen = "--source-branch", "A:1", "--target-branch", "keel", "--min-confidence", "1"
    done = run("align", "a.obo", "b.obo", *chosen, "--unmatched", "left.tsv")
    assert "0 of the 1 chosen in the source" in done.stderr
    rows = [line.split("\t") for line in (tmp_path / "left.tsv").read_text().splitlines()[1:]]
    assert [(row[1], row[4]) for row in rows] == [("A:1", "B:1"), ("B:1", "A:1")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--unmatched", "d.sssom.tsv"], "decisions file"),
        (["--unmatched", "o.sssom.tsv", "-o", "./o.sssom.tsv"], "a file of its own"),
        (["--unmatched", "left.xlsx"], "name it .tsv"),
        (["--metadata", "m.yml", "--write-lp", "m.yml"], "m.yml"),
        (["--metadata", "absent.yml"], "absent.yml"),
        (["--source-prefix", "AA"], "nearest are A <"),
    ],
)
def test_bad_options_write_nothing(run, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = run("align", "a.obo", "b.obo", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_metadata_reaches_a_batch_and_warns_where_it_cannot_be_written(run, tmp_path):
    (tmp_path / "pairs.tsv").write_text("a.obo\tb.obo\tab\n")
    done = run("batch", "pairs.tsv", "-o", "out", "--format", "sssom.tsv", "--metadata", "m.yml")
    assert "warning" not in done.stderr
    assert "example.org/licence" in (tmp_path / "out" / "ab.sssom.tsv").read_text()
    assert (
        "--metadata has no effect" in run("align", "a.obo", "b.obo", "--metadata", "m.yml").stderr
    )


def test_diff_shows_what_a_release_changed(run):
    run("align", "a.obo", "b.obo", "-o", "old.sssom.tsv")
    run("align", "a.obo", "b2.obo", "-o", "new.rdf")
    done = run("diff", "old.sssom.tsv", "new.rdf")
    assert (done.returncode, done.stdout) == (0, '+ A:1 "keel" = B:9\n- A:1 "keel" = B:1 "keel"\n')
    assert done.stderr == "1 added, 1 removed, 0 changed, 1 unchanged\n"
    found = json.loads(run("diff", "old.sssom.tsv", "new.rdf", "--json").stdout)
    assert ([cell["entity2"][-3:] for cell in found["added"]], found["changed"]) == (["B_9"], [])


@pytest.mark.parametrize(
    "arguments",
    [
        ["align", "--decisions", "d.sssom.tsv", "-o", "out.json"],
        ["repair", "d.sssom.tsv", "-o", "out.json"],
        ["check", "d.sssom.tsv", "--json"],
    ],
)
def test_an_obsolete_term_is_reported_with_its_replacement(run, tmp_path, arguments):
    done = run(arguments[0], "a.obo", "b2.obo", *arguments[1:])
    assert done.returncode == 0
    assert 'B:1 "keel" is obsolete and replaced by B:9 "keel"' in done.stderr
    (use,) = json.loads(done.stdout or (tmp_path / "out.json").read_text())["obsolete"]
    assert use["replaced_by"] == ["http://purl.obolibrary.org/obo/B_9"]
