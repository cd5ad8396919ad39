"""No output replaces a decisions file, since nothing can compute it again.

Our outputs carry a curator's rows too, and a second run must be able to replace them. So such an
output gets a receipt, a hidden file beside it with its digest. An edit or a copy has none.
"""

import os
import re
import warnings
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from mamba_py.alignment.authorship import holds_a_verdict, is_marked
from mamba_py.alignment.sssom_rows import SssomRows
from mamba_py.errors import FileError
from mamba_py.files import is_stream, replacing
from mamba_py.sources import read_source
from mamba_py.tables import Row

# In lower case. Most files are ruled out by this, which is far quicker than parsing them.
_SSSOM_WORDS = tuple(
    map(
        re.compile, (rb"predicate[ _-]?id", rb"object[ _-]?id", rb"justification", rb"mapping_?set")
    )
)
_ADVICE = "choose another name, or move or delete the file"


class _Curation(NamedTuple):
    verdicts: list[dict[str, str]]
    """The rows in which a person had a hand, with IRIs in place of CURIEs."""
    is_decisions_file: bool
    """Whether it is marked as one, or no program had a part in it."""


class OutputFile:
    """A path to be written, and what is there now."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = path
        self._target = Path(os.path.realpath(path))
        self._receipt = self._target.with_name(f".{self._target.name}.mamba-py")
        self._old = b""
        if not is_stream(path) and os.path.isfile(self._target):  # noqa: PTH113
            # What cannot be read or unpacked is no use as a decisions file either.
            with suppress(FileError):
                self._old = read_source(self._target)

    def check(self, new: bytes = b"") -> bool:
        """Raise a FileError unless `new` may replace it. True if it holds a person's own work."""
        if not self._old or self._is_our_own():
            return False
        try:
            old = self._curation(self._old)
        except FileError as error:
            cause = f"this may be a decisions file with a fault ({error.cause}); {_ADVICE}"
            raise FileError(self._path, cause, error.line) from error
        if old is None:
            return False
        if new == self._old:
            return True
        if old.is_decisions_file:
            raise FileError(self._path, f"no output replaces a decisions file; {_ADVICE}")
        kept = self._curation(new)
        if lost := _count_lost(old.verdicts, kept.verdicts if kept else []):
            cause = f"this would lose {lost} row(s) that a person made or judged; {_ADVICE}"
            raise FileError(self._path, cause)
        return True

    def write(self, content: bytes) -> None:
        is_hers = self.check(content)
        with replacing(self._path) as draft:
            draft.write_bytes(content)
        if is_stream(self._path):
            return
        # Without its receipt, the worst that can befall an output is a refusal to replace it.
        with suppress(FileError, OSError):
            # The rows that she wrote into this file may be nowhere else, so it stays hers.
            if not is_hers and self._curation(content):
                with replacing(self._receipt) as draft:
                    draft.write_bytes(_digest(content))
            else:
                self._receipt.unlink(missing_ok=True)

    def _is_our_own(self) -> bool:
        with suppress(OSError):
            return self._receipt.read_bytes() == _digest(self._old)
        return False

    def _curation(self, content: bytes) -> _Curation | None:
        """None if nothing in the content is a person's."""
        # Without its zero bytes, UTF-16 spells these words as ASCII does.
        text = content.replace(b"\0", b"").lower()
        if not any(word.search(text) for word in _SSSOM_WORDS):
            return None
        from mamba_py.alignment.documents import parse_mapping_set

        with warnings.catch_warnings(action="ignore"):
            mappings = parse_mapping_set(content, os.fspath(self._path), self._target)
        if mappings is None:
            return None
        rows = SssomRows(mappings)
        every = [row for row in rows if _names_something(rows, row)]
        verdicts = [_spelt_out(rows, row) for row in every if holds_a_verdict(rows, row)]
        has_mark = is_marked(mappings.metadata)
        if not (verdicts or has_mark):
            return None
        return _Curation(verdicts, has_mark or len(verdicts) == len(every))


def _names_something(rows: SssomRows, row: Row) -> bool:
    """A similarity matrix may have columns called `subject_id` too, but only numbers in them."""
    return any(":" in rows.text(row, f"{part}_id") for part in ("subject", "predicate", "object"))


def _spelt_out(rows: SssomRows, row: Row) -> dict[str, str]:
    slots = {"predicate_modifier": "", **rows.slots(row)}
    ids = {slot: rows.mappings.resolve(text) for slot, text in slots.items() if slot[-3:] == "_id"}
    return slots | {slot: iri for slot, iri in ids.items() if iri}


def _count_lost(old: list[dict[str, str]], new: list[dict[str, str]]) -> int:
    """A row that has only gained cells is not lost."""

    def ends(row: dict[str, str]) -> tuple[str | None, ...]:
        sides = ("subject", "object")
        return tuple(row.get(f"{side}_id") or row.get(f"{side}_label") for side in sides)

    by_ends: dict[tuple[str | None, ...], list[dict[str, str]]] = {}
    for row in new:
        by_ends.setdefault(ends(row), []).append(row)
    return sum(
        not any(row.items() <= other.items() for other in by_ends.get(ends(row), ())) for row in old
    )


def _digest(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()
