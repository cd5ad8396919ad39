"""A number in a label is read whole, however it is written."""

import doctest
import random

import pytest

from mamba_py import align
from mamba_py.lexicon import notation, numbers, quantities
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


SMALL = (
    "_ one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
TENS = "_ _ twenty thirty forty fifty sixty seventy eighty ninety"


def in_words(value):
    for scale, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if value >= scale:
            rest = value % scale
            after = f" {'and ' * (rest < 100)}{in_words(rest)}" if rest else ""
            return f"{in_words(value // scale)} {name}{after}"
    if value < 20:
        return SMALL.split()[value]
    return TENS.split()[value // 10] + (f"-{in_words(value % 10)}" if value % 10 else "")


def test_a_number_in_words_is_read_as_its_value():
    for value in (*range(1, 2200), *random.Random(0).sample(range(10**9), 500)):
        assert numbers_in(f"{in_words(value)} days") == [str(value)]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("twenty and thirty", ["20", "30"]),
        ("twenty twenty", ["20", "20"]),
        ("between one hundred and two hundred", ["100", "200"]),
        ("one thousand and two thousand", ["1000", "2000"]),
        ("20 one-day trips", ["20", "1"]),
        ("2,2 bipyridyl", ["2", "2"]),
        ("3'-5' exonuclease", ["3", "5"]),
    ],
)
def test_numbers_side_by_side_stay_two(label, expected):
    assert numbers_in(label) == expected


@pytest.mark.parametrize("module", [notation, numbers, quantities])
def test_docstring_examples_hold(module):
    assert doctest.testmod(module).failed == 0
