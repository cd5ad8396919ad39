"""What looks alike and is another thing stays apart, and what is only worded otherwise maps."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from mamba_py import align
from mamba_py.evaluation.evaluate import evaluate
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.axioms import SubClass
from mamba_py.ontology.model import Label
from scripts import label_cases
from tests.matching.sketch import cells, labelled, named_cells, outline, sketch

DISEASES = (
    "asthma, gout, measles, cholera, rabies, psoriasis, scurvy, glaucoma, migraine, tetanus, "
    "malaria, eczema, rickets, anthrax, epilepsy, mumps, vitiligo, cataract, pertussis, typhus"
)
VEHICLES = "bicycle, scooter, bus, truck, car, boat, van, tractor, wagon"
SHIP_PARTS = (
    "anchor chain, bilge pump, bow thruster, cargo hatch, engine room, fuel tank, keel plate, "
    "life raft, main mast, rudder blade, propeller shaft, radar antenna, ballast tank, deck crane, "
    "mooring line, navigation light, steering gear, fire door, gangway ladder, hull frame, "
    "boiler drum, exhaust funnel, galley stove, signal horn, sonar dome, stern ramp, towing winch, "
    "weather deck, wheelhouse window, cooling pipe, air compressor, oil filter, crew cabin, "
    "chart table, compass binnacle, bulkhead valve"
)


def mapped(source, target):
    return named_cells(align(outline("a", source), outline("b", target)))


def to_themselves(names):
    return {(name, name) for name in names.split(", ") if name}


@pytest.mark.parametrize(
    ("source", "target", "shared"),
    [
        ("thing: morphine 7.5 mg", "thing: morphine 75 mg", "thing"),
        (
            "embryonic structure: blastopore",
            "embryonic structure: blastoderm",
            "embryonic structure",
        ),
        ("vein: cardinal vein", "vein: central vein", "vein"),
        ("cheek; radius; trochlear IV nucleus", "cheese; radium; tin", ""),
        ("vein: lateral postcardinal vein", "muscle: deep lateral ventral muscle ~ LPV", ""),
        (
            "animal: mouse, crane, bat; device",
            "animal; device: mouse, crane, bat",
            "animal, device",
        ),
    ],
    ids=["decimal point", "stem", "rare sense", "unrelated", "unstated acronym", "homonyms"],
)
def test_look_alikes_stay_apart(source, target, shared):
    assert mapped(source, target) == to_themselves(shared)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("colour: other, red, blue", "religion: other, Islam, Judaism"),
        ("invoice: number, total", "person: number, age"),
    ],
)
def test_one_shared_child_does_not_equate_its_parents(source, target):
    assert (source.partition(":")[0], target.partition(":")[0]) not in mapped(source, target)


def among_diseases(ones, others):
    """The cells besides those of the many diseases that both sides name alike, which all map."""
    found = mapped(*(f"disease: {', '.join(x)}, {DISEASES}" for x in (ones, others)))
    shared = to_themselves(f"disease, {DISEASES}")
    assert shared <= found
    return found - shared


def test_a_term_is_not_its_narrower_term():
    assert among_diseases(
        ["viral pneumonia", "acute leukemia", "renal failure"],
        ["pneumonia", "leukemia", "kidney failure"],
    ) == {("renal failure", "kidney failure")}


def test_a_shared_parent_does_not_vouch_for_a_narrower_term():
    found = mapped("vehicle: cargo ship, school bus, fire truck", "vehicle: ship, bus, truck")
    assert found == to_themselves("vehicle")


def test_two_top_terms_are_not_equal_for_being_at_the_top():
    assert mapped("equipment: drill, saw", "medical equipment: scalpel, syringe") == set()


def test_a_further_head_makes_another_thing():
    diseases = ["yellow fever", "hepatitis B", "smallpox"]
    assert among_diseases(diseases, [f"{x} vaccine" for x in diseases]) == set()


def test_a_shared_abbreviation_alone_maps_nothing():
    meanings = {
        "atrial septal defect = ASD": "autism spectrum disorder = ASD",
        "mitral stenosis = MS": "multiple sclerosis = MS",
        "polycystic liver disease = PLD": "partial lipodystrophy = PLD",
        "Crohn disease = CD": "celiac disease = CD",
        "doctor = Dr.": "drive = Dr.",
        "minute = min": "minimum = min",
    }
    assert among_diseases(meanings, meanings.values()) == set()


def test_numerals_and_small_variants_map():
    variants = {
        "glycogen storage disease type 3": "glycogen storage disease type III",
        "glycogen storage disease type 4": "glycogen storage disease type IV",
        "Addison's disease": "Addison disease",
        "kidney disorder": "kidney disease",
        "anomaly of the eyelid": "anomaly of eyelid",
        "Bartter syndrome 2": "Bartter syndrome type 2",
        "gallstones": "gallstone",
        "spastic paraplegia type 26": "spastic paraplegia type XXVI",
        "mucolipidosis type 2A": "mucolipidosis type IIA",
    }
    assert among_diseases(variants, variants.values()) == set(variants.items())


def test_a_naming_convention_is_paid_for_once_and_a_word_that_tells_things_apart_is_none():
    parts = SHIP_PARTS.split(", ")
    structures = {
        part: f"{part} structure" if at % 3 == 1 else f"Structure of {part}"
        for at, part in enumerate(parts[:30])
    }
    repairs = ", ".join(f"Repair of {part}" for part in parts[22:])
    target = f"vessel component: {', '.join(structures.values())}; maintenance: {repairs}"
    result = align(outline("a", f"ship part: {SHIP_PARTS}"), outline("b", target))
    assert named_cells(result) - {("ship part", "vessel component")} == set(structures.items())
    assert sum("ignored_word" in atom.rules for atom in result.explain().atoms) == 1


def test_a_related_synonym_does_not_make_a_term_its_own_parent():
    assert mapped(
        "cell: lymphocyte ~ leukocyte ~ white blood cell",
        "cell: leukocyte = white blood cell; leukocyte: lymphocyte",
    ) == to_themselves("cell, lymphocyte")


def test_the_default_rules_tell_a_written_contribution_from_a_fee(examples):
    assert cells(align(examples / "figure1-source.ttl", examples / "figure1-target.ttl")) == {
        ("Document", "Document"),
        ("Contribution", "Paper"),
        ("ReviewedContribution", "ReviewedPaper"),
        ("AcceptedContribution", "AcceptedPaper"),
    }


def test_a_letter_before_a_number_or_a_name_does_not_hide_a_column(tmp_path):
    (tmp_path / "a.csv").write_text("q1_amount,q2_amount,n_children\n")
    (tmp_path / "b.csv").write_text("question 1 amount,question 2 amount,children\n")
    alignment = align(tmp_path / "a.csv", tmp_path / "b.csv").alignment
    assert {tuple(alignment.entities[iri].label for iri in c[:2]) for c in alignment} == {
        ("q1_amount", "question 1 amount"),
        ("q2_amount", "question 2 amount"),
        ("n_children", "children"),
    }


def test_few_look_alikes_and_most_variants_map_when_each_pair_stands_alone():
    """label_pairs.tsv has 109 look-alikes and 40 variants. Its verdicts are model-labelled."""
    rules, found = load_rules("default"), {"same": {}, "different": {}}
    with Path(__file__).with_name("label_pairs.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    for left, right, verdict in rows:
        for cell in align(alone("a", left), alone("b", right), rules=rules).alignment:
            if cell[:2] == ("urn:a#term", "urn:b#term"):
                found[verdict][left, right] = cell.confidence
    assert len(found["same"]) >= 37
    assert len(found["different"]) <= 8
    assert {pair for pair, confidence in found["different"].items() if confidence >= 0.9} == set()


def alone(name, label):
    frame = outline(name, "entity: category, apple, river; category: term")
    (term,) = labelled(name, term=label).entities
    return replace(frame, entities=tuple(term if e.iri == term.iri else e for e in frame.entities))


@pytest.mark.filterwarnings("ignore:.*none of its .* cells has the relation =")
def test_label_pairs_that_no_weight_was_fitted_to_keep_their_score(tmp_path):
    label_cases.write_track(Path(label_cases.__file__).parent / "label_pairs/check.tsv", tmp_path)
    score = evaluate(tmp_path).micro
    assert score.precision >= 0.95
    assert score.recall >= 0.88


@pytest.mark.parametrize(
    ("left", "right", "is_same"),
    [
        ("coffee (without milk)", "coffee", False),
        ("diabetes (type 2)", "diabetes", False),
        ("invoice (unpaid)", "invoice", False),
        ("waltz (dance)", "waltz", True),
        ("fractures (S02-S92)", "fracture", True),
        ("bus", "business", False),
        ("lab", "laboratory", True),
        ("size XL", "size 40", False),
        ("version 1.10 release", "version 1.1 release", False),
        ("tablet 2.50 mg", "tablet 2.5 mg", True),
        ("5- to 10-year plan", "5 to 10 year plan", True),
        ("shipping address", "shipment address", True),
        ("electric motor", "electrical motor", True),
        ("first name", "given name", True),
        ("HTTP request", "HTTPS request", False),
        ("URL list", "URLs list", True),
        ("EUR/USD rate", "USD/EUR rate", False),
        ("German-Polish dictionary", "Polish-German dictionary", False),
        ("assets and liabilities", "liabilities and assets", True),
        ("cordless drill", "corded drill", False),
        ("aplasia of the thymus", "hypoplasia of the thymus", False),
        ("nautical mile", "mile", False),
        ("plan", "plane", False),
        ("fibroblast", "fibroclast", False),
        ("semiconductor", "conductor", False),
        ("cutaneous lesion", "skin lesion", True),
        ("tumour of the prostate", "prostatic tumor", True),
        ("chromosone", "chromosome", True),
        ("dateofbirth", "date of birth", True),
        ("dob", "date of birth", True),
        ("cust_nm", "customer name", True),
        ("min_temp", "minimum temperature", True),
        ("whse_dt", "warehouse date", True),
        ("stock", "stocking", False),
        ("park", "parking", False),
        ("citing paper", "cited paper", False),
        ("employer", "employed", False),
        ("thickened skin", "thickening of the skin", True),
        ("fungi", "fungus", True),
        ("stationary", "stationery", False),
        ("bottled water", "water bottle", False),
        ("fractured rib", "rib fracture", True),
        ("payment by customer", "payment to customer", False),
        ("pain in knee", "pain at knee", True),
        ("Be alloy", "alloy", False),
        ("AIDS", "aids", False),
        ("glacial valley", "valley glacier", False),
        ("trauma centres", "heart injuries", False),
        ("number of pages", "page number", False),
        ("No. of pages", "number of pages", True),
        ("glass of wine", "wine glass", False),
        ("intracellular membrane", "cell membrane", False),
        ("cellular membrane", "cell membrane", True),
        ("meiotic prophase I", "meiotic telophase I", False),
        ("protein S", "proteins", False),
        ("Apo E", "ApoE", True),
        ("lake with an oxic layer", "lake with an anoxic layer", False),
        ("pseudohyperaldosteronism", "pseudohypoaldosteronism", False),
        ("cytochrome c'", "cytochrome c", False),
        ("alpha' lobe", "alpha lobe", False),
        ("rock n' roll", "rock n roll", True),
        ("III1 motor neuron", "I1 motor neuron", False),
        ("steel foundries (except investment)", "steel investment foundries", False),
        ("author(s)", "authors", True),
        ("Loop_of_Henle_s_Limb", "loop of Henle's limb", True),
        ("actor", "actress", False),
        ("phase_IIb_trial", "phase 2b trial", True),
        ("PhaseIIbTrial", "phase 2b trial", True),
        ("PhaseIIbTrial", "phase 2a trial", False),
        ("roasting chicken", "chicken, roasted", False),
        ("CD4/CD8 ratio", "CD8/CD4 ratio", False),
        ("graft versus host reaction", "host versus graft reaction", False),
        ("grade A", "grade A*", False),
        ("Name*", "name", True),
        ("10 mW", "10 MW", False),
        ("100 Mb", "100 MB", False),
        ("10 MG", "10 mg", True),
        ("River Thames", "Thames River", True),
        ("VAT", "value added tax", True),
        ("café", "cafe", True),
        ("max temp", "maximum temperature", True),
        ("hyperthreoninemia", "hyperthreoninuria", False),
        ("HBsAg-positive, HBeAg-negative", "HBsAg-negative, HBeAg-positive", False),
    ],
)
def test_a_small_difference_is_read_for_what_it_is(left, right, is_same):
    found = {cell[:2] for cell in align(alone("a", left), alone("b", right)).alignment}
    assert (("urn:a#term", "urn:b#term") in found) == is_same


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        ("measles, mumps, rabies", "{} vaccine"),
        (DISEASES, "{} vaccine"),
        ("manager, editor, coach", "assistant {}"),
        (VEHICLES, "{} tyre"),
        (VEHICLES, "electric {}"),
    ],
    ids=["few heads", "heads of another category", "few modifiers", "physical head", "adjective"],
)
def test_a_word_that_makes_other_things_is_no_convention(names, pattern):
    listed = names.split(", ")
    assert mapped("; ".join(listed), "; ".join(map(pattern.format, listed))) == set()


def test_a_word_is_no_convention_where_its_own_ontology_has_names_with_and_without_it():
    parts, diseases = SHIP_PARTS.split(", "), DISEASES.split(", ")
    habit = [f"{part} structure" for part in parts]
    both_ways = [name for disease in diseases for name in (disease, f"{disease} structure")]
    assert len(mapped("; ".join(parts), "; ".join(habit))) == len(parts)
    assert mapped("; ".join(parts), "; ".join(habit + both_ways)) == set()


@pytest.mark.parametrize(
    ("left", "right"), [("mercury", "mercury (planet)"), ("EC cell", "endocervical columnar cell")]
)
def test_a_shortened_name_is_not_sure_where_little_else_agrees(left, right):
    source, target = (
        outline("a", f"{left}; {SHIP_PARTS.replace(',', ';')}"),
        labelled("b", term=right, **{name: name for name in DISEASES.split(", ")}),
    )
    (cell,) = align(source, target).alignment
    assert cell.confidence < 0.9


def test_a_misspelt_name_maps_whatever_stands_below_it():
    source = f"sponsor: {VEHICLES}; {SHIP_PARTS.replace(',', ';')}"
    target = f"thing: sponzor, {SHIP_PARTS}"
    assert ("sponsor", "sponzor") in mapped(source, target)


def test_the_subject_of_an_ontology_may_be_left_out_of_its_names():
    parts = ("banquet", "participant", "trip")
    source = "; ".join(("conference", *parts))
    target = "; ".join(("conference", *(f"conference {part}" for part in parts)))
    assert mapped(source, target) >= {(part, f"conference {part}") for part in parts}


@pytest.mark.parametrize(
    ("source", "target", "homonym"),
    [
        ("fish: perch, salmon", "fish: salmon; birdcage fitting: perch", "perch"),
        ("tool; animal: mouse", "tool; device: mouse", "mouse"),
        ("software: kernel; food", "software; food: kernel", "kernel"),
    ],
)
def test_a_name_below_things_of_other_categories_has_two_senses(source, target, homonym):
    found = mapped(source, target)
    assert found
    assert (homonym, homonym) not in found


@pytest.mark.parametrize(
    ("source", "target", "is_sure"),
    [
        ("home: kitchen; kitchen: scales", "home: kitchen; kitchen: scales", True),
        ("home: kitchen; kitchen: scales", "home: bathroom; bathroom: scales", False),
        ("computers: scales", "health: scales", False),
    ],
)
def test_an_everyday_word_is_sure_only_in_one_place(source, target, is_sure):
    ship = f"; ship: {SHIP_PARTS}"
    result = align(outline("a", source + ship), outline("b", target + ship))
    (cell,) = (cell for cell in result.alignment if cell.entity1.endswith("#scales"))
    assert (cell.confidence >= 0.9) == is_sure


@pytest.mark.parametrize(("beside", "is_sure"), [("casa", True), ("montaña", False)])
def test_a_missing_accent_counts_only_in_a_file_that_writes_accents(beside, is_sure):
    (cell,) = align(labelled("a", e="año"), labelled("b", f="ano", g=beside)).alignment
    assert (cell.confidence >= 0.9) == is_sure


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("scaffold", "scaffolder"),
        ("nephritic syndrome", "nephrotic syndrome"),
        ("body of water", "body water"),
        ("cast iron", "casting iron"),
    ],
)
def test_many_anchors_do_not_make_a_guess_sure(left, right):
    source, target = (
        outline(n, f"ship: {SHIP_PARTS}, {x}") for n, x in (("a", left), ("b", right))
    )
    sure = [cell for cell in align(source, target).alignment if cell.confidence >= 0.9]
    assert len(sure) == len(SHIP_PARTS.split(", ")) + 1


def test_an_everyday_word_below_opposite_parents_names_two_things():
    assert mapped("women: shoes; hat", "men: shoes; hat") == to_themselves("hat")


def test_a_plural_of_its_own_maps_to_its_singular_above_the_same_children():
    assert ("asset", "assets") in mapped(f"asset: {VEHICLES}", f"assets: {VEHICLES}")


def test_the_ends_of_a_property_within_one_class_do_not_make_another_name_sure():
    source, target = (
        sketch(side, "Employee Office", properties=[(name, "Employee", "Employee")])
        for side, name in (("a", "reportsTo"), ("b", "hasReport"))
    )
    sure = {cell.entity1 for cell in align(source, target).alignment if cell.confidence >= 0.9}
    assert {iri.partition("#")[2] for iri in sure} == {"Employee", "Office"}


def test_a_related_synonym_does_not_equate_what_the_dictionary_calls_narrower():
    assert mapped("feature: canyon ~ valley", "feature: valley") == to_themselves("feature")


def test_a_preposition_at_the_start_of_a_name_counts():
    assert mapped("command: on command, off command", "command: on off command") == to_themselves(
        "command"
    )


@pytest.mark.parametrize(("language", "is_mapped"), [("en", True), ("fr", False)])
def test_only_english_words_have_english_synonyms(language, is_mapped):
    source = labelled("a", e=[Label("car", language)])
    target = labelled("b", f=[Label("automobile", language)])
    assert bool(align(source, target).alignment.correspondences) == is_mapped


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("ord_qty", "order quality"),
        ("goods", "good"),
        ("gold", "golden"),
        ("smallest unit", "small unit"),
        ("Polish", "polish"),
        ("dob", "day of battle"),
        ("frog", "toad"),
        ("economic", "economical"),
        ("Turkey", "turkeys"),
        ("fishing boat", "fish boat"),
        ("customs officer", "custom officer"),
        ("capillary disease", "hair disease"),
        ("cell-cell adhesion", "cell adhesion"),
        ("chapter 3", "section 3"),
        ("pêche", "péché"),
        ("egg white", "white egg"),
        ("cost of capital", "capital cost"),
        ("securities", "security"),
        ("Jersey", "New Jersey"),
        ("product manager", "production manager"),
        ("organophosphonates", "organophosphates"),
        ("pepsin A", "pepsinogen A"),
        ("RaceHorse", "HorseRace"),
        ("Chocolate_milk", "milk chocolate"),
        ("is member of", "was member of"),
    ],
)
def test_labels_that_may_well_name_two_things_are_not_sure(left, right):
    found = align(alone("a", left), alone("b", right)).alignment
    assert all(cell.confidence < 0.9 for cell in found if cell.entity1 == "urn:a#term")


def test_a_number_has_no_capitals_to_differ_in():
    answer = align(alone("a", "at least 65"), alone("b", "65+")).why("term", "term")
    assert answer.mapped
    assert not any("capitals" in reason for reason in answer.speaks_against)


def test_an_ambiguous_word_in_two_unrelated_lists_is_not_sure():
    found = align(
        outline("a", "bank; estuary; kidney"), outline("b", "bank; loan; kidney")
    ).alignment
    confidences = {cell.entity1: cell.confidence for cell in found}
    assert confidences["urn:a#bank"] < 0.9 < confidences["urn:a#kidney"]


def test_namesakes_whose_parents_are_not_mapped_are_not_sure():
    def trip(name, *legs):
        terms = {"trip": "trip"} | {leg: leg for leg in legs} | {f"{x}_date": "date" for x in legs}
        edges = [(leg, "trip") for leg in legs] + [(f"{leg}_date", leg) for leg in legs]
        axioms = frozenset(SubClass(f"urn:{name}#{a}", f"urn:{name}#{b}") for a, b in edges)
        return replace(labelled(name, **terms), axioms=axioms)

    found = align(trip("a", "departure", "arrival"), trip("b", "gold", "silver")).alignment
    assert [cell.entity1 for cell in found if cell.confidence >= 0.9] == ["urn:a#trip"]
