"""What became of the terms that an ontology has retired."""

from functools import cached_property
from typing import NamedTuple

from mamba_py.alignment.prefixes import PrefixMap
from mamba_py.matching.description import display_name
from mamba_py.matching.spelling import spell_term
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
