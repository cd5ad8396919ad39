"""Telling the SSSOM rows that a person made from a program's."""

from collections.abc import Mapping

from mamba_py.alignment.sssom_rows import SssomRows
from mamba_py.patterns import lazy_pattern
from mamba_py.tables import Row, column_key

DECISIONS_KEY = "mamba_py_decisions"
"""In the slot `other` of a set's metadata, it marks a decisions file and gives its version."""

_MARK = lazy_pattern(r"\|?\bmamba_py_\w+=[\w-]*")

# The vocabulary keeps gaining justifications by programs, so it is a person's that are listed.
_BY_PERSON = lazy_pattern(
    r"(?:.*[:/#])?(?:manual(?:mapping)?(?:curation)?|humancurated|mappingreview)"
)
_UNSPECIFIED = lazy_pattern(r"(?:.*[:/#])?unspecified(?:matching)?")
_TRACES_OF_A_PROGRAM = ("mapping_tool", "mapping_tool_id")


def is_marked(metadata: Mapping[str, object]) -> bool:
    """Whether the set says that it is a decisions file."""
    return DECISIONS_KEY in str(metadata.get("other"))


def is_by_person(rows: SssomRows, row: Row) -> bool:
    """A row that does not say how it was made was typed, unless a tool signed it."""
    justification = column_key(rows.justification(row))
    if _UNSPECIFIED.fullmatch(justification):
        return is_marked(rows.mappings.metadata) or not needs_the_mark(rows, row)
    return bool(_BY_PERSON.fullmatch(justification))


def needs_the_mark(rows: SssomRows, row: Row) -> bool:
    """Whether the row counts as a person's in a marked decisions file, and nowhere else."""
    has_tool = any(rows.text(row, slot) for slot in _TRACES_OF_A_PROGRAM)
    return has_tool and bool(_UNSPECIFIED.fullmatch(column_key(rows.justification(row))))


def holds_a_verdict(rows: SssomRows, row: Row) -> bool:
    """Whether a person made, rejected or reviewed the row."""
    return rows.is_negated(row) or rows.agreement(row) is not None or is_by_person(rows, row)


def without_marks(metadata: Mapping[str, object]) -> dict[str, object]:
    """Less what we note in the metadata of a decisions file, since an output is none."""
    unmarked = dict(metadata)
    # The review page draws one at random for each new file.
    if is_marked(metadata) and str(metadata.get("mapping_set_id")).startswith("urn:uuid:"):
        del unmarked["mapping_set_id"]
    if isinstance(other := metadata.get("other"), str) and _MARK.search(other):
        unmarked["other"] = _MARK.sub("", other).strip("| ")
        if not unmarked["other"]:
            del unmarked["other"]
    return unmarked
