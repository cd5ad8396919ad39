"""What a label's capitals and punctuation say, which its tokens no longer show."""

import re
from collections.abc import Sequence
from enum import IntFlag

from mamba_py.lexicon.memo import Memo
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.tokens import tokenise
from mamba_py.lexicon.units import CAPITAL_UNITS, SMALL_UNITS
from mamba_py.patterns import lazy_pattern


class Style(IntFlag):
    CAPITALS = 1
    """One short word, mostly in capitals: `MS`, `mW`, `CD4`."""
    SMALL_FIRST = 2
    """Such a word that starts with a small letter."""
    TERSE = 4
    """One word of two letters at most, or without a vowel."""
    FREE_ORDER = 8
    """A comma, colon, bracket or joined words may have put the head first: `dateStart`."""
    TYPE_PREFIX = 16
    """A programmer's letter before a name: `n_children`, `bActive`."""
    HAS_ACRONYM = 32
    """Two capitals stand together."""
    RANGE = 64
    """Two numbers are the ends of a range: `1-6`, `1 to 6`, `between 1 and 6`."""
    LIST = 128
    """Two numbers are no range: `1 and 6`, `1, 6`, `1/6`."""
    SMALL_UNIT = 256
    """The symbol of a unit that a capital would make another: `mW`, `Mb`, `nm`."""
    CAPITAL_UNIT = 512
    """Such another: `MW`, `MB`, `nM`."""
    LINKED = 1024
    """A slash or hyphen stands between two words: `EUR/USD`, `English-French`."""
    CONJUNCTION = 2048
    """`and`, `or`, an ampersand or a slash joins words."""
    ENDS_IN_CAPITAL_S = 4096
    """A word in capitals ends in an S, which is then seldom that of a plural: `HTTPS`."""
    IDENTIFIER = 8192
    """Several words without a space: `customer_name`, `PaperAuthor`."""

    ABBREVIATION = CAPITALS | TERSE


_LONGEST_ABBREVIATION = 8
# A choice is searched for twice as fast if each of its branches starts with a plain character.
_PUNCTUATION = re.compile(r",|:|;|/|\(|-(?<= -) ")
_ACRONYM = re.compile("[A-Z][A-Z]")
_ENDS_IN_CAPITAL_S = re.compile(r"[A-Z]{2}S(?![A-Za-z])")
_LINKED = re.compile(r"[-/–](?<=[^\W\d].)[^\W\d]")
_CONJUNCTION = re.compile(
    r"&|/| (?:and|or) |_(?:and|or)_|And(?<=[a-z]And)[A-Z]|Or(?<=[a-z]Or)[A-Z]"
)
_TERSE = re.compile(r"[a-zA-Z]{1,2}\d*|[b-df-hj-np-tv-xz]{3,}\d*")
_TYPE_PREFIX = re.compile(r"[bfimns](?:_[a-zA-Z]|[A-Z])[a-z]{2}")
_QUALIFIERS = lazy_pattern(r"(?:[ _]+[(\[][^()\[\]]*[)\]]){1,3}$")
_UNIT_STARTS = {tokenise(unit)[0] for unit in SMALL_UNITS | CAPITAL_UNITS}
_IS_NUMBER = Memo[str, bool](lambda word: bool(number(word)))
_LETTERS = re.compile(r"[^\W\d_]+")
_JOINED = lazy_pattern(
    r"(?<![^\s(_])(?P<between>between[ _])?(?P<low>[\d.]+|[a-z]+)"
    r"(?: ?(?P<range>[-‐-—]) ?|[ _](?P<word>to|through|thru|and|or|&)[ _]|, |(?P<slash>/))"
    r"(?=(?P<high>[\d.]+|[a-z]+)(?![-/.]?\d))",
    re.IGNORECASE,
)


def notation_of(text: str, words: Sequence[str]) -> int:
    """The flags of `Style` for the ranges, lists and units of a label with these tokens."""
    style = 0
    if not _UNIT_STARTS.isdisjoint(words):
        symbols = _LETTERS.findall(text)
        # Capitals say nothing where other words have them throughout.
        symbols = [] if " " in text and text.isupper() and len(symbols) > 1 else symbols
        style |= Style.SMALL_UNIT.value * (not SMALL_UNITS.isdisjoint(symbols))
        style |= Style.CAPITAL_UNIT.value * (not CAPITAL_UNITS.isdisjoint(symbols))
    if len(words) > 1 and sum(map(_IS_NUMBER.__getitem__, words)) > 1:
        for pair in _JOINED.finditer(text):
            style |= _joint(pair)
    return style


def _joint(pair: re.Match[str]) -> int:
    low, high = number(pair["low"].lower()), number(pair["high"].lower())
    word = (pair["word"] or "").lower()
    if not low or not high:
        return 0
    if pair["range"] or pair["between"] or word.startswith("t"):
        return Style.RANGE.value
    # `1 and 2` is the range 1-2, and so is the season 2020/21.
    is_next = low.isdigit() and len(low) < 9 and high == str(int(low) + 1)
    return 0 if (len(low) == 4 if pair["slash"] else is_next) else Style.LIST.value


def style_of(text: str, words: int) -> int:
    """The flags of `Style` for a label with this many tokens."""
    style = 0
    if _ACRONYM.search(text):
        style = Style.HAS_ACRONYM.value
        style |= Style.ENDS_IN_CAPITAL_S.value if _ENDS_IN_CAPITAL_S.search(text) else 0
    if words > 1:
        style |= Style.LINKED.value if _LINKED.search(text) else 0
        style |= Style.CONJUNCTION.value if _CONJUNCTION.search(text) else 0
    if " " in text:
        return style | Style.FREE_ORDER.value if _PUNCTUATION.search(text) else style
    if words > 1:
        style |= Style.FREE_ORDER.value
        style |= 0 if style & Style.LINKED.value else Style.IDENTIFIER.value
    if _TYPE_PREFIX.match(text):
        style |= Style.TYPE_PREFIX.value
    if len(text) <= _LONGEST_ABBREVIATION:
        if 2 * sum(map(str.isupper, text)) >= sum(map(str.isalpha, text)) and not text.istitle():
            style |= Style.CAPITALS.value | Style.SMALL_FIRST.value * text[0].islower()
        if _TERSE.fullmatch(text):
            style |= Style.TERSE.value
    return style


def without_qualifier(text: str) -> str:
    """`waltz` for `waltz (dance)`, and nothing for a label that does not end in brackets."""
    if not text.endswith((")", "]")) or not (qualifiers := _QUALIFIERS.search(text[-200:])):
        return ""
    return text[: -len(qualifiers[0])]
