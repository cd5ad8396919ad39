"""Numbers, signs and units that are written in several ways, brought into one."""

import re
from collections.abc import Iterable, Iterator, Set

from mamba_py.lexicon.forms import GREEK
from mamba_py.lexicon.numbers import CARDINALS, number
from mamba_py.lexicon.rewording import Words
from mamba_py.lexicon.units import SI_UNIT, UNIT
from mamba_py.patterns import lazy_pattern

_QUANTITY = rf"(?= ?(?:[%‰°€$£]|(?i:{UNIT})\b))"
_REPLACEMENTS = [
    # Tokens would run these together, or lose the sign: 10², 1½, 10^-3, 1e-3.
    (r"(?<=\d)(?=[⁰¹²³⁴-⁹¼-¾⅐-⅞]|⁻[¹²³⁴-⁹])", " "),
    (r"(?:(?<=\d\^)|(?<=\d[eE]))(?=[-−]\d)", " "),
    (r"(?<=\d)(?:->|→)(?=\d)", "-"),
    (r"!=|<>", "≠"),
    (r"(?<=\b[A-Z])\*(?![\w*])", " star"),  # A*, but not the mark of a required field, Name*
    (r"(?<=\w)\(([-−+])\)(?![-\w])", r"\1"),  # Rh(+), but not (+)-menthol
    (r"(?<=[a-z]{2})(?:\(e?s\)|_s(?=_))", ""),  # author(s), Henle_s_loop
    (r"(?<=\d0)['’](?=s\b)", ""),  # 1990's
    (r"(?<=\d)(?:[\u00a0\u2009\u202f](?=\d{3}\b)| (?=000\b))", ","),  # 10 000
]
_RESPELLINGS = [(lazy_pattern(pattern), replacement) for pattern, replacement in _REPLACEMENTS]
_DECIMAL_COMMA = lazy_pattern(rf"(?<![\w,.])(\d+),(\d+)(?:(?P<unit>{_QUANTITY})|(?![\w,.'′-]))")
_AFTER_GREEK = "|".join(rf"(?<=\b{name})" for name in ("[α-ω]", *GREEK.values()))
_PRIMES = lazy_pattern(
    r"(?=['’′″\"])(?:(?<=\d)|(?<=\b[A-Z])(?=.{1,2}[-,])"
    # Other letters lose their vowel: `rock n' roll`, `l' eau`.
    rf"|(?:(?<=\b[abcfhxyzABCFHXYZ])|{_AFTER_GREEK})(?!.\w))['’′″\"]{{1,2}}(?![sS]\b)-?"
)
_OPENING_QUOTE = lazy_pattern(r"(?<![\w'’′])['‘\"“]\w")
_MAY_BE_RESPELT = re.compile(
    r"[^a-zA-Z .,:;/)-](?:(?<![\d(_])|(?<=\d)[,^ eE-][-−\d>]|(?:[-+]|e?s)\)|s_)"
)
"""A quick test for all that `respelt` changes. Extend the two together."""

_BEFORE_A_NUMBER = {
    ">": "over, above, more than, greater than, exceeding",
    "<": "under, below, less than, fewer than",
    "> =": "at least, no less than, not less than, greater than or equal to, = >",
    "< =": "at most, up to, no more than, not more than, less than or equal to, = <",
}
_AFTER_A_NUMBER = {
    "> =": "or more, or over, or above, or greater, or higher, or older, and over, and above, "
    "and older, and up",
    "< =": "or less, or fewer, or under, or below, or lower, or younger, and under, and below",
}
_SIGN_OF = {
    phrase: sign
    for phrases in (_BEFORE_A_NUMBER, _AFTER_A_NUMBER)
    for sign, listed in phrases.items()
    for phrase in listed.split(", ")
}
_NUMBER = rf"(?:-?[\d.,]*\d|{'|'.join(CARDINALS)})\b"
_BEFORE, _AFTER = (
    "|".join(", ".join(phrases.values()).split(", "))
    for phrases in (_BEFORE_A_NUMBER, _AFTER_A_NUMBER)
)
_BOUND = lazy_pattern(
    rf"(?<!\S)(?:({_BEFORE}) (?=[$€£]|{_NUMBER})|({_NUMBER}(?: \S+)??) ({_AFTER})(?!\S))"
)
_RANGE = lazy_pattern(r"(?<!\S)(?:between (\S+) and|(\S+) (?:through|thru)) (\S+)")
_SHORT_FORMS = {"per cent": "%", "w o": "without", "mcg": "ug", "μ ": "u", "⁄ ": "", "minus ": "-"}
_SHORT_FORM = lazy_pattern(
    rf"(?<!\S)(?:(?:per cent|w o|mcg)(?!\S)|μ (?={SI_UNIT}\b)|⁄ |(?<!\d )minus (?=\d))"
)
_GREEK_LETTERS = lazy_pattern(r"(?<!\S)([α-ω])([α-ω])(?= [a-z])")
_CUES = {*(max(phrase.split(), key=len) for phrase in _SIGN_OF), "between", "through", "thru"}
_CUES |= {"cent", "w", "mcg", "minus"}
_SIGN_WORDS = {"+": "positive", "-": "negative"}
_SIGNS = {"positive": "+", "negative": "-", "plus": "+", "minus": "-"}


