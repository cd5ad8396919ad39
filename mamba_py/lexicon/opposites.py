"""Labels that look alike and say the opposite."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from mamba_py.lexicon.forms import PREPOSITIONS, content_words
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.wordnet import Relation, read_wordnet

_NEGATORS = frozenset(["non", "not", "no", "without"])
_NEGATING = ("non", "un", "in", "im", "ir", "il", "dis", "anti")
_PREFIXES = [
    *((prefix, "") for prefix in ("non", "un", "dis", "anti", "a", "de")),
    *(pair.split("/") for pair in ["hyper/hypo", "pre/post", "inter/intra", "intra/extra"]),
    *(pair.split("/") for pair in ["endo/exo", "macro/micro", "over/under", "sub/super"]),
    *(
        pair.split("/")
        for pair in ["supra/infra", "supra/sub", "in/out", "in/ex", "up/down", "en/de"]
    ),
]
_PARTICLES = [
    ("from", "to"),
    ("in", "out"),
    ("min", "max"),
    ("start", "end"),
    ("before", "after"),
    ("<", ">"),
]
_SHORTEST_STEM = 3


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
        stems = (word.removeprefix(one) for word in listed if word.startswith(one))
        pairs += [(one + stem, other + stem) for stem in stems if len(stem) >= _SHORTEST_STEM]
    pairs += [(w, w[:-2] + ending) for w in listed if w.endswith("ee") for ending in ("er", "or")]
    found: dict[str, set[str]] = defaultdict(set)
    for one, other in (*pairs, *_PARTICLES):
        if one in words and other in words:
            found[one].add(other)
            found[other].add(one)
    return dict(found)


def are_opposed(one: Sequence[str], other: Sequence[str], known: Mapping[str, set[str]]) -> bool:
    """Whether one label negates the other, has an opposite word or a letter that the other lacks,
    or has the same words the other way round a preposition.
    """
    own, others = set(one).difference(other), set(other).difference(one)
    if not own and not others:
        return _are_swapped(one, other)
    return (
        any(not others.isdisjoint(known[word]) for word in own & known.keys())
        or _negates(own, one, others)
        or _negates(others, other, own)
        or _has_own_letter(own, one, others)
        or _has_own_letter(others, other, own)
    )


def _negates(own: set[str], label: Sequence[str], others: set[str]) -> bool:
    # At the end, `no` stands for "number".
    if own.isdisjoint(_NEGATORS) or own & _NEGATORS == {label[-1]}:
        return False
    return not any(w in _NEGATORS or w.startswith(_NEGATING) or w.endswith("less") for w in others)


def _has_own_letter(own: set[str], label: Sequence[str], others: set[str]) -> bool:
    """As in `vitamin A`, but not an article, a Roman numeral or another word's initial."""
    return any(
        len(word) == 1
        and word.swapcase() != word
        and word in content_words(label)
        and not any(other[0] == word or other.isdigit() for other in others)
        for word in own
    )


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
