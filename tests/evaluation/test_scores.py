import pytest

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.evaluation.scores import Score, judge, macro_average, micro_average
from mamba_py.evaluation.tracks import read_track
from mamba_py.ontology.model import Entity, Kind, Ontology


def cells(text):
    """Each word is an entity, a relation and an entity of one letter each."""
    return Alignment(tuple(Correspondence(a, b, relation) for a, relation, b in text.split()))


def test_precision_recall_and_f1_follow_from_the_counts():
    score = judge(cells("a=A b=X"), cells("a=A b=B c=C d=D")).score
    assert score == Score(found=2, expected=4, correct=1)
    assert (score.precision, score.recall, score.f1) == (1 / 2, 1 / 4, 1 / 3)


@pytest.mark.parametrize("score", [Score(0, 0, 0), Score(0, 3, 0), Score(3, 0, 0)])
def test_a_share_of_nothing_is_zero(score):
    assert (score.precision, score.recall, score.f1) == (0, 0, 0)


@pytest.mark.parametrize(
    ("found", "reference", "score"),
    [
        pytest.param("a=A a=A", "a=A a=A", Score(1, 1, 1), id="duplicates count once"),
        pytest.param("a<A b=B", "a=A b>B", Score(1, 1, 0), id="only equivalences count"),
        pytest.param("a=A b=B", "a=A b?B c?C", Score(1, 1, 1), id="? counts for neither side"),
        pytest.param("A=a a=a", "a=A", Score(2, 1, 0), id="direction and letter case matter"),
    ],
)
def test_cells_count_as_in_the_oaei(found, reference, score):
    assert judge(cells(found), cells(reference)).score == score


def test_cells_on_built_ins_are_dropped():
    built_ins = Alignment(
        (
            Correspondence("http://www.w3.org/2002/07/owl#Thing", "A"),
            Correspondence("a", "http://www.geneontology.org/formats/oboInOwl#Synonym"),
        )
    )
    assert judge(built_ins, built_ins).score == Score(0, 0, 0)


def test_a_partial_reference_judges_only_cells_that_share_an_entity_with_it():
    judgement = judge(cells("a=A a=X x=B y=Y"), cells("a=A b=B"), partial=True)
    assert judgement.found == {("a", "A"), ("a", "X"), ("x", "B")}


def test_either_ontology_can_give_a_cell_its_kind():
    source = Ontology("", (Entity("a", Kind.CLASS, ()),), frozenset())
    target = Ontology("", (Entity("P", Kind.DATA_PROPERTY, ()),), frozenset())
    parts = judge(cells("a=A p=P x=X"), cells("")).by_kind(source, target)
    assert {kind: part.found for kind, part in parts.items()} == {
        "classes": {("a", "A")},
        "properties": {("p", "P")},
    }


def test_micro_weighs_cells_and_macro_weighs_the_cases_that_have_any():
    scores = [Score(1, 1, 1), Score(8, 4, 2), Score(0, 0, 0)]
    assert micro_average(scores) == Score(9, 5, 3)
    assert macro_average(scores) == pytest.approx((5 / 8, 3 / 4, 2 / 3))
    assert macro_average([]) == (0, 0, 0)


@pytest.mark.parametrize(
    ("track", "size"), [("anatomy", 1516), ("conference", 305), ("largebio", 2686), ("dh", 89)]
)
def test_the_public_references_have_their_known_sizes(data, track, size):
    references = [read_alignment(case.reference) for case in read_track(data / "tracks" / track)]
    assert micro_average(judge(one, one).score for one in references) == Score(size, size, size)
