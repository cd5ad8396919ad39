"""Knowledge from outside the two ontologies, as it is read: backgrounds and suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from mamba_py.alignment.model import Alignment
from mamba_py.credentials import without_credentials
from mamba_py.matching.given_alignment import fitted
from mamba_py.matching.owner_names import with_iris
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Entity, Ontology
from mamba_py.ontology.reader import OntologyInput, read_ontology
from mamba_py.settings import ReadOptions
from mamba_py.sources import Location, local_path


@dataclass(frozen=True, eq=False)
class Background:
    """What matching needs of a third ontology. A term is its position in `terms`."""

    terms: tuple[Entity, ...]
    parents: Sequence[tuple[int, ...]]
    """For each term, the classes, properties or broader concepts directly above it."""
    name: str = field(repr=False)
    path: Path | None = field(repr=False)


@dataclass(frozen=True, eq=False)
class Suggestions:
    """One file of second opinions. A row that denies an equivalence is a cell with `%`."""

    name: str
    cells: Alignment
    path: Path | None = None
    may_be_certain: bool = False
    """Whether a confidence of 1 means certainty, as it does in MELT's input alignment."""

    def between(self, source: Ontology, target: Ontology) -> "Suggestions":
        """From source to target and with today's IRIs. Unknown entities get a warning."""
        cells = with_iris(self.cells, source, target, self.name, keep_unknown=True)
        return replace(self, cells=fitted(cells, source, target, self.name))


BackgroundInput: TypeAlias = OntologyInput | Background
SuggestionsInput: TypeAlias = Location | Alignment | Suggestions


def read_background(given: BackgroundInput, reading: ReadOptions) -> Background:
    if isinstance(given, Background):
        return given
    ontology = read_ontology(given, reading)
    hierarchy = Hierarchy(ontology)
    parents = [a + b for a, b in zip(hierarchy.parents, hierarchy.broader, strict=True)]
    parents += [()] * len(ontology.mentioned)
    name = without_credentials(given) if isinstance(given, str | PathLike) else "a background"
    return Background(ontology.terms, parents, name, ontology.path)


def read_suggestions(given: SuggestionsInput, unnamed: str = "") -> Suggestions:
    """`unnamed` is what explanations call an alignment that is no file."""
    if isinstance(given, Suggestions):
        return given
    if not isinstance(given, str | PathLike):
        if not isinstance(given, Alignment):
            raise TypeError(f"expected a path, URL or Alignment, not {type(given).__name__}")
        return Suggestions(unnamed, given)
    from mamba_py.alignment.formats import read_alignment

    path = local_path(given)
    cells = read_alignment(given, keep_negated=True)
    return Suggestions(without_credentials(given), cells, path and path.absolute())
