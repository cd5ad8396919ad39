"""Large files that share many names, but only a small part of theirs."""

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
