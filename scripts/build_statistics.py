"""Build mamba_py/lexicon/data/statistics.pack from the packed WordNet, byte for byte.

    python scripts/build_statistics.py [OUTPUT]

| array | holds |
|---|---|
| endings | two endings, as `a/b` in alphabetical order |
| related_percent | of the pairs of words that differ in just these endings, how many are related |
| contrasting_endings | two endings that differ in their first letter, and join no related words |
| category | for each synset of nouns, the number of its broad category, or 0 |
| descendants | for each synset, the whole part of 8 log2 of the number of synsets at or below it |
"""

import sys
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mamba_py.lexicon import relatedness
from mamba_py.lexicon.pack import write_pack
from mamba_py.lexicon.statistics import PACK, endings_of
from mamba_py.lexicon.wordnet import read_wordnet

SHORTEST_STEM = 4
LONGEST_ENDING = 6
SHORTEST_CONTRAST = 4
FILE_OF_BROADEST_NOUNS = 3
MOST = 0.75
PRIOR = 2
"""Unrelated pairs that every two endings start with, so that a few examples prove little."""


def endings() -> dict[str, NDArray[Any]]:
    words = sorted(word for word in read_wordnet().lemmas() if word.isalpha())
    related = {
        (i, j)
        for relation in (relatedness.shared_senses, relatedness.derivations)
        for i, j in zip(*(column.tolist() for column in relation(words, words)[:2]), strict=True)
    }
    by_stem = defaultdict(list)
    for at, word in enumerate(words):
        for length in range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word) + 1):
            by_stem[word[:length]].append(at)
    seen: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    for stem, members in by_stem.items():
        for i, j in combinations(members, 2):
            if words[i][: len(stem) + 1] != words[j][: len(stem) + 1]:
                key = endings_of(words[i], words[j])
                seen[key] += 1
                hits[key] += (i, j) in related
    percents = {
        key: 100 * hits[key] // (seen[key] + PRIOR) for key in sorted(+hits) if hits[key] > 1
    }
    contrasting = sorted(key for key in seen if not hits[key] and _differ_in_first_letter(key))
    return {
        "contrasting_endings": np.array(contrasting, f"S{2 * LONGEST_ENDING + 1}"),
        "endings": np.array(list(percents), f"S{2 * LONGEST_ENDING + 1}"),
        "related_percent": np.array(list(percents.values()), np.uint8),
    }


def _differ_in_first_letter(key: str) -> bool:
    one, other = key.split("/")
    return len(one) >= SHORTEST_CONTRAST and one[1:] == other[1:]


def descendants() -> NDArray[np.uint8]:
    wordnet = read_wordnet()
    _, above = wordnet.ancestors(np.arange(len(wordnet.synset_tag_counts())))
    return np.array([(int(count) ** 8).bit_length() - 1 for count in np.bincount(above)], np.uint8)


def categories() -> NDArray[np.uint8]:
    """WordNet files its broadest nouns apart. `animal` belongs with its kinds, `thing` nowhere."""
    wordnet = read_wordnet()
    synsets = np.arange(len(wordnet.synset_tag_counts()))
    files, (below, above) = wordnet.categories(synsets), wordnet.ancestors(synsets)
    found = files.astype(np.uint8)
    for broadest in np.flatnonzero(files == FILE_OF_BROADEST_NOUNS).tolist():
        kinds = np.bincount(files[below[above == broadest]])
        kinds[FILE_OF_BROADEST_NOUNS] = 0
        found[broadest] = kinds.argmax() if kinds.max() > MOST * kinds.sum() else 0
    return found


if __name__ == "__main__":
    arrays = {**endings(), "descendants": descendants(), "category": categories()}
    write_pack(Path(sys.argv[1]) if sys.argv[1:] else PACK, arrays)
