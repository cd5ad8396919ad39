"""Adding the rows of one SSSOM mapping set to another, so that every row still says the same."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from mamba_py.alignment.content import MappingSet, Record
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, PrefixMap
from mamba_py.alignment.sssom_records import Curies
from mamba_py.alignment.sssom_respelling import respelt, without
from mamba_py.alignment.sssom_rows import as_cell
from mamba_py.alignment.sssom_slots import ENTITY_SLOT, NO_LICENCE, PROPAGATABLE, ROW_SLOTS

_Slots = dict[str, str]


def joined(main: MappingSet, other: MappingSet) -> MappingSet:
    """`main`, with the rows of `other` that it lacks. Without a licence, it takes the other's."""
    new = _lacking(main, other)
    if not new:
        return main
    metadata = dict(main.metadata)
    if _licence(other) and not _licence(main):
        metadata["license"] = _licence(other)
    # What one set says of all its rows need not hold for the other's.
    ours, theirs = (_inherited(each) for each in (main, other))
    mine, others = _expanded(ours, main), _expanded(theirs, other)
    for slot in PROPAGATABLE:
        if mine.get(slot) == others.get(slot):
            ours.pop(slot, None)
            theirs.pop(slot, None)
        else:
            metadata.pop(slot, None)
    if _licence(other) not in ("", metadata.get("license")):
        theirs["license"] = _licence(other)

    prefixes = other.curie_map | main.curie_map
    curies = Curies(prefixes)

    def spell(curie: str) -> str:
        prefix = curie.partition(":")[0]
        is_taken = prefix in other.curie_map and other.curie_map[prefix] != prefixes[prefix]
        return curies.compress(other.expand(curie)) if is_taken else curie

    records = [Record(ours | dict(slots), cell) for slots, cell in main.records]
    records += [Record(_with_entities(theirs | dict(slots), spell), cell) for slots, cell in new]
    metadata["curie_map"] = main.curie_map | curies.prefixes
    if extensions := _extensions(other) | _extensions(main):
        metadata["extension_definitions"] = list(extensions.values())
    return replace(main, records=tuple(records)).with_metadata(metadata)


def overlaid(mappings: MappingSet, metadata: Mapping[str, object]) -> MappingSet:
    """The set under this metadata. What its own said differently moves into its rows."""
    new = MappingSet(metadata=metadata)
    namespaces = set(new.curie_map.values())
    if clashing := {
        prefix
        for prefix, iri in mappings.curie_map.items()
        if new.curie_map.get(prefix) != iri and (prefix in new.curie_map or iri in namespaces)
    }:
        known = without(mappings, clashing) | new.curie_map | BUILT_IN_PREFIXES
        mappings = respelt(mappings, clashing, PrefixMap(known))
    own = {slot: as_cell(value) for slot, value in mappings.metadata.items()}
    own["license"] = _licence(mappings)
    displaced = {
        slot: own[slot]
        for slot, value in metadata.items()
        if own.get(slot) and own[slot] != as_cell(value)
    }
    merged = {**mappings.metadata, **metadata, "curie_map": mappings.curie_map | new.curie_map}
    if "mapping_set_id" in displaced:
        merged.setdefault("mapping_set_source", [displaced["mapping_set_id"]])
    if extensions := _extensions(mappings) | _extensions(new):
        merged["extension_definitions"] = list(extensions.values())
    moved = {slot: cell for slot, cell in displaced.items() if slot in ROW_SLOTS}
    records = tuple(Record(moved | dict(slots), cell) for slots, cell in mappings.records)
    return replace(mappings, records=records).with_metadata(merged)


def _lacking(main: MappingSet, other: MappingSet) -> list[Record]:
    """A row is there already if one has all its cells."""

    def said(record: Record, mappings: MappingSet) -> _Slots:
        return _expanded({"predicate_modifier": "", **record.slots}, mappings)

    def ends(slots: _Slots) -> tuple[str | None, ...]:
        return slots.get("subject_id"), slots.get("object_id")

    present, inherited = defaultdict(list), _expanded(_inherited(main), main)
    for record in main.records:
        slots = inherited | said(record, main)
        present[ends(slots)].append(slots)

    def is_present(slots: _Slots) -> bool:
        return any(slots.items() <= each.items() for each in present[ends(slots)])

    return [record for record in other.records if not is_present(said(record, other))]


def _inherited(mappings: MappingSet) -> _Slots:
    return {slot: cell for slot in PROPAGATABLE if (cell := as_cell(mappings.metadata.get(slot)))}


def _expanded(slots: Mapping[str, str], mappings: MappingSet) -> _Slots:
    return _with_entities(slots, mappings.expand)


def _with_entities(slots: Mapping[str, str], change: Callable[[str], str]) -> _Slots:
    return {
        slot: "|".join(map(change, cell.split("|"))) if ENTITY_SLOT.fullmatch(slot) else cell
        for slot, cell in slots.items()
    }


def _licence(mappings: MappingSet) -> str:
    licence = as_cell(mappings.metadata.get("license"))
    return "" if licence == NO_LICENCE else licence


def _extensions(mappings: MappingSet) -> dict[object, object]:
    """The definitions of non-standard slots, by name."""
    listed = mappings.metadata.get("extension_definitions")
    definitions = listed if isinstance(listed, list) else []
    return {str(each.get("slot_name")): each for each in definitions if isinstance(each, dict)}
