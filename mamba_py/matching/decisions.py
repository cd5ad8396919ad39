"""What a curator has settled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Decisions:
    """Correspondences as (source IRI, target IRI) that must be, or must not be, in the result."""

    accepted: frozenset[tuple[str, str]] = frozenset()
    rejected: frozenset[tuple[str, str]] = frozenset()


NO_DECISIONS = Decisions()
