"""The five kinds of token evidence in section 5 of the MAMBA paper.

Four are functions of two vocabularies. They return positions `(i, j)` in the left and the right
one, sorted and distinct. Swapping the sides mirrors every result. What a pair is worth is for the
rule file to say.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mamba_py import bounds
from mamba_py.arrays import Ints, Pairs, distinct, group_rows, join, join_rare
from mamba_py.lexicon.edits import within_edits
from mamba_py.lexicon.notation import is_signed
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.tokens import SIGNS
from mamba_py.lexicon.wordnet import read_wordnet


def equal_words(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """The same word on both sides."""
    return join(*_numbered(left, right))


def synonyms(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """Different words that share a WordNet synset, in any sense and part of speech.

    A word has the synsets of all its base forms, as in NLTK's `wordnet.synsets`. So two
    inflections of one word, such as `paper` and `papers`, are synonyms too.
    """
    wordnet = read_wordnet()
    left_senses, right_senses = wordnet.senses(left), wordnet.senses(right)
    a, b = join(left_senses.synset, right_senses.synset)
    i, j = left_senses.word[a], right_senses.word[b]
    left_numbers, right_numbers = _numbered(left, right)
    rows = distinct(i, j)
    rows = rows[left_numbers[i[rows]] != right_numbers[j[rows]]]
    return i[rows], j[rows]


def close_spellings(
    left: Sequence[str], right: Sequence[str], limit: float
) -> tuple[Ints, Ints, NDArray[np.float64]]:
    """Different words whose Levenshtein distance over the longer length is at most `limit`.

    The third array holds that ratio. Numbers are left out: 10001 is no way to spell 10000.
    So are words with a sign.
    """
    none = np.empty(0, dtype=np.int64)
    found = [(none, none, np.empty(0))]
    right_groups = list(_by_length(right))
    for rows, row_words in _by_length(left):
        for columns, column_words in right_groups:
            shorter, longer = sorted((len(row_words[0]), len(column_words[0])))
            allowed = _allowed_edits(longer, limit)
            if allowed < max(1, longer - shorter):
                continue
            for row, column, edits in within_edits(row_words, column_words, allowed):
                differ = edits > 0
                found.append((rows[row[differ]], columns[column[differ]], edits[differ] / longer))
    i, j, distance = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((j, i))
    return i[order], j[order], distance[order]


def initials(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """A single letter on either side, and a longer word that starts with it.

    Only alphabets with letter case have initials: a Chinese character is a word. Nor is `c` the
    initial of `c++`.
    """
    left_short, right_long = _letters_and_their_words(left, right)
    right_short, left_long = _letters_and_their_words(right, left)
    i, j = np.concatenate((left_short, left_long)), np.concatenate((right_long, right_short))
    order = np.lexsort((j, i))
    return i[order], j[order]


def shared_modifiers(left: Pairs, right: Pairs) -> tuple[Ints, Ints, Ints]:
    """Left head, right head and count, for heads with two or more modifiers in common, sorted.

    Each side is distinct pairs of a modifier and its head, and one modifier has one number on
    both. Modifiers beyond a bound on cost are not counted.
    """
    i, j = join_rare(left[0], right[0], bounds.MOST_PAIRS_PER_MODIFIER)
    ones, others = left[1][i], right[1][j]
    rows, groups = group_rows((ones, others), len(ones))
    counts = np.bincount(groups, minlength=len(rows))
    return ones[rows[counts > 1]], others[rows[counts > 1]], counts[counts > 1]


def _numbered(left: Sequence[str], right: Sequence[str]) -> Pairs:
    """Both vocabularies as numbers that are equal where the words are."""
    seen: dict[str, int] = {}
    both = np.array([seen.setdefault(word, len(seen)) for word in (*left, *right)], np.int64)
    return both[: len(left)], both[len(left) :]


def _by_length(words: Sequence[str]) -> Iterator[tuple[Ints, list[str]]]:
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for position, word in enumerate(words):
        if word and not number(word) and not is_signed(word):
            by_length[len(word)].append(position)
    for positions in by_length.values():
        yield np.array(positions, dtype=np.int64), [words[position] for position in positions]


def _allowed_edits(length: int, limit: float) -> int:
    # Decided on the quotient that callers see: the product can fall just short of a whole number.
    edits = round(length * min(limit, 1.0))
    return edits if edits / length <= limit else edits - 1


def _letters_and_their_words(letters: Sequence[str], words: Sequence[str]) -> Pairs:
    short = [n for n, word in enumerate(letters) if len(word) == 1 and word.swapcase() != word]
    long = [n for n, word in enumerate(words) if len(word.rstrip(SIGNS)) > 1]
    i, j = equal_words([letters[n] for n in short], [words[n][0] for n in long])
    return np.array(short, dtype=np.int64)[i], np.array(long, dtype=np.int64)[j]
