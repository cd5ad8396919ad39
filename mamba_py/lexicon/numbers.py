"""Numbers, however they are written."""

import re
from functools import lru_cache
from itertools import pairwise

_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_WORDS = {
    word: str(value)
    for series in (_CARDINALS, _ORDINALS)
    for value, word in enumerate(series.split(), 1)
}
_ROMAN = re.compile(r"m{0,3}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
# The other numerals of up to three letters, such as CD, XL and MIX, are mostly something else.
_PLAINLY_ROMAN = re.compile(r"[ivx]+|[xl][xliv]{2}|.{4,}")
_LETTERED_ROMAN = re.compile(r"(?!via$|vie$)([ivx]{2,}|i(?=[abc]))([a-h])")
_DIGITS = re.compile(r"(-?)([\d,]*)((?:\.\d+)*)([+#-]*)")
_SIGNS = {"+": "positive", "-": "negative"}
_PADDED_DECIMAL = re.compile(r"(-?[\d,]*\.\d(?:\d*[1-9])?)0+")
_UNIT = re.compile(r"%|[kmcdun]?(?:[glmsvw]|hz|mol)|mcg")


@lru_cache(maxsize=1 << 16)
def number(word: str) -> str | None:
    """One spelling for a number in digits, words or Roman numerals, or None for another word.

    >>> [number(word) for word in ("third", "xxvi", "007", "1,000", "0.50", "3.10", "mix")]
    ['3', '26', '7', '1000', '0.5', '3.10', None]
    """
    if word in _WORDS:
        return _WORDS[word]
    if _ROMAN.fullmatch(word) and _PLAINLY_ROMAN.fullmatch(word):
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


def with_plain_numbers(words: tuple[str, ...]) -> tuple[str, ...]:
    """A label's words, with signs spelt out and numbers read as their place shows.

    >>> with_plain_numbers(("stage", "iia")), with_plain_numbers(("2.50", "mg"))
    (('stage', 'ii', 'a'), ('2.5', 'mg'))
    """
    read: list[str] = []
    for at, (word, following) in enumerate(pairwise((*words, ""))):
        # Only a quantity drops its last zeros: version 1.10 is not version 1.1.
        is_quantity = following and (not at or _UNIT.fullmatch(following))
        if at and (lettered := _LETTERED_ROMAN.fullmatch(word)) and number(lettered[1]):
            read += lettered.groups()
        elif word.endswith("-") and following == "to":
            read.append(word[:-1] or word)
        elif is_quantity and (padded := _PADDED_DECIMAL.fullmatch(word)):
            read.append(padded[1])
        elif len(word) > 1 and word[-1] in _SIGNS and word[-2].isalnum():
            read += [word[:-1], _SIGNS[word[-1]]]
        else:
            read.append(word)
    return tuple(read)
