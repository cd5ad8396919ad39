"""Evidence from the accents of two main names, which their words have lost."""

import unicodedata
from functools import cached_property

import numpy as np

from mamba_py.lexicon.phrases import phrase
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Scope

PROVIDERS = Providers()

_USUAL = 0.05
"""From this share of accented names on, an ontology does not just leave accents out."""


@PROVIDERS.across("otherAccents(entity, entity)")
def other_accents(symbols: Symbols, pairs: CandidatePairs) -> Columns:
    """`pêche` is not `péché`, but `cafe` is `café` in a file that has no accents."""
    first, second = map(_Accents, symbols.sides)

    def differ(one: int, other: int) -> bool:
        ones, others = first.names(one), second.names(other)
        if all(map(str.isascii, (*ones, *others))):
            return False
        ones, others = set(map(phrase, ones)), set(map(phrase, others))
        return (
            ones.isdisjoint(others)
            and not set(map(_bare, ones)).isdisjoint(map(_bare, others))
            and first.would_show(ones)
            and second.would_show(others)
        )

    rows = np.flatnonzero(pairs.similarities == 1)
    ones, others = (column.tolist() for column in pairs.such(rows))
    return pairs.such(rows[np.array([*map(differ, ones, others)], np.bool_)])


class _Accents:
    def __init__(self, side: Side) -> None:
        self._side = side

    def names(self, constant: int) -> set[str]:
        """Without those in capitals, which often lose their accents."""
        labels = self._side.ontology.entities[constant - self._side.start].labels
        return {x.text for x in labels if x.scope is Scope.PREFERRED and not x.text.isupper()}

    def would_show(self, names: set[str]) -> bool:
        """Whether these names would have accents if the words called for any."""
        return _have_accents(names) or self._are_usual

    @cached_property
    def _are_usual(self) -> bool:
        entities = range(self._side.start, self._side.label_start)
        accented = sum(_have_accents(self.names(entity)) for entity in entities)
        return accented > _USUAL * len(entities)


def _have_accents(names: set[str]) -> bool:
    return any(not name.isascii() and _bare(name) != name for name in names)


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
