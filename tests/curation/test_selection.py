import shutil

import pytest

from mamba_py import (
    Decision,
    Decisions,
    Subject,
    align,
    compare,
    evaluate,
    explain,
    repair,
    review_order,
)
from mamba_py.errors import OptionError
from mamba_py.ontology.names import local_name

SOURCE = """
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix zoo: <http://example.org/zoo#> .
@prefix farm: <http://example.org/farm#> .
zoo:Animal a owl:Class ; rdfs:label "living animal" .
zoo:Bird a owl:Class ; rdfs:subClassOf zoo:Animal .
zoo:Eagle a owl:Class ; rdfs:subClassOf zoo:Bird .
farm:Hen a owl:Class ; rdfs:subClassOf zoo:Bird .
farm:Tool a skos:Concept . farm:Plough a skos:Concept ; skos:broader farm:Tool .
zoo:Dodo a owl:Class ; owl:deprecated true ; <http://purl.org/dc/terms/isReplacedBy> zoo:Bird .
"""


@pytest.fixture
def pair(tmp_path):
    (tmp_path / "source.ttl").write_text(SOURCE)
    (tmp_path / "target.ttl").write_text(SOURCE.replace("example.org", "other.example"))
    return tmp_path / "source.ttl", tmp_path / "target.ttl"


def names(cells):
    return " ".join(sorted(local_name(cell[0]) for cell in cells))


@pytest.mark.parametrize(
    ("options", "reported"),
    [
        ({"source_prefix": "zoo"}, "Animal Bird Eagle"),
        ({"source_prefix": "ZOO:"}, "Animal Bird Eagle"),
        ({"source_prefix": ["zoo:E", "http://example.org/farm#H"]}, "Eagle Hen"),
        ({"target_prefix": "farm"}, "Hen Plough Tool"),
        ({"source_branch": "zoo:Bird"}, "Bird Eagle Hen"),
        ({"source_branch": "living animal"}, "Animal Bird Eagle Hen"),
        ({"target_branch": ["Tool", "http://other.example/zoo#Eagle"]}, "Eagle Plough Tool"),
        ({"source_branch": "Bird", "source_prefix": "zoo"}, "Bird Eagle"),
        ({"source_branch": "Bird", "target_prefix": "farm"}, "Hen"),
    ],
)
def test_only_the_chosen_are_reported_and_the_rest_is_context(pair, options, reported):
    whole, part = align(*pair), align(*pair, **options)
    assert names(part.alignment) == reported
    assert set(part.alignment) <= set(whole.alignment)
    assert names(part.resolve([]).alignment) == reported
    assert names(item for item in review_order(part) if item.mapped) == reported
    done = repair(*pair, whole.alignment, **options)
    assert (names(done.alignment), done.removed) == (reported, ())


def test_a_curators_rows_on_entities_that_were_not_chosen_are_left_out(pair):
    ours, theirs = "http://example.org/", "http://other.example/"
    decisions = Decisions.of(
        [
            Decision(Subject.ENTITIES, f"{ours}zoo#Eagle", f"{theirs}zoo#Bird", False),
            Decision(Subject.ENTITIES, f"{theirs}zoo#Bird", f"{ours}farm#Tool", False),
            Decision(Subject.ENTITIES, f"{ours}farm#Tool", f"{theirs}zoo#Dodo"),
            Decision(Subject.NO_MATCH, f"{ours}farm#Plough", ""),
        ]
    )
    options = {"source_branch": "Bird", "decisions": decisions}
    for done in (align(*pair, **options), repair(*pair, align(*pair).alignment, **options)):
        rows = [record.slots["subject_id"] for record in done.alignment.mapping_set.records]
        assert (rows, list(done.obsolete)) == (["zoo:Eagle"], [])


def test_a_branch_of_a_schema_is_named_by_its_path(examples):
    pair = examples / "purchase.xsd", examples / "sale.xsd"
    result = align(*pair, source_branch="PurchaseOrder/BillingAddress", target_prefix="sale")
    assert {local_name(cell.entity2) for cell in result.alignment} == {
        f"order/billing_address{below}" for below in ("", "/city", "/street")
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source_prefix": ["zoo", "form"]}, "'form'; nearest are farm <http://example.org/farm#>"),
        ({"target_prefix": "http://example.org/zoo#"}, "nearest are zoo <http://other.example"),
        ({"source_prefix": "rdfs"}, "no entity of the source has the prefix 'rdfs'"),
        ({"source_branch": "Eagel"}, "--source-branch: .* nearest are Eagle"),
        ({"target_branch": "zoo:Dodo"}, "zoo:Dodo is obsolete and replaced by zoo:Bird"),
        ({"source_prefix": "zoo", "source_branch": "Tool"}, "and lies in the branch Tool"),
        ({"source_prefix": [" "]}, "not empty"),
    ],
)
def test_a_choice_of_nothing_is_an_error(pair, options, message):
    with pytest.raises(OptionError, match=message):
        align(*pair, **options)


def test_scores_rankings_and_explanations_keep_to_the_choice(pair, tmp_path):
    reference = tmp_path / "reference.rdf"
    align(*pair).alignment.write(reference)
    (given := tmp_path / "given").mkdir()
    score = evaluate(tmp_path, source_prefix="farm").micro
    assert (score.found, score.expected, score.correct) == (3, 3, 3)
    shutil.copy(reference, given / f"{tmp_path.name}.rdf")
    assert evaluate(tmp_path, alignments=given, source_prefix="farm").micro == score
    ranked = compare(*pair, [reference], reference=reference, source_prefix="farm").alignments
    assert {name for each in ranked for name in names(each.links).split()} == {
        "Hen",
        "Plough",
        "Tool",
    }
    atoms = explain(*pair, source_branch="Eagle").atoms
    assert names(atom.arguments for atom in atoms if atom.predicate == "map") == "Eagle"
