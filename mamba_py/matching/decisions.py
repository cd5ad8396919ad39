"""What a curator has settled."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from mamba_py.alignment.content import MappingSet, Record
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.relations import settles_equivalence
from mamba_py.ontology.names import local_name


class Subject(StrEnum):
    ENTITIES = "entities"
    WORDS = "words"
    MODIFIER = "modifier"
    NO_MATCH = "no_match"


class Decision(NamedTuple):
    """That two entities correspond, two words mean the same, a modifier can be ignored, or an
    entity has no equivalent; or not.

    Entities are IRIs. A modifier, or an entity without an equivalent, stands on the side that it
    belongs to, and the other is empty. The `relation` of two entities reads from `source` to
    `target`: `=`, `<`, `>` or the IRI of a predicate.
    """

    subject: Subject
    source: str
    target: str
    accepted: bool = True
    relation: str = "="

    @property
    def is_on_entities(self) -> bool:
        """Whether `source` and `target` are IRIs, and not words."""
        return self.subject in (Subject.ENTITIES, Subject.NO_MATCH)

    def __str__(self) -> str:
        return self.spelt(lambda _, iri: local_name(iri))

    def spelt(self, name: Callable[[str, str], str]) -> str:
        """`name` is given "source" or "target", and an IRI."""
        verdict = "accepted" if self.accepted else "rejected"
        if self.subject is Subject.ENTITIES:
            one, other = name("source", self.source), name("target", self.target)
            return f"{verdict} {one} {local_name(self.relation)} {other}"
        if self.subject is Subject.WORDS:
            return f'{verdict} the words "{self.source}" = "{self.target}"'
        side, own = ("source", self.source) if self.source else ("target", self.target)
        if self.subject is Subject.NO_MATCH:
            return f"{verdict} no match for {name(side, own)}"
        return f'{verdict} ignoring "{own}" in the {side}'


class NameTable(NamedTuple):
    """Accepted pairs, and with the relation `%` rejected ones."""

    file: str
    cells: Alignment


@dataclass(frozen=True)
class Decisions:
    """They bind as hard constraints, through the evidence `accepted`, `rejected` and the like.

    If they come from a file, `rows` has each row of a person's with the decision that it makes, if
    any, and `mapping_set` has the file's columns and metadata. Those in a table of names wait
    in `by_name` until the two inputs are at hand.
    """

    members: frozenset[Decision] = frozenset()
    rows: tuple[tuple[Decision | None, Record], ...] = field(default=(), compare=False, repr=False)
    mapping_set: MappingSet | None = field(default=None, compare=False, repr=False)
    by_name: NameTable | None = None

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

    def replaced_by(self, decisions: Iterable[Decision]) -> "Decisions":
        """Unless they come from a file of their own, those that stay keep their rows."""
        if isinstance(decisions, Decisions) and decisions.mapping_set:
            return decisions
        members = frozenset(decisions)
        rows = tuple(row for row in self.rows if row[0] is None or row[0] in members)
        return Decisions(members, rows, self.mapping_set)

    def binding(self) -> "Decisions":
        """Without those that are only reported, such as cross-references."""
        return Decisions.of(each for each in self.members if settles_equivalence(each.relation))

    def __iter__(self) -> Iterator[Decision]:
        return iter(sorted(self.members))

    def __len__(self) -> int:
        return len(self.members)


NO_DECISIONS = Decisions()
