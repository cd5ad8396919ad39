"""Evidence from the accents of two main names, which their words have lost."""

import unicodedata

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
    rows = np.flatnonzero(
        np.isin(pairs.firsts, list(first.accented)) | np.isin(pairs.seconds, list(second.accented))
    )
    differ = []
    for one, other in zip(*(column.tolist() for column in pairs.such(rows)), strict=True):
        ones, others = first.names(one), second.names(other)
        differ.append(
            first.is_deliberate(one)
            and second.is_deliberate(other)
            and ones.isdisjoint(others)
            and not set(map(_bare, ones)).isdisjoint(map(_bare, others))
        )
    return pairs.such(rows[np.array(differ, np.bool_)])


class _Accents:
    def __init__(self, side: Side) -> None:
        self._side = side
        self.accented = {
            constant
            for constant, entity in enumerate(side.ontology.entities, side.start)
            for text, _, scope in entity.labels
            if scope is Scope.PREFERRED and not text.isascii() and _bare(text) != text
        }

    def is_deliberate(self, constant: int) -> bool:
        """Whether the entity's name would show its accents."""
        return constant in self.accented or len(self.accented) > _USUAL * len(self._side.given)

    def names(self, constant: int) -> set[str]:
        labels = self._side.ontology.entities[constant - self._side.start].labels
        # Capitals are often written without their accents.
        return {
            phrase(x.text) for x in labels if x.scope is Scope.PREFERRED and not x.text.isupper()
        }


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
