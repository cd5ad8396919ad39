import pytest

from mamba_py import Correspondence, Decision, Decisions, Subject, align, read_ontology
from mamba_py.curation.obsolete import on_obsolete_terms
from mamba_py.errors import MambaWarning

X = "http://purl.obolibrary.org/obo/X_"
OLD = "format-version: 1.2\n" + "".join(f"\n[Term]\nid: X:{n}\nname: t{n}\n" for n in range(1, 7))
NEW = """format-version: 1.2

[Term]
id: X:1
name: keel
alt_id: X:2

[Term]
id: X:3
name: obsolete spine
is_obsolete: true
replaced_by: X:1 ! keel

[Term]
id: X:4
is_obsolete: true
replaced_by: X:3

[Term]
id: X:5
is_obsolete: true
consider: X:1
consider: Y:9

[Term]
id: X:6
is_obsolete: true
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "o").write_text(text)
        return read_ontology(tmp_path / "o")

    return read


def test_each_way_of_retiring_an_obo_term_is_reported(read):
    cells = [Correspondence(f"{X}{n}", f"{X}{n}") for n in range(1, 7)]
    found = on_obsolete_terms(cells, read(OLD), read(NEW))
    assert [(use.side, use.iri, use.replaced_by, len(use.consider)) for use in found] == [
        ("target", f"{X}2", (f"{X}1",), 0),
        ("target", f"{X}3", (f"{X}1",), 0),
        ("target", f"{X}4", (f"{X}1",), 0),
        ("target", f"{X}5", (), 2),
        ("target", f"{X}6", (), 0),
    ]
    assert 'X:3 "obsolete spine" is obsolete and replaced by X:1 "keel"' in found[1].sentence
    assert 'with no replacement; consider X:1 "keel" or Y:9' in found[3].sentence


def test_a_term_is_obsolete_only_in_the_release_that_says_so(read):
    assert on_obsolete_terms([Correspondence(f"{X}3", f"{X}1")], read(OLD), read(NEW)) == []


@pytest.mark.parametrize(
    ("statement", "state"),
    [
        ("owl:deprecated true; obo:IAO_0100001 e:E_2", "obsolete"),
        ('owl:deprecated true; obo:IAO_0100001 "E:2"', "obsolete"),
        ('owl:deprecated true; obo:IAO_0100001 "E_2"', "obsolete"),
        ('owl:deprecated true; obo:IAO_0100001 "e:E_2"', "obsolete"),
        ('owl:deprecated true; obo:IAO_0100001 " http://e.org/E_2"', "obsolete"),
        ("owl:deprecated true; <http://purl.org/dc/terms/isReplacedBy> e:E_2", "obsolete"),
        ("owl:deprecated true . e:E_2 <http://purl.org/dc/terms/replaces> e:E_1", "obsolete"),
        ("<https://schema.org/supersededBy> e:E_2", "superseded"),
    ],
)
def test_a_replacement_is_read_from_rdf(read, statement, state):
    ontology = read(
        "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix e: <http://e.org/> ."
        "@prefix obo: <http://purl.obolibrary.org/obo/> ."
        f"e:E_2 a owl:Class . e:E_1 a owl:Class ; {statement} ."
    )
    assert ontology.replaced_by == {"http://e.org/E_1": ("http://e.org/E_2",)}
    backwards = Correspondence(f"{X}1", "http://e.org/E_1")
    (use,) = on_obsolete_terms([backwards], ontology, read(OLD))
    assert use.sentence.startswith(f"In the source, e:E_1 is {state} and replaced by e:E_2.")


def test_terms_that_replace_each_other_have_no_replacement(read):
    circle = read(NEW.replace("replaced_by: X:1", "replaced_by: X:4"))
    (use,) = on_obsolete_terms([Correspondence(f"{X}1", f"{X}3")], read(OLD), circle)
    assert use.replaced_by == ()


def test_align_warns_once_of_each_decision_on_an_obsolete_term(read):
    decisions = [
        Decision(Subject.ENTITIES, f"{X}3", f"{X}3"),
        Decision(Subject.NO_MATCH, "", f"{X}2"),
    ]
    with pytest.warns(MambaWarning) as caught:
        result = align(read(OLD), read(NEW), decisions=Decisions.of(decisions))
    assert [use.item for use in result.obsolete] == decisions
    about_decisions = [str(w.message) for w in caught if "decision" in str(w.message)]
    assert about_decisions == [use.sentence for use in result.obsolete]
