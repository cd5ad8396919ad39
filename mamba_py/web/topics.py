"""What the rows of the page are about."""

from typing import Any, Literal, NamedTuple, TypeAlias

from mamba_py.matching.decisions import Decision, Subject

Json: TypeAlias = dict[str, Any]
Verdict: TypeAlias = Literal["accepted", "rejected"]


class Topic(NamedTuple):
    """What a decision is about, without the verdict.

    An entity on its own is the topic of whether it has no match.
    """

    subject: Subject
    source: str
    target: str
    relation: str = "="

    @classmethod
    def of(cls, decision: Decision) -> "Topic":
        return cls(*decision[:3], decision.relation)

    @classmethod
    def pair(cls, source: str, target: str) -> "Topic":
        return cls(Subject.ENTITIES, source, target)

    @classmethod
    def alone(cls, is_target: bool, iri: str) -> "Topic":
        return cls(Subject.NO_MATCH, "", iri) if is_target else cls(Subject.NO_MATCH, iri, "")

    @property
    def is_on_entities(self) -> bool:
        return self.decision().is_on_entities

    @property
    def ends(self) -> list[tuple[bool, str]]:
        """Each entity or word, after whether it is of the target."""
        return [(at == 1, name) for at, name in enumerate((self.source, self.target)) if name]

    def decision(self) -> Decision:
        return Decision(self.subject, self.source, self.target, relation=self.relation)
