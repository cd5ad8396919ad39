"""SSSOM as RDF or OWL, where each mapping is a reified axiom."""

import re
import warnings
from contextlib import suppress

from mamba_py.alignment.linkset import is_ontology, stated_mappings
from mamba_py.alignment.sssom_records import MULTI_VALUED, NUMERIC, WEB_ADDRESSES, Curies, tabulate
from mamba_py.alignment.sssom_slots import ID_SLOTS
from mamba_py.alignment.sssom_table import SssomTable, is_full_iri
from mamba_py.alignment.triples import TYPE, PropertyValues, RdfTerm, Triples, first
from mamba_py.alignment.vocabulary import ANNOTATED, OWL, RDF, RDFS, SKOS, SSSOM
from mamba_py.errors import MambaWarning

_DCTERMS = "http://purl.org/dc/terms/"
# Early files have the namespace with http.
_SSSOM_TERM = re.compile(r"https?://w3id\.org/sssom/(\w+)")
_BORROWED_SLOTS = {
    **dict(zip(ANNOTATED, ID_SLOTS, strict=True)),
    _DCTERMS + "created": "mapping_date",
    _DCTERMS + "creator": "creator_id",
    _DCTERMS + "description": "mapping_set_description",
    _DCTERMS + "issued": "publication_date",
    _DCTERMS + "license": "license",
    _DCTERMS + "title": "mapping_set_title",
    OWL + "versionInfo": "mapping_set_version",
    RDFS + "comment": "comment",
    RDFS + "seeAlso": "see_also",
    "http://purl.org/pav/authoredBy": "author_id",
    "http://purl.org/pav/authoredOn": "mapping_date",
    "http://www.w3.org/ns/prov#wasDerivedFrom": "mapping_set_source",
}
_ENUMERATED_SLOTS = frozenset(
    {"subject_type", "predicate_type", "object_type", "predicate_modifier", "sssom_version"}
)
_ENUMERATED_VALUES = {
    OWL + "AnnotationProperty": "owl annotation property",
    OWL + "Class": "owl class",
    OWL + "DataProperty": "owl data property",
    OWL + "DatatypeProperty": "owl data property",
    OWL + "NamedIndividual": "owl named individual",
    OWL + "ObjectProperty": "owl object property",
    RDF + "Property": "rdf property",
    RDFS + "Class": "rdfs class",
    RDFS + "Datatype": "rdfs datatype",
    RDFS + "Literal": "rdfs literal",
    RDFS + "Resource": "rdfs resource",
    SKOS + "Concept": "skos concept",
    SSSOM + "ComposedEntityExpression": "composed entity expression",
    SSSOM + "NegatedPredicate": "Not",
    SSSOM + "version1.0": "1.0",
    SSSOM + "version1.1": "1.1",
}
# Other annotated axioms, our own among them, borrow only such slots as the confidence.
_TELLING_SLOTS = frozenset({"mapping_justification", "match_type", "predicate_modifier", *ID_SLOTS})


def mapping_set_in_rdf(triples: Triples, file: str) -> SssomTable | None:
    """None if the file is not SSSOM."""
    nodes = triples.nodes
    sets = triples.instances(SSSOM + "MappingSet")
    listed = {record for name in sets for record in nodes[name].get(SSSOM + "mappings", ())}
    predicates = {predicate for node in nodes.values() for predicate in node}
    telling = {predicate for predicate in predicates if _own_slot(predicate) in _TELLING_SLOTS}
    told = {name for name, node in nodes.items() if not telling.isdisjoint(node)}
    if not sets and not told:
        return None
    # An axiom about a literal with no slot of SSSOM annotates a label or the like.
    records = [n for n in nodes if n in listed or n in told or first(nodes[n], ANNOTATED[2]).is_iri]
    direct = stated_mappings(triples)
    if sets and direct and not records:
        return None
    if not sets and is_ontology(triples):
        return None
    # A triple that states a mapping directly says nothing of its negation, so only records count.
    recorded = {tuple(first(nodes[name], part).text for part in ANNOTATED) for name in records}
    if unrecorded := set(direct) - recorded:
        message = f"{file}: skipped {len(unrecorded)} triples that belong to no SSSOM mapping"
        warnings.warn(message, MambaWarning, stacklevel=2)
    names = records + [record for record in listed if record not in nodes]
    reader = _SlotReader(triples)
    rows = [reader.record(name) for name in names]
    metadata = reader.metadata(next(iter(sets or triples.instances(OWL + "Ontology")), RdfTerm("")))
    return tabulate(metadata, rows, reader.curies, file)


class _SlotReader:
    def __init__(self, triples: Triples) -> None:
        self.curies = Curies(triples.prefixes)
        self._nodes = triples.nodes
        self._extensions: dict[str, dict[str, str]] = {}
        for node in triples.nodes.values():
            if SSSOM + "slot_name" in node:
                definition = {slot: values[0] for slot, values in self._slots(node).items()}
                self._extensions[first(node, SSSOM + "property").text] = definition

    def record(self, name: RdfTerm) -> dict[str, list[str]]:
        node = dict(self._nodes.get(name, {}))
        # OWL states a mapping by an object property as "subject SubClassOf predicate some object".
        restriction = self._nodes.get(first(node, ANNOTATED[2]), {})
        if OWL + "onProperty" in restriction and OWL + "someValuesFrom" in restriction:
            node[ANNOTATED[1]] = restriction[OWL + "onProperty"]
            node[ANNOTATED[2]] = restriction[OWL + "someValuesFrom"]
        identity = {"record_id": [self.curies.compress(name.text)]} if name.is_iri else {}
        return self._slots(node) | identity

    def metadata(self, name: RdfTerm) -> dict[str, object]:
        """After the records, whose own properties it defines as extensions."""
        metadata: dict[str, object] = {"mapping_set_id": name.text} if name.is_iri else {}
        for slot, values in self._slots(self._nodes.get(name, {})).items():
            metadata[slot] = values if slot in MULTI_VALUED else "|".join(values)
        if self._extensions:
            metadata["extension_definitions"] = list(self._extensions.values())
        return metadata

    def _slots(self, node: PropertyValues) -> dict[str, list[str]]:
        slots: dict[str, list[str]] = {}
        for predicate, values in node.items():
            plain = [value for value in dict.fromkeys(values) if value.is_iri or value.is_literal]
            if plain and predicate not in (TYPE, SSSOM + "mappings"):
                slot = self._slot(predicate)
                slots.setdefault(slot, []).extend(self._text(slot, value) for value in plain)
        return slots

    def _slot(self, predicate: str) -> str:
        if slot := _BORROWED_SLOTS.get(predicate) or _own_slot(predicate):
            return slot
        if predicate not in self._extensions:
            curie = self.curies.compress(predicate)
            name = "ext_" + re.sub(r"\W", "_", curie)
            self._extensions[predicate] = {"slot_name": name, "property": curie}
        return self._extensions[predicate].get("slot_name", predicate)

    def _text(self, slot: str, value: RdfTerm) -> str:
        if slot in _ENUMERATED_SLOTS:
            return _ENUMERATED_VALUES.get(value.text, value.text)
        if slot in NUMERIC:
            # Turtle writes 0.9 as 9e-01.
            with suppress(ValueError):
                return str(float(value.text))
        is_entity = value.is_iri or (slot.endswith("_id") and is_full_iri(value.text))
        if is_entity and slot not in WEB_ADDRESSES:
            return self.curies.compress(value.text)
        return value.text


def _own_slot(predicate: str) -> str | None:
    found = _SSSOM_TERM.fullmatch(predicate)
    return found[1] if found else None
