"""Correspondences, and alignments as sets of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class Correspondence(NamedTuple):
    """Two IRIs and their relation: `=`, `<` (the first is narrower), `>`, `?` or another."""

    entity1: str
    entity2: str
    relation: str = "="
    confidence: float = 1.0


@dataclass(frozen=True)
class Alignment:
    """Correspondences from the ontology with the IRI `source` to the one with the IRI `target`."""

    correspondences: tuple[Correspondence, ...]
    source: str = ""
    target: str = ""

    def __len__(self) -> int:
        return len(self.correspondences)

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)
