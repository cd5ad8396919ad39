"""Finding an entity again from an IRI that was stored before its file changed."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import TypeAlias

from mamba_py.ontology.model import Kind, Ontology
from mamba_py.ontology.names import identifier
from mamba_py.ontology.schemas.nodes import Schema, SchemaOntology, split_iri
from mamba_py.ontology.schemas.renumbering import Renumbering
from mamba_py.ontology.vocabulary import OBO

_Guess: TypeAlias = Callable[[str], str | None]

_UNDERSCORED_ID = re.compile(rf"({re.escape(OBO)}[^#]+?)(_#|#_)(.+)")


def finder(ontology: Ontology, opposite: Ontology | None = None) -> Callable[[str], str | None]:
    """From a stored IRI to the IRI that its entity has in `ontology`, or None if it has none.

    A schema's node is known by its file's name and its path, whatever became of the other nodes,
    and an OBO entity by each IRI that tools make of its identifier.
    Give the other ontology of a pair as `opposite`: two files may have one name, and an entity of
    the one must not be taken for an earlier version of the other's.
    """
    known = {entity.iri for entity in ontology.terms}
    if isinstance(ontology, SchemaOntology):
        guess = _node_guess(ontology.schema)
    else:
        guess = _obo_guess(ontology)

    @cache
    def others() -> set[str]:
        return {entity.iri for entity in opposite.entities} if opposite else set()

    @cache
    def moved() -> dict[str, str]:
        """A relative IRI takes its file's address, of which only the name outlasts a move."""
        local = [iri for iri in known if iri.startswith("file:")]
        by_name = {iri.rpartition("/")[2]: iri for iri in local}
        return by_name if len(by_name) == len(local) else {}

    def find(iri: str) -> str | None:
        if iri in known:
            return iri
        today = moved().get(iri.rpartition("/")[2]) if iri.startswith("file:") else guess(iri)
        return today if today in known and iri not in others() else None

    return find


def pair_finder(
    source: Ontology, target: Ontology
) -> Callable[[str, str], tuple[str | None, str | None]]:
    """Like `finder`, for a stored IRI of the source and one of the target together."""
    apart = finder(source, target), finder(target, source)
    alike = finder(source), finder(target)

    def find(one: str, other: str) -> tuple[str | None, str | None]:
        # Two files with one name and one tree share their IRIs, until either of them changes.
        were_alike = split_iri(one) and one.partition("#")[0] == other.partition("#")[0]
        in_source, in_target = alike if were_alike else apart
        return in_source(one), in_target(other)

    return find


def _node_guess(schema: Schema) -> _Guess:
    own = split_iri(schema.iri)
    renumbering = cache(partial(Renumbering, schema))

    def guess(iri: str) -> str | None:
        stored = split_iri(iri)
        if not own or not stored or stored.file != own.file or stored.digest == own.digest:
            return None
        path = renumbering().path_today(stored)
        return path and f"{schema.iri}#{path}"

    return guess


def _obo_guess(ontology: Ontology) -> _Guess:
    @cache
    def relations_by_xref() -> dict[str, list[str]]:
        found = defaultdict(list)
        for entity in ontology.terms:
            for xref in entity.xrefs if entity.kind is not Kind.CLASS else ():
                found[xref].append(entity.iri)
        return found

    def guess(iri: str) -> str | None:
        if not iri.startswith(OBO) and not ontology.iri.startswith(OBO):
            return None
        # A relation takes its IRI from one of its xrefs, and tools differ on which.
        if len(relations := relations_by_xref().get(identifier(iri), [])) == 1:
            return relations[0]
        # `AA:a_b` is `AA_#a_b` in OBO's specification, and `AA#_a_b` in the OWL API.
        parts = _UNDERSCORED_ID.fullmatch(iri)
        return parts[1] + parts[2][::-1] + parts[3] if parts else None

    return guess
