"""An alignment as JSON, one correspondence a line."""

import json
import re
import sys

from mamba_py.alignment.model import Alignment, Correspondence, Described
from mamba_py.errors import FileError

# JSON allows these unescaped, but a terminal obeys some and UTF-8 cannot hold the others.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def to_json(alignment: Alignment) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    cells = ",".join(f"\n    {encode(_record(cell, alignment))}" for cell in alignment)
    text = (
        f'{{\n  "source": {encode(alignment.source)},\n  "target": {encode(alignment.target)},\n'
        f'  "correspondences": [{cells}\n  ]\n}}\n'
    )
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode()


def from_json(text: str, file: str) -> Alignment:
    try:
        document = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise FileError(file, f"not valid JSON: {error.msg}", error.lineno, error.colno) from error
    except RecursionError as error:
        raise FileError(file, "not an alignment: the JSON is nested too deeply") from error
    records = document.get("correspondences") if isinstance(document, dict) else None
    if not isinstance(records, list):
        raise FileError(file, 'not an alignment: the JSON has no list of "correspondences"')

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
        confidence = record.get("confidence", 1.0)
        if not isinstance(confidence, float) or not abs(confidence) <= sys.float_info.max:
            raise FileError(file, f'{place} needs a number as its "confidence"')
        relation = string(record, "relation", place, "=")
        cells.append(Correspondence(first, second, relation, confidence))
        for side, iri in (("1", first), ("2", second)):
            label, kind = (string(record, key + side, place, "") for key in Described._fields)
            if label or kind:
                entities[iri] = Described(label, kind)
    source, target = (string(document, key, "the alignment", "") for key in ("source", "target"))
    return Alignment(tuple(cells), source, target, entities)


def _record(cell: Correspondence, alignment: Alignment) -> dict[str, object]:
    record = cell._asdict() | {"confidence": float(cell.confidence)}
    for side, iri in (("1", cell.entity1), ("2", cell.entity2)):
        if described := alignment.entities.get(iri):
            record[f"label{side}"], record[f"kind{side}"] = described
    return record
