"""What a matching task is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, NewType

from mamba_py.alignment.model import Alignment
from mamba_py.matching.decisions import Decisions
from mamba_py.ontology.model import Ontology
from mamba_py.settings import Only, ReadOptions, SolverName

Declared = NewType("Declared", frozenset[str])
"""The predicates of the rule file."""
EmbeddingModel = NewType("EmbeddingModel", str)
"""A name or a folder. Empty if there is none."""
OneToOne = NewType("OneToOne", bool)
Suggestions = NewType("Suggestions", Alignment)


@dataclass(frozen=True)
class Ontologies:
    source: Ontology
    target: Ontology


class Selection(NamedTuple):
    """The part of one ontology to report, as the user named it. Empty for the whole."""

    prefixes: tuple[str, ...] = ()
    branches: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    """The options other than the rules, checked and with their defaults."""

    solver: SolverName | None
    time_limit: float
    only: Only | None
    one_to_one: bool
    embeddings: str | None
    decisions: Decisions
    suggestions: Alignment
    reading: ReadOptions
    selections: tuple[Selection, Selection]
    """Of the source, then of the target."""
    metadata: Mapping[str, object]
