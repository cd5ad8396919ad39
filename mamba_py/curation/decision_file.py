"""The SSSOM file in which a curator's decisions are kept."""

import codecs
import gzip
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from uuid import uuid4

from mamba_py.alignment.authorship import DECISIONS_KEY, needs_the_mark
from mamba_py.alignment.documents import parse_document
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.pair_tables import from_pairs, pairs_names
from mamba_py.alignment.sssom_draft import SssomDraft
from mamba_py.alignment.sssom_slots import NO_LICENCE
from mamba_py.alignment.sssom_table import SssomTable
from mamba_py.credentials import without_credentials
from mamba_py.curation.decision_contents import Contents
from mamba_py.curation.decision_edits import Edits, Entry, Written
from mamba_py.curation.decision_rows import COLUMNS, DecisionRows
from mamba_py.errors import FileError, MambaWarning
from mamba_py.files import check_writable, replacing
from mamba_py.matching.decisions import NO_DECISIONS, Decision, Decisions, NameTable
from mamba_py.matching.placement import Placement
from mamba_py.ontology.model import Ontology
from mamba_py.sources import Location, local_path, read_source
from mamba_py.tables import DelimitedTable, decode, to_tsv

VERSION = 1
LOCK_SECONDS = 30.0

_BLANK = b" \t\r\n\0" + codecs.BOM_UTF8 + codecs.BOM_UTF16


def read_decisions(location: Location, *, allow_names: bool = False) -> Decisions:
    """The decisions in a SSSOM table, RDF or JSON. A warning names rows that decide nothing.

    With `allow_names` it may be a table of `source` and `target`, each row of which is a decision.
    """
    file, document = without_credentials(location), _read_document(location)
    if allow_names and isinstance(document, DelimitedTable) and pairs_names(document):
        cells = Alignment(**vars(from_pairs(document, keep_negated=True)))
        return Decisions(by_name=NameTable(file, cells))
    return _rows_of(document, file).read()


class DecisionFile:
    """A file that threads, processes and a person with an editor may all change in turn.

    Each call starts from what is on disk, and a change is on disk when the call returns.
    `ontologies` are the IRIs of source and target, for the metadata of a new file.
    """

    def __init__(self, path: str | os.PathLike[str], ontologies: tuple[str, str] = ("", "")):
        self.path = Path(path)
        self._ontologies = ontologies
        # So that undoing a retraction brings back the author, the comment and the rest.
        self._retracted: dict[Decision, Written] = {}
        self._pair: tuple[Ontology, Ontology] | None = None
        self._placement: Placement | None = None

    def restrict_to(self, source: Ontology, target: Ontology) -> None:
        """From here on, rows that speak of a third ontology are neither decisions nor changed."""
        self._pair, self._placement = (source, target), Placement(source, target)

    def read(self) -> Decisions:
        """A file that does not exist yet has no decisions."""
        return self.contents().decisions

    def contents(self) -> Contents:
        """What `read` gives, with the rows behind it."""
        can_lock = os.access(Path(os.path.realpath(self.path)).parent, os.W_OK)
        with self._locked() if can_lock else nullcontext():
            if not self.path.exists():
                return Contents(NO_DECISIONS, DecisionRows(_parse(b"", str(self.path), None)))
            rows = _rows_of(_read_document(self.path), str(self.path))
        return Contents(rows.restrict_to(*self._pair) if self._pair else rows.read(), rows)

    def record(self, decision: Decision, labels: tuple[str, str] = ("", "")) -> None:
        """Replace any verdict on the same subject. `labels` are those of two entities.

        A row that is there already keeps its other columns. If the two entities are accepted
        under another relation, that row gets the new predicate. Rows that this object has
        retracted come back as they were.
        """
        self.revise([Entry(decision, labels, written=self._retracted.pop(decision, None))])

    def retract(self, decision: Decision) -> None:
        """Remove the rows that give this verdict, if there are any. The opposite one stays."""
        if self.path.exists():
            with self._editing() as edits:
                if (removed := edits.retract(decision)).rows:
                    self._retracted[decision] = removed

    def revise(self, recorded: Iterable[Entry], retracted: Iterable[Decision] = ()) -> None:
        """Record and retract in one write, so that the file gets all of the changes or none."""
        with self._editing() as edits:
            for entry in recorded:
                edits.record(entry)
            for decision in retracted:
                edits.retract(decision)

    def _renewed(self, decision: Decision) -> Decision:
        """With today's IRIs, since a path that a row names may belong to another node by now."""
        placement = self._placement if decision.is_on_entities else None
        placed = placement and placement.place(decision.source, decision.target)
        return decision._replace(source=placed.first, target=placed.second) if placed else decision

    @contextmanager
    def _editing(self) -> Iterator[Edits]:
        file = str(self.path)
        check_writable(self.path)
        with self._locked():
            before = read_source(self.path) if self.path.exists() else b""
            mappings = _parse(before, file, self.path)
            if not mappings.has_lines:
                cause = "decisions in RDF or JSON can be read but not changed; save them as TSV"
                raise FileError(file, cause)
            draft = SssomDraft(decode(_or_header(before), file), mappings)
            rows = DecisionRows(mappings)
            if self._pair:
                rows.restrict_to(*self._pair)
            yield Edits(rows, draft, self._renewed)
            defaults = self._metadata(draft, is_new=not before)
            # One decision must not turn all the rows of a tool into decisions.
            if any(needs_the_mark(rows.rows, row) for row in rows.rows):
                del defaults["other"]
            text = draft.text(defaults)
            # Whatever the file looked like, it is never replaced by one that cannot be read.
            DecisionRows(_parse(text.encode(), file, self.path))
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
            "license": NO_LICENCE,
            "other": f"{DECISIONS_KEY}={VERSION}",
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


def _read_document(location: Location) -> object:
    content = _or_header(read_source(location))
    return parse_document(content, without_credentials(location), local_path(location))


def _rows_of(document: object, file: str) -> DecisionRows:
    mappings = _checked(document, file)
    with mappings.placing_errors():
        rows = DecisionRows(mappings)
    for note in rows.idle_notes():
        warnings.warn(f"{file}, {note}", MambaWarning, stacklevel=3)
    return rows


def _or_header(content: bytes) -> bytes:
    """A blank file, in whatever encoding, is a table without rows."""
    return content if content.strip(_BLANK) else to_tsv([COLUMNS]).encode()


def _parse(content: bytes, file: str, path: Path | None) -> SssomTable:
    return _checked(parse_document(_or_header(content), file, path), file)


def _checked(mappings: object, file: str) -> SssomTable:
    if isinstance(mappings, DelimitedTable) and pairs_names(mappings):
        raise FileError(file, "a review writes its decisions as SSSOM, not into a table of names")
    if not isinstance(mappings, SssomTable):
        cause = "decisions are SSSOM, but no header has subject_id, predicate_id and object_id"
        raise FileError(file, cause)
    version = re.search(rf"{DECISIONS_KEY}=(\w+)", str(mappings.metadata.get("other")))
    if version and version[1] != str(VERSION):
        cause = f"the decisions have version {version[1][:20]}, and this mamba-py reads {VERSION}"
        raise FileError(file, cause)
    return mappings
