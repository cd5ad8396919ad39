"""The cells and decisions on terms that a new release has retired, and what replaces those."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.prefixes import PrefixMap
from mamba_py.curation.wording import spell_relation, spell_term
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.description import display_name
from mamba_py.ontology.graph import reach
from mamba_py.ontology.model import Entity, Ontology


class ObsoleteTerm(NamedTuple):
    iri: str
    label: str
    replaced_by: tuple[str, ...]
    """Where a replacement has been replaced in turn, the last one."""
    consider: tuple[str, ...]
    """Terms that may fit in its place, for a person to choose from."""
    sentence: str


class ObsoleteUse(NamedTuple):
    """A cell or decision that names an obsolete term of the `side` `source` or `target`."""

    item: Correspondence | Decision
    side: str
    iri: str
    label: str
    replaced_by: tuple[str, ...]
    consider: tuple[str, ...]
    sentence: str

    def as_json(self) -> dict[str, object]:
        kind = "decision" if isinstance(self.item, Decision) else "correspondence"
        fields = self._asdict()
        return {kind: fields.pop("item")._asdict(), **fields}


class ObsoleteTerms:
    """Describes the terms that one ontology has retired."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._prefixes = PrefixMap({}, ontology.prefixes)

    def __contains__(self, iri: str) -> bool:
        """Whether the ontology has this term, or once had it."""
        return iri in self._live or iri in self._ontology.retired

    def describe(self, iri: str) -> ObsoleteTerm:
        links, retirements = self._ontology.replaced_by, self._ontology.retirements
        chain = sorted(map(str, reach({iri}, lambda term: links.get(str(term), ()))))
        last = tuple(term for term in chain if term != iri and term not in links)
        successors = tuple(
            term for term in last if term in self._live or term not in self._ontology.obsolete
        )
        advised = {other for term in chain for other in retirements.consider.get(term, ())}
        consider = tuple(sorted(advised.difference(successors)))
        sentence = f"{self.name(iri)} is {'superseded' if iri in self._live else 'obsolete'}"
        if successors:
            sentence += f" and replaced by {' and '.join(map(self.name, successors))}"
        else:
            sentence += ", with no replacement"
        if consider:
            sentence += f"; consider {' or '.join(map(self.name, consider))}"
        return ObsoleteTerm(iri, self._label(iri), successors, consider, sentence)

    def name(self, iri: str) -> str:
        return spell_term(iri, self._label(iri), self._prefixes)

    def _label(self, iri: str) -> str:
        if iri in self._live:
            return display_name(self._live[iri])
        return self._ontology.retirements.labels.get(iri, "")

    @cached_property
    def _live(self) -> dict[str, Entity]:
        return {term.iri: term for term in self._ontology.terms}


def on_obsolete_terms(
    items: Iterable[Correspondence | Decision], source: Ontology, target: Ontology
) -> list[ObsoleteUse]:
    """One for each obsolete, merged or superseded term that these name, in either direction."""
    sides = {"source": source, "target": target}
    terms = {side: ObsoleteTerms(ontology) for side, ontology in sides.items()}
    found = []
    for item in items:
        ends = _ends(item)
        if not any(iri in ontology.retired for iri in ends for ontology in (source, target)):
            continue
        # Two releases share their IRIs, and a term is obsolete only on the side that says so.
        placed = max(
            (dict(zip(order, ends, strict=True)) for order in (sides, reversed(sides))),
            key=lambda placed: sum(iri in terms[side] for side, iri in placed.items()),
        )
        what = _spell(item, [terms[side].name(iri) for side, iri in placed.items() if iri])
        for side, iri in placed.items():
            if iri in sides[side].retired:
                term = terms[side].describe(iri)
                sentence = f"In the {side}, {term.sentence}. It is in {what}."
                found.append(ObsoleteUse(item, side, *term._replace(sentence=sentence)))
    return found


def _ends(item: Correspondence | Decision) -> tuple[str, ...]:
    if isinstance(item, Correspondence):
        return item.entity1, item.entity2
    return item[1:3] if item.subject in (Subject.ENTITIES, Subject.NO_MATCH) else ()


def _spell(item: Correspondence | Decision, names: list[str]) -> str:
    pair = f" {spell_relation(item.relation)} ".join(names)
    if isinstance(item, Correspondence):
        return f"the correspondence {pair}"
    if item.subject is Subject.NO_MATCH:
        return f"the decision that it has {'no' if item.accepted else 'a'} match"
    return f"the decision to {'accept' if item.accepted else 'reject'} {pair}"
