import re
from dataclasses import replace

import pytest

from mamba_py.aligner import align
from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.coherence.check import check
from mamba_py.coherence.repair import repair
from mamba_py.errors import DecisionError, MambaError
from mamba_py.logic.parser import parse_program, read_program
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.description import Names
from mamba_py.matching.rules import RULES_FOLDER, load_rules
from mamba_py.ontology.axioms import Disjoint, SubClass, Union
from mamba_py.ontology.reader import read_ontology
from tests.matching.sketch import labelled, outline, sketch

JARGON = re.compile(r"[12]#|\b[12]:| price |objective|anchor|[{}]|[+-]\d\.\d", re.IGNORECASE)
A, B = "https://example.org/left#", "https://example.org/right#"


@pytest.fixture(scope="module")
def vehicles():
    source = outline("a", "vehicle: automobile, bicycle, racing bicycle")
    return align(source, outline("b", "vehicle: car, bicycle"))


def assert_all_plain(result):
    """Every candidate, and a pair for each source entity that is most likely none."""
    program, symbols = result.problem.program, result.symbols
    columns = result.problem.candidates["map"].table.columns
    pairs = [*zip(*(map(symbols.iri, column.tolist()) for column in columns), strict=True)]
    pairs += zip(symbols.source.entity_constants, symbols.target.entity_constants, strict=False)
    names = {*(rule.name for rule in program.rules), *program.predicates, *Criteria.__annotations__}
    internal = {name for name in names if "_" in name or not name.islower()}
    answers = [result.why(*pair) for pair in pairs]
    for text in (str(result.explain()), *map(str, answers)):
        assert not JARGON.search(text), text
        assert internal.isdisjoint(re.findall(r"\w+", text)), text
    for answer in answers:
        assert answer.reasons[0] == answer.summary
        assert answer.speaks_for or not answer.mapped, answer.summary


@pytest.mark.parametrize("rules", ["default", "paper"])
@pytest.mark.parametrize(
    "files",
    [
        ("museum.ttl", "gallery.ttl"),
        ("library.ttl", "bookshop.owl"),
        ("customers.csv", "clients.csv"),
        ("purchase.xsd", "sale.xsd"),
        ("coherence-source.ttl", "coherence-target.ttl"),
    ],
    ids=lambda files: files[0],
)
def test_every_answer_is_free_of_jargon(examples, files, rules):
    assert_all_plain(align(*(examples / name for name in files), rules=rules))


def test_every_answer_on_a_conference_pair_is_free_of_jargon(data):
    folder = data / "tracks/conference/ontologies"
    assert_all_plain(align(folder / "cmt.owl", folder / "confOf.owl"))


@pytest.mark.parametrize("rules", ["default.mln", "paper.mln"])
def test_a_stored_rule_file_without_wording_explains_itself(data, rules):
    folder = data.parent / "stored/a9f511e"
    result = align(folder / "museum.ttl", folder / "gallery.ttl", rules=folder / rules)
    assert_all_plain(result)
    assert "synonym" in result.why("Painting", "Picture").summary


@pytest.mark.parametrize("name", ["default", "paper", "repair"])
def test_every_built_in_rule_has_wording_without_jargon(name):
    program = read_program(RULES_FOLDER / f"{name}.mln")
    assert [rule.name for rule in program.rules if not program.is_worded(rule.name)] == []
    texts = [wording.filled(lambda _: "") for wording in program.wordings]
    assert list(filter(JARGON.search, texts)) == []


def test_a_synonym_speaks_for_the_pair_though_its_weight_is_negative(vehicles):
    answer = vehicles.why("automobile", "car")
    assert answer.summary == (
        'automobile and car are mapped, because "automobile" and "car" are synonyms, '
        "and both are kinds of vehicle."
    )


def test_what_holds_for_every_pair_is_no_reason():
    answer = align(labelled("a", e="kidney"), labelled("b", f="kidney")).why("e", "f")
    assert (answer.speaks_for, answer.speaks_against) == (('Both are called "kidney".',), ())


def test_an_unmapped_pair_names_the_extra_word_and_the_partner(vehicles):
    answer = vehicles.why("racing bicycle", "bicycle")
    assert 'The labels do not share "racing".' in answer.speaks_against
    assert "has another partner, bicycle in the source" in str(answer)


def test_a_users_rules_explain_themselves_strongest_first():
    rules = """
        mild: -0.2 map(e, f) & isClass(e).  against mild "{f} is dull".
        grave: -0.4 map(e, f) & isClass(f).
            against grave "never said" if e = f.
            against grave "{e} is odd".
        is_a_class: -0.3 map(e, f) & isClass(e).
        bonus: 9 map(e, f).
    """
    program = parse_program(load_rules("default").text + rules)
    answer = align(labelled("a", e="pH"), labelled("b", f="pH"), rules=program).why("e", "f")
    assert answer.speaks_for == ('Both are called "pH".',)
    assert answer.speaks_against == (
        "pH (e) is odd.",
        'The rule file notes "is a class".',
        "pH (f) is dull.",
    )


@pytest.mark.parametrize("rules", ["default", "paper"])
@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        (Decision(Subject.WORDS, "automobile", "car", False), '"automobile" does not mean "car"'),
        (Decision(Subject.NO_MATCH, "urn:a#e", ""), "automobile has no match"),
        (Decision(Subject.ENTITIES, "urn:a#e", "urn:b#f", False), "they are not the same"),
        (Decision(Subject.ENTITIES, "urn:a#e", "urn:b#f"), "accepted the pair"),
    ],
)
def test_a_decision_is_the_first_reason(decision, cause, rules):
    pair = labelled("a", e="automobile"), labelled("b", f="car")
    summary = align(*pair, rules=rules, decisions=Decisions.of([decision])).why("e", "f").summary
    assert re.search(f"because a curator (decided that )?{cause}", summary), summary


