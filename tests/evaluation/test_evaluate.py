import weakref

import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.errors import FileError, MambaError, MambaWarning
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.evaluation.scores import Score
from mamba_py.ontology.reader import read_ontology


def scores(evaluation):
    return {case.name: case.score for case in evaluation.cases}


def test_each_case_is_aligned_scored_and_proved(track):
    evaluation = evaluate(track, rules="paper")
    assert scores(evaluation) == {"a-b": Score(2, 3, 2), "a-c": Score(2, 1, 1)}
    assert evaluation.micro == Score(4, 4, 3)
    assert evaluation.macro == pytest.approx((3 / 4, 5 / 6, (4 / 5 + 2 / 3) / 2))
    assert evaluation.micro_by_kind == {"classes": Score(3, 3, 2), "properties": Score(1, 1, 1)}
    assert evaluation.macro_by_kind["properties"] == (1, 1, 1)
    assert [(case.optimal, case.gap) for case in evaluation.cases] == [(True, 0), (True, 0)]


def test_given_alignments_are_found_in_any_letter_case_and_claim_no_proof(track, submission):
    evaluation = evaluate(track, alignments=submission)
    assert scores(evaluation) == {"a-b": Score(2, 3, 2), "a-c": Score(2, 1, 1)}
    assert {(case.optimal, case.gap) for case in evaluation.cases} == {(None, None)}


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize(
    ("only", "score"), [("classes", Score(3, 3, 2)), ("properties", Score(1, 1, 1))]
)
def test_only_restricts_the_reference_too(track, submission, given, only, score):
    evaluation = evaluate(track, rules="paper", only=only, alignments=submission if given else None)
    assert evaluation.micro == score
    assert set(evaluation.micro_by_kind.values()) == {score, Score(0, 0, 0)}


def test_an_unknown_kind_is_refused(track):
    with pytest.raises(MambaError, match="classes or properties, not 'individuals'"):
        evaluate(track, only="individuals")


def test_partial_forgives_cells_that_the_reference_says_nothing_about(track, submission):
    assert evaluate(track, alignments=submission, partial=True).micro == Score(3, 4, 3)


def test_a_missing_alignment_counts_as_empty(track, submission):
    (submission / "a-c.rdf").unlink()
    with pytest.warns(MambaWarning, match=r"a-c\.rdf is missing"):
        assert scores(evaluate(track, alignments=submission))["a-c"] == Score(0, 1, 0)


@pytest.mark.parametrize(
    ("name", "message"), [(".", r"no alignment .* such as a-b\.rdf"), ("gone", "No such file")]
)
def test_finding_no_alignment_at_all_is_an_error(track, tmp_path, name, message):
    with pytest.raises(FileError, match=message):
        evaluate(track, alignments=tmp_path / name)


def test_a_bad_reference_is_reported_before_any_ontology_is_read(track):
    (track / "a.ttl").write_text("")
    (track / "a-c.rdf").write_text("")
    with pytest.raises(FileError, match=r"a-c\.rdf: the file is empty"):
        evaluate(track)


def test_an_ontology_is_read_once_and_let_go_after_its_last_case(track, submission, monkeypatch):
    alive, log = weakref.WeakValueDictionary(), []

    def read_and_log(path, reading):
        log.append((path.stem, sorted(alive)))
        alive[path.stem] = ontology = read_ontology(path, reading)
        return ontology

    monkeypatch.setattr("mamba_py.evaluation.evaluate.read_ontology", read_and_log)
    evaluate(track, alignments=submission)
    assert log == [("a", []), ("B", ["a"]), ("c", ["a"])]


@pytest.mark.parametrize(
    ("name", "peer", "figures"),
    [("conference", "AML", (0.841, 0.659, 0.739)), ("anatomy", "AML", (0.950, 0.936, 0.943))],
)
def test_archived_submissions_get_their_published_scores(data, name, peer, figures):
    micro = evaluate(data / "tracks" / name, alignments=data / "peers" / name / peer).micro
    assert (micro.precision, micro.recall, micro.f1) == pytest.approx(figures, abs=0.0005)


def test_alignments_and_references_may_have_any_format_and_direction(track, submission):
    expected = scores(evaluate(track, alignments=submission))
    for file, name in ((track / "a-b.rdf", "a-b.sssom.tsv"), (submission / "a-c.rdf", "a-c.json")):
        turned = tuple(Correspondence(b, a) for a, b, *_ in read_alignment(file))
        Alignment(turned).write(file.with_name(name))
        file.unlink()
    (submission / "a-b.txt").write_text("passed over for the .rdf")
    assert scores(evaluate(track, alignments=submission)) == expected


def test_a_reference_cell_on_an_obsolete_entity_is_expected_without_a_warning(
    track, submission, recwarn
):
    with (track / "a.ttl").open("a") as ontology:
        ontology.write("\n:Xylo owl:deprecated true .")
    assert evaluate(track, alignments=submission).micro == Score(4, 4, 3)
    assert not [warning for warning in recwarn if warning.category is MambaWarning]


PAPERS = "http://a.example/#Paper", "http://c.example/#Paper"
EXACT = "http://www.w3.org/2004/02/skos/core#exactMatch"


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        (".csv", "source,target,confidence,relation\n{0},{1},1.0,=\n"),
        (".sssom.json", '[{{"subject_id": "{0}", "predicate_id": "{2}", "object_id": "{1}"}}]'),
        (".jsonld", '{{"@id": "{0}", "{2}": {{"@id": "{1}"}}}}'),
        (".n3", "<{0}> <{2}> <{1}> ."),
    ],
)
def test_a_given_alignment_is_found_in_any_format(track, submission, extension, text):
    (submission / "a-c.rdf").unlink()
    (submission / f"a-c{extension}").write_text(text.format(*PAPERS, EXACT))
    assert scores(evaluate(track, alignments=submission))["a-c"] == Score(1, 1, 1)


def test_an_alignment_without_any_equivalence_is_named(track, submission):
    Alignment((Correspondence(*PAPERS, "<"),)).write(submission / "a-c.rdf")
    with pytest.warns(MambaWarning, match=r"a-c\.rdf: none of its 1 cells has the relation ="):
        assert scores(evaluate(track, alignments=submission))["a-c"] == Score(0, 1, 0)
