"""What a comparison of alignments finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mamba_py.comparison.weighted_vote import Estimate, IriPairs
from mamba_py.matrix.model import SimilarityMatrix


class Origin(StrEnum):
    GIVEN = "given"
    MAP = "map"
    CESM = "cesm"


class VotedPair(NamedTuple):
    """A pair of entities that some alignment has."""

    entity1: str
    entity2: str
    label1: str
    label2: str
    probability: float
    similarity: float
    found_by: tuple[int, ...]
    """Positions in `Comparison.alignments`."""


class TrueScore(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Ranked:
    """One alignment and its scores."""

    name: str
    origin: Origin
    links: IriPairs
    estimate: Estimate
    predictors: Mapping[str, float]
    """`mcd`, `mwbm`, `q` and the other match predictors."""
    shared: tuple[int, ...]
    """How many cells it has in common with each of `Comparison.alignments`."""
    unique: int
    """How many of its cells no other has."""
    least_certain: tuple[VotedPair, ...]
    true: TrueScore | None = None
    """Against a reference, if there was one."""

    @property
    def size(self) -> int:
        return len(self.links)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "origin": self.origin,
            "size": self.size,
            **{f"estimated_{name}": score for name, score in self.estimate._asdict().items()},
            **(self.true._asdict() if self.true else {}),
            **self.predictors,
            "shared": self.shared,
            "unique": self.unique,
            "least_certain": [cell._asdict() for cell in self.least_certain],
        }


@dataclass(frozen=True)
class Comparison:
    alignments: tuple[Ranked, ...]
    """Best first, by estimated F1."""
    agreed: tuple[VotedPair, ...]
    """The cells that all alignments have, not counting empty ones."""
    disputed: tuple[VotedPair, ...]
    """All other cells, those with a probability nearest to 1/2 first."""
    matrix: SimilarityMatrix
    matcher: str
    beta: float
    notes: tuple[str, ...]
    """A sentence for each search that was cut short."""

    def as_json(self) -> dict[str, object]:
        return {
            "alignments": [alignment.as_json() for alignment in self.alignments],
            "matcher": self.matcher,
            "beta": self.beta,
            "notes": self.notes,
            "agreed": len(self.agreed),
            "disputed": [cell._asdict() for cell in self.disputed],
        }
