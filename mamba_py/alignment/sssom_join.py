"""Adding the rows of one SSSOM mapping set to another, so that every row still says the same."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from mamba_py.alignment.content import MappingSet, Record
from mamba_py.alignment.sssom_records import Curies
from mamba_py.alignment.sssom_rows import as_cell
from mamba_py.alignment.sssom_slots import ENTITY_SLOT, NO_LICENCE, PROPAGATABLE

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

    def respelt(curie: str) -> str:
        prefix = curie.partition(":")[0]
        is_taken = prefix in other.curie_map and other.curie_map[prefix] != prefixes[prefix]
        return curies.compress(other.expand(curie)) if is_taken else curie

    records = [Record(ours | dict(slots), cell) for slots, cell in main.records]
    records += [Record(_with_entities(theirs | dict(slots), respelt), cell) for slots, cell in new]
    metadata["curie_map"] = main.curie_map | curies.prefixes
    if extensions := _extensions(other) | _extensions(main):
        metadata["extension_definitions"] = list(extensions.values())
    # The text of an entry that has changed must not be copied.
    lines = {k: v for k, v in main.metadata_lines.items() if metadata.get(k) == main.metadata[k]}
    return replace(main, records=tuple(records), metadata=metadata, metadata_lines=lines)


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
