"""Ways in which two different words are related, beyond those of the MAMBA paper.

Each function takes two vocabularies and returns positions in them, some with a score.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import TypeAlias

import numpy as np
from rapidfuzz.distance import Prefix

from mamba_py import bounds
from mamba_py.arrays import Floats, Ints, Mask, Pairs, chain, distinct, group_rows, join, mark
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.wordnet import PartOfSpeech, Relation, Senses, read_wordnet

Scored: TypeAlias = tuple[Ints, Ints, Floats]

_PREFIX_LENGTHS = range(2, 7)


def shared_senses(left: Sequence[str], right: Sequence[str]) -> Scored:
    """Words of one synset, with the log of the product of its ranks among their senses."""
    ones, others = map(read_wordnet().senses, (left, right))
    a, b = join(ones.synset, others.synset)
    return _least(ones.word[a], others.word[b], np.log(ones.rank[a] * others.rank[b]))


def same_lemma(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """Forms of one word, as `writes` and `written` are."""
    ones, others = map(read_wordnet().base_forms, (left, right))
    a, b = equal_words(ones.lemma, others.lemma)
    rows = distinct(ones.word[a], others.word[b])
    return ones.word[a][rows], others.word[b][rows]


def derivations(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """One word is derived from the other or pertains to it: `reviewer`, `pulmonary`."""
    wordnet = read_wordnet()

    def one_way(sources: Sequence[str], targets: Sequence[str]) -> Pairs:
        related, bases = wordnet.related_lemmas(sources), wordnet.base_forms(targets)
        a, b = equal_words(related.lemma, bases.lemma)
        is_related = related.relation[a] != Relation.ANTONYM
        return related.word[a[is_related]], bases.word[b[is_related]]

    return _both_ways(one_way, left, right)


def pertainyms(left: Sequence[str], right: Sequence[str], rarest_sense: int) -> Pairs:
    """An adjective pertains to a common sense of the other word: `cutaneous` to `skin`."""
    wordnet = read_wordnet()

    def one_way(adjectives: Sequence[str], nouns: Sequence[str]) -> Pairs:
        related, senses = wordnet.related_lemmas(adjectives), wordnet.senses(nouns)
        a, b = join(related.synset, senses.synset)
        is_meant = (related.relation[a] == Relation.PERTAINYM) & (senses.rank[b] <= rarest_sense)
        is_meant &= senses.part_of_speech[b] == PartOfSpeech.NOUN
        return related.word[a[is_meant]], senses.word[b[is_meant]]

    return _both_ways(one_way, left, right)


def are_prefixed_adjectives(words: Sequence[str]) -> Mask:
    """Whether each word pertains to a noun, and still does so without its first letters.

    >>> are_prefixed_adjectives(["intracellular", "cellular"]).tolist()
    [True, False]
    """

    def pertaining(adjectives: Sequence[str]) -> set[tuple[int, str]]:
        related = read_wordnet().related_lemmas(adjectives)
        rows = np.flatnonzero(related.relation == Relation.PERTAINYM).tolist()
        return {(int(related.word[row]), related.lemma[row]) for row in rows}

    nouns = sorted(pertaining(words))
    rests = [(at, noun, words[at][cut:]) for at, noun in nouns for cut in _PREFIX_LENGTHS]
    found = pertaining([rest for _, _, rest in rests])
    prefixed = [at for row, (at, noun, _) in enumerate(rests) if (row, noun) in found]
    return mark(np.array(prefixed, np.int64), len(words))


def _both_ways(
    relation: Callable[[Sequence[str], Sequence[str]], Pairs],
    left: Sequence[str],
    right: Sequence[str],
) -> Pairs:
    (i, j), (back_j, back_i) = relation(left, right), relation(right, left)
    i, j = chain((i, back_i)), chain((j, back_j))
    rows = distinct(i, j)
    return i[rows], j[rows]


def kinds(left: Sequence[str], right: Sequence[str], rarest_sense: int) -> Scored:
    """A common sense of one word is directly a kind of one of the other's. Scored as senses are."""
    wordnet = read_wordnet()

    def one_way(lower: Senses, upper: Senses) -> tuple[Ints, Ints, Floats]:
        rows, hypernyms = wordnet.hypernyms(lower.synset)
        a, b = join(hypernyms, upper.synset)
        common = np.maximum(lower.rank[rows[a]], upper.rank[b]) <= rarest_sense
        a, b = rows[a[common]], b[common]
        return lower.word[a], upper.word[b], np.log(lower.rank[a] * upper.rank[b])

    ones, others = wordnet.senses(left), wordnet.senses(right)
    (i, j, rarity), (back_j, back_i, back) = one_way(ones, others), one_way(others, ones)
    return _least(chain((i, back_i)), chain((j, back_j)), np.concatenate((rarity, back)))


def shared_stems(
    left: Sequence[str], right: Sequence[str], shortest: int, greatest_share: float
) -> Scored:
    """Words that differ only in their endings, with the share of letters in those."""
    found: set[tuple[int, int]] = set()
    # Where a stem is too frequent, as `hydr` is, longer ones take over.
    for length in (shortest, shortest + 2, shortest + 5):
        ones, others = (_by_stem(words, length) for words in (left, right))
        for stem in ones.keys() & others.keys():
            if max(len(ones[stem]), len(others[stem])) <= bounds.MOST_WORDS_PER_STEM:
                found.update(product(ones[stem], others[stem]))
    rows = [
        (i, j, endings)
        for i, j in sorted(found)
        if 0 < (endings := _share_of_endings(left[i], right[j])) <= greatest_share
    ]
    ones_at, others_at, scores = np.array(rows, np.float64).reshape(-1, 3).T
    return ones_at.astype(np.int64), others_at.astype(np.int64), scores


def _share_of_endings(one: str, other: str) -> float:
    return 1 - 2 * Prefix.similarity(one, other) / (len(one) + len(other))


def _by_stem(words: Sequence[str], length: int) -> dict[str, list[int]]:
    stems: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        if len(word) >= length and word.isalpha():
            stems.setdefault(word[:length], []).append(at)
    return stems


def _least(i: Ints, j: Ints, scores: Floats) -> Scored:
    first, groups = group_rows((i, j), len(i))
    least = np.full(len(first), np.inf)
    np.minimum.at(least, groups, scores)
    return i[first], j[first], least
