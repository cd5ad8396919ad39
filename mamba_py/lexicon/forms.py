"""Normal forms: which words differ only in inflection or in how a number is written."""

import re
from collections.abc import Sequence

from mamba_py.lexicon.numbers import ORDINAL_ENDINGS, number
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet

PREPOSITIONS = frozenset(
    ["of", "by", "for", "in", "on", "at", "to", "from", "with", "as", "about", "into", "per"]
)
FUNCTION_WORDS = PREPOSITIONS | {
    "the",
    "an",
    "and",
    "is",
    "are",
    "was",
    "be",
    "been",
    "has",
    "have",
}
"""English words that join the others. `a` is one only by its place: see `content_words`."""

_TENSES = ({"is", "was"}, {"are", "were"}, {"has", "had"})
_JOIN_ALIKE = [
    *({"of", preposition} for preposition in PREPOSITIONS),
    {"in", "on", "at", "into"},
    {"to", "into"},
    {"to", "for"},
    {"to", "with"},
    {"on", "about"},
    {"by", "from"},
    {"by", "per"},
    {"by", "with"},
    {"and", "with"},
]
IDLE_SOMEWHERE = FUNCTION_WORDS | ORDINAL_ENDINGS
"""A label without these has only content words."""
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "sigma tau upsilon phi chi psi omega"
)
GREEK = dict(enumerate(_GREEK_NAMES.split(), ord("α")))
_SYMBOLS = GREEK | {ord("%"): "percent", ord("°"): "degree", ord("♯"): "sharp", ord("♭"): "flat"}
_AMERICAN = {"is": "iz", "our": "or", "ae": "e", "oe": "e", "re": "er"}
_BRITISH = re.compile(
    r"is(?<=...is)(?=ation|e[dr]?$|ing$)|our(?<=...our)(?=$|al)|ae(?=..)|oe(?=..)|re(?<=[bt]re)$"
)
_PLURAL = re.compile(r"s$(?<=\w{3}s)(?<![siu]s)|e$(?<=\w\wae)")


def content_words(words: Sequence[str]) -> Sequence[str]:
    """The words that carry a label's meaning, or all of them if none would be left."""
    if IDLE_SOMEWHERE.isdisjoint(words):
        return words
    kept = []
    before = ""
    for at, word in enumerate(words, 1):
        is_article = word == "a" and before in FUNCTION_WORDS and at < len(words)
        is_ending = word in ORDINAL_ENDINGS and before.isdigit()
        # At the start of a name this is seldom the verb, and often a symbol: `Be alloy`.
        is_symbol = word == "be" and at == 1
        if is_symbol or not (word in FUNCTION_WORDS or is_article or is_ending):
            kept.append(word)
        before = word
    return kept or words


def join_differently(one: str, other: str) -> bool:
    """Whether both are prepositions or `and` that cannot stand for each other, or two tenses.

    >>> join_differently("by", "to"), join_differently("in", "at"), join_differently("of", "to")
    (True, False, False)
    """
    both = {one, other}
    if both in _TENSES:
        return True
    return both <= PREPOSITIONS | {"and"} and not any(both <= alike for alike in _JOIN_ALIKE)


def head_word(words: Sequence[str]) -> str:
    """What the label is a kind of: the last real word before a preposition."""
    head = ""
    for word in words:
        if word in PREPOSITIONS and head:
            break
        if word not in FUNCTION_WORDS and len(word) > 1 and not number(word):
            head = word
    return head


def normal_forms(words: Sequence[str]) -> list[str]:
    """Numbers as digits, Greek letters by name, nouns in the singular, and American spelling."""
    forms = [_PLURAL.sub("", word) for word in words]
    bases = read_wordnet().base_forms(words)
    singulars: dict[int, str] = {}
    for at, part, lemma in zip(
        bases.word.tolist(), bases.part_of_speech.tolist(), bases.lemma, strict=True
    ):
        # WordNet lists some plurals as nouns of their own, and makes `pas` of `pass`.
        if part == PartOfSpeech.NOUN and len(lemma) > 2 and not words[at].endswith("ss"):
            known = singulars.get(at, words[at])
            singulars[at] = lemma if known == words[at] or lemma == forms[at] else known
    return [
        number(word)
        or _american(singulars.get(at, form) if len(word) > 1 else word.translate(_SYMBOLS))
        for at, (word, form) in enumerate(zip(words, forms, strict=True))
    ]


def _american(word: str) -> str:
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], word) if len(word) > 4 else word
