"""A SSSOM mapping set as an alignment."""

import warnings
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote, unquote

from mamba_py.alignment.identity import alignment_iri
from mamba_py.alignment.model import Alignment, Correspondence, Described
from mamba_py.alignment.prefixes import PrefixMap
from mamba_py.alignment.sssom_table import SssomTable, serialise_sssom_table
from mamba_py.alignment.vocabulary import RELATIONS, SKOS_MATCHES, SSSOM
from mamba_py.errors import FileError, MambaWarning
from mamba_py.tables import Row, escape_text, unescape_text

# For relations that no vocabulary names, such as the "?" of some references.
_OTHER_RELATION = "urn:mamba-py:relation:"
_TYPES = {
    "class": "owl class",
    "object property": "owl object property",
    "data property": "owl data property",
    "concept": "skos concept",
}
_KINDS = {entity_type: kind for kind, entity_type in _TYPES.items()} | {"rdfs class": "class"}
_COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "subject_type",
    "object_type",
    "confidence",
)
_SIDES = ("subject", "object")
_UNDESCRIBED = Described("", "")


def from_sssom(mappings: SssomTable) -> Alignment:
    """The rows that relate two entities. A predicate other than =, < or > is kept as its IRI."""
    table = mappings.table
    at = {slot: table.column(slot) for slot in (*_COLUMNS, "predicate_modifier")}
    for slot in ("subject_id", "predicate_id", "object_id"):
        if at[slot] is None:
            raise FileError(table.file, f"the header has no column {slot}", table.header.line)

    def iri(row: Row, slot: str) -> str:
        if not (curie := row.cell(at[slot])):
            raise FileError(table.file, f"the row has no {slot}", row.line)
        return mappings.expand(curie, row)

    def entity_type(row: Row, side: str) -> str:
        slot = f"{side}_type"
        return row.cell(at[slot]).lower() or _text(mappings, slot)

    cells, entities = [], {}
    skipped: Counter[str] = Counter()
    for row in table.rows:
        if modifier := row.cell(at["predicate_modifier"]):
            if modifier.lower() != "not":
                cause = f"the predicate_modifier must be Not or empty, not {modifier[:40]!r}"
                raise FileError(table.file, cause, row.line)
            skipped["negated"] += 1
        elif any(entity_type(row, side) == "rdfs literal" for side in _SIDES):
            skipped["about a literal"] += 1
        elif SSSOM + "NoTermFound" in (pair := (iri(row, "subject_id"), iri(row, "object_id"))):
            skipped["with no term found"] += 1
        else:
            confidence = table.number(row, at["confidence"], 1.0)
            cells.append(Correspondence(*pair, _relation(iri(row, "predicate_id")), confidence))
            for side, entity in zip(_SIDES, pair, strict=True):
                label = unescape_text(row.cell(at[f"{side}_label"]))
                kind = _KINDS.get(entity_type(row, side), "")
                if label or kind:
                    entities[entity] = Described(label, kind)
    if skipped:
        counts = ", ".join(f"{count} {why}" for why, count in skipped.items())
        message = f"{table.file}: skipped rows that are not correspondences: {counts}"
        warnings.warn(message, MambaWarning, stacklevel=2)
    source, target = (mappings.resolve(_text(mappings, f"{side}_source")) for side in _SIDES)
    return Alignment(tuple(cells), source or "", target or "", entities)


def to_sssom(alignment: Alignment) -> bytes:
    if outside := sum(not 0 <= cell.confidence <= 1 for cell in alignment):
        message = f"SSSOM allows confidences from 0 to 1; {outside} were cut to that range"
        warnings.warn(message, MambaWarning, stacklevel=2)
    prefixes = PrefixMap()
    rows = list(_rows(alignment, prefixes))
    ontologies = {
        f"{side}_source": prefixes.prefix(iri, name) + ":"
        for side, name, iri in (
            ("subject", "source", alignment.source),
            ("object", "target", alignment.target),
        )
        if iri
    }
    metadata = {
        "curie_map": prefixes.declared,
        "mapping_set_id": alignment_iri(alignment),
        "license": SSSOM + "license/unspecified",
        "mapping_tool": "mamba-py",
        **ontologies,
    }
    return serialise_sssom_table(metadata, _COLUMNS, rows)


def _rows(alignment: Alignment, prefixes: PrefixMap) -> Iterator[tuple[str, ...]]:
    relations = dict.fromkeys(cell.relation for cell in alignment)
    predicates = {relation: prefixes.compress(_predicate(relation)) for relation in relations}
    for cell in alignment:
        first = alignment.entities.get(cell.entity1, _UNDESCRIBED)
        second = alignment.entities.get(cell.entity2, _UNDESCRIBED)
        yield (
            prefixes.compress(cell.entity1),
            escape_text(first.label),
            predicates[cell.relation],
            prefixes.compress(cell.entity2),
            escape_text(second.label),
            "semapv:CompositeMatching",
            _TYPES.get(first.kind, ""),
            _TYPES.get(second.kind, ""),
            str(min(1.0, max(0.0, float(cell.confidence)))),
        )


def _predicate(relation: str) -> str:
    if relation.startswith(("http://", "https://")):
        return relation
    return SKOS_MATCHES.get(relation) or _OTHER_RELATION + quote(relation, errors="replace")


def _relation(predicate: str) -> str:
    if predicate.startswith(_OTHER_RELATION):
        return unquote(predicate.removeprefix(_OTHER_RELATION))
    return RELATIONS.get(predicate, predicate)


def _text(mappings: SssomTable, slot: str) -> str:
    value = mappings.metadata.get(slot)
    return value if isinstance(value, str) else ""
