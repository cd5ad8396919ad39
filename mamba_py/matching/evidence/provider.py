"""One kind of evidence: how a rule file declares it, and how it is computed."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from mamba_py.arrays import Column
from mamba_py.logic.evidence import Judge, PredicateEvidence, Table, Test
from mamba_py.logic.program import NUMBER, Mode
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.workspace import needing

Columns: TypeAlias = Sequence[Column]
_Step = TypeVar("_Step", bound=Callable[..., Any])


class Provider(NamedTuple):
    """`step` gives the predicate's relation in a workspace."""

    name: str
    mode: Mode
    types: tuple[str, ...]
    step: Callable[..., PredicateEvidence]

    @property
    def declaration(self) -> str:
        return f"{self.mode} {self.name}({', '.join(self.types)})."


class Providers:
    """Those of one module.

    Each method takes a predicate as rules write it, and decorates the function that computes it.
    The types of that function's parameters are the provider's inputs.
    """

    def __init__(self) -> None:
        self._providers: list[Provider] = []

    def __iter__(self) -> Iterator[Provider]:
        return iter(self._providers)

    def across(self, predicate: str) -> Callable[[_Step], _Step]:
        """Columns in which each two of one type are of the first side and of the second."""
        return self._adding(predicate, Mode.OBSERVED, is_across=True)

    def within(self, predicate: str) -> Callable[[_Step], _Step]:
        """Columns of what holds inside either ontology, or a finished table."""
        return self._adding(predicate, Mode.OBSERVED)

    def test(self, predicate: str) -> Callable[[_Step], _Step]:
        return self._adding(predicate, Mode.TEST)

    def judge(self, predicate: str) -> Callable[[_Step], _Step]:
        return self._adding(predicate, Mode.JUDGE)

    def _adding(
        self, predicate: str, mode: Mode, *, is_across: bool = False
    ) -> Callable[[_Step], _Step]:
        name, *types = re.findall(r"\w+", predicate)

        def add(compute: _Step) -> _Step:
            @needing(Symbols, compute)
            def relation(
                symbols: Symbols, computed: Columns | PredicateEvidence
            ) -> PredicateEvidence:
                if isinstance(computed, Table | Test | Judge):
                    return computed
                return Table(
                    *(_turned(computed, types) if is_across and symbols.swapped else computed)
                )

            self._providers.append(Provider(name, mode, tuple(types), relation))
            return compute

        return add


def _turned(columns: Columns, types: Sequence[str]) -> Columns:
    turned = list(columns)
    for at in range(0, len(columns) - 1, 2):
        if types[at] == types[at + 1] != NUMBER:
            turned[at], turned[at + 1] = columns[at + 1], columns[at]
    return turned
