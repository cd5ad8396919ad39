"""What a published alignment says about where it came from."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from mamba_py.alignment.authorship import is_marked
from mamba_py.alignment.content import Correspondence, Justification, Provenance, Release
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, PrefixMap, namespace
from mamba_py.alignment.sssom_respelling import made_up_prefixes, respelt, without
from mamba_py.curation.obsolete import ObsoleteUse
from mamba_py.matching.inputs import Settings
from mamba_py.ontology.model import Ontology

_SAMPLE = 500


def with_provenance(
    alignment: Alignment,
    ontologies: tuple[Ontology, Ontology],
    settings: Settings,
    justify: Callable[[Correspondence], Justification],
    obsolete: Iterable[ObsoleteUse],
) -> Alignment:
    """The alignment runs from the first of the `ontologies` to the second."""
    source, target = ontologies
    provenance = Provenance(
        (_release(source), _release(target)),
        _prefixes(source, target),
        settings.metadata,
        justify,
        tuple(use.as_json() for use in obsolete),
        (*(ontology.path for ontology in ontologies if ontology.path), *settings.outside_files),
    )
    return replace(alignment, provenance=provenance)


def with_own_prefixes(alignment: Alignment, settings: Settings) -> Alignment:
    """Rows that the review page or a program wrote get the prefixes that all other rows have."""
    mappings, written = alignment.mapping_set, settings.decisions.mapping_set
    if not mappings or not alignment.provenance or (written and not is_marked(written.metadata)):
        return alignment
    dropped = made_up_prefixes(mappings)
    kept = without(mappings, dropped) | BUILT_IN_PREFIXES
    prefixes = PrefixMap(kept, alignment.provenance.prefixes)
    # A row on an earlier version of a schema must not take the plain name from today's.
    for cell in alignment.correspondences[:1]:
        prefixes.compress(cell.entity1)
        prefixes.compress(cell.entity2)
    return replace(alignment, mapping_set=respelt(mappings, dropped, prefixes))


def _release(ontology: Ontology) -> Release:
    """One that gives itself no IRI goes by the namespace of most of its entities."""
    if ontology.iri:
        return Release(ontology.iri, ontology.version)
    sizes = _namespaces(ontology)
    return Release(max(sizes, key=sizes.__getitem__, default=""), ontology.version)


def _prefixes(source: Ontology, target: Ontology) -> dict[str, str]:
    """Each ontology has the first say in the prefixes of its own entities."""
    own: list[tuple[str, str]] = []
    others: list[tuple[str, str]] = []
    for ontology in (source, target):
        used = _namespaces(ontology)
        for prefix, iri in ontology.prefixes.items():
            is_own = any(iri.startswith(start) for start in used)
            (own if is_own else others).append((prefix, iri))
    prefixes: dict[str, str] = {}
    for prefix, iri in own + others:
        prefixes.setdefault(prefix, iri)
    return prefixes


def _namespaces(ontology: Ontology) -> Counter[str]:
    sample = ontology.entities[:: 1 + len(ontology.entities) // _SAMPLE]
    return Counter(namespace(entity.iri) for entity in sample)
