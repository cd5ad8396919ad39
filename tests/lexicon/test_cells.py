from datetime import datetime

import pytest

from mamba_py.lexicon.cells import Sort, plain_texts, read_cells


def sorts(*cells):
    return [Sort(sort) for sort in read_cells(cells).sorts]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["007", "-1.5", "1e3"], [7, -1.5, 1000]),
        (["1,200", "$3.50", "12%"], [1200, 3.5, 12]),
        (["1.200", "3,50 €"], [1200, 3.5]),
        (["1'200.5", "1 200", "−4"], [1200.5, 1200, -4]),
        (["1.9e30", "2"], [1.9e30, 2]),
    ],
)
def test_numbers_in_any_notation(cells, numbers):
    assert set(sorts(*cells)) == {Sort.NUMBER}
    assert read_cells(cells).numbers.tolist() == numbers


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-05-01"],
        ["1.5.2024"],
        ["05/01/2024"],
        ["01/05/2024", "13/05/2024"],
        ["May 1, 2024"],
        ["01-MAY-24"],
        ["2024-05-01T00:00:00Z"],
        ["5/1/2024 12:00 AM"],
        ["20240501", "00000000", "NA"],
    ],
    ids=str,
)
def test_dates_in_any_notation(cells):
    assert sorts(*cells)[0] is Sort.DATE
    assert (
        read_cells(cells).numbers[0]
        == (datetime(2024, 5, 1) - datetime(1970, 1, 1)).total_seconds()
    )


def test_eight_digits_are_a_number_beside_others_that_are_no_date():
    assert sorts("20240501", "20249999") == [Sort.NUMBER] * 2


@pytest.mark.parametrize("cell", ["1.2.10", "9007199254740993", "1e308", "12:30", "★★"])
def test_what_no_number_or_date_stands_for_is_text(cell):
    assert sorts(cell) == [Sort.TEXT]


@pytest.mark.parametrize("cell", ["NA", "n/a", "NULL", "NaN", "inf", "-Infinity", "-", "?"])
def test_cells_that_say_there_is_no_value(cell):
    assert sorts(cell, "1") == [Sort.MISSING, Sort.NUMBER]


def test_digits_in_groups_have_their_number():
    cells = read_cells(["(212) 555-0100", "+1 212 555 0100"])
    assert cells.sorts.tolist() == [Sort.DIGITS] * 2
    assert cells.numbers.tolist() == [2125550100, 12125550100]


def test_t_and_f_are_truth_values_only_together():
    assert (
        read_cells(["t", "f"]).numbers.tolist()
        == read_cells(["Y", "no"]).numbers.tolist()
        == [1, 0]
    )
    assert sorts("M", "F") == [Sort.TEXT] * 2


def test_plain_texts_lose_accents_and_keep_the_vowels_of_other_scripts():
    cells = ["São  Paulo!", "two\nlines", "МОСКВА", "काला", "किला", ""]
    assert plain_texts(cells) == ["sao paulo", "two lines", "москва", "काला", "किला", ""]
