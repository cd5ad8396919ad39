"""What a label's capitals and punctuation say, which its tokens no longer show."""

import re
from enum import IntFlag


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

    ABBREVIATION = CAPITALS | TERSE


_LONGEST_ABBREVIATION = 8
_PUNCTUATION = re.compile(r"[,:;/(]| - ")
_ACRONYM = re.compile("[A-Z][A-Z]")
_TERSE = re.compile(r"[a-zA-Z]{1,2}\d*|[b-df-hj-np-tv-xz]{3,}\d*")
_TYPE_PREFIX = re.compile(r"[bfimns](?:_[a-zA-Z]|[A-Z])[a-z]{2}")
_QUALIFIERS = re.compile(r"(?:[ _]+[(\[][^()\[\]]*[)\]]){1,3}$")


def style_of(text: str, words: int) -> int:
    """The flags of `Style` for a label with this many tokens."""
    style = Style.HAS_ACRONYM.value if _ACRONYM.search(text) else 0
    if " " in text:
        return style | Style.FREE_ORDER.value if _PUNCTUATION.search(text) else style
    style |= Style.FREE_ORDER.value * (words > 1)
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
