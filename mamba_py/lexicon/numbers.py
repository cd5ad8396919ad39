"""Numbers, however they are written."""

import re
from functools import lru_cache
from itertools import pairwise

from mamba_py.lexicon.units import is_unit

_CARDINAL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion"
)
_ORDINAL_WORDS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth "
    "thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth "
    "hundredth thousandth millionth billionth"
)
_VALUES = (*range(20), *range(20, 101, 10), 10**3, 10**6, 10**9)
CARDINALS = dict(zip(_CARDINAL_WORDS.split(), _VALUES, strict=True))
ORDINALS = dict(zip(_ORDINAL_WORDS.split(), _VALUES, strict=True))
ORDINAL_ENDINGS = frozenset(["st", "nd", "rd", "th"])
_WORDS = CARDINALS | ORDINALS
_IN_LONG_NUMBERS = frozenset(word for word, value in _WORDS.items() if value >= 20)
_ROMAN = re.compile(r"m{0,3}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_ROMAN_LETTERS = "".join(_ROMAN_VALUES)
# The other numerals of up to three letters, such as CD, XL and MIX, are mostly something else.
_PLAINLY_ROMAN = re.compile(r"[ivx]+|[xl][xliv]{2}|.{4,}")
_LETTERED_ROMAN = re.compile(r"(?!via$|vie$)([ivx]{2,}|i(?=[abc]))([a-h])")
_DIGITS = re.compile(r"(-?)([\d,]*)((?:\.\d+)*)([+#-]*)")
_PADDED_DECIMAL = re.compile(r"(-?[\d,]*\.\d(?:\d*[1-9])?)0+")
_COUNT = re.compile(r"\d{1,3}(?:\.\d{1,2})?")


@lru_cache(maxsize=1 << 16)
def number(word: str) -> str | None:
    """One spelling for a number in digits, words or Roman numerals, or None for another word.

    >>> [number(word) for word in ("third", "xxvi", "007", "1,000", "0.50", "3.10", "mix")]
    ['3', '26', '7', '1000', '0.5', '3.10', None]
    """
    if word in _WORDS:
        return str(_WORDS[word])
    if word.isalpha() and word.strip(_ROMAN_LETTERS):
        return None
    if is_roman(word):
        values = [_ROMAN_VALUES[letter] for letter in word]
        following = [*values[1:], 0]
        return str(sum(v if v >= after else -v for v, after in zip(values, following, strict=True)))
    parts = _DIGITS.fullmatch(word)
    if not parts or not (parts[2] or parts[3]):
        return None
    sign, whole, fraction, suffix = parts.groups()
    whole = whole.replace(",", "").lstrip("0") or "0"
    # Section 3.10 is not section 3.1.
    if fraction.count(".") == 1 and (whole == "0" or not fraction.strip(".0")):
        fraction = fraction.rstrip("0").rstrip(".")
    return sign + whole + fraction + suffix


def is_roman(word: str) -> bool:
    has_other_letters = word.strip(_ROMAN_LETTERS)
    return not has_other_letters and bool(_ROMAN.fullmatch(word) and _PLAINLY_ROMAN.fullmatch(word))


def with_whole_numbers(words: tuple[str, ...]) -> tuple[str, ...]:
    """A label's words, with each number of several words in digits.

    >>> with_whole_numbers(("two", "hundred", "and", "twenty", "first", "day"))
    ('221', 'st', 'day')
    """
    if _IN_LONG_NUMBERS.isdisjoint(words):
        return words
    read: list[str] = []
    start = 0
    while start < len(words):
        value, end = _long_number(words, start)
        if end > start + 1:
            read += (
                [str(value), words[end - 1][-2:]] if words[end - 1] in ORDINALS else [str(value)]
            )
        else:
            read.append(words[start])
        start = max(end, start + 1)
    return tuple(read)


def _long_number(words: tuple[str, ...], start: int) -> tuple[int, int]:
    """The value of the number that starts here, and where it ends."""
    terms: list[float] = []  # They descend: 2000, 300, 20, 1.
    end, before_and = start, None
    for at in range(start, len(words)):
        word = words[at]
        if word == "and" and at == end and terms and terms[-1] >= 100:
            before_and = round(sum(terms)), end
            continue
        value = float(word) if at == start and _COUNT.fullmatch(word) else _WORDS.get(word)
        if not value:
            break
        larger, smaller = [x for x in terms if x >= value], sum(x for x in terms if x < value)
        if value >= 100 and smaller and at == end:
            if before_and and larger and smaller * value >= larger[-1]:
                return before_and  # one hundred and two hundred
            terms = [*larger, smaller * value]
        elif not terms or (words[at - 1].isalpha() and value < _place(terms[-1])):
            terms.append(value)
        else:
            break
        end = at + 1
        if word in ORDINALS:
            break
    return round(sum(terms)), end


def _place(term: float) -> int:
    """What may be added is less than this: 100 for 2300, 10 for 20, and 1 for 10 or 21."""
    digits = str(round(term)) if term >= 20 else "1"
    return int("1" + digits[len(digits.rstrip("0")) :])


def with_plain_numbers(words: tuple[str, ...]) -> tuple[str, ...]:
    """A label's words, with numbers read as their place shows.

    >>> with_plain_numbers(("stage", "iia")), with_plain_numbers(("2.50", "mg"))
    (('stage', 'ii', 'a'), ('2.5', 'mg'))
    """
    read: list[str] = []
    for at, (word, following) in enumerate(pairwise((*words, ""))):
        # Only a quantity drops its last zeros: version 1.10 is not version 1.1.
        is_quantity = following and (not at or following == "%" or is_unit(following))
        if at and (lettered := _LETTERED_ROMAN.fullmatch(word)) and number(lettered[1]):
            read += lettered.groups()
        elif word.endswith("-") and following == "to":
            read.append(word[:-1] or word)
        elif is_quantity and (padded := _PADDED_DECIMAL.fullmatch(word)):
            read.append(padded[1])
        elif word == "second" and at and (read[-1] == "per" or read[-1][-1].isdigit()):
            read.append("seconds")
        else:
            read.append(word)
    return tuple(read)
