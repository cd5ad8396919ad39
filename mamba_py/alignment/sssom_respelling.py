"""Giving a mapping set other prefixes, so that every CURIE still names the same thing."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from mamba_py.alignment.content import MappingSet, Record
from mamba_py.alignment.prefixes import (
    BUILT_IN_PREFIXES,
    SCHEMA,
    PrefixMap,
    namespace,
    short_name,
)
from mamba_py.alignment.sssom_slots import ENTITY_SLOT


def respelt(mappings: MappingSet, dropped: Collection[str], prefixes: PrefixMap) -> MappingSet:
    """The set without the `dropped` prefixes. `prefixes` has all its others, and spells anew."""

    def spell(curie: str) -> str:
        is_dropped = curie.partition(":")[0] in dropped and ":" in curie
        return prefixes.compress(mappings.expand(curie)) if is_dropped else curie

    def change(slot: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: change(key, each) for key, each in value.items()}
        if isinstance(value, list):
            return [change(slot, each) for each in value]
        return "|".join(map(spell, value.split("|"))) if ENTITY_SLOT.fullmatch(slot) else value

    records = tuple(Record(change("", dict(slots)), cell) for slots, cell in mappings.records)
    metadata = change("", {**mappings.metadata, "curie_map": {}})
    metadata["curie_map"] = without(mappings, dropped) | prefixes.declared
    return replace(mappings, records=records).with_metadata(metadata)


def without(mappings: MappingSet, dropped: Collection[str]) -> dict[str, str]:
    """Its curie_map, less these prefixes."""
    return {prefix: iri for prefix, iri in mappings.curie_map.items() if prefix not in dropped}


def made_up_prefixes(mappings: MappingSet) -> set[str]:
    """Those that a program may have taken from their namespace, such as `v1` for `…/v1#`."""

    def is_made_up(prefix: str, iri: str) -> bool:
        if SCHEMA.match(iri):
            return "#" in iri
        stem = re.sub(r"(?<=\w\w)\d+$", "", prefix)
        is_plain_cut = namespace(iri + "x") == iri or iri.endswith("%")
        return is_plain_cut and (stem in iri or stem == short_name(iri))

    own = without(mappings, BUILT_IN_PREFIXES)
    return {prefix for prefix, iri in own.items() if is_made_up(prefix, iri)}
