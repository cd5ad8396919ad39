"""Build mamba_py/lexicon/data/statistics.pack from the packed WordNet, byte for byte.

    python scripts/build_statistics.py [OUTPUT]

| array | holds |
|---|---|
| endings | two endings, as `a/b` in alphabetical order |
| related_percent | of the pairs of words that differ in just these endings, how many are related |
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
    return {
        "endings": np.array(list(percents), f"S{2 * LONGEST_ENDING + 1}"),
        "related_percent": np.array(list(percents.values()), np.uint8),
    }


def descendants() -> NDArray[np.uint8]:
    wordnet = read_wordnet()
    _, above = wordnet.ancestors(np.arange(len(wordnet.synset_tag_counts())))
    return np.array([(int(count) ** 8).bit_length() - 1 for count in np.bincount(above)], np.uint8)


if __name__ == "__main__":
    write_pack(
        Path(sys.argv[1]) if sys.argv[1:] else PACK, {**endings(), "descendants": descendants()}
    )
