"""A row with `sssom:NoTermFound` speaks only of the ontology in which no term was found.

A mapping set may cover many ontologies, and names that one in `subject_source` or `object_source`.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterator

from mamba_py.alignment.content import MappingSet
from mamba_py.alignment.sssom_rows import as_cell
from mamba_py.alignment.sssom_slots import SIDES
from mamba_py.errors import MambaWarning
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.owner_names import with_iris
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.names import namespace
from mamba_py.ontology.schemas.nodes import split_iri

_LISTED = 3
_EXTENSION = re.compile(r"\.(?:owl|obo|ttl|rdf|xml|json|jsonld|xsd|csv|tsv|org)\b")
_VERSION_OR_FILLER = re.compile(r"v?[\d._-]*|ns|ontology|vocab|core|terms")


def within_pair(decisions: Decisions, source: Ontology, target: Ontology) -> Decisions:
    """The decisions as they bear on this pair, with IRIs in place of names.

    Rows that found no term in a third ontology stay, in their order, but decide nothing.
    """
    if table := decisions.by_name:
        return Decisions.of(
            Decision(
                Subject.ENTITIES, one, other, relation != "%", "=" if relation == "%" else relation
            )
            for one, other, relation, _ in with_iris(table.cells, source, target, table.file)
            if relation != "?"
        )
    named = list(_named_sources(decisions))
    searched = {at: name for at, name, iri in named if not iri}
    if not searched:
        return decisions
    iris = {entity.iri for entity in (*source.entities, *target.entities)}
    # A name that tells us nothing, such as a Wikidata item, is known by the other rows that use it.
    known = {name for _, name, iri in named if iri in iris}
    ours = _short_names(source) | _short_names(target)
    elsewhere = {
        at: name
        for at, name in searched.items()
        if name not in known and _short_name(name) not in ours
    }
    if not elsewhere:
        return decisions
    listed = ", ".join(name[:100] for name in sorted(set(elsewhere.values()))[:_LISTED])
    message = (
        f"nothing is decided by {len(elsewhere)} row(s) with sssom:NoTermFound whose "
        f"subject_source or object_source names another ontology: {listed}"
    )
    warnings.warn(message, MambaWarning, stacklevel=2)
    rows = tuple(
        (None if at in elsewhere else decision, record)
        for at, (decision, record) in enumerate(decisions.rows)
    )
    idle = {decisions.rows[at][0] for at in elsewhere} - {decision for decision, _ in rows}
    return Decisions(decisions.members - idle, rows, decisions.mapping_set)


def _named_sources(decisions: Decisions) -> Iterator[tuple[int, str, str]]:
    """A row's position, the ontology that it names for a side, and that side's entity, if any."""
    mappings = decisions.mapping_set or MappingSet()
    for at, (decision, record) in enumerate(decisions.rows):
        if decision and decision.is_on_entities:
            for side, iri in zip(SIDES, decision[1:3], strict=True):
                slot = f"{side}_source"
                if name := record.slots.get(slot) or as_cell(mappings.metadata.get(slot)):
                    yield at, mappings.expand(name), iri


def _short_names(ontology: Ontology) -> set[str]:
    """That of its IRI, and of each namespace that has a tenth of its entities."""
    sizes = Counter(namespace(entity.iri) for entity in ontology.entities)
    large = (name for name, size in sizes.items() if 10 * size >= sizes.total())
    return {_short_name(name) for name in (ontology.iri, *large)}


def _short_name(name: str) -> str:
    """What the names of one ontology have in common.

    >>> {_short_name(name) for name in ("obo:MP", "http://purl.obolibrary.org/obo/mp.owl", "MP_")}
    {'mp'}
    """
    node = split_iri(name)
    document = node.file if node else name.partition("#")[0]
    parts = re.split("[/:]", _EXTENSION.sub("", document.lower()))
    telling = [part.rstrip("_") for part in parts if not _VERSION_OR_FILLER.fullmatch(part)]
    return telling[-1] if telling else name
