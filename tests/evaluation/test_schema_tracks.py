import shutil

import pytest

from mamba_py.aligner import align
from mamba_py.errors import FileError
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.evaluation.scores import Score
from mamba_py.evaluation.tracks import read_track
from mamba_py.ontology.names import local_name

TREE = "id\tparent_id\tname\tlabel\n"
CASE = "a-b.com--c.org"


@pytest.fixture
def track(tmp_path):
    for name, text in {
        "schemas/a-b.com.tsv": TREE + "1\t\tjoin\t\n2\t1\tf1\tCity\n3\t1\tdob\t\n",
        "schemas/c.org.tsv": TREE + "1\t\tquery\t\n2\t1\tage\t\n3\t1\tcity\t\n",
        f"references/{CASE}.tsv": "left_id\tright_id\n2\t3\n3\t2\n",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_references_pair_the_ids_of_two_trees(track):
    (case,) = evaluate(track).cases
    assert (case.name, case.score) == (CASE, Score(1, 2, 1))


def test_given_alignments_may_hold_ids_or_iris(track, tmp_path_factory):
    assert evaluate(track, alignments=track / "references").micro == Score(2, 2, 2)
    (case,), folder = read_track(track), tmp_path_factory.mktemp("given")
    align(case.source, case.target).alignment.write(folder / f"{CASE}.rdf")
    assert evaluate(track, alignments=folder).micro == Score(1, 2, 1)


def test_an_unknown_id_or_schema_is_refused(track):
    (track / "references" / f"{CASE}.tsv").write_text("left_id\tright_id\n2\t9\n")
    with pytest.raises(FileError, match=r"line 2: .*c\.org\.tsv has no node with the id '9'"):
        evaluate(track)
    (track / "schemas" / "c.org.tsv").unlink()
    with pytest.raises(FileError, match="not that of two files in schemas/"):
        evaluate(track)


def test_a_case_folder_may_hold_schemas(examples, tmp_path):
    source = shutil.copy(examples / "customers.csv", tmp_path / "source.csv")
    target = shutil.copy(examples / "sale.xsd", tmp_path / "target.xsd")
    (tmp_path / "target.csv").write_text("an,export\n")
    (tmp_path / "reference.rdf").touch()
    assert [case[1:3] for case in read_track(tmp_path)] == [(source, target)]


def test_parents_decide_between_equal_names(examples):
    cells = align(examples / "purchase.xsd", examples / "sale.xsd").alignment
    pairs = {local_name(cell.entity1): local_name(cell.entity2) for cell in cells}
    assert len(cells) == 11
    assert pairs["PurchaseOrder/BillingAddress/City"] == "order/billing_address/city"
    assert pairs["PurchaseOrder/Item/Quantity"] == "order/item/@quantity"
