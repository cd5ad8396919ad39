"""Term, Token Path and WordNet, after their descriptions by Gal, Roitman and Sagi.

Each gives a dense array with a row for each entity of the source.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from mamba_py.arrays import Floats, flatten
from mamba_py.errors import MambaError
from mamba_py.lexicon.forms import content_words
from mamba_py.lexicon.jiang_conrath import jiang_conrath
from mamba_py.lexicon.rewording import Words
from mamba_py.lexicon.similarity import equal_words
from mamba_py.lexicon.soundex import soundex
from mamba_py.matching.symbols.labels import normalised_labels
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Ontology

MAX_PAIRS = 40_000_000
"""Of entities, of labels or of words. One array of them takes 320 MB."""

WordSimilarity: TypeAlias = Callable[[Sequence[str], Sequence[str]], Floats]
LabelSimilarity: TypeAlias = Callable[[Sequence[Words], Sequence[Words]], Floats]


def term(source: Ontology, target: Ontology) -> Floats:
    """The mean of the labels' edit similarity and the share of their words that sound alike."""

    def compare(ones: Sequence[Words], others: Sequence[Words]) -> Floats:
        found = _word_by_word(ones, others, _same_sound)
        found += _edit_similarity(*([" ".join(x) for x in side] for side in (ones, others)))
        found /= 2
        return found

    return _closest_labels(source, target, compare)


def token_path(source: Ontology, target: Ontology) -> Floats:
    """The mean of how alike the words of two entities are spelt, and those of their paths."""
    own = _closest_labels(source, target, lambda a, b: _word_by_word(a, b, _edit_similarity))
    return (own + _word_by_word(_paths(source), _paths(target), _edit_similarity)) / 2


def wordnet(source: Ontology, target: Ontology) -> Floats:
    """The mean Jiang-Conrath similarity of each word to its closest in the other label."""
    return _closest_labels(source, target, lambda a, b: _word_by_word(a, b, jiang_conrath))


def _labels(ontology: Ontology) -> list[list[Words]]:
    return [
        [tuple(content_words(label.words)) for label in normalised_labels(entity)]
        for entity in ontology.entities
    ]


def _paths(ontology: Ontology) -> list[Words]:
    """The words of each entity and of everything above it."""
    hierarchy = Hierarchy(ontology)
    words = [{word for label in labels for word in label} for labels in _labels(ontology)]
    paths = []
    for entity in range(len(words)):
        reached, level = {entity}, {entity}
        while level:
            level = {
                above for at in level for above in (*hierarchy.parents[at], *hierarchy.broader[at])
            } - reached
            reached |= level
        paths.append(tuple(set().union(*(words[at] for at in reached))))
    return paths


def _closest_labels(source: Ontology, target: Ontology, compare: LabelSimilarity) -> Floats:
    _check_size(len(source.entities), len(target.entities), "entities")
    ones, others = _labels(source), _labels(target)
    left, right = (sorted({label for own in side for label in own}) for side in (ones, others))
    _check_size(len(left), len(right), "labels")
    by_row = _combine(np.maximum, compare(left, right), _positions(ones, left))
    return _combine(np.maximum, by_row.T, _positions(others, right)).T


def _word_by_word(ones: Sequence[Words], others: Sequence[Words], alike: WordSimilarity) -> Floats:
    """The mean, over the words of both, of each word's similarity to its closest in the other."""
    left, right = (sorted({word for words in side for word in words}) for side in (ones, others))
    _check_size(len(left), len(right), "words")
    rows, columns = _positions(ones, left), _positions(others, right)
    similarity = alike(left, right)
    sums = _combine(np.add, _combine(np.maximum, similarity.T, columns).T, rows)
    sums += _combine(np.add, _combine(np.maximum, similarity, rows).T, columns).T
    lengths = (np.array([len(words) for words in side], np.int32) for side in (rows, columns))
    sums /= np.add.outer(*lengths).clip(1)
    return sums


def _positions(groups: Sequence[Sequence[object]], items: Sequence[object]) -> list[list[int]]:
    position = {item: at for at, item in enumerate(items)}
    return [sorted({position[item] for item in group}) for group in groups]


def _combine(operation: np.ufunc, values: Floats, groups: list[list[int]]) -> Floats:
    """For each group of rows, their sum or maximum, which is 0 for an empty group."""
    owners, members = flatten(groups)
    places = np.arange(len(owners)) - np.searchsorted(owners, owners)
    values = np.ascontiguousarray(values)
    combined = np.zeros((len(groups), values.shape[1]))
    # All first members at once, then all second ones: `reduceat` is slow along this axis.
    for place in range(places.max(initial=-1) + 1):
        at = np.flatnonzero(places == place)
        part = values[members[at]]
        combined[owners[at]] = operation(part, combined[owners[at]], out=part) if place else part
    return combined


def _edit_similarity(left: Sequence[str], right: Sequence[str]) -> Floats:
    return np.asarray(
        cdist(left, right, scorer=Levenshtein.normalized_similarity, dtype=np.float64), np.float64
    )


def _same_sound(left: Sequence[str], right: Sequence[str]) -> Floats:
    same = np.zeros((len(left), len(right)))
    same[equal_words(list(map(soundex, left)), list(map(soundex, right)))] = 1
    return same


def _check_size(left: int, right: int, what: str) -> None:
    if left * right > MAX_PAIRS:
        raise MambaError(
            f"this matcher compares all pairs, and {left:,} by {right:,} {what} are more than its "
            f"limit of {MAX_PAIRS:,} pairs; the matcher mamba has no limit"
        )
