"""Labels that look alike and say the opposite."""

import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mamba_py.arrays import Mask, mark
from mamba_py.lexicon.forms import GREEK, PREPOSITIONS, content_words, normal_forms
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.statistics import are_mostly
from mamba_py.lexicon.units import is_unit
from mamba_py.lexicon.wordnet import PartOfSpeech, Relation, read_wordnet

_NEGATORS = frozenset(["non", "not", "no", "without"])
_EXCEPTING = frozenset(["except", "excepting", "excluding", "excl"])
_NEGATING = ("non", "un", "in", "im", "ir", "il", "dis", "anti")
_PREFIXES = [
    *((prefix, "") for prefix in ("non", "un", "dis", "anti", "a", "an", "de")),
    *(pair.split("/") for pair in ["hyper/hypo", "pre/post", "inter/intra", "intra/extra"]),
    *(pair.split("/") for pair in ["endo/exo", "macro/micro", "over/under", "sub/super"]),
    *(pair.split("/") for pair in ["a/hypo", "a/hyper", "a/dys"]),
    *(
        pair.split("/")
        for pair in ["supra/infra", "supra/sub", "in/out", "in/ex", "up/down", "en/de"]
    ),
]
_INFIXES = [pair for pair in _PREFIXES if min(map(len, pair)) > 3]
"""Long enough to be known inside a word, as in `pseudohypoaldosteronism`."""
_PARTICLES = [
    ("from", "to"),
    ("in", "out"),
    ("min", "max"),
    ("start", "end"),
    ("before", "after"),
    ("and", "or"),
    ("on", "off"),
    ("in", "up"),
    ("<", ">"),
]
_ONE_WAY = ("<", ">", "→", "versus", "vs")
_SHORTEST_STEM = 3
_LAST_LETTER = chr(sys.maxunicode)
_GREEK_NAMES = frozenset(GREEK.values())


def opposites(words: Collection[str]) -> dict[str, set[str]]:
    """For each of the words, those among them that are its antonyms or have the opposite affix."""
    listed, wordnet = sorted(words), read_wordnet()
    related, bases = wordnet.related_lemmas(listed), wordnet.base_forms(listed)
    rows = (related.relation == Relation.ANTONYM).nonzero()[0].tolist()
    a, b = equal_words([related.lemma[row] for row in rows], bases.lemma)
    pairs = [
        (listed[i], listed[j]) for i, j in zip(related.word[rows][a], bases.word[b], strict=True)
    ]
    for one, other in _PREFIXES:
        prefixed = listed[bisect_left(listed, one) : bisect_left(listed, one + _LAST_LETTER)]
        stems = (word.removeprefix(one) for word in prefixed)
        pairs += [(one + stem, other + stem) for stem in stems if len(stem) >= _SHORTEST_STEM]
    pairs += [(w, w.replace(one, other)) for one, other in _INFIXES for w in listed if one in w]
    pairs += [(w, w[:-2] + ending) for w in listed if w.endswith("ee") for ending in ("er", "or")]
    lacking = (word.removesuffix("less") for word in listed if word.endswith("less"))
    pairs += [(f"{stem}less", stem + end) for stem in lacking for end in ("", "d", "ed", "ful")]
    found: dict[str, set[str]] = defaultdict(set)
    for one, other in (*pairs, *_PARTICLES):
        if one in words and other in words:
            found[one].add(other)
            found[other].add(one)
    return dict(found)


@lru_cache(maxsize=1 << 14)
def restricts(qualifier: tuple[str, ...]) -> bool:
    """Whether the words in a label's brackets make it another thing, and not only name its field.

    >>> [restricts(tuple(x.split())) for x in ("not working", "type 2", "left", "disorder")]
    [True, True, True, False]
    """
    if not (_NEGATORS | _EXCEPTING).isdisjoint(qualifier):
        return True
    if any(map(number, qualifier)):
        # Numbers with single letters are a classification's code, such as E00-E07.
        return {len(word) for word in qualifier if not number(word)} != {1}
    if len(qualifier) != 1:
        return False
    wordnet, modifiers = read_wordnet(), (PartOfSpeech.ADJECTIVE, PartOfSpeech.ADVERB)
    is_modifier = np.isin(wordnet.senses(qualifier).part_of_speech, modifiers).any()
    return bool(is_modifier and Relation.ANTONYM in wordnet.related_lemmas(qualifier).relation)


def are_opposed(one: Sequence[str], other: Sequence[str], known: Mapping[str, set[str]]) -> bool:
    """Whether one label negates the other, has an opposite word or a letter that the other lacks,
    or has the same words the other way round a preposition or with their opposites exchanged.
    """
    own, others = set(one).difference(other), set(other).difference(one)
    if not own and not others:
        return (
            _are_swapped(one, other) or _are_rebound(one, other, known) or _are_inverted(one, other)
        )
    if len(own) == len(others) and _singulars(sorted(own)) == _singulars(sorted(others)):
        return _are_swapped(_singulars(one), _singulars(other))
    return (
        any(not others.isdisjoint(known[word]) for word in own if word in known)
        or _negates(own, one, others)
        or _negates(others, other, own)
        or _excepts(own, one, other)
        or _excepts(others, other, one)
        or _has_own_letter(own, one, others)
        or _has_own_letter(others, other, own)
    )


