"""The two ontologies of a matching task, in an order that does not depend on which came first."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from mamba_py.arrays import Column
from mamba_py.logic.evidence import Table
from mamba_py.matching.decisions import Decisions
from mamba_py.matching.side import Side
from mamba_py.ontology.model import Ontology


class Pair(Sequence[str]):
    """The names of all constants, and what evidence is computed from.

    Evidence is computed from `first` to `second` and only then turned to run from source to
    target. That is why swapping the two gives exactly the mirrored alignment.
    """

    def __init__(
        self, source: Ontology, target: Ontology, decisions: Decisions, *, derive: bool
    ) -> None:
        self.swapped = _precedes(target, source)
        first, second = (target, source) if self.swapped else (source, target)
        self.first = Side(first, 1 + self.swapped, 0, derive=derive)
        self.second = Side(second, 2 - self.swapped, self.first.end, derive=derive)
        self.sides = (self.first, self.second)
        self.source, self.target = self.sides[::-1] if self.swapped else self.sides
        self.decisions = decisions

    def __len__(self) -> int:
        return self.second.end

    def __getitem__(self, constant: Any) -> Any:
        if not 0 <= constant < len(self):
            raise IndexError(constant)
        return self.side(constant).name(constant)

    def side(self, constant: int) -> Side:
        return self.first if constant < self.first.end else self.second

    def constants(self, kind: str) -> dict[str, int]:
        """The entities, labels or tokens by name. An entity also answers to `1#` and its IRI."""
        found: dict[str, int] = {}
        for side in self.sides:
            bounds = {
                "entity": (side.start, side.label_start),
                "label": (side.label_start, side.word_start),
                "token": (side.word_start, side.end),
            }
            found |= {side.name(at): at for at in range(*bounds.get(kind, (0,)))}
            if kind == "entity":
                found |= {f"{side.number}#{iri}": at for iri, at in side.entity_constants.items()}
        return found

    def across(self, firsts: Column, seconds: Column, *more: Column) -> Table:
        """A table whose first two columns go from source to target."""
        return Table(*((seconds, firsts) if self.swapped else (firsts, seconds)), *more)

    def within(self, columns: Callable[[Side], Sequence[Column]]) -> Table:
        """A table of what holds inside either ontology."""
        return Table(*map(np.concatenate, zip(*map(columns, self.sides), strict=True)))


def _precedes(one: Ontology, other: Ontology) -> bool:
    if (one.iri, one.entities) != (other.iri, other.entities):
        return (one.iri, one.entities) < (other.iri, other.entities)
    return _spell(one.axioms - other.axioms) < _spell(other.axioms - one.axioms)


def _spell(part: object) -> str:
    """Like `repr`, but with sets sorted, so that the hash seed does not show."""
    if isinstance(part, frozenset):
        return f"{{{','.join(sorted(map(_spell, part)))}}}"
    if is_dataclass(part):
        inside = ",".join(_spell(getattr(part, field.name)) for field in fields(part))
        return f"{type(part).__name__}({inside})"
    return repr(part)
