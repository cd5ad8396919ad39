"""Other ways to write a label, which bring it closer to the labels of another vocabulary."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Set
from itertools import chain, filterfalse, pairwise
from operator import itemgetter
from typing import TypeAlias

from mamba_py import bounds
from mamba_py.arrays import among
from mamba_py.lexicon.forms import FUNCTION_WORDS, content_words
from mamba_py.lexicon.numbers import is_roman
from mamba_py.lexicon.wordnet import read_wordnet

Words: TypeAlias = tuple[str, ...]

_ACRONYM_LENGTHS = range(2, 6)
_RESTS = ((0, 2), (0, 1), (1, 1), (1, 0), (2, 0))
"""How many words may stand before and after an acronym."""
_initial = itemgetter(0)
_LONGEST_SYMBOL = 3


def compounds(labels: Collection[Words], others: Set[str]) -> Iterator[tuple[Words, Words]]:
    """Labels with two words made one: where the other vocabulary writes them together, or has a
    word for what WordNet lists them as a phrase for. `web site` gives `website`, and `last name`
    gives `last_name` if the others have `surname`. So does `date of birth` give `dateofbirth`.
    """
    neighbours = list(dict.fromkeys(chain.from_iterable(map(pairwise, labels))))
    wordnet = read_wordnet()
    phrases = wordnet.senses(["_".join(pair) for pair in neighbours])
    meanings = wordnet.senses(list(others)).synset
    meanings.sort()
    known = (neighbours[at] for at in phrases.word[among(meanings, phrases.synset)].tolist())
    joined = {pair: "_".join(pair) for pair in known}
    in_any_number = {*others, *(w[:-1] if w[-1] == "s" else w + "s" for w in others)}
    joined |= {
        (one, other): word
        for one, other in neighbours
        if (word := one + other) in in_any_number and _may_join(one, other)
    }
    starts = {one for one, _ in joined}
    for label in labels:
        if len(label) > 2 and (whole := "".join(label)) in others:
            yield label, (whole,)
        for at, pair in enumerate(() if starts.isdisjoint(label) else pairwise(label)):
            if pair in joined:
                yield label, (*label[:at], joined[pair], *label[at + 2 :])


def _may_join(one: str, other: str) -> bool:
    """`Apo E` is `ApoE`, but `protein S` is not `proteins`, nor `an oxic` `anoxic`."""
    is_lettered_word = len(other) == 1 and len(one) > _LONGEST_SYMBOL
    return other.isalpha() and not is_lettered_word and one not in ("an", "the")


def splits(labels: Collection[Words], others: Collection[str]) -> Iterator[tuple[Words, Words]]:
    """One-word labels that no dictionary has, cut into words that one has: `musicalbum`."""
    wordnet = read_wordnet()
    words = [label[0] for label in labels if len(label) == 1 and label[0] not in others]
    known = set(wordnet.senses(words).word.tolist())
    cuts = [
        (word, word[:at], word[at:])
        for number, word in enumerate(words)
        if number not in known and len(word) <= bounds.LONGEST_COMPOUND
        for at in range(3, len(word) - 2)
        if word[:at] in others or word[at:] in others
    ]
    parts = sorted({part for cut in cuts for part in cut[1:]})
    real = {parts[at] for at in wordnet.senses(parts).word.tolist()}
    yield from (((word,), (one, other)) for word, one, other in cuts if {one, other} <= real)


def acronyms(labels: Collection[Words], others: Collection[Words]) -> Iterator[tuple[Words, Words]]:
    """Labels with a run of words cut to its initials, where that gives one of the other labels.

    Two letters fit too many labels to stand alone; they need another word beside them.
    """
    rests: dict[str, set[frozenset[str]]] = defaultdict(set)
    for other in others:
        if len(other) <= 3:
            for word in other:
                if len(word) in _ACRONYM_LENGTHS and word not in FUNCTION_WORDS:
                    rest = frozenset(content_words(other)) - {word}
                    if rest or len(word) > 2:
                        rests[word].add(rest)
    beside = set().union(*chain.from_iterable(rests.values()))
    for label in labels if rests else ():
        if len(label) < 2:
            continue
        words = content_words(label)
        for run in (words, label) if len(words) < len(label) <= _ACRONYM_LENGTHS[-1] else (words,):
            if (short := "".join(map(_initial, run))) in rests and frozenset() in rests[short]:
                yield label, (short,)
        # The rest has two words at most, and they stand at the label's ends.
        if words[0] in beside or words[-1] in beside:
            initials = "".join(map(_initial, words))
            for before, after in _RESTS:
                if (short := initials[before : max(len(words) - after, 0)]) in rests:
                    front, back = words[:before], words[len(words) - after :]
                    if frozenset((*front, *back)) in rests[short]:
                        yield label, (*front, short, *back)


def numbered_initials(
    labels: Collection[Words], others: Collection[Words]
) -> Iterator[tuple[Words, Words]]:
    """Labels with one word cut to the initial that the other vocabulary writes before a number.

    `question 1 amount` gives `q 1 amount`, and `lumbar vertebra 2` gives `l vertebra 2`.
    """
    words = set(chain.from_iterable(labels))
    digits = set(filter(str.isdigit, words))
    wanted: dict[frozenset[str], set[str]] = defaultdict(set)
    for other in filterfalse(digits.isdisjoint, others):
        for letter, following in pairwise(other):
            if len(letter) == 1 and following in digits and (rest := {*other} - {letter}) <= words:
                wanted[frozenset(rest)].add(letter)
    numbers = digits.intersection(chain.from_iterable(wanted))
    known = set().union(*wanted)
    for label in filterfalse(numbers.isdisjoint, labels):
        for at, word in enumerate(label if len(set(label) - known) < 2 else ()):
            is_long = word.isalpha() and len(word) > 2 and not is_roman(word)
            if is_long and word[0] in wanted.get(frozenset(label) - {word}, ()):
                yield label, (*label[:at], word[0], *label[at + 1 :])
