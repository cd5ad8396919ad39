"""Entities with equal labels: the same content words, in any order and inflection."""

from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Column, Hashes, Ints, Pairs, chain, join, join_rare
from mamba_py.matching.candidates.comparability import Kinds, Languages
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.criteria import Criteria


class Compared(NamedTuple):
    """Entities of the first and the second side, each with one of its labels."""

    firsts: Ints
    seconds: Ints
    first_labels: Ints
    second_labels: Ints

    def take(self, rows: Column) -> "Compared":
        return Compared(*(column[rows] for column in self))

    def plus(self, other: "Compared") -> "Compared":
        return Compared(*map(chain, zip(self, other, strict=True)))


class EqualLabels:
    def __init__(
        self, index: LabelIndex, kinds: Kinds, languages: Languages, criteria: Criteria
    ) -> None:
        self._index = index
        self._kinds = kinds
        self._languages = languages
        self._most_pairs = criteria.most_pairs.get("equalLabel", 0)
        self._keys = index.content + index.numbers
        self.everywhere = self.in_contexts(
            index.named, index.names, np.zeros(len(index.names), np.uint64)
        )
        """Without the labels that would bring together too many pairs."""

    def in_contexts(self, entities: Ints, labels: Ints, contexts: Hashes) -> Compared:
        """Among these entities, those with an equal label in an equal context."""
        keys = self._keys[labels] + contexts
        ones, others = self._by_side(entities)
        i, j = join_rare(keys[ones], keys[others], self._most_pairs)
        found = Compared(entities[ones[i]], entities[others[j]], labels[ones[i]], labels[others[j]])
        return found.take(
            self._kinds.are_comparable(*found[:2]) & self._languages.agree(*found[2:])
        )

    def among(self, labels: Ints) -> Pairs:
        """The equal ones among these labels, however many entities have them."""
        if not self._most_pairs:
            return chain([]), chain([])
        ones, others = (labels[side] for side in self._by_side(labels))
        i, j = join(self._keys[ones], self._keys[others])
        agree = self._languages.agree(ones[i], others[j])
        return ones[i][agree], others[j][agree]

    def _by_side(self, constants: Ints) -> Pairs:
        is_first = constants < self._index.second_start
        return np.flatnonzero(is_first), np.flatnonzero(~is_first)
