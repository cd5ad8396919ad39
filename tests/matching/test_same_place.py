"""A place in the hierarchy vouches for a name, but not for a narrower or a repeated one."""

from dataclasses import replace
from itertools import product

import pytest

from mamba_py import align
from mamba_py.ontology.axioms import SubClass
from tests.matching.sketch import labelled, outline

COLOURS = ("red", "green", "blue", "grey", "black", "white", "brown", "pink", "amber", "ochre")
TREES = ("oak", "elm", "birch", "maple", "cedar", "willow", "poplar", "walnut", "hazel", "alder")
ANCHORS = "trees: " + ", ".join(map(" ".join, product(COLOURS, TREES)))


def confidences(source, target):
    cells = align(source, target).alignment
    return {tuple(x.partition("#")[2] for x in cell[:2]): cell.confidence for cell in cells}


def beside_anchors(left, right):
    return confidences(outline("a", f"{ANCHORS}; {left}"), outline("b", f"{ANCHORS}; {right}"))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("hotels and motels", "hotels"),
        ("industrial machinery and equipment repair", "industrial machinery repair"),
        ("winter wheat farming", "wheat farming"),
        ("retail sale of used sedan parts", "retail sale of used car parts"),
    ],
)
def test_a_narrower_term_in_the_same_place_is_not_sure(left, right):
    found = beside_anchors(f"trade: brewing, {left}", f"trade: brewing, {right}")
    assert found["brewing", "brewing"] >= 0.9
    assert found.get((left.replace(" ", "_"), right.replace(" ", "_")), 0) < 0.8


@pytest.mark.parametrize("anchors", ["trees: oak, elm", ANCHORS], ids=["few", "many"])
@pytest.mark.parametrize(
    ("left", "right", "is_sure"),
    [
        ("dark room", "darkroom", False),
        ("eye lid", "eyelid", True),
        ("macaron", "macaroon", False),
        ("haemoglobin", "hemoglobin", True),
        ("valuables", "valuable", False),
        ("violins", "violin", True),
        ("University of Miami", "Miami University", False),
        ("University of Miami", "university of miami", True),
    ],
)
def test_a_shared_parent_makes_no_look_alike_sure(left, right, is_sure, anchors):
    sides = (outline(n, f"{anchors}; trade: brewing, {x}") for n, x in (("a", left), ("b", right)))
    found = confidences(*sides)[left.replace(" ", "_"), right.replace(" ", "_")]
    assert (found >= 0.9) == is_sure


def repeating(name, term, parents):
    """Beside the anchors, an entity `term_PARENT` of one name below each of the parents."""
    base = outline(name, f"{ANCHORS}; {parents}")
    keys = [entity.iri.partition("#")[2] for entity in outline(name, parents).entities]
    leaves = [key for key in keys if key != "topic"]
    terms = labelled(name, **{f"term_{key}": term for key in leaves})
    edges = {SubClass(f"urn:{name}#term_{key}", f"urn:{name}#{key}") for key in leaves}
    entities = tuple(sorted(base.entities + terms.entities))
    return replace(base, entities=entities, axioms=base.axioms | edges)


def test_one_of_many_namesakes_is_not_sure_below_another_parent():
    source = repeating("a", "air quality", "topic: forest, desert, meadow")
    found = confidences(source, repeating("b", "air quality", "topic: legislation"))
    assert all(value < 0.9 for (key, _), value in found.items() if key.startswith("term"))


def test_of_two_namesakes_only_the_one_below_the_same_parent_is_sure():
    source = repeating("a", "law enforcement", "topic: careers, politics")
    found = confidences(source, repeating("b", "law enforcement", "topic: careers"))
    assert found["term_careers", "term_careers"] >= 0.9
    assert found.get(("term_politics", "term_careers"), 0) < 0.9
