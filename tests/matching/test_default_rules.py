from dataclasses import replace

import pytest

from mamba_py.aligner import align
from mamba_py.matching.decisions import Decisions
from mamba_py.ontology.axioms import SubClass
from mamba_py.ontology.model import Label, Scope
from mamba_py.ontology.reader import read_ontology
from tests.matching.sketch import cells, labelled, sketch


def rules_used(result):
    return {rule for atom in result.explain().atoms for rule in atom.rules}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("mast of the left rear sailing boat", "left rear sailing boat mast"),
        ("sailing boats", "Sailing_Boat"),
        ("harbour organisation", "harbor organization"),
        ("second deck", "deck II"),
        ("2nd deck", "deck 2"),
        ("life boat", "lifeboat"),
        ("sailingschool", "sailing school"),
        ("last name", "surname"),
        ("pulmonary vessel", "lung vessel"),
        ("harbour master assistant", "HM assistant"),
        ("ship " * 10_000, "ship " * 10_000),
    ],
    ids=lambda text: text[:20],
)
def test_labels_that_say_the_same_correspond(one, other):
    assert cells(align(labelled("a", e=one), labelled("b", f=other))) == {("e", "f")}


@pytest.mark.parametrize(
    ("one", "other"),
    [("upper cargo deck 2", "upper cargo deck 3"), ("first mate", "second mate"), ("keel", "flag")],
)
def test_labels_that_differ_do_not(one, other):
    assert cells(align(labelled("a", e=one), labelled("b", f=other))) == set()


@pytest.mark.parametrize(("language", "size"), [("en-GB", 1), ("", 1), ("de", 0)])
def test_labels_match_within_a_language_or_without_one(language, size):
    source, target = (
        labelled("a", e=[Label("gift", "en")]),
        labelled("b", f=[Label("gift", language)], g=[Label("poison", "en")]),
    )
    assert len(align(source, target).alignment) == size


def test_a_name_beats_a_synonym_and_a_close_synonym_a_loose_one():
    def confidence(scope):
        target = labelled("b", f=[Label("galley", "", scope)])
        return sum(cell.confidence for cell in align(labelled("a", e="galley"), target).alignment)

    assert confidence(Scope.PREFERRED) > confidence(Scope.EXACT) > confidence(Scope.BROAD)


def test_synonymy_of_words_is_learned_from_the_ontologies_own_synonyms():
    things = ["rope", "hook", "pole", "ring", "bolt"]
    taught = {t: [f"zorp {t}", f"quib {t}"] for t in things}
    source = labelled("a", e="zorp long brass chain", **taught)
    result = align(source, labelled("b", f="quib long brass chain"))
    assert cells(result) == {("e", "f")}
    assert "learned_synonym" in rules_used(result)


def test_a_modifier_that_the_hierarchy_implies_is_dropped():
    source = sketch("a", "Boat Fishing", below=[("Fishing", "Boat")])
    result = align(source, sketch("b", "Boat FishingBoat", below=[("FishingBoat", "Boat")]))
    assert cells(result) == {("Boat", "Boat"), ("Fishing", "FishingBoat")}
    assert "implied_by_hierarchy" in rules_used(result)


def test_parents_settle_which_namesake_is_meant():
    def side(name, first, second):
        ontology = labelled(name, ship="ship", violin="violin", x="bow", y="bow")
        edges = [("x", first), ("y", second)]
        return replace(
            ontology,
            axioms=frozenset(SubClass(f"urn:{name}#{c}", f"urn:{name}#{p}") for c, p in edges),
        )

    found = cells(align(side("a", "ship", "violin"), side("b", "violin", "ship")))
    assert found == {("ship", "ship"), ("violin", "violin"), ("x", "y"), ("y", "x")}


def test_a_second_partner_has_a_price_and_one_to_one_forbids_it():
    source, target = labelled("a", e=["galley", "caboose"]), labelled("b", f="galley", g="caboose")
    result = align(source, target)
    assert cells(result) == {("e", "f"), ("e", "g")}
    assert sum("further_partner" in atom.rules for atom in result.explain().atoms) == 1
    assert len(align(source, target, one_to_one=True).alignment) == 1


