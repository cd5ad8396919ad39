"""Entities as an alignment file or a person should see them."""

from collections.abc import Callable
from dataclasses import replace

from mamba_py.alignment.content import Described
from mamba_py.alignment.model import Alignment
from mamba_py.lexicon.tokens import tokenise
from mamba_py.ontology.model import Entity, Label, Ontology
from mamba_py.ontology.names import local_name


def display_name(entity: Entity) -> str:
    """The best label, in English if there is a choice."""

    def rank(label: Label) -> tuple[int, bool]:
        return label.scope, label.language.partition("-")[0] not in ("", "en")

    return min(entity.labels, key=rank).text if entity.labels else local_name(entity.iri)


def described(alignment: Alignment, source: Ontology, target: Ontology) -> Alignment:
    """The alignment with the label and kind of each entity that the ontologies know."""
    mentioned = {iri for cell in alignment for iri in cell[:2]}
    entities = {
        entity.iri: Described(
            display_name(entity), "concept" if entity.is_concept else entity.kind.value
        )
        for entity in (*target.terms, *source.terms)
        if entity.iri in mentioned
    }
    return replace(alignment, entities={**alignment.entities, **entities})


def long_name(entity: Entity, side: int) -> str:
    """`1#Paper` for an entity of the source, with its label where that says something else."""
    local, label = local_name(entity.iri) or entity.iri, " ".join(display_name(entity).split())
    is_news = "".join(tokenise(label)) != "".join(tokenise(local))
    return f"{side}#{local}" + f' "{label}"' * is_news


def namer(source: Ontology, target: Ontology) -> Callable[[str], str]:
    """From an IRI to its long name."""
    known = {e.iri: (e, side) for side, each in ((2, target), (1, source)) for e in each.terms}
    return lambda iri: long_name(*known[iri]) if iri in known else local_name(iri)
