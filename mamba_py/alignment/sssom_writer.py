"""An alignment as a SSSOM mapping set: the rows that it came with, and ours for the other cells."""

import json
import re
import warnings
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from uuid import NAMESPACE_URL, uuid5

from mamba_py.alignment.content import (
    AlignmentContent,
    Correspondence,
    Justification,
    MappingSet,
    Record,
    Release,
)
from mamba_py.alignment.identity import alignment_iri, mapping_set_iri
from mamba_py.alignment.prefixes import (
    BUILT_IN_PREFIXES,
    OBO,
    USUAL_PREFIXES,
    PrefixMap,
    short_name,
)
from mamba_py.alignment.sssom import predicate_of
from mamba_py.alignment.sssom_join import overlaid
from mamba_py.alignment.sssom_rows import as_cell
from mamba_py.alignment.sssom_slots import COMPOSITE, ENTITY_TYPES, NO_LICENCE, PROPAGATABLE, SIDES
from mamba_py.alignment.sssom_table import metadata_lines
from mamba_py.errors import MambaWarning
from mamba_py.tables import escape_text, to_tsv

COLUMNS = (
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
# What a spreadsheet would run. A curator's "- see above" or "-1.0" stays as she wrote it.
_FORMULA = re.compile(r"=|[+\-@].*(?:\w\(|!\w)", re.DOTALL)

_TOOL = "mamba-py"

_Slots = dict[str, str]


def to_sssom(alignment: AlignmentContent) -> bytes:
    given = _given(alignment)
    prefixes = _prefix_map(alignment, given)
    rows: list[_Slots] = []
    ours: list[_Slots] = []
    theirs: list[_Slots] = []
    for each in _in_order(alignment, given.records):
        if isinstance(each, Record):
            theirs.append(row := {slot: _as_text(cell) for slot, cell in each.slots.items()})
        else:
            ours.append(row := _own_row(each, alignment, prefixes))
        rows.append(row)
    _cut_confidences(rows)
    if any("record_id" in row for row in theirs):
        _identify(rows, prefixes)

    metadata = _metadata(alignment, given, theirs, ours, prefixes)
    used = (slot for row in rows for slot in row)
    columns = list(dict.fromkeys([*given.columns, *(COLUMNS if ours else ()), *used]))
    table = to_tsv([[*map(_as_text, columns)], *([r.get(c, "") for c in columns] for r in rows)])
    return ("".join(f"#{line}\n" for line in _yaml(metadata, given)) + table).encode()


def prefixes_of(alignment: AlignmentContent) -> PrefixMap:
    """Spells further IRIs as the alignment's mapping set would."""
    prefixes = _prefix_map(alignment, _given(alignment))
    for iri in (iri for cell in alignment for iri in cell[:2]):
        prefixes.compress(iri)
    return prefixes


def described_slots(side: str, iri: str, alignment: AlignmentContent) -> _Slots:
    """The label and type of one entity of a row."""
    label, kind = alignment.entities.get(iri, ("", ""))
    return {f"{side}_label": escape_text(label), f"{side}_type": ENTITY_TYPES.get(kind, "")}


def _stated(alignment: AlignmentContent) -> Mapping[str, object]:
    return alignment.provenance.metadata if alignment.provenance else {}


def _given(alignment: AlignmentContent) -> MappingSet:
    """All that people wrote: rows with their metadata, and the metadata for this set."""
    given = alignment.mapping_set or MappingSet(columns=COLUMNS)
    return overlaid(given, stated) if (stated := _stated(alignment)) else given


def _prefix_map(alignment: AlignmentContent, given: MappingSet) -> PrefixMap:
    declared = alignment.provenance.prefixes if alignment.provenance else {}
    return PrefixMap(given.curie_map | BUILT_IN_PREFIXES, {**USUAL_PREFIXES, **declared})


def _releases(alignment: AlignmentContent) -> tuple[Release, Release]:
    if alignment.provenance:
        return alignment.provenance.releases
    return Release(alignment.source), Release(alignment.target)


def _in_order(
    alignment: AlignmentContent, records: Sequence[Record]
) -> Iterator[Record | Correspondence]:
    """For each cell its record, or else itself. A record whose cell is gone is left out.

    Any other record, such as a rejection or a second one for a cell, follows the one before it.
    """
    waiting: dict[Correspondence, deque[int]] = defaultdict(deque)
    for at, (_, stated) in enumerate(records):
        if stated:
            waiting[stated].append(at)
    present = set(alignment)
    rescored = {cell[:3]: at for cell, at in waiting.items() if cell not in present}
    queues = (waiting.get(cell) or rescored.get(cell[:3]) for cell in alignment)
    leaders = [queue.popleft() if queue else None for queue in queues]
    followers: dict[int | None, list[Record]] = {None: [], **{at: [] for at in leaders}}
    last = None
    for at, record in enumerate(records):
        if at in followers:
            last = at
        elif record.cell is None or record.cell in present:
            followers[last].append(record)
    yield from followers[None]
    for cell, leader in zip(alignment, leaders, strict=True):
        if leader is None:
            yield cell
            continue
        record = records[leader]
        if record.cell != cell:
            record = Record({**record.slots, "confidence": str(float(cell.confidence))}, cell)
        yield record
        yield from followers[leader]


def _own_row(cell: Correspondence, alignment: AlignmentContent, prefixes: PrefixMap) -> _Slots:
    row = {"predicate_id": prefixes.compress(predicate_of(cell.relation))}
    for side, iri in zip(SIDES, cell[:2], strict=True):
        row |= {f"{side}_id": prefixes.compress(iri), **described_slots(side, iri, alignment)}
    why = alignment.provenance.justify(cell) if alignment.provenance else Justification(COMPOSITE)
    row |= {"mapping_justification": why.kind, "confidence": str(float(cell.confidence))}
    if why.match_string:
        row["match_string"] = as_cell([escape_text(why.match_string)])
    for side, field in zip(SIDES, (why.subject_match_field, why.object_match_field), strict=True):
        if field:
            row[f"{side}_match_field"] = prefixes.compress(field)
    return row


def _metadata(
    alignment: AlignmentContent,
    given: MappingSet,
    theirs: list[_Slots],
    ours: list[_Slots],
    prefixes: PrefixMap,
) -> dict[str, object]:
    """That of the given set, with ours where it has none."""
    is_ours = bool(ours) or given.is_oriented or not alignment.mapping_set
    own = _own_metadata(alignment, given, prefixes) if is_ours else {}
    inherited = dict(given.metadata)
    if given.is_oriented:
        # All rows are between the same two ontologies, so one name for each does for all.
        for slot in ("subject_source", "object_source"):
            if name := as_cell(inherited.get(slot)) or own.get(slot):
                inherited[slot] = own[slot] = name
            if version := own.get(f"{slot}_version"):
                inherited.setdefault(f"{slot}_version", version)
    shared = _propagate(inherited, theirs, own, ours)
    metadata = {
        "curie_map": None,
        **{k: v for k, v in given.metadata.items() if k in shared or k not in PROPAGATABLE},
    }
    metadata["curie_map"] = _curie_map(given, prefixes)
    names = [release.iri for release in _releases(alignment)]
    defaults = {
        "mapping_set_id": mapping_set_iri(*names) if all(names) else alignment_iri(alignment),
        "license": NO_LICENCE,
    }
    metadata |= {key: value for key, value in (defaults | shared).items() if not metadata.get(key)}
    return metadata


def _own_metadata(alignment: AlignmentContent, given: MappingSet, prefixes: PrefixMap) -> _Slots:
    """What holds for each of our rows."""
    from importlib.metadata import version

    stated = {slot: as_cell(v) for slot, v in _stated(alignment).items() if slot in PROPAGATABLE}
    metadata = {"mapping_tool": _TOOL}
    if stated.get("mapping_tool", _TOOL) == _TOOL:
        metadata["mapping_tool_version"] = version(_TOOL)
    for side, release in zip(SIDES, _releases(alignment), strict=True):
        slot = f"{side}_source"
        is_named = slot in stated or (given.is_oriented and given.metadata.get(slot))
        if release.iri and not is_named:
            metadata[slot] = _ontology_curie(release.iri, prefixes)
        if release.version:
            metadata[f"{slot}_version"] = escape_text(release.version)
    return metadata | stated


def _ontology_curie(iri: str, prefixes: PrefixMap) -> str:
    if re.fullmatch(rf"{re.escape(OBO)}[a-z]+\.owl", iri):
        return prefixes.compress(iri)
    return prefixes.prefix(iri, f"{short_name(iri)}_source") + ":"


def _propagate(
    metadata: Mapping[str, object], theirs: list[_Slots], own: _Slots, ours: list[_Slots]
) -> dict[str, object]:
    """The slots that can stay in the metadata. One that fits only some rows moves into those."""
    if not own:
        return {slot: metadata[slot] for slot in PROPAGATABLE if slot in metadata}
    shared: dict[str, object] = {}
    for slot in dict.fromkeys([*own, *(slot for slot in PROPAGATABLE if slot in metadata)]):
        defaults = (theirs, _as_text(as_cell(metadata.get(slot)))), (ours, own.get(slot, ""))
        cells = [(row, row.get(slot) or default) for rows, default in defaults for row in rows]
        value = metadata.get(slot) or own.get(slot)
        if all(cell == as_cell(value) for _, cell in cells):
            shared[slot] = value
        else:
            for row, cell in cells:
                row |= {slot: cell} if cell else {}
    return shared


def _cut_confidences(rows: Sequence[_Slots]) -> None:
    outside = 0
    for row in rows:
        with suppress(ValueError):
            if not 0 <= (confidence := float(row.get("confidence", 1))) <= 1:
                row["confidence"] = str(min(1.0, max(0.0, confidence)))
                outside += 1
    if outside:
        message = f"SSSOM allows confidences from 0 to 1; {outside} were cut to that range"
        warnings.warn(message, MambaWarning, stacklevel=3)


def _identify(rows: Sequence[_Slots], prefixes: PrefixMap) -> None:
    """SSSOM wants a `record_id` in every row or in none."""
    for row in rows:
        if "record_id" not in row:
            row["record_id"] = prefixes.compress(uuid5(NAMESPACE_URL, json.dumps(row)).urn)


def _curie_map(given: MappingSet, prefixes: PrefixMap) -> dict[str, str]:
    """Built-in prefixes need no declaring, so a set that gains no other keeps the map it had."""
    declared, own = prefixes.declared, given.curie_map
    if own and declared.keys() <= own.keys() | BUILT_IN_PREFIXES.keys():
        return own
    return own | declared


def _yaml(metadata: Mapping[str, object], given: MappingSet) -> Iterator[str]:
    for key, value in metadata.items():
        lines = given.metadata_lines.get(key) if given.metadata.get(key) == value else None
        yield from lines or metadata_lines({key: value})


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell
