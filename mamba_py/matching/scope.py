"""The entities that are reported. The others are still matched, and count as context."""

from dataclasses import replace
from typing import NamedTuple

from mamba_py.alignment.model import Alignment


class Scope(NamedTuple):
    """The IRIs of each side, or None for all that it has."""

    sources: frozenset[str] | None = None
    targets: frozenset[str] | None = None

    @property
    def is_limited(self) -> bool:
        return self.sources is not None or self.targets is not None

    def covers(self, source: str, target: str) -> bool:
        return (self.sources is None or source in self.sources) and (
            self.targets is None or target in self.targets
        )

    def limit(self, alignment: Alignment) -> Alignment:
        """The cells that it covers, of an alignment that runs from source to target."""
        cells = tuple(cell for cell in alignment if self.covers(cell.entity1, cell.entity2))
        return replace(alignment, correspondences=cells)


EVERYTHING = Scope()
