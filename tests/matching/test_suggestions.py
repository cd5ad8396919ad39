import pytest

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.coherence.check import check
from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.evaluate import evaluate
from tests.matching.sketch import cells, outline

LIBRARY, BOOKSHOP = "https://example.org/library#", "https://example.org/bookshop#"
NEW, DOUBTFUL = ("Borrower", "Customer"), ("Review", "BookReview")


@pytest.fixture
def pair(examples):
    return examples / "library.ttl", examples / "bookshop.owl"


def suggesting(*rows):
    return Alignment(tuple(Correspondence(LIBRARY + a, BOOKSHOP + b, *x) for a, b, *x in rows))


def confidence(result, names):
    iris = LIBRARY + names[0], BOOKSHOP + names[1]
    return next((cell.confidence for cell in result.alignment if cell[:2] == iris), 0)


@pytest.mark.parametrize("ending", ["rdf", "sssom.tsv", "ttl", "json", "csv"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_suggestion_counts_in_any_format_and_direction(pair, tmp_path, ending, step):
    suggesting((*NEW, "=", 0.9)).write(file := tmp_path / f"other.{ending}")
    result = align(*pair[::step], suggestions=file)
    assert f"suggested by {file}" in result.why(*NEW[::step]).summary
    assert NEW[::step] in cells(result)


def test_confidence_and_agreement_count(pair):
    def given(*confidences):
        files = [suggesting((*DOUBTFUL, "=", each)) for each in confidences]
        return confidence(align(*pair, suggestions=files), DOUBTFUL)

    assert given() < given(0.3) < given(0.8) < given(0.8, 0.8)
    assert NEW not in cells(align(*pair, suggestions=suggesting((*NEW, "=", 0.2))))


@pytest.mark.parametrize(
    "text",
    [
        "source,target,relation\nReview,BookReview,%",
        "source,target,relation\nReview,BookReview,>",
        "source,target,Verdict\nReview,BookReview,No\nCover,BookCover,yes",
        "source;target;predicate_modifier\nBookReview;Review;not",
        "subject_id\tpredicate_id\tobject_id\tpredicate_modifier\n"
        f"{LIBRARY}Review\tskos:exactMatch\t{BOOKSHOP}BookReview\tNot",
    ],
)
def test_a_denial_speaks_against_a_pair(pair, tmp_path, text):
    (file := tmp_path / "verdicts.txt").write_text(text)
    why = align(*pair, suggestions=file).why(*DOUBTFUL)
    assert not why.mapped
    assert f"denied by {file}" in why.summary


def test_a_confidence_of_1_is_soft_and_the_result_coherent(pair):
    given = suggesting(NEW, ("Book", "Person"), ("Person", "Person"))
    result = align(*pair, suggestions=given)
    assert 0.5 < confidence(result, NEW) < 0.999
    assert ("Book", "Person") not in cells(result)
    assert check(*pair, result.alignment).coherent
    assert NEW not in cells(align(*pair, suggestions=[given, suggesting((*NEW, "%"))]))


def test_a_file_of_random_cells_loses_its_say():
    names = [f"qu{a}{b}" for a in "bcdfg" for b in "klmnp"]
    sides = [outline(x, "; ".join([*names, own])) for x, own in (("s", "zygoma"), ("t", "malar"))]
    wanted = Correspondence("urn:s#zygoma", "urn:t#malar")
    wild = [Correspondence(f"urn:s#{a}", f"urn:t#{names[at - 7]}") for at, a in enumerate(names)]
    assert ("zygoma", "malar") in cells(align(*sides, suggestions=Alignment((wanted,))))
    assert cells(align(*sides, suggestions=Alignment((wanted, *wild)))) == cells(align(*sides))


def test_unknown_entities_get_a_warning_and_a_file_counts_once(pair, tmp_path):
    (file := tmp_path / "v.csv").write_text("source,target\nBorrower,Customer\nDragon,Invoice\n")
    with pytest.warns(MambaWarning, match=r"v\.csv: in 1 of 2 cells .* 'Dragon'"):
        once, twice = (align(*pair, suggestions=x) for x in (file, [file, str(file)]))
    assert NEW in cells(once)
    assert once.alignment == twice.alignment


def test_a_folder_is_for_many_pairs(pair, tmp_path):
    with pytest.raises(FileError, match="only evaluate, learn and batch"):
        align(*pair, suggestions=tmp_path)


@pytest.mark.filterwarnings("ignore::mamba_py.errors.MambaWarning")
def test_two_other_matchers_improve_conference(data):
    folders = [data / "peers" / "conference" / system for system in ("AML", "LogMap")]
    assert evaluate(data / "tracks" / "conference", suggestions=folders).micro.f1 > 0.74
