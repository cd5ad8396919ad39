"""The SSSOM file in which a curator's decisions are kept."""

import codecs
import gzip
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from uuid import uuid4

from mamba_py.alignment.prefixes import namespace
from mamba_py.alignment.sssom_draft import SssomDraft
from mamba_py.alignment.sssom_table import SssomTable, is_sssom_header, with_metadata
from mamba_py.alignment.vocabulary import SSSOM
from mamba_py.errors import FileError, MambaWarning
from mamba_py.files import check_writable, replacing
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.decision_rows import COLUMNS, DecisionRows, verdict_cells
from mamba_py.matching.decisions import NO_DECISIONS, Decision, Decisions, Subject
from mamba_py.sources import Location, local_path, read_source
from mamba_py.tables import decode, headed_by, parse_table, to_tsv

VERSION = 1
LOCK_SECONDS = 30.0

_VERSION_KEY = "mamba_py_decisions"
_LISTED = 5
_is_header_of_words = headed_by("subject_label", "predicate_id")


def read_decisions(location: Location) -> Decisions:
    """The decisions in a SSSOM file. Rows that decide nothing are named in a warning."""
    file = os.fspath(location)
    rows = DecisionRows(_parse(_text(read_source(location), file), file, local_path(location)))
    for reason, lines in rows.idle.items():
        listed = ", ".join(map(str, lines[:_LISTED])) + ", ..." * (len(lines) > _LISTED)
        place = f"line{'s' * (len(lines) > 1)} {listed}"
        message = f"{file}, {place}: nothing is decided by {len(lines)} row(s) {reason}"
        warnings.warn(message, MambaWarning, stacklevel=2)
    return Decisions.of(rows.decisions.values())


class DecisionFile:
    """A file that threads, processes and a person with an editor may all change in turn.

    Each call starts from what is on disk, and a change is on disk when the call returns.
    `ontologies` are the IRIs of source and target, for the metadata of a new file.
    """

    def __init__(self, path: str | os.PathLike[str], ontologies: tuple[str, str] = ("", "")):
        self.path = Path(path)
        self._ontologies = ontologies

    def read(self) -> Decisions:
        """A file that does not exist yet has no decisions."""
        can_lock = os.access(Path(os.path.realpath(self.path)).parent, os.W_OK)
        with self._locked() if can_lock else nullcontext():
            return read_decisions(self.path) if self.path.exists() else NO_DECISIONS

    def record(self, decision: Decision, labels: tuple[str, str] = ("", "")) -> None:
        """Replace any verdict on the same subject. `labels` are those of two entities."""
        with self._editing() as (rows, draft):
            earlier = [row for row, old in rows.decisions.items() if _same_subject(old, decision)]
            for row in earlier:
                draft.change(row, verdict_cells(decision))
            if not earlier:
                draft.add(rows.cells(decision, labels, draft.prefixes))

    def retract(self, decision: Decision) -> None:
        """Remove the rows that give this verdict, if there are any. The opposite one stays."""
        if not self.path.exists():
            return
        with self._editing() as (rows, draft):
            for row, old in rows.decisions.items():
                if old.accepted == decision.accepted and _same_subject(old, decision):
                    draft.remove(row)

    @contextmanager
    def _editing(self) -> Iterator[tuple[DecisionRows, SssomDraft]]:
        file = str(self.path)
        check_writable(self.path)
        with self._locked():
            before = read_source(self.path) if self.path.exists() else b""
            text = _text(before, file)
            mappings = _parse(text, file, self.path)
            draft = SssomDraft(text, mappings)
            yield DecisionRows(mappings), draft
            text = draft.text(self._metadata(draft, is_new=not before))
            # Whatever the file looked like, it is never replaced by one that cannot be read.
            DecisionRows(_parse(text, file, self.path))
            after = text.encode("utf-8-sig" if before.startswith(codecs.BOM_UTF8) else "utf-8")
            with replacing(self.path, durable=True) as written:
                written.write_bytes(gzip.compress(after) if self.path.suffix == ".gz" else after)

    def _metadata(self, draft: SssomDraft, *, is_new: bool) -> dict[str, object]:
        sides = zip(("subject", "object"), ("source", "target"), self._ontologies, strict=True)
        sources = {
            f"{side}_source": draft.prefixes.prefix(iri, f"{name}_ontology") + ":"
            for side, name, iri in sides
            if iri and is_new
        }
        return {
            "mapping_set_id": uuid4().urn,
            "license": SSSOM + "license/unspecified",
            "other": f"{_VERSION_KEY}={VERSION}",
            **sources,
        }

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        target = Path(os.path.realpath(self.path))
        marker = target.with_name(f".{target.name}.lock")
        lock = FileLock(marker, timeout=LOCK_SECONDS)
        try:
            lock.acquire(poll_interval=0.01)
        except Timeout as error:
            raise FileError(self.path, "another program keeps it locked") from error
        except OSError as error:
            raise FileError(self.path, f"cannot be locked: {error.strerror or error}") from error
        try:
            yield
        finally:
            # Safe while it is held: filelock starts again if the file it won has lost its name.
            with suppress(OSError):
                marker.unlink()
            lock.release()


def _text(content: bytes, file: str) -> str:
    text = decode(content, file)
    return text if text.strip() else to_tsv([COLUMNS])


def _parse(text: str, file: str, path: Path | None) -> SssomTable:
    def is_header(cells: Sequence[str]) -> bool:
        return is_sssom_header(cells) or _is_header_of_words(cells)

    if (table := parse_table(text, file, is_header)) is None:
        cause = "decisions are SSSOM, but no header has subject_id, predicate_id and object_id"
        raise FileError(file, cause)
    mappings = with_metadata(table, path)
    version = re.search(rf"{_VERSION_KEY}=(\w+)", str(mappings.metadata.get("other")))
    if version and version[1] != str(VERSION):
        cause = f"the decisions have version {version[1][:20]}, and this mamba-py reads {VERSION}"
        raise FileError(file, cause)
    return mappings


def _same_subject(one: Decision, other: Decision) -> bool:
    if one.subject is not other.subject:
        return False
    ones, others = (one.source, one.target), (other.source, other.target)
    if one.subject is not Subject.ENTITIES:
        return [tokenise(w) or w for w in ones] == [tokenise(w) or w for w in others]
    # Two releases of one ontology share their IRIs, and there a = b is not b = a.
    return ones == others or (ones == others[::-1] and len(set(map(namespace, ones))) == 2)
