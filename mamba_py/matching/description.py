"""Entities as an alignment file or a person should see them."""

from dataclasses import replace

from mamba_py.alignment.model import Alignment, Described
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
        for entity in (*target.entities, *source.entities)
        if entity.iri in mentioned
    }
    return replace(alignment, entities={**alignment.entities, **entities})
