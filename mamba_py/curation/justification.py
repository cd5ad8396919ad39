"""How each correspondence came about, in the terms of SSSOM."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property

from mamba_py.alignment.content import Correspondence, Justification
from mamba_py.alignment.sssom_slots import CHAINING, COMPOSITE, LEXICAL, LOGICAL
from mamba_py.matching.symbols.labels import words_of
from mamba_py.ontology.model import Entity, Label, Ontology, Scope
from mamba_py.ontology.names import identifier


class Justifier:
    """Gives a cell the plainest kind of evidence that it has, of those that the rules declare.

    Only SSSOM asks for this, so nothing is worked out before a cell is asked about.
    """

    def __init__(
        self,
        source: Ontology,
        target: Ontology,
        declared: Container[str],
        between: Mapping[tuple[str, str], str],
    ) -> None:
        """`between` has the IRI of the background's term that links two entities."""
        self._between = between
        self._sides = _Side(source), _Side(target)
        self._declared = declared

    def __call__(self, cell: Correspondence) -> Justification:
        one, other = (side.terms.get(iri) for side, iri in zip(self._sides, cell[:2], strict=True))
        if one is None or other is None or cell.relation != "=":
            return Justification(COMPOSITE)
        if "assertedEquivalent" in self._declared and _names(one, other, lambda e: e.equivalents):
            return Justification(LOGICAL)
        by_label = self._by_label(one, other)
        if by_label and by_label.kind == LEXICAL:
            return by_label
        if "sameIri" in self._declared and one.iri == other.iri:
            return Justification(LOGICAL)
        if "refersTo" in self._declared and (code := _names(one, other, lambda e: e.xrefs)):
            return Justification(LEXICAL, code)
        if "sharedXref" in self._declared and (shared := set(one.xrefs) & set(other.xrefs)):
            return Justification(CHAINING, min(shared))
        if term := self._between.get(cell[:2]):
            return Justification(CHAINING, identifier(term))
        return by_label or Justification(COMPOSITE)

    def _by_label(self, one: Entity, other: Entity) -> Justification | None:
        # Most labels are equal as they stand, and reading their words takes far longer.
        for normalise in (str.casefold, lambda text: " ".join(words_of(text))):
            if shared := _shared_label(one, other, normalise):
                break
        else:
            return None
        text, labels = shared
        sides = list(zip(self._sides, labels, strict=True))
        # Among namesakes it was not the name that chose, but their places or other evidence.
        is_unique = all(side.entities_per_name[label.text.casefold()] <= 1 for side, label in sides)
        subject_field, object_field = (side.fields.get(label.scope, "") for side, label in sides)
        return Justification(LEXICAL if is_unique else COMPOSITE, text, subject_field, object_field)


class _Side:
    """Holds no axioms, since it lives as long as the alignment does."""

    def __init__(self, ontology: Ontology) -> None:
        self._entities, self._mentioned = ontology.entities, ontology.mentioned
        self.fields = ontology.label_fields

    @cached_property
    def terms(self) -> Mapping[str, Entity]:
        return {term.iri: term for term in (*self._entities, *self._mentioned)}

    @cached_property
    def entities_per_name(self) -> Counter[str]:
        return Counter(
            name
            for entity in self._entities
            for name in {x.text.casefold() for x in entity.labels if x.scope < Scope.EXACT}
        )


def _shared_label(
    one: Entity, other: Entity, normalise: Callable[[str], str]
) -> tuple[str, tuple[Label, Label]] | None:
    """The best text that both have as a label, with each one's label."""
    ones, others = (
        {normalise(x.text): x for x in sorted(entity.labels, key=lambda x: -x.scope)}
        for entity in (one, other)
    )
    shared = filter(None, ones.keys() & others.keys())
    best = min(shared, key=lambda text: (ones[text].scope + others[text].scope, text), default="")
    return (best, (ones[best], others[best])) if best else None


def _names(one: Entity, other: Entity, references: Callable[[Entity], Iterable[str]]) -> str:
    """The identifier of either that the other has among its references, if there is one."""
    for naming, named in ((one, other), (other, one)):
        if (listed := references(naming)) and (code := identifier(named.iri)) in listed:
            return code
    return ""
