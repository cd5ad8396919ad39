"""An alignment together with the rows that its curator wrote."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from mamba_py.alignment.authorship import without_marks
from mamba_py.alignment.content import Correspondence, MappingSet, Record
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, PrefixMap
from mamba_py.alignment.sssom_join import joined
from mamba_py.alignment.sssom_slots import SIDES
from mamba_py.alignment.sssom_writer import COLUMNS, described_slots
from mamba_py.curation.decision_rows import new_row
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.placement import Placed, Placement


def curated(
    alignment: Alignment,
    decisions: Decisions,
    placement: Placement,
    cells: Mapping[Decision, Correspondence],
) -> Alignment:
    """`cells` has the correspondence of each decision whose rows stay or go with one."""
    given = decisions.mapping_set or MappingSet()
    prefixes = PrefixMap(given.curie_map | BUILT_IN_PREFIXES)
    records, is_oriented = [], alignment.source == placement.source.iri
    for decision, written, said in _rows(decisions, given, prefixes):
        slots = {slot: text for slot, text in written.items() if text}
        cell = cells.get(decision) if decision else None
        if decision is None:
            is_oriented = False
        elif decision.is_on_entities:
            placed = placement.place(decision.source, decision.target)
            is_oriented &= placed is not None and not placed.is_backwards
            if placed:
                slots |= _renewed_ids(decision, placed, prefixes)
            if placed and cell and not alignment.mapping_set:
                additions = _as_in_our_rows(placed, cell, alignment).items()
                slots |= {slot: text for slot, text in additions if slot not in said}
        records.append(Record(slots, cell))
    metadata = without_marks(given.metadata)
    mapping_set = replace(
        given,
        records=tuple(records),
        columns=tuple(dict.fromkeys([*_with_modifier(COLUMNS, records), *given.columns])),
        metadata={**metadata, "curie_map": given.curie_map | prefixes.declared},
        metadata_lines={
            key: lines
            for key, lines in given.metadata_lines.items()
            if key != "curie_map" and metadata.get(key) == given.metadata[key]
        },
        is_oriented=is_oriented,
    )
    if alignment.mapping_set:
        both = joined(alignment.mapping_set, mapping_set)
        mapping_set = replace(both, columns=_with_modifier(both.columns, both.records))
    return replace(alignment, mapping_set=mapping_set)


def _rows(
    decisions: Decisions, given: MappingSet, prefixes: PrefixMap
) -> Iterator[tuple[Decision | None, Mapping[str, str], Container[str]]]:
    """Those of the file, and a new one for each decision that was made in Python.

    With each come the slots that the curator uses for entities, where even a blank is hers.
    """
    on_entities = (row for each, row in decisions.rows if each and each.subject is Subject.ENTITIES)
    said = {*given.metadata, *(slot for record in on_entities for slot in record.slots)}
    yield from ((decision, record.slots, said) for decision, record in decisions.rows)
    for decision in sorted(decisions.members.difference(each for each, _ in decisions.rows)):
        yield decision, new_row(decision, ("", ""), prefixes, given.metadata), ()


def _with_modifier(columns: tuple[str, ...], records: Sequence[Record]) -> tuple[str, ...]:
    """Beside the predicate. Far to the right, a `Not` would be overlooked."""
    slot = "predicate_modifier"
    if slot in columns or not any(slot in record.slots for record in records):
        return columns
    at = columns.index("predicate_id") + 1
    return (*columns[:at], slot, *columns[at:])


def _renewed_ids(decision: Decision, placed: Placed, prefixes: PrefixMap) -> dict[str, str]:
    """A node of a schema that has changed gets the name that it has in all the other rows."""
    ends = zip(SIDES, decision[1:3], placed[:2], strict=True)
    return {f"{side}_id": prefixes.compress(new) for side, old, new in ends if new != old}


def _as_in_our_rows(placed: Placed, cell: Correspondence, alignment: Alignment) -> dict[str, str]:
    slots = {"confidence": str(float(cell.confidence))}
    for side, iri in zip(SIDES, placed[:2], strict=True):
        slots |= described_slots(side, iri, alignment)
    return slots