def test_a_shared_cross_reference_adds_confidence():
    def confidence(*xrefs):
        sides = [labelled(name, e="galley") for name in "ab"]
        sides = [replace(o, entities=(o.entities[0]._replace(xrefs=xrefs),)) for o in sides]
        return align(*sides).alignment.correspondences[0].confidence

    assert confidence("naut:1") > confidence()


def test_the_same_iri_maps_to_itself_whatever_its_labels():
    old, new = labelled("v", e="galley", f="keel", g=[]), labelled("v", e="keel", f="galley", g=[])
    assert cells(align(old, new)) == {("e", "e"), ("f", "f"), ("g", "g")}
    rejected = Decisions.on_entities(rejected=frozenset({("urn:v#g", "urn:v#g")}))
    assert cells(align(old, new, decisions=rejected)) == {("e", "e"), ("f", "f")}


def test_a_file_with_itself_gives_the_identity(data):
    ontology = read_ontology(data / "tracks/conference/ontologies/edas.owl")
    identity = [(entity.iri, entity.iri) for entity in ontology.entities]
    assert [cell[:2] for cell in align(ontology, ontology).alignment] == identity


@pytest.mark.parametrize("rules", ["default", "paper"])
@pytest.mark.parametrize("other", [{}, {"e": []}, {"e": "?!"}, {"e": "keel"}])
def test_an_ontology_without_entities_or_words_gives_an_empty_alignment(rules, other):
    assert cells(align(labelled("a"), labelled("b", **other), rules=rules)) == set()
    assert cells(align(labelled("a", e=[]), labelled("b", **other), rules=rules)) == set()


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_a_hierarchy_20_000_deep_with_a_cycle_aligns(rules):
    names = [f"N{number}" for number in range(20_000)]
    deep = sketch("a", " ".join(names), below=list(zip(names, names[1:] + names[:1], strict=True)))
    assert cells(align(deep, sketch("b", "N7 N19999"), rules=rules)) == {
        (n, n) for n in ("N7", "N19999")
    }


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("saline 0.05 mg", "saline 0.5 mg"),
        ("steel grade 1.1", "steel grade 1"),
        ("dilution 1:10", "dilution 10:1"),
        ("check in", "check out"),
        ("flight from London to Paris", "flight from Paris to London"),
        ("non-small cell carcinoma", "small cell carcinoma"),
        ("employer", "employee"),
        ("migraine with aura", "migraine without aura"),
        ("hypertension", "hypotension"),
        ("organic solvent", "inorganic solvent"),
        ("hepatitis type A", "hepatitis type B"),
        ("left rear wheel", "right rear wheel"),
        ("minimum speed", "maximum speed"),
    ],
)
def test_opposites_stay_apart_even_under_one_parent(one, other):
    sides = [labelled(name, top="thing", e=text) for name, text in (("a", one), ("b", other))]
    sides = [replace(o, axioms=frozenset({SubClass(f"{o.iri}#e", f"{o.iri}#top")})) for o in sides]
    assert cells(align(*sides)) == {("top", "top")}


@pytest.mark.parametrize(
    ("one", "other"), [("hasPart", "isPartOf"), ("owns", "ownedBy"), ("movesFrom", "movesTo")]
)
def test_a_property_is_not_its_inverse(one, other):
    sides = (
        sketch(n, "Unit", properties=[(p, "Unit", "Unit")])
        for n, p in zip("ab", (one, other), strict=True)
    )
    assert cells(align(*sides)) == {("Unit", "Unit")}


def test_a_name_that_is_repeated_often_is_settled_by_its_place():
    def side(name):
        texts = {f"k{n}": f"kind {n}" for n in range(50)} | {f"o{n}": "other" for n in range(50)}
        below = (SubClass(f"urn:{name}#o{n}", f"urn:{name}#k{n}") for n in range(50))
        return replace(labelled(name, **texts), axioms=frozenset(below))

    assert cells(align(side("a"), side("b"))) == {(f"{x}{n}",) * 2 for x in "ko" for n in range(50)}


def test_a_top_class_is_not_penalised_against_a_flat_ontology(examples):
    result = align(examples / "library.ttl", examples / "bookshop.owl")
    assert {(name, f"Book{name}") for name in ("Cover", "Edition", "Review")} <= cells(result)
