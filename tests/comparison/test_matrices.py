import numpy as np
import pytest

from mamba_py.alignment.formats import read_alignment
from mamba_py.comparison import matrices
from mamba_py.comparison.first_line import classic
from mamba_py.comparison.matrices import entity_names, similarity_matrix
from mamba_py.errors import MambaError
from mamba_py.evaluation.tracks import read_track
from mamba_py.matching import similarity
from mamba_py.ontology.model import Entity, Kind, Label, Ontology
from mamba_py.ontology.reader import read_ontology
from mamba_py.settings import Matcher
from scripts import schema_experiments as experiments


def named(*labels, side="a"):
    entities = (
        Entity(f"urn:{side}#e{at}", Kind.CLASS, (Label(text),) if text else ())
        for at, text in enumerate(labels)
    )
    return Ontology(f"urn:{side}", tuple(entities), frozenset())


def cell(found, row, column):
    return found.values[found.rows.index(row), found.columns.index(column)]


@pytest.mark.parametrize(
    ("matcher", "one", "other", "expected"),
    [
        ("term", "Smith", "smyth", (4 / 5 + 1) / 2),
        ("term", "lastName", "name", (4 / 9 + 2 / 3) / 2),
        ("token-path", "date of birth", "birth_data", (1 + 3 / 4) / 2),
        ("wordnet", "car qx", "automobile", 2 / 3),
        ("mamba", "FirstName", "first_name", 1),
        ("mamba", "car", "automobile", 0.8 / 2),
        ("mamba", "city", "balance", 0),
    ],
)
def test_values_follow_the_definitions(matcher, one, other, expected):
    found = similarity_matrix(named(one), named(other, side="b"), matcher)
    assert found.values[0, 0] == pytest.approx(expected)


@pytest.mark.parametrize("matcher", [x for x in Matcher if x is not Matcher.VALUES])
def test_a_matrix_is_mirrored_and_zero_across_kinds(examples, matcher):
    source, target = (read_ontology(examples / name) for name in ("library.ttl", "bookshop.owl"))
    values = similarity_matrix(source, target, matcher).values
    assert np.array_equal(values, similarity_matrix(target, source, matcher).values.T)
    assert (values.min(), values.max()) == (0, 1)
    assert all(
        source.entities[i].kind == target.entities[j].kind
        for i, j in zip(*values.nonzero(), strict=True)
    )


@pytest.mark.parametrize("matcher", [x for x in Matcher if x is not Matcher.VALUES])
def test_no_entities_and_no_labels_are_no_error(matcher):
    other = named("a b", "c", side="b")
    assert similarity_matrix(named(), other, matcher).values.shape == (0, 2)
    assert similarity_matrix(other, named(), matcher).values.shape == (2, 0)
    assert similarity_matrix(named(""), other, matcher).values.tolist() == [[0, 0]]
    assert similarity_matrix(named(""), named("", side="b"), matcher).values.tolist() == [[0]]


def test_token_path_tells_equal_names_apart_by_their_parents(examples):
    found = similarity_matrix(examples / "purchase.xsd", examples / "sale.xsd", "token-path")
    right, wrong = (
        cell(found, "PurchaseOrder/BillingAddress/City", f"order/{kind}_address/city")
        for kind in ("billing", "shipping")
    )
    assert right > wrong > 0.5


def test_names_are_readable_and_unique():
    labels = {"urn:a#MA_0000072": "heart", "urn:a#Paper": "x", "urn:a#Topic": "", "urn:b#Paper": ""}
    entities = tuple(Entity(iri, Kind.CLASS, (Label(text),)) for iri, text in labels.items())
    names = entity_names(Ontology("urn:a", entities, frozenset()))
    assert names == ("heart (MA_0000072)", "urn:a#Paper", "Topic", "urn:b#Paper")


def test_the_sparse_search_keeps_the_good_cells_with_their_values(examples, monkeypatch):
    pair = examples / "library.ttl", examples / "bookshop.owl"
    whole = similarity_matrix(*pair).values
    monkeypatch.setattr(similarity, "MAX_COMPLETE", 0)
    monkeypatch.setattr(matrices, "MAX_DENSE_CELLS", 0)
    sparse = similarity_matrix(*pair).values.toarray()
    assert np.array_equal(sparse[whole > 0.35], whole[whole > 0.35])
    assert (sparse <= whole).all()


def test_too_many_pairs_and_unknown_matchers_are_refused(monkeypatch):
    monkeypatch.setattr(classic, "MAX_PAIRS", 3)
    with pytest.raises(MambaError, match="2 by 2 entities are more than its limit of 3"):
        similarity_matrix(named("a", "b"), named("c", "d"), "term")
    with pytest.raises(
        MambaError, match="be mamba, term, token-path, wordnet or values, not 'coma'"
    ):
        similarity_matrix(named("a"), named("b"), "coma")


def test_anatomy_is_sparse_and_holds_nearly_all_of_the_reference(data):
    (case,) = read_track(data / "tracks" / "anatomy")
    source, target = read_ontology(case.source), read_ontology(case.target)
    values = similarity_matrix(source, target).values
    cells = {
        (source.entities[i].iri, target.entities[j].iri)
        for i, j in zip(*values.nonzero(), strict=True)
    }
    assert values.nnz < 100_000
    assert np.mean([cell[:2] in cells for cell in read_alignment(case.reference)]) > 0.99


def test_on_the_web_forms_q_beats_mwbm_and_beta_buys_precision(data):
    tasks = experiments.read_tasks(data / "schemas" / "webform")

    def mean(measure, method, beta=0.6):
        scores = experiments.selected(tasks, "term", method, beta)
        return np.mean([getattr(score, measure) for score in scores])

    assert mean("f1", "exact") - mean("f1", "mwbm") > 0.07
    assert (np.diff([mean("precision", "exact", beta) for beta in (0.3, 0.6, 0.9)]) > 0.05).all()


def test_gamma_and_the_robustness_index_ignore_ties():
    truth = np.array([True, True, False, False, False])
    assert experiments.gamma(np.array([0.9, 0.4, 0.5, 0.4, 0.1]), truth) == (4 - 1) / (4 + 1)
    assert experiments.robustness_index([0.2, 0.1, 0, -0.5]) == 0.25
