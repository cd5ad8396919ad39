"""Telling the SSSOM rows that a person made from a program's."""

import re
from collections.abc import Mapping

from mamba_py.alignment.sssom_rows import SssomRows
from mamba_py.tables import Row, column_key

DECISIONS_KEY = "mamba_py_decisions"
"""In the slot `other` of a set's metadata, it marks a decisions file and gives its version."""

_MARK = re.compile(r"\|?\bmamba_py_\w+=[\w-]*")

# The vocabulary keeps gaining justifications by programs, so it is a person's that are listed.
_BY_PERSON = re.compile(
    r"(?:.*[:/#])?(?:manual(?:mapping)?(?:curation)?|humancurated|mappingreview"
    r"|unspecified(?:matching)?)"
)


def is_by_person(rows: SssomRows, row: Row) -> bool:
    return bool(_BY_PERSON.fullmatch(column_key(rows.justification(row))))


def holds_a_verdict(rows: SssomRows, row: Row) -> bool:
    """Whether a person made, rejected or reviewed the row."""
    return rows.is_negated(row) or rows.agreement(row) is not None or is_by_person(rows, row)


def without_marks(metadata: Mapping[str, object]) -> dict[str, object]:
    """Less what we note in the slot `other` of a decisions file, since an output is none."""
    unmarked = dict(metadata)
    if isinstance(other := metadata.get("other"), str) and _MARK.search(other):
        unmarked["other"] = _MARK.sub("", other).strip("| ")
        if not unmarked["other"]:
            del unmarked["other"]
    return unmarked