def differ_in_voice(ones: Sequence[str], others: Sequence[str]) -> Mask:
    """For each two words: whether one ends as a doer does, and the other is a past participle.

    >>> differ_in_voice(["citing", "written", "cites"], ["cited", "writer", "cited"])
    array([ True,  True, False])
    """
    words = [*ones, *others]
    is_active = np.array([word.endswith(("ing", "er", "or")) for word in words], np.bool_)
    bases = read_wordnet().base_forms(words)
    is_passive = np.zeros(len(words), np.bool_)
    for at, part, lemma in zip(
        bases.word.tolist(), bases.part_of_speech.tolist(), bases.lemma, strict=True
    ):
        if (
            part == PartOfSpeech.VERB
            and lemma != words[at]
            and not words[at].endswith(("ing", "s"))
        ):
            is_passive[at] = True
    half = len(ones)
    differ: Mask = is_active[:half] & is_passive[half:] | is_passive[:half] & is_active[half:]
    return differ


def heads_exchanged(ones: Sequence[Sequence[str]], others: Sequence[Sequence[str]]) -> Mask:
    """For labels with the same words: whether their last two are nouns that have changed places, as
    in `milk chocolate` and `chocolate milk`.
    """
    words = [word for label in (*ones, *others) for word in label[-2:]]
    # An adjective may stand behind its noun, as in `pain acute`.
    is_noun = are_mostly(PartOfSpeech.NOUN, words)
    is_noun &= np.array([len(word) > 2 and not number(word) for word in words], np.bool_)
    # So may a proper name: `River Thames`.
    senses = read_wordnet().senses(words)
    is_noun &= mark(senses.word[~senses.is_capitalised], len(words))
    own, opposite = np.array(normal_forms(words), object).reshape(2, -1, 2)
    are_compounds = [PREPOSITIONS.isdisjoint((*a, *b)) for a, b in zip(ones, others, strict=True)]
    exchanged: Mask = (own == opposite[:, ::-1]).all(axis=1) & np.array(are_compounds, np.bool_)
    return exchanged & is_noun.reshape(2, -1, 2).all(axis=(0, 2))


def _singulars(words: Sequence[str]) -> list[str]:
    return [word.removesuffix("s") if len(word) > 3 else word for word in words]


def _negates(own: set[str], label: Sequence[str], others: set[str]) -> bool:
    if own.isdisjoint(_NEGATORS):
        return False
    # At the end, or before digits or `of`, `no` stands for "number".
    pairs = pairwise((*label, "0"))
    as_number = {word for word, after in pairs if word == "no" and (number(after) or after == "of")}
    if (own - as_number).isdisjoint(_NEGATORS) or own & _NEGATORS == {label[-1]}:
        return False
    return not any(w in _NEGATORS or w.startswith(_NEGATING) or w.endswith("less") for w in others)


def _excepts(own: set[str], label: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the label leaves out just what the other names: `foundries except steel`."""
    if own.isdisjoint(_EXCEPTING) or not (_NEGATORS | _EXCEPTING | {"than"}).isdisjoint(other):
        return False
    at = next(at for at, word in enumerate(label) if word in _EXCEPTING)
    return any(word in other and word not in label[:at] for word in label[at + 1 : at + 2])


def _has_own_letter(own: set[str], label: Sequence[str], others: set[str]) -> bool:
    """As in `vitamin A` and `interferon alpha`, but not an article, a Roman numeral, or another
    word's initial.
    """
    for word in own:
        is_letter = word.swapcase() != word if len(word) == 1 else word in _GREEK_NAMES
        if (
            is_letter
            and not any(x[0] == word or number(x) or _are_one_letter(word, x) for x in others)
            and word in content_words(label)
        ):
            return True
    return False


def _are_one_letter(one: str, other: str) -> bool:
    return one.translate(GREEK) == other.translate(GREEK) or (len(other) == 1 and other == one[0])


def _are_rebound(one: Sequence[str], other: Sequence[str], known: Mapping[str, set[str]]) -> bool:
    """In `A positive, B negative` each of two opposites belongs to a word beside it."""
    words = set(one)
    poles = {word for word in words if word in known and not known[word].isdisjoint(words)}
    if not poles or poles.issuperset(content_words(one)):
        return False
    # The word beside each may be the same, as in `HBs Ag positive, HBe Ag negative`.
    return differ_only_in(one, other, poles) or not are_bound_alike(one, other, poles)


def differ_only_in(one: Sequence[str], other: Sequence[str], words: set[str]) -> bool:
    """Whether the labels are word for word the same, except where both have one of these."""
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(a == b or {a, b} <= words for a, b in pairs)


def are_bound_alike(one: Sequence[str], other: Sequence[str], bound: Container[str]) -> bool:
    """Whether the `bound` words follow the same words in both labels, or precede the same."""

    def followers(label: Sequence[str]) -> list[tuple[str, str]]:
        return sorted(pair for pair in pairwise(("", *label)) if pair[1] in bound)

    return followers(one) == followers(other) or followers(one[::-1]) == followers(other[::-1])


def _are_inverted(one: Sequence[str], other: Sequence[str]) -> bool:
    """As `mg/kg` and `kg/mg` are, or `graft versus host` and `host versus graft`."""
    turned = set(pairwise(other[::-1])).difference(pairwise(other)).intersection(pairwise(one))
    around = {a for a, _ in turned} & {b for _, b in turned}
    return not around.isdisjoint(_ONE_WAY) or any(all(map(is_unit, x)) for x in turned)


def _are_swapped(one: Sequence[str], other: Sequence[str]) -> bool:
    def phrases(label: Sequence[str]) -> set[tuple[str, str]]:
        """Each word beside the preposition that governs it."""
        found, governor = set(), ""
        for word in label:
            governor = word if word in PREPOSITIONS else governor
            found.add((governor, word))
        return found

    ends_in_one = one[-1] in PREPOSITIONS or other[-1] in PREPOSITIONS
    return not ends_in_one and phrases(one) != phrases(other)
