"""Evidence from the several senses that WordNet gives a name of one word."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mamba_py.arrays import mark
from mamba_py.lexicon.statistics import ambiguity, differ_when_joined
from mamba_py.lexicon.wordnet import read_wordnet
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.labels import Form
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Entity, Kind, Scope

PROVIDERS = Providers()


class _OneWord:
    """The candidates that are compared by one word each, with those words."""

    def __init__(self, symbols: Symbols, index: LabelIndex, pairs: CandidatePairs) -> None:
        ones, others = pairs.compared[2:]
        self.compared = pairs.compared.take(index.lengths[ones] + index.lengths[others] == 2)
        self.ones, self.others = (
            symbols.texts(index.tokens[index.starts[labels]]) for labels in self.compared[2:]
        )


@PROVIDERS.across("ambiguousWords(label, label, number)")
def ambiguous_words(words: _OneWord) -> Columns:
    doubts = np.maximum(ambiguity(words.ones), ambiguity(words.others)).round(2)
    return [column[doubts > 0] for column in (*words.compared[2:], doubts)]


@PROVIDERS.across("phraseAgainstWord(label, label)")
def phrase_against_word(symbols: Symbols, index: LabelIndex, words: _OneWord) -> Columns:
    """One label was joined from a phrase that has a meaning of its own: `black bird`."""
    firsts, seconds, ones, others = words.compared
    joined = []
    ends = (symbols.first, firsts, ones), (symbols.second, seconds, others)
    for side, entities, labels in ends:
        rows = np.flatnonzero(index.rewording[labels] == Form.COMPOUND)
        for row, word in zip(rows.tolist(), symbols.words(labels[rows]), strict=True):
            given = (label.words for label in side.given[entities[row] - side.start])
            joined += [(row, x) for x in given if len(x) == 2 and ("".join(x),) == word]
    rows = np.array([row for row, _ in joined], np.int64)
    rows = rows[differ_when_joined([phrase for _, phrase in joined])]
    return ones[rows], others[rows]


@PROVIDERS.across("properNameAndWord(entity, entity)")
def proper_name_and_word(symbols: Symbols, index: LabelIndex, words: _OneWord) -> Columns:
    senses, size = read_wordnet().senses(words.ones), len(words.ones)
    has_both_senses = mark(senses.word[senses.is_capitalised], size)
    has_both_senses &= mark(senses.word[~senses.is_capitalised], size)
    first, second = map(_Capitals, symbols.sides)
    firsts, seconds, ones, others = words.compared
    has_both_senses &= index.content[ones] == index.content[others]

    def differ(row: int) -> bool:
        one, other = words.ones[row], words.others[row]
        capitals = {first.of(one, int(firsts[row])), second.of(other, int(seconds[row]))}
        # Nearly any two capitals stand for something, and `id` is mostly `ID`.
        return len(one) > 2 and capitals == {True, False}

    rows = np.array([*filter(differ, np.flatnonzero(has_both_senses).tolist())], np.int64)
    return firsts[rows], seconds[rows]


class _Capitals:
    """A capital says something only where most names of that kind of entity have none."""

    def __init__(self, side: Side) -> None:
        self._side = side

    def of(self, word: str, constant: int) -> bool | None:
        """Whether the entity is named by the word with a telling capital, or without any."""
        entity = self._side.ontology.entities[constant - self._side.start]
        names = set(_names(entity))
        if word in names:
            return False
        has_capital = not names.isdisjoint((word.title(), word.upper()))
        return True if has_capital and self._lead_of_small[entity.kind] > 0 else None

    @cached_property
    def _lead_of_small(self) -> Counter[Kind]:
        """By how many the names that start with a small letter outnumber the others."""
        lead = Counter[Kind]()
        for entity in self._side.ontology.entities:
            lead[entity.kind] += sum(1 if name[:1].islower() else -1 for name in _names(entity))
        return lead


def _names(entity: Entity) -> Iterator[str]:
    return (label.text for label in entity.labels if label.scope is Scope.PREFERRED)
