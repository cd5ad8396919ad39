"""What a matching task is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NewType

from mamba_py.matching.decisions import Decisions
from mamba_py.matching.outside import Background, Suggestions
from mamba_py.ontology.model import Ontology
from mamba_py.settings import Only, ReadOptions, SolverName

Declared = NewType("Declared", frozenset[str])
"""The predicates of the rule file."""
EmbeddingModel = NewType("EmbeddingModel", str)
"""A name or a folder. Empty if there is none."""
OneToOne = NewType("OneToOne", bool)


@dataclass(frozen=True)
class Backgrounds:
    all: tuple[Background, ...]


@dataclass(frozen=True)
class SecondOpinions:
    """The files of suggestions, each from source to target."""

    all: tuple[Suggestions, ...]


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
    background: tuple[Background, ...]
    suggestions: tuple[Suggestions, ...]
    suggestion_folders: tuple[Path, ...]
    """Each has a file of suggestions for each of many pairs."""
    reading: ReadOptions
    selections: tuple[Selection, Selection]
    """Of the source, then of the target."""
    metadata: Mapping[str, object]

    @property
    def outside_files(self) -> list[Path]:
        """The local files that the backgrounds and suggestions were read from."""
        paths = [each.path for each in self.background] + [each.path for each in self.suggestions]
        return [path for path in paths if path]
