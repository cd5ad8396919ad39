"""Large files that share many names, but only a small part of theirs."""

from dataclasses import replace
from itertools import product

import pytest

from mamba_py import align
from mamba_py.ontology.model import Label, Scope
from tests.matching.sketch import labelled

COLOURS = ("red", "green", "blue", "grey", "black", "white", "brown", "pink", "amber", "ochre")
SHARED = ("oak", "elm", "birch", "maple", "cedar", "willow", "poplar", "walnut", "hazel", "alder")


def field(name, language, term):
    """A hundred names that both sides have, a thousand that the other lacks, and the term."""
    names = [" ".join(words) for words in product(COLOURS, SHARED)]
    names += [f"{name} {number}" for number in range(1000)]
    others = {f"c{at}": [Label(text, language)] for at, text in enumerate(names)}
    return labelled(name, term=term, **others)


def confidence(left, right):
    cells = align(field("ledger", "en", left), field("sonnet", "", right)).alignment
    assert sum(cell.confidence >= 0.9 for cell in cells) >= 100
    return max((cell.confidence for cell in cells if cell.entity1 == "urn:ledger#term"), default=0)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("gauge pressure sensor", "GPS"),
        ("lipocalin 1", "L1"),
        ([Label("law", "en"), Label("wet", "nl")], "wet"),
        ([Label("sea", "en"), Label("mar", "pt")], "Mars"),
    ],
)
def test_letters_that_fit_by_chance_map_nothing(left, right):
    assert confidence(left, right) == 0


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("talus", "talus"),
        ("gorge", "esophagus"),
        ("pressure state", "static pressure"),
        (["cerebral hemisphere", Label("hemisphere", "", Scope.RELATED)], "hemisphere"),
        (["nevus", Label("mole", "", Scope.EXACT)], "mole"),
    ],
)
def test_a_short_or_ambiguous_name_alone_is_not_sure(left, right):
    assert confidence(left, right) < 0.9


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("kidney", "kidneys"),
        ("carbon dioxide", "carbon dioxide"),
        ([Label("radar", "en"), Label("radar", "fr"), Label("radar", "nl")], "radar"),
    ],
)
def test_a_name_with_one_meaning_stays_sure(left, right):
    assert confidence(left, right) >= 0.9


def test_definitions_with_hardly_a_word_in_common_speak_against_an_equal_name():
    def defined(name, text):
        ontology = field(name, "", "central spindle")
        entities = (
            x._replace(definition=text) if x.iri.endswith("#term") else x for x in ontology.entities
        )
        return replace(ontology, entities=tuple(entities))

    source = defined("ledger", "A structure of microtubules that divides a nucleus during mitosis.")

    def reasons(definition):
        result = align(source, defined("sonnet", definition))
        return str(result.why("urn:ledger#term", "urn:sonnet#term"))

    assert "hardly a word" in reasons("The axle that drives the drum of a washing machine.")
    assert "hardly a word" not in reasons("The structure that divides the nucleus in mitosis.")
