"""A number in a label is read whole, however it is written."""

import random

import pytest

from mamba_py import align
from mamba_py.lexicon.numbers import number
from mamba_py.matching.symbols.labels import words_of
from tests.matching.sketch import cells, labelled


def roman(value):
    """Digit by digit, where the product adds and subtracts letters."""
    shapes = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"]
    return "".join(
        shapes[int(digit)].translate(str.maketrans("abc", letters))
        for digit, letters in zip(f"{value:04}", ("M??", "CDM", "XLC", "IVX"), strict=True)
    )


def numbers_in(label):
    return [found for word in words_of(label) if (found := number(word))]


def test_a_roman_numeral_is_read_as_its_value_unless_it_is_short_enough_for_an_acronym():
    for value in range(1, 4000):
        numeral = roman(value)
        is_plain = (value < 50 and numeral != "XL") or len(numeral) > 3
        allowed = [[str(value)]] if is_plain else [[str(value)], []]
        assert numbers_in(f"type {numeral}") in allowed, numeral


@pytest.mark.parametrize("word", ["mix", "CD", "MD", "XL", "civil", "IIII", "VX", "via", "vivid"])
def test_other_words_of_roman_letters_are_no_numbers(word):
    assert numbers_in(f"type {word}") == []


def test_padding_and_separators_do_not_change_a_quantity():
    rng = random.Random(0)
    for _ in range(300):
        whole, fraction = rng.randrange(10 ** rng.randint(1, 7)), rng.choice(["5", "05", "125"])
        assert numbers_in(f"{whole:,} kg") == numbers_in(f"{whole:08}.0 kg") == [str(whole)]
        for written in (f"{whole}.{fraction}", f"{whole:,}.{fraction}0"):
            assert numbers_in(f"{written} kg") == [f"{whole}.{fraction}"]


@pytest.mark.parametrize("seed", range(2))
def test_labels_correspond_only_if_their_numbers_are_equal(seed):
    rng = random.Random(seed)
    low, high = sorted(rng.sample(range(1, 10), 2))
    value, other = rng.sample(range(2, 50), 2)
    same = [
        (f"syndrome type {value}", f"syndrome type {roman(value)}"),
        (f"morphine {low}.{high} mg", f"morphine {low}.{high}0 mg"),
        (f"{low}-{high} employees", f"{low}–{high} employees"),
    ]
    different = [
        (f"syndrome type {value}", f"syndrome type {roman(other)}"),
        (f"morphine {low}.{high} mg", f"morphine {low}{high} mg"),
        (f"morphine {low}.{high} mg", f"morphine {high}.{low} mg"),
        (f"morphine 0.{low} mg", f"morphine 0.0{low} mg"),
        (f"{low}-{high} employees", f"{low}{high} employees"),
        (f"{low}-{high} employees", f"{low}.{high} employees"),
        (f"{low}-{high} employees", f"{low}-{high}0 employees"),
        (f"stored at -{value} degrees", f"stored at {value} degrees"),
    ]
    assert [
        (one, two)
        for one, two in same + different
        if cells(align(labelled("a", e=one), labelled("b", f=two)))
    ] == same