def test_namesakes_are_told_apart_by_path_file_or_identifier(examples):
    order, table = (read_ontology(examples / name) for name in ("purchase.xsd", "clients.csv"))
    names = Names(order, table)
    city = f"{order.iri}#PurchaseOrder/BillingAddress/City"
    assert names.of("source", city) == "PurchaseOrder/BillingAddress/City"
    assert names.of("target", f"{table.iri}#city") == "city in clients.csv"
    assert (names.noun("source", city), names.noun("target", f"{table.iri}#city")) == (
        "element",
        "column",
    )
    twins = Names(labelled("a", x1="bow", x2="bow", x3="arrow"), labelled("b"))
    assert [twins.of("source", f"urn:a#x{n}") for n in "123"] == ["bow (x1)", "bow (x2)", "arrow"]


@pytest.fixture(scope="module")
def rooms():
    others = [f"Zone{letter}" for letter in "ABCDEFGH"]
    classes = ["Room", "Garage", *others]
    return (
        sketch("left", " ".join(classes), disjoint=[classes]),
        sketch(
            "right", "Chamber Space Carport", below=[("Carport", "Space"), ("Space", "Chamber")]
        ),
    )


CELLS = Correspondence(A + "Room", B + "Chamber"), Correspondence(A + "Garage", B + "Carport")


def test_a_conflict_is_a_chain_with_only_the_members_that_matter(rooms):
    coherence = check(*rooms, Alignment(CELLS))
    assert coherence.steps(coherence.conflicts[0]) == [
        "Garage corresponds to Carport (confidence 1)",
        "Carport is a kind of Chamber (by way of Space)",
        "Chamber corresponds to Room (confidence 1)",
        "Garage and Room are disjoint",
        "so nothing could be Garage",
    ]


def test_one_case_of_a_long_union_is_followed_and_no_cell_is_left_out():
    source = sketch("left", "X A B C", disjoint=["XABC"])
    target = sketch("right", "W P Q R")
    union = SubClass(B + "W", Union(frozenset(B + x for x in "PQR")))
    target = replace(target, axioms=frozenset([union]))
    cells = tuple(Correspondence(A + e, B + f) for e, f in zip("XABC", "WPQR", strict=True))
    coherence = check(source, target, Alignment(cells))
    steps = coherence.steps(coherence.conflicts[0])
    assert "A and X are disjoint" in steps
    assert steps[-2].startswith("the other cases clash too, as Q corresponds to B")
    assert " ".join(steps).count("corresponds to") == len(cells)


def test_clashing_decisions_are_named_with_the_cause(rooms):
    decisions = Decisions.on_entities(accepted=[cell[:2] for cell in CELLS])
    named = "cannot all hold: accepted Garage = Carport; accepted Room = Chamber\nThat is because "
    with pytest.raises(DecisionError, match=named + ".*Garage and Room are disjoint"):
        align(*rooms, decisions=decisions)
    with pytest.raises(DecisionError, match=named + "an alignment must not contradict"):
        repair(*rooms, Alignment(CELLS), decisions=decisions)


def test_a_simple_conflict_is_summed_up_in_a_second_sentence():
    source = outline("a", "organ system: synovium")
    target = outline("b", "organ system; tissue: synovium")
    apart = Disjoint(frozenset(("urn:b#organ_system", "urn:b#tissue")))
    target = replace(target, axioms=target.axioms | {apart})
    decisions = Decisions.on_entities(accepted=[("urn:a#synovium", "urn:b#synovium")])
    summary = align(source, target, decisions=decisions).why("organ system", "organ system").summary
    assert re.fullmatch(
        r"\S*synovium.* would then be a kind of both .*organ.system.* and tissue, "
        r"and one of the files says that nothing can be both\.",
        summary.splitlines()[1],
    )


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        (Decision(Subject.NO_MATCH, "", "urn:b#f"), "lung has no match"),
        (Decision(Subject.ENTITIES, "urn:a#e", "urn:b#f", False), "they are not the same"),
        (Decision(Subject.ENTITIES, "urn:a#e", "urn:b#f", True, "<"), "one is broader"),
    ],
)
def test_a_decision_on_a_pair_without_evidence_is_told_as_it_was_made(decision, cause):
    pair = labelled("a", e="heart"), labelled("b", f="lung")
    summary = align(*pair, decisions=Decisions.of([decision])).why("e", "f").summary
    assert f"because a curator decided that {cause}" in summary


def test_an_accepted_pair_keeps_the_label_that_speaks_for_it():
    pair = outline("a", "tune = melody"), outline("b", "melody")
    decisions = Decisions.on_entities(accepted=[("urn:a#tune", "urn:b#melody")])
    answer = align(*pair, decisions=decisions).why("tune", "melody")
    assert 'Both have the label "melody".' in answer.speaks_for


def test_no_answer_says_a_thing_and_its_opposite(data):
    folder = data / "domains/music/genre-iaml-itema3"
    result = align(folder / "source.ttl", folder / "target.ttl")
    for cell in result.alignment:
        text = str(result.why(*cell[:2]))
        assert not ("Both are called" in text and "main names differ" in text), text


def test_a_class_and_a_property_of_one_name_need_no_whole_iri():
    names = Names(sketch("left", "Dataset", properties=[("dataset", "", "")]), labelled("b"))
    assert names.of("source", A + "Dataset") == "left:Dataset"


def test_asking_about_an_obsolete_term_gives_its_replacement(examples):
    result = align(examples / "garden/garden.obo", examples / "garden/plants-2025.obo")
    with pytest.raises(MambaError, match='is obsolete and replaced by PLANT:5 "legume fruit"'):
        result.why("seed pod", "PLANT:3")
