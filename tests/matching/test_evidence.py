"""Each predicate on a tiny pair of ontologies where it holds, and on one where it does not."""

from dataclasses import replace

import pytest

from mamba_py.matching.evidence.catalogue import PROVIDERS
from mamba_py.matching.rules import load_rules
from mamba_py.matching.task import Task
from mamba_py.options import check_options
from tests.matching.sketch import labelled, outline


def atoms(predicate, source, target):
    """The number of each true atom, or 1, by its other arguments. A text stands for an outline."""
    sides = [outline(n, x) if isinstance(x, str) else x for n, x in (("a", source), ("b", target))]
    task, provider = Task.of(*sides, load_rules("default"), check_options({})), PROVIDERS[predicate]
    found = {}
    for row in zip(*task.workspace[provider.step].columns, strict=True):
        constants, value = (row[:-1], row[-1]) if provider.types[-1] == "number" else (row, 1)
        found[", ".join(task.symbols[constant] for constant in constants)] = value
    return found


def keel(name, **fields):
    ontology = labelled(name, e="keel")
    return replace(ontology, entities=(ontology.entities[0]._replace(**fields),))


def keels(field, one, other):
    return keel("a", **{field: one}), keel("b", **{field: other})


def words(one, other):
    """Under a shared head, so that the two labels are compared."""
    return f"{one} valve", f"{other} valve"


SPINE = "The beam along the bottom of a ship."
ALIKE = "boat: keel; tool", "boat: keel; tool"
APART = "boat: keel; tool", "boat; tool: keel"
HABIT = "keel; mast; helm", "keel item; mast item; helm item"
KEELS = "1#keel, 2#keel"