def respelt(text: str) -> str:
    """A label in which tokens keep what its punctuation says.

    >>> respelt("7,5 mg"), respelt("1,2-diol"), respelt("5'-UTR"), respelt("Rh(+)")
    ('7.5 mg', '1,2-diol', '5 prime UTR', 'Rh+')
    """
    if not _MAY_BE_RESPELT.search(text):
        return text
    text = _DECIMAL_COMMA.sub(_with_point, text)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return text if _OPENING_QUOTE.search(text) else _PRIMES.sub(_as_word, text)


def _with_point(found: re.Match[str]) -> str:
    """A comma also groups three digits, and joins places: `2,2 bipyridyl`, `types 1,2`."""
    whole, fraction = found[1], found[2]
    ends_descending = found.end() == len(found.string) and fraction.zfill(9) < whole.zfill(9)
    is_no_list = found["unit"] is not None or fraction[0] == "0" or ends_descending
    is_decimal = whole == "0" or (is_no_list and len(fraction) != 3)
    return f"{whole}.{fraction}" if is_decimal else found[0]


def _as_word(primes: re.Match[str]) -> str:
    return " prime " if primes[0].rstrip("-") in ("'", "’", "′") else " double prime "


def in_symbols(words: Words) -> Words:
    """A label's words with bounds, ranges and short forms written in one way.

    >>> in_symbols(("age", "65", "and", "over")), in_symbols(("between", "1", "and", "6"))
    (('age', '>', '=', '65'), ('1', 'to', '6'))
    """
    if _CUES.isdisjoint(words) and "".join(words).isascii():
        return words
    text = _BOUND.sub(_with_sign, " ".join(words))
    text = _RANGE.sub(_with_to, text)
    text = _SHORT_FORM.sub(lambda found: _SHORT_FORMS[found[0]], text)
    return tuple(_GREEK_LETTERS.sub(r"\1 \2", text).split())


def _with_sign(bound: re.Match[str]) -> str:
    return f"{_SIGN_OF[bound[1] or bound[3]]} {bound[2] or ''}"


def _with_to(found: re.Match[str]) -> str:
    low, high = found[1] or found[2], found[3]
    return f"{low} to {high}" if number(low) and number(high) else found[0]


def with_signs(words: Words, wanted: Set[str]) -> Words:
    """`cd 4+` for `cd 4 positive`, and `65+` for `> = 65`, if that is one of the wanted words."""
    joined: list[str] = []
    for word in words:
        if joined and word in _SIGNS and joined[-1] + _SIGNS[word] in wanted:
            joined[-1] += _SIGNS[word]
        elif joined[-2:] == [">", "="] and f"{word}+" in wanted:
            joined[-2:] = [f"{word}+"]
        else:
            joined.append(word)
    return tuple(joined)


def is_signed(word: str) -> bool:
    """`4+` and `rh-` are, and `c++` is a name."""
    return word[-1] in _SIGN_WORDS and word[-2:-1].isalnum()


def with_signs_spelt_out(words: Words) -> Words:
    """`cd 4 positive` for `cd 4+`."""
    if not any(sign in "".join(words) for sign in _SIGN_WORDS):
        return words
    parts = ((word[:-1], _SIGN_WORDS[word[-1]]) if is_signed(word) else (word,) for word in words)
    return tuple(word for part in parts for word in part)


def notations(labels: Iterable[Words], others: Set[str]) -> Iterator[tuple[Words, Words]]:
    """Labels in symbols, and with signs where the other vocabulary has the signed word."""
    signed = set(filter(is_signed, others))
    bare = {word[:-1] for word in signed}
    for label in labels:
        new = in_symbols(label)
        if new != label:
            yield label, new
        if not bare.isdisjoint(new) and (joined := with_signs(new, signed)) != new:
            yield label, joined
