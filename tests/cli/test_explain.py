import json

import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.curation.decision_file import DecisionFile
from mamba_py.matching.decisions import Decision, Subject

SOURCE, TARGET = "https://example.org/figure1-source#", "https://example.org/figure1-target#"
C1 = (SOURCE + "Document", TARGET + "Document")
C2 = (SOURCE + "AcceptedContribution", TARGET + "AcceptedPaper")
C5 = (SOURCE + "AcceptedContribution", TARGET + "AcceptedContribution")


@pytest.fixture
def explain(run, figure1):
    return lambda *arguments: run("explain", *figure1, "--rules", "paper", *arguments)


@pytest.fixture
def decisions(tmp_path):
    return DecisionFile(tmp_path / "d.sssom.tsv")


def atoms(done, predicate):
    found = json.loads(done.stdout)["atoms"]
    return {tuple(atom["arguments"]) for atom in found if atom["predicate"] == predicate}


def test_why_not_names_the_word_pair_in_the_way_and_on_request_the_weights(explain):
    done = explain("accepted contribution", C5[1])
    assert done.returncode == 0
    assert "are not mapped" in done.stdout
    assert '"contribution" is already taken to mean "paper"' in done.stdout
    assert "objective" not in done.stdout
    in_detail = explain("accepted contribution", C5[1], "--details").stdout
    assert in_detail.startswith(done.stdout)
    assert "lower the objective by 0.1." in in_detail


def test_why_as_json_has_what_would_change(explain):
    answer = json.loads(explain("Contribution", "Paper", "--json").stdout)
    assert (answer["mapped"], answer["objective_change"]) == (True, -0.1)
    assert answer["reasons"][:2] == [answer["summary"], f"For: {answer['speaks_for'][0]}"]
    assert [(cell["entity1"], cell["entity2"]) for cell in answer["added"]] == [C5]


def test_an_unknown_name_gets_the_nearest(explain):
    done = explain("Contribution", "Papr")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nearest are Paper" in done.stderr


def test_a_word_keeps_what_rests_on_it(explain):
    found = atoms(explain("--word", "paper", "--json"), "map")
    assert (len(found), C2 in found, C1 in found) == (3, True, False)


def test_a_predicate_keeps_its_own_atoms(explain):
    found = json.loads(explain("--predicate", "equiv_t", "--json").stdout)["atoms"]
    assert [atom["predicate"] for atom in found] == ["equiv_t"] * 4
    assert sorted(atom["weight"] for atom in found) == [-0.9, 0, 0, 0]


def test_an_alignment_gets_its_objective_or_the_rule_that_it_breaks(explain, tmp_path):
    for name, pairs in (("valid.rdf", (C1, C5)), ("invalid.rdf", (C2, C5))):
        Alignment(tuple(Correspondence(*pair) for pair in pairs)).write(tmp_path / name)
    assert "objective 1; the best found has 1.1" in explain("--alignment", "valid.rdf").stdout
    verdict = json.loads(explain("--alignment", "invalid.rdf", "--json").stdout)
    assert not verdict["valid"]
    assert "one_partner_per_source_entity" in verdict["broken_rules"]


def test_one_rejection_turns_the_alignment_and_a_stale_one_is_reported(explain, decisions):
    decisions.record(Decision(Subject.ENTITIES, *C2, False))
    decisions.record(Decision(Subject.ENTITIES, SOURCE + "Gone", C1[1]))
    before = decisions.path.read_bytes()
    done = explain("--decisions", decisions.path, "--json")
    assert atoms(done, "map") == {C1, C5}
    assert "accepted Gone = Document" in done.stderr
    assert decisions.path.read_bytes() == before


def test_decisions_that_clash_are_named_without_the_others(explain, decisions):
    for pair in (C1, C2, C5):
        decisions.record(Decision(Subject.ENTITIES, *pair))
    done = explain("--decisions", decisions.path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("accepted figure1-source:AcceptedContribution = ") == 2
    assert "because each term may have only one partner" in done.stderr
    assert "Document" not in done.stderr


def test_a_missing_decisions_file_is_an_error(explain):
    done = explain("--decisions", "typo.sssom.tsv")
    assert done.returncode == 2
    assert "typo.sssom.tsv: no such file" in done.stderr


def test_an_output_never_replaces_the_decisions(run, figure1, decisions):
    decisions.record(Decision(Subject.ENTITIES, *C1))
    before = decisions.path.read_bytes()
    done = run("align", *figure1, "--decisions", decisions.path.as_uri(), "-o", "d.sssom.tsv")
    assert (done.returncode, decisions.path.read_bytes()) == (2, before)
    assert "already uses that file" in done.stderr