# The predicate, an atom, and two pairs of ontologies. The second has no atom of the predicate.
CASES = [
    # Words
    ("spelling_slip", "1:rythm, 2:rhythm", words("rythm", "rhythm"), words("nitrate", "nitrite")),
    ("abbreviation", "1:qty, 2:quantity", ("qty", "quantity"), ("Niger", "Nigeria")),
    (
        "inner_edits",
        "1:accomodate, 2:accommodate",
        words("accomodate", "accommodate"),
        words("selenate", "selenite"),
    ),
    (
        "one_extends_other",
        "1:graphic, 2:graphical",
        words("graphic", "graphical"),
        words("nitrate", "nitrite"),
    ),
    (
        "regular_adjective",
        "1:ureteral",
        words("ureteral", "uretheral"),
        words("uretheral", "ureter"),
    ),
    (
        "prefixed_adjective",
        "1:intracellular",
        words("intracellular", "cell"),
        words("cellular", "cell"),
    ),
    ("synonyms_as_nouns", "1:car, 2:automobile", words("car", "automobile"), words("big", "large")),
    ("unshared_senses", "1:big, 2:large", words("big", "large"), words("nitrate", "nitrite")),
    (
        "told_apart",
        "1:nitrate, 2:nitrite",
        ("nitrate valve; nitrate salt; nitrite salt", "nitrite valve"),
        words("nitrate", "nitrite"),
    ),
    # Labels
    (
        "shorthand",
        "1:ms (exact synonym)",
        ("main sail = MS", "mast"),
        ("MS; main sail = canvas", "mast"),
    ),
    ("initialLabel", "2:q 1 (initial)", ("q1", "question 1"), ("q1", "question 2")),
    (
        "unqualifiedLabel",
        "1:waltz (unqualified)",
        ("waltz (dance)", "waltz"),
        ("(slow) waltz", "waltz"),
    ),
    ("setPhrase", "1:thyroid gland", ("thyroid gland", "keel"), ("thyroid valve", "keel")),
    (
        "sameEntry",
        "1:thyroid gland, 2:thyroid",
        ("thyroid gland", "thyroid"),
        ("thyroid hormone", "thyroid"),
    ),
    (
        "otherEntries",
        "1:thyroid hormone, 2:thyroid",
        ("thyroid hormone", "thyroid"),
        ("thyroid gland", "thyroid"),
    ),
    (
        "otherHead",
        "1:boat house, 2:house boat",
        ("boat house", "house boat"),
        ("house of boat", "boat house"),
    ),
    (
        "otherHeadInIdentifier",
        "1:boat house, 2:house boat",
        ("BoatHouse", "house boat"),
        ("BoatHouse", "house, boat"),
    ),
    (
        "amountAgainstCompound",
        "1:cup of tea, 2:tea cup",
        ("cup of tea", "tea cup"),
        ("smell of tea", "tea smell"),
    ),
    (
        "modifierOfItsOwn",
        "1:arms trade, 2:arm trade",
        ("arms trade", "arm trade"),
        ("keels trade", "keel trade"),
    ),
    (
        "repeatsWord",
        "1:cell cell bond, 2:cell bond",
        ("cell-cell bond", "cell bond"),
        ("cell-cell bond", "cell-cell bonds"),
    ),
    (
        "headMoved",
        "1:egg white, 2:white egg",
        ("egg white", "white egg"),
        ("white of egg", "egg white"),
    ),
    (
        "headMoved",
        "1:body of water, 2:body water",
        ("body of water", "body water"),
        ("impacted tooth", "impacted teeth"),
    ),
    (
        "properNameMoved",
        "1:bank of china, 2:china bank",
        ("Bank of China", "China Bank"),
        ("bank of river", "river bank"),
    ),
    (
        "phraseAgainstWord",
        "1:blackbird (compound), 2:blackbird",
        ("black bird", "blackbird"),
        ("eye lid; fresh water", "eyelid; freshwater"),
    ),
    ("otherAccents", "1#pêche, 2#péché", ("pêche", "péché"), ("pêche", "peche")),
    (
        "parentsOpposed",
        "1#shoes, 2#shoes",
        ("women: shoes", "men: shoes"),
        ("women: shoes", "ladies: shoes"),
    ),
    ("otherCase", "1:aids, 2:aids", ("AIDS; keel", "aids; keel"), ("Aids; keel", "aids; keel")),
    ("pluralOfItsOwn", "1:glasses, 2:glass", ("glasses", "glass"), ("keels", "keel")),
    ("other_voice", "1:citing, 2:cited", words("citing", "cited"), words("cites", "cited")),
    ("ambiguousWords", "1:bank, 2:bank", ("bank", "bank"), ("kidney", "kidney")),
    ("nouns_apart", "1:stock, 2:stocking", words("stock", "stocking"), words("car", "automobile")),
    (
        "joinedOtherwise",
        "1:gift by crew, 2:gift to crew",
        ("gift by crew", "gift to crew"),
        ("gift of crew", "gift to crew"),
    ),
    (
        "properNameAndWord",
        "1#Turkey, 2#turkey",
        ("Turkey; keel; mast", "turkey"),
        ("Turkey; Keel; Mast", "turkey"),
    ),
    # Dropped words
    (
        "introducesNumber",
        "1:diabetes type 2, 2:diabetes 2, 1:type",
        ("diabetes type 2", "diabetes 2"),
        ("insulin receptor 2", "insulin 2"),
    ),
    (
        "typePrefix",
        "1:n children, 2:children, 1:n",
        ("n_children", "children"),
        ("n children", "children"),
    ),
    ("adjective", "1:wooden", ("wooden keel", "keel"), ("oak keel", "keel")),
    ("generality", "1:artifact", ("keel artifact", "keel"), ("keel zorp", "keel")),
    (
        "headForHead",
        "1:sea fishing boat, 2:sea fishing tool, 1:boat, 2:tool",
        ("sea fishing boat", "sea fishing tool"),
        ("sea fishing boat", "lake fishing boat"),
    ),
    ("convention", "2:item", HABIT, (HABIT[0], f"{HABIT[0]}; {HABIT[1]}")),
    ("outdone", "2:repair", (HABIT[0], f"{HABIT[1]}; keel repair"), HABIT),
    # Main names
    ("sameName", KEELS, ("keel", "keel"), ("keel", "spine = keel")),
    ("namesDiffer", "1#keel, 2#spine", ("keel", "spine = keel"), ("keel = beam", "keel = beam")),
    (
        "namesContradict",
        "1#deck_1, 2#deck_2",
        ("deck 1 = orlop", "deck 2 = orlop"),
        ("deck 1 = orlop", "deck = orlop"),
    ),
    (
        "namesContradict",
        "1#left_oar, 2#right_oar",
        ("left oar = scull", "right oar = scull"),
        ("left oar = scull", "long oar = scull"),
    ),
    (
        "nameSaysMore",
        "1#oak_oar, 2#oar",
        ("oak oar = scull", "oar = scull"),
        ("oak oar = scull", "tin oar = scull"),
    ),
    (
        "namesInContrast",
        "1#oak_oar, 2#tin_oar",
        ("oak oar = scull; oak cup; tin cup", "tin oar = scull"),
        ("oak oar = scull", "tin oar = scull"),
    ),
    # Descriptions
    (
        "sameDefinition",
        "1#e, 2#e",
        keels("definition", SPINE, SPINE.lower()),
        keels("definition", "To be revised.", "To be revised."),
    ),
    (
        "definitionsAgree",
        "1#e, 2#e",
        keels("definition", SPINE, "A ship's beam."),
        keels("definition", SPINE, ""),
    ),
    (
        "otherXrefs",
        "1#e, 2#e",
        keels("xrefs", ("naut:1",), ("naut:2",)),
        keels("xrefs", ("naut:1",), ("ship:2",)),
    ),
    (
        "otherXrefs",
        "1#e, 2#e",
        keels("xrefs", ("naut:1",), ("naut:2",)),
        keels("xrefs", ("naut:1", "ship:2"), ("naut:2", "ship:2")),
    ),
    (
        "instancesInCommon",
        "1#e, 2#e",
        keels("instances", ("fin", "wing"), ("fin", "wing")),
        keels("instances", ("fin", "other"), ("bar", "other")),
    ),
    (
        "superseded",
        "2#e",
        keels("is_superseded", False, True),
        keels("is_superseded", False, False),
    ),
    # Places
    ("placedAlike", KEELS, ALIKE, APART),
    ("placedApart", KEELS, APART, ALIKE),
    ("placedOutside", KEELS, ("boat: keel", "boat; tool: keel"), ("boat: keel", "boat; keel")),
    (
        "otherSenses",
        "1#crane, 2#crane",
        ("animal: crane; device", "animal; device: crane"),
        ("bird: crane; animal", "bird; animal: crane"),
    ),
    (
        "anchoredToRelative",
        "1#keel, 2#oak_keel",
        ("keel", "keel: oak keel"),
        ("keel", "keel; oak keel"),
    ),
    (
        "sharedChildren",
        "1#boat, 2#zorp",
        ("boat: keel, mast", "zorp: keel, mast"),
        ("boat: keel, mast", "zorp: helm, deck"),
    ),
]


