"""What a curator has settled."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mamba_py.ontology.names import local_name


class Subject(StrEnum):
    ENTITIES = "entities"
    WORDS = "words"
    MODIFIER = "modifier"


class Decision(NamedTuple):
    """That two entities correspond, two words mean the same, or a modifier can be ignored; or not.

    Entities are IRIs. A modifier stands on the side that it belongs to, and the other is empty.
    """

    subject: Subject
    source: str
    target: str
    accepted: bool = True

    def __str__(self) -> str:
        verdict = "accepted" if self.accepted else "rejected"
        if self.subject is Subject.ENTITIES:
            return f"{verdict} 1#{local_name(self.source)} = 2#{local_name(self.target)}"
        if self.subject is Subject.WORDS:
            return f"{verdict} 1:{self.source} = 2:{self.target}"
        return f"{verdict} ignoring {f'1:{self.source}' if self.source else f'2:{self.target}'}"


@dataclass(frozen=True)
class Decisions:
    """They bind as hard constraints, through the evidence `accepted`, `rejected` and the like."""

    members: frozenset[Decision] = frozenset()

    @classmethod
    def of(cls, decisions: Iterable[Decision]) -> "Decisions":
        return cls(frozenset(decisions))

    @classmethod
    def on_entities(
        cls, accepted: Iterable[tuple[str, str]] = (), rejected: Iterable[tuple[str, str]] = ()
    ) -> "Decisions":
        """From pairs of a source IRI and a target IRI."""
        verdicts = ((accepted, True), (rejected, False))
        return cls.of(Decision(Subject.ENTITIES, *p, ok) for pairs, ok in verdicts for p in pairs)

    def __iter__(self) -> Iterator[Decision]:
        return iter(sorted(self.members))

    def __len__(self) -> int:
        return len(self.members)


NO_DECISIONS = Decisions()
