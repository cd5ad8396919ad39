"""The cells of one column as numbers, dates and texts, whatever notation they are written in."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Floats, Ints
from mamba_py.patterns import lazy_pattern


class Sort(IntEnum):
    MISSING = 0
    TRUTH_VALUE = 1
    NUMBER = 2
    DATE = 3
    TEXT = 4
    DIGITS = 5
    """In groups, as in a telephone number. Another table may hold the same as a plain number."""


class Cells(NamedTuple):
    sorts: Ints
    numbers: Floats
    """The value of a number or digits, a date's seconds since 1970, or 0 and 1 for no and yes."""
    texts: Sequence[str]
    """In lower case, without accents or punctuation. There are none if all cells are numbers."""


_MISSING = frozenset(
    ["", "na", "n a", "nan", "nat", "null", "none", "nil", "inf", "+inf", "infinity", "+infinity"]
)
_TRUTH = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}
_TRUTH_LETTERS = {"t": 1, "f": 0}
"""Only in a column that has both and nothing else: `F` is a sex and a grade too."""
_SPACES = lazy_pattern("  +")
_DIGITS = lazy_pattern(r"\+?(?: ?\d){7,15}")
_NUMBER = lazy_pattern(
    r"([-+−]?)[$€£¥]? ?(\d+(?:[.,' \xa0]\d{3})*(?:[.,]\d+)?|[.,]\d+)([eE][-+]?\d{1,3})? ?[%$€£¥]?"
)
_DECIMAL_COMMA = lazy_pattern(r",(?:\d{1,2}|\d{4,})$|\.\d{3},|^0,|\.\d{3}\.")
_WITH_DECIMAL_POINT = str.maketrans("", "", ",' \xa0")
_WITH_DECIMAL_COMMA = str.maketrans(",", ".", ".' \xa0")
_DATE = lazy_pattern(
    r"(\d{1,4}|[a-z]{3,9})[-/. ] ?(\d{1,2}|[a-z]{3,9})[-/., ] ?(\d{1,4})"
    r"(?:[t ](\d{1,2}):(\d\d)(?::(\d\d))?(?:\.\d+)? ?([ap]m)?[-+:\dzutc ]*)?",
    re.IGNORECASE,
)
_COMPACT_DATE = lazy_pattern(r"((?:19|20)\d\d|9999)(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_EPOCH = datetime(1970, 1, 1)
_LARGEST_EXACT = 2.0**53
"""Longer runs of digits are codes, which a float could not tell apart."""
_LARGEST = 1e100
"""Sums and multiples of numbers below this cannot overflow."""


def read_cells(cells: Sequence[str]) -> Cells:
    """Whether a comma marks decimals, and a date starts with its day, is decided for all together.

    >>> read_cells(["1.200,50", "7", "Yes", "n/a", "2.1.1970", "São  Paulo!"]).numbers.tolist()
    [1200.5, 7.0, 1.0, 0.0, 86400.0, 0.0]
    """
    cells = _with_dashes_in_dates(cells)
    with suppress(ValueError):
        numbers = np.array(cells, np.float64)
        if (np.abs(numbers) < _LARGEST_EXACT).all():
            return Cells(np.full(len(cells), Sort.NUMBER), numbers, ())
    texts = plain_texts(cells)
    sorts, numbers = np.full(len(cells), Sort.TEXT), np.zeros(len(cells))
    truth = _TRUTH_LETTERS if set(texts) - _MISSING == set(_TRUTH_LETTERS) else _TRUTH
    # Where a cell can be read in two ways, the later one holds.
    for sort, found in (
        (Sort.DIGITS, _digits(texts)),
        (Sort.NUMBER, _numbers(cells)),
        (Sort.DATE, _dates(cells)),
        (Sort.TRUTH_VALUE, {at: truth[text] for at, text in enumerate(texts) if text in truth}),
        (Sort.MISSING, {at: 0 for at, text in enumerate(texts) if text in _MISSING}),
    ):
        sorts[list(found)], numbers[list(found)] = sort, list(found.values())
    return Cells(sorts, numbers, texts)


def plain_texts(cells: Sequence[str]) -> list[str]:
    """In lower case, without accents, and with one space for each run of punctuation."""
    joined = "\n".join(cell.replace("\n", " ") for cell in cells)
    folded = unicodedata.normalize("NFKD", joined).casefold()
    plain = folded.translate({ord(sign): _plain_sign(sign) for sign in set(folded)})
    return [text.strip() for text in _SPACES.sub(" ", plain).split("\n")][: len(cells)]


def _plain_sign(sign: str) -> str | None:
    """Marks other than accents are vowels in many scripts, and a symbol such as ★ is a value."""
    if "\u0300" <= sign <= "\u036f":
        return None
    is_kept = sign in "+\n" or unicodedata.category(sign).startswith(("L", "N", "M", "So"))
    return sign if is_kept else " "


def _with_dashes_in_dates(cells: Sequence[str]) -> Sequence[str]:
    """`20240501` is a date only if all the cells beside it are, or say that they have none."""
    dates = 0
    for cell in cells:
        if _COMPACT_DATE.fullmatch(cell):
            dates += 1
        elif plain_texts([cell])[0].strip("0") not in _MISSING:
            return cells
    if not dates:
        return cells
    return ["-".join(x.groups()) if (x := _COMPACT_DATE.fullmatch(cell)) else "" for cell in cells]


def _digits(texts: Sequence[str]) -> dict[int, float]:
    return {at: float(x.replace(" ", "")) for at, x in enumerate(texts) if _DIGITS.fullmatch(x)}


def _numbers(cells: Sequence[str]) -> dict[int, float]:
    parts = {at: found.groups("") for at, x in enumerate(cells) if (found := _NUMBER.fullmatch(x))}
    has_comma = any(_DECIMAL_COMMA.search(digits) for _, digits, _ in parts.values())
    notation = _WITH_DECIMAL_COMMA if has_comma else _WITH_DECIMAL_POINT
    numbers = {}
    for at, (sign, digits, exponent) in parts.items():
        with suppress(ValueError):
            size = float(digits.translate(notation) + exponent)
            if size < (_LARGEST if exponent else _LARGEST_EXACT):
                numbers[at] = size if sign in ("", "+") else -size
    return numbers


def _dates(cells: Sequence[str]) -> dict[int, float]:
    parts = {at: found.groups("") for at, x in enumerate(cells) if (found := _DATE.fullmatch(x))}
    starts = {one for one, *_ in parts.values() if len(one) == 2 and one.isdigit()}
    is_day_first = max(starts, default="") > "12" or any("." in cells[at][:3] for at in parts)
    dates = {}
    for at, (one, two, three, hour, minute, second, half) in parts.items():
        if len(one) == 4 and one.isdigit():
            year, month, day = one, two, three
        elif two.isalpha() or (is_day_first and one.isdigit()):
            year, month, day = three, two, one
        else:
            year, month, day = three, one, two
        # Three small numbers with points between them are more often a version or a section.
        if len(year) == 4 or (len(year) == 2 and "." not in cells[at]):
            hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour or 0)
            with suppress(ValueError):
                moment = datetime(_year(year), _month(month), int(day), hours, int(minute or 0))
                dates[at] = (moment - _EPOCH) / timedelta(seconds=1) + int(second or 0)
    return dates


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else 1950 + (int(digits) - 50) % 100


def _month(text: str) -> int:
    return int(text) if text.isdigit() else _MONTHS.index(text[:3].lower()) + 1