@pytest.mark.parametrize(("predicate", "atom", "holds", "fails"), CASES, ids=[x[0] for x in CASES])
def test_a_predicate_holds_where_it_should_and_not_in_a_near_case(predicate, atom, holds, fails):
    assert atom in atoms(predicate, *holds)
    assert atoms(predicate, *fails) == {}


@pytest.mark.parametrize(
    ("predicate", "less", "more"),
    [
        ("endings_differ", words("blorpal", "blorpum"), words("blorpate", "blorpite")),
        ("unshared_senses", words("car", "automobile"), words("cardinal", "central")),
        ("generality", ("keel boat", "keel"), ("keel artifact", "keel")),
        ("convention", ("keel; mast", "keel item; mast item"), HABIT),
        ("shareAdded", (HABIT[0], f"{HABIT[1]}; tool"), HABIT),
        ("overlap", ("keel; mast", "keel; helm"), ("keel; mast", "keel; mast")),
        ("anchorCount", ("keel; mast", "keel; helm"), ("keel; mast", "keel; mast")),
        ("repeatedNames", ("keel; mast", "keel"), (labelled("a", fore="keel", aft="keel"), "keel")),
        ("granularity", ("keel; oak mast", "helm"), ("keel; oak keel", "helm")),
        (
            "definitionsAgree",
            keels("definition", SPINE, "A flat ship."),
            keels("definition", SPINE, SPINE),
        ),
    ],
    ids=lambda x: x if isinstance(x, str) else "",
)
def test_a_measure_grows_with_what_it_measures(predicate, less, more):
    (low,), (high,) = (atoms(predicate, *pair).values() for pair in (less, more))
    assert 0 <= low < high <= 1


@pytest.mark.parametrize("shared", ["biscuit", "zebra"])
def test_no_words_are_told_apart_for_their_place_in_the_alphabet(shared):
    assert atoms("told_apart", f"{shared}; chromosone", f"{shared}; chromosome") == {}


@pytest.mark.parametrize("predicate", ["convention", "timesAdded"])
def test_no_word_counts_as_added_for_its_place_in_the_alphabet(predicate):
    early, late = (
        atoms(predicate, "keel; mast", f"keel item; mast item; {a} helm; {b} helm item")
        for a, b in (("aft", "bow"), ("waft", "yaw"))
    )
    assert early["2:item"] == late["2:item"]
