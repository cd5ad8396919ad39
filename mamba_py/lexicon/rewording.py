"""Other ways to write a label, which bring it closer to the labels of another vocabulary."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Set
from itertools import chain, pairwise
from typing import TypeAlias

from mamba_py import bounds
from mamba_py.arrays import among
from mamba_py.lexicon.forms import FUNCTION_WORDS, content_words
from mamba_py.lexicon.wordnet import read_wordnet

Words: TypeAlias = tuple[str, ...]

_ACRONYM_LENGTHS = range(2, 6)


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
        if (word := one + other) in in_any_number and other.isalpha()
    }
    starts = {one for one, _ in joined}
    for label in labels:
        if len(label) > 2 and (whole := "".join(label)) in others:
            yield label, (whole,)
        for at, pair in enumerate(() if starts.isdisjoint(label) else pairwise(label)):
            if pair in joined:
                yield label, (*label[:at], joined[pair], *label[at + 2 :])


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
    starts = {word[:2] for word in rests}
    for label in labels:
        words = content_words(label)
        initials = "".join([word[0] for word in words])
        if len(words) < len(label) <= _ACRONYM_LENGTHS[-1]:
            every_initial = "".join([word[0] for word in label])
            if frozenset() in rests.get(every_initial, ()):
                yield label, (every_initial,)
        # The rest has two words at most, so the run starts among the first three.
        for at in range(min(3, len(words) - 1)):
            if initials[at : at + 2] in starts:
                for end in range(max(at + 2, len(words) - 2 + at), len(words) + 1):
                    short = initials[at:end]
                    if short in rests and frozenset((*words[:at], *words[end:])) in rests[short]:
                        yield label, (*words[:at], short, *words[end:])


def numbered_initials(
    labels: Collection[Words], others: Collection[Words]
) -> Iterator[tuple[Words, Words]]:
    """Labels with one word cut to the initial that the other vocabulary writes before a number.

    `question 1 amount` gives `q 1 amount`, and `lumbar vertebra 2` gives `l vertebra 2`.
    """
    digits = set(filter(str.isdigit, set().union(*labels)))
    wanted = {
        (letter, frozenset(other) - {letter})
        for other in others
        if not digits.isdisjoint(other)
        for letter in {a for a, b in pairwise(other) if len(a) == 1 and b in digits}
    }
    numbers = {word for _, rest in wanted for word in rest & digits}
    for label in labels:
        for at, word in enumerate(() if numbers.isdisjoint(label) else label):
            if word.isalpha() and len(word) > 2 and (word[0], frozenset(label) - {word}) in wanted:
                yield label, (*label[:at], word[0], *label[at + 1 :])
