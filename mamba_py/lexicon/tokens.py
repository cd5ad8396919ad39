"""Labels split into normalised tokens.

Each character is given a shape, and one pattern cuts the string of shapes. So the same rules
serve every script, though `re` has no classes for letter case.
"""

import re
import unicodedata

from mamba_py.lexicon.memo import Memo

SIGNS = "+-#"
"""What a token may carry beside its letters or digits: `c++`, `c#`, `4-`, `-20`."""

# Shapes: A capital, a small letter, x letter without case, 0 digit, $ symbol, space separator.
# S, s, the apostrophe, parentheses, points, commas and signs stand for themselves.
_TOKEN = re.compile(
    r"""
      (?<=[ASas0]) ' (?: s(?![as]) | S(?![ASas]) )  # a possessive, which is dropped
    | (?P<token>
        (?:
            (?: (?<![^ (,])- )?                     # -20
            (?: (?<![0.,])0{1,3} (?:,000)+ (?![0,]) | 0+ | (?<![^ (-])(?=\.0) )
            (?: \.0+ )*                             # 20, 1,000, 7.5, .5, 1.2.3
          | (?<![ASas]) [AS]a[AS] (?![as]) (?![AS](?![as]))  # PhD, IgG
          | (?: (?<![ASas])[as] )?                  # the m of mRNA and the p of pH
            (?: [AS]{2,}s | [AS]+ ) (?![as])        # URLs, the XML of XMLFile
          | [AS]?[as]+
          | x+
        )
        (?:
            (?<=0) \++                              # CD4+CD25+
          | [+\#]+ (?![ASasx0+\#])                  # C++, C#
          | (?<![ASasx]{3}) - (?![ASasx0$-])        # CD4-, Cl-, but not "pre- and postnatal"
        )?
      | [$+]
      | (?<=\() - (?=\))                            # (-)-menthol
    )
    """,
    re.VERBOSE,
)
_PLAIN_WORDS = re.compile(r"[A-Za-z][a-z]*+(?:-[A-Za-z][a-z]*+)*+,?")
"""Most text is of this kind, and needs no shapes."""

_GREEK = "[\u0370-\u03ff]"
_LATIN_MEETS_GREEK = re.compile(f"(?<=[A-Za-z])(?={_GREEK})|(?<={_GREEK})(?=[A-Za-z])")

# These come before compatibility normalisation, which would turn them into letters or accents.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("™℠®©\N{ZERO WIDTH SPACE}", " ")
    | {"≥": ">=", "≤": "<="}
)
# These come after case folding, since Œ is "Oe" in Œuvre but "OE" in CŒUR.
_SPELLED_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ı": "i"})
# Unicode decomposes these, but they are letters of their own: мой is not мои.
_NOT_ACCENTED = "йЙїЇўЎ"


def tokenise(text: str) -> tuple[str, ...]:
    """The words, numbers and symbols of a label, in lower case and without accents.

    >>> tokenise("hasPCMember_2")
    ('has', 'pc', 'member', '2')
    >>> tokenise("Sjögren's CD4+ cells")
    ('sjogren', 'cd', '4+', 'cells')
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).translate(_PLAIN)
        text = _LATIN_MEETS_GREEK.sub(" ", text)
    tokens: list[str] = []
    for word in text.replace("_", " ").split():
        tokens += _CUTS[word]
    return tuple(tokens)


def _cut(word: str) -> tuple[str, ...]:
    if _PLAIN_WORDS.fullmatch(word):
        return tuple(word.lower().rstrip(",").split("-"))
    matches = _TOKEN.finditer(word.translate(_SHAPES))
    tokens = [word[match.start() : match.end()].casefold() for match in matches if match["token"]]
    return tuple(tokens if word.isascii() else [x.translate(_SPELLED_OUT) for x in tokens])


def _plain(character: str) -> str:
    """The character without its accents. Marks that belong to one script spell words, and stay."""
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category == "Cf" or (category[0] == "M" and name.startswith(("COMBINING", "VARIATION"))):
        return ""
    if category == "Pd" or name == "MINUS SIGN":
        return "-"
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category in ("Lu", "Ll", "Lt") and character not in _NOT_ACCENTED:
        base = unicodedata.normalize("NFD", character)[0]
        # The strokes of ø, ł and đ do not decompose; only the letter's name gives them away.
        stroked = re.match(r"LATIN (SMALL|CAPITAL) LETTER (\w) WITH", unicodedata.name(base, ""))
        if stroked:
            return stroked[2].lower() if base.islower() else stroked[2]
        return base
    return character


def _shape(character: str) -> str:
    category = unicodedata.category(character)
    if character in "Ss'().," + SIGNS:
        return character
    if category in ("Lu", "Lt"):
        return "A"
    if category == "Ll":
        return "a"
    if category == "Nd":
        return "0"
    if category[0] in "LMN":
        return "x"
    if character == "%" or (category in ("Sm", "Sc", "So") and character not in "|~"):
        return "$"
    return " "


_CUTS = Memo(_cut)
_PLAIN = Memo[int, str](lambda code: _plain(chr(code)))
_SHAPES = Memo[int, str](lambda code: _shape(chr(code)))
