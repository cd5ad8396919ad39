"""An alignment as JSON: ours, with one correspondence a line, and OntoPortal's."""

import json
import re
from collections.abc import Mapping, Sequence

from mamba_py.alignment.confidence import parse_confidence
from mamba_py.alignment.content import AlignmentContent, Correspondence, Described
from mamba_py.alignment.relations import (
    CONFIDENCE_FIELDS,
    RELATION_FIELDS,
    known_relation,
    read_relation,
)
from mamba_py.errors import FileError
from mamba_py.tables import column_key

# JSON allows these unescaped, but a terminal obeys some and UTF-8 cannot hold the others.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def to_json(alignment: AlignmentContent) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    cells = ",".join(f"\n    {encode(_record(cell, alignment))}" for cell in alignment)
    obsolete = alignment.provenance.obsolete if alignment.provenance else ()
    notes = ",".join(f"\n    {encode(use)}" for use in obsolete)
    text = (
        f'{{\n  "source": {encode(alignment.source)},\n  "target": {encode(alignment.target)},\n'
        f'  "correspondences": [{cells}\n  ]'
        + (notes and f',\n  "obsolete": [{notes}\n  ]')
        + "\n}\n"
    )
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode()


def parse_json(text: str, file: str) -> object:
    try:
        return json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise FileError(file, f"not valid JSON: {error.msg}", error.lineno, error.colno) from error
    except RecursionError as error:
        raise FileError(file, "not an alignment: the JSON is nested too deeply") from error


def from_json(document: object, file: str) -> AlignmentContent:
    if isinstance(document, list):
        document = {"correspondences": list(map(_from_ontoportal, document))}
    records = document.get("correspondences") if isinstance(document, dict) else None
    if isinstance(document, dict) and document.get("resourceType") == "ConceptMap":
        raise FileError(file, "a FHIR ConceptMap relates codes, not IRIs; give the set as SSSOM")
    if not isinstance(records, list):
        cause = 'not an alignment: the JSON has no list of "correspondences" or SSSOM "mappings"'
        raise FileError(file, cause)

    def string(record: object, key: str, place: str, default: str | None = None) -> str:
        value = record.get(key) if isinstance(record, dict) else None
        if value in (None, "") and default is not None:
            return default
        if not value or not isinstance(value, str):
            raise FileError(file, f'{place} needs a string as its "{key}"')
        return value

    cells, entities = [], {}
    for number, record in enumerate(records, 1):
        place = f"correspondence {number}"
        first, second = string(record, "entity1", place), string(record, "entity2", place)
        given = record.get(_key(record, CONFIDENCE_FIELDS), 1.0)
        if (confidence := parse_confidence(str(given), file)) is None:
            raise FileError(file, f'{place} needs a number as its "confidence"')
        relation = read_relation(string(record, _relation_key(record), place, "="))
        cells.append(Correspondence(first, second, relation, confidence))
        for side, iri in (("1", first), ("2", second)):
            label, kind = (string(record, key + side, place, "") for key in Described._fields)
            if label or kind:
                entities[iri] = Described(label, kind)
    source, target = (string(document, key, "the alignment", "") for key in ("source", "target"))
    return AlignmentContent(tuple(cells), source, target, entities)


def _key(record: Mapping[str, object], names: Sequence[str]) -> str:
    """The record's key for the first of these names that it has, in any letter case."""
    if names[0] in record:
        return names[0]
    keys = {column_key(key): key for key in record}
    return next((keys[name] for name in map(column_key, names) if name in keys), names[0])


def _relation_key(record: Mapping[str, object]) -> str:
    """Under a name that we do not know, a relation is told by its value."""
    if (named := _key(record, RELATION_FIELDS)) in record:
        return named
    texts = {key: value for key, value in record.items() if isinstance(value, str)}
    return next((k for k in texts if "label" not in k and known_relation(texts[k])), named)


def _from_ontoportal(record: object) -> object:
    """It lists the two entities as "classes", and its relation is a list."""
    match record:
        case {"classes": [first, second], "relation": [relation]}:
            return {"entity1": first, "entity2": second, "relation": relation}
    return record


def _record(cell: Correspondence, alignment: AlignmentContent) -> dict[str, object]:
    record = cell._asdict() | {"confidence": float(cell.confidence)}
    for side, iri in (("1", cell.entity1), ("2", cell.entity2)):
        if described := alignment.entities.get(iri):
            record[f"label{side}"], record[f"kind{side}"] = described
    return record
