"""A SSSOM mapping set as an alignment."""

import warnings
from collections import Counter
from urllib.parse import quote, unquote

from mamba_py.alignment.content import AlignmentContent, Correspondence, Described, Record
from mamba_py.alignment.sssom_rows import NO_TERM, SssomRows, as_cell
from mamba_py.alignment.sssom_slots import ENTITY_TYPES, SIDES
from mamba_py.alignment.sssom_table import SssomTable
from mamba_py.alignment.vocabulary import RELATIONS, SKOS_MATCHES
from mamba_py.errors import FileError, MambaWarning
from mamba_py.tables import Row, unescape_text

# For relations that no vocabulary names, such as the "?" of some references.
_OTHER_RELATION = "urn:mamba-py:relation:"
_KINDS = {entity_type: kind for kind, entity_type in ENTITY_TYPES.items()} | {"rdfs class": "class"}


def from_sssom(mappings: SssomTable, *, keep_negated: bool = False) -> AlignmentContent:
    """The rows that relate two entities. A predicate other than =, < or > is kept as its IRI.

    Every row, and the metadata, stays in `mapping_set`. With `keep_negated`, an equivalence that
    its row denies, or that a reviewer disagrees with, is a cell with the relation `%`.
    """
    rows, table = SssomRows(mappings), mappings.table
    for part in ("subject", "predicate", "object"):
        # A set of literal mappings needs no identifiers on the side of its words.
        has_words = part in SIDES and rows.column(f"{part}_label") is not None
        if rows.column(f"{part}_id") is None and not has_words:
            raise FileError(table.file, f"the header has no column {part}_id", table.header.line)
    records, entities = [], {}
    skipped: Counter[str] = Counter()
    for row in rows:
        if isinstance(cell := _correspondence(rows, row, keep_negated), str):
            skipped[cell] += 1
            records.append(Record(rows.slots(row), None))
            continue
        records.append(Record(rows.slots(row), cell))
        for side, entity in zip(SIDES, cell[:2], strict=True):
            label = unescape_text(rows.text(row, f"{side}_label"))
            kind = _KINDS.get(rows.entity_type(row, side), "")
            if label or kind:
                entities[entity] = Described(label, kind)
    if skipped:
        counts = ", ".join(f"{count} {why}" for why, count in skipped.items())
        message = f"{table.file}: rows that are skipped in scoring and reasoning: {counts}"
        warnings.warn(message, MambaWarning, stacklevel=2)
    source, target = (_ontology(mappings, records, f"{side}_source") for side in SIDES)
    cells = tuple(record.cell for record in records if record.cell)
    return AlignmentContent(cells, source, target, entities, rows.mapping_set(records))


def predicate_of(relation: str) -> str:
    if relation.startswith(("http://", "https://")):
        return relation
    return SKOS_MATCHES.get(relation) or _OTHER_RELATION + quote(relation, errors="replace")


def relation_of(predicate: str) -> str:
    if predicate.startswith(_OTHER_RELATION):
        return unquote(predicate.removeprefix(_OTHER_RELATION))
    return RELATIONS.get(predicate, predicate)


def _correspondence(rows: SssomRows, row: Row, keep_negated: bool) -> Correspondence | str:
    """The row's cell, or why it has none."""
    if rows.is_negated(row) and not keep_negated:
        return "negated"
    if any(rows.is_literal(row, side) for side in SIDES):
        return "about a literal"
    if NO_TERM in (pair := (rows.iri(row, "subject_id"), rows.iri(row, "object_id"))):
        return "with no term found"
    relation = relation_of(rows.iri(row, "predicate_id"))
    if (agreement := rows.agreement(row) or 0) < 0:
        if keep_negated and relation == "=" and not rows.is_negated(row):
            return Correspondence(*pair, "%", -agreement)
        return "that a reviewer disagrees with"
    if rows.is_negated(row):
        return Correspondence(*pair, "%", rows.confidence(row)) if relation == "=" else "negated"
    return Correspondence(*pair, relation, rows.confidence(row))


def _ontology(mappings: SssomTable, records: list[Record], slot: str) -> str:
    """The one that the set names, or else the only one that its rows name."""
    named = {as_cell(mappings.metadata.get(slot))} - {""}
    named = named or {record.slots[slot] for record in records if slot in record.slots}
    return mappings.resolve(named.pop()) or "" if len(named) == 1 else ""
