"""SSSOM as JSON. Its prefixes are in a `curie_map`, or in a JSON-LD `@context`."""

import json
from collections.abc import Mapping

from mamba_py.alignment.sssom_records import WEB_ADDRESSES, Curies, tabulate
from mamba_py.alignment.sssom_slots import ENTITY_SLOT
from mamba_py.alignment.sssom_table import SssomTable, is_full_iri
from mamba_py.errors import FileError

_NOT_METADATA = ("mappings", "curie_map")


def mapping_set_in_json(document: object, file: str) -> SssomTable | None:
    """None if the document is neither a mapping set nor a list of its mappings."""
    whole = document if isinstance(document, dict) else {"mappings": document}
    mappings = whole.get("mappings") or []
    if not isinstance(mappings, list):
        mappings = [mappings]
    has_ids = any(isinstance(m, dict) and {"subject_id", "predicate_id"} & set(m) for m in mappings)
    if not has_ids and "mapping_set_id" not in whole:
        return None
    curies = Curies(_prefixes(whole.get("@context")) | _prefixes(whole.get("curie_map")))

    def text(slot: str, value: object) -> str:
        if not isinstance(value, str):
            return json.dumps(value, ensure_ascii=False)
        is_entity = ENTITY_SLOT.fullmatch(slot) and slot not in WEB_ADDRESSES
        return curies.compress(value) if is_entity and is_full_iri(value) else value

    def texts(slot: str, value: object) -> list[str]:
        return [text(slot, item) for item in (value if isinstance(value, list) else [value])]

    def set_value(slot: str, value: object) -> object:
        if slot == "extension_definitions" and isinstance(value, list):
            return [{k: text(k, v) for k, v in _slots(d).items()} for d in value if d]
        return texts(slot, value) if isinstance(value, list) else text(slot, value)

    for number, mapping in enumerate(mappings, 1):
        if not isinstance(mapping, dict):
            raise FileError(file, f"mapping {number} is not a JSON object")
    records = [{slot: texts(slot, value) for slot, value in _slots(m).items()} for m in mappings]
    metadata = {s: set_value(s, v) for s, v in _slots(whole).items() if s not in _NOT_METADATA}
    return tabulate(metadata, records, curies, file)


def _slots(node: object) -> Mapping[str, object]:
    """Less empty slots and the keywords of JSON-LD."""
    items = node.items() if isinstance(node, dict) else ()
    return {slot: value for slot, value in items if value is not None and slot[:1] != "@"}


def _prefixes(declarations: object) -> dict[str, str]:
    """JSON-LD and LinkML each have a long form, in which the namespace is in an object."""
    prefixes = {}
    for part in declarations if isinstance(declarations, list) else [declarations]:
        for prefix, iri in _slots(part).items():
            if isinstance(iri, dict):
                iri = iri.get("@id") if iri.get("@prefix") else iri.get("prefix_url")
            if isinstance(iri, str):
                prefixes[prefix] = iri
    return prefixes
