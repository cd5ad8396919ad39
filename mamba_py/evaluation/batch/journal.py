"""What earlier runs wrote into a folder, and from what."""

import json
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError
from mamba_py.evaluation.batch.pairs import ListedPair
from mamba_py.files import replacing
from mamba_py.logic.program import Program
from mamba_py.matching.inputs import Settings
from mamba_py.matching.outside import Suggestions
from mamba_py.ontology.reader import read_ontology
from mamba_py.ontology.schemas.reader import input_chunks
from mamba_py.settings import ReadOptions, SolverName
from mamba_py.sources import is_web, read_source, watching

_FILE = ".mamba-py-batch.jsonl"


@dataclass(frozen=True)
class JournalEntry:
    """An alignment file, with digests of its inputs, its options and its content."""

    file: str
    source: str
    target: str
    inputs: str
    options: str
    content: str
    correspondences: int
    objective: float
    optimal: bool
    imports: dict[str, str]
    warned: bool = False
    """If so, an import may have been missing, and no digest would tell that it has come."""

    def public(self) -> "JournalEntry":
        return replace(
            self,
            source=without_credentials(self.source),
            target=without_credentials(self.target),
            imports={without_credentials(url): old for url, old in self.imports.items()},
        )


class Journal:
    """One line is added for each file written, so that an interruption loses nothing."""

    def __init__(self, folder: Path, reading: ReadOptions) -> None:
        self._path = folder / _FILE
        self._reading = reading
        self._digests: dict[str, str] = {}
        self._drawn_in: dict[str, dict[str, str]] = {}
        self._written: set[tuple[str, str]] = set()
        self.records: dict[str, JournalEntry] = {}
        content = read_source(self._path) if self._path.exists() else b""
        sound = []
        for line in content.splitlines():
            # The worst that a damaged line can cost is that its file is taken for someone else's.
            with suppress(ValueError, TypeError, AttributeError):
                record = JournalEntry(**json.loads(line)).public()
                self._note(record)
                sound.append(_line(record))
        # Version 0.1.0 wrote URLs whole, and so a damaged line may hold a key too.
        if (cleaned := b"".join(sound)) != content:
            with replacing(self._path, durable=True) as draft:
                draft.write_bytes(cleaned)

    def add(self, record: JournalEntry) -> None:
        try:
            with self._path.open("ab") as stream:
                stream.write(_line(record))
        except OSError as error:
            raise FileError(self._path, f"cannot be written: {error.strerror}") from error
        self._note(record)

    def check_replaceable(self, file: Path) -> None:
        """Refuse a file that no run wrote as it stands, since no run could make it again."""
        if file.is_symlink() or (file.exists() and not file.is_file()):
            raise FileError(file, "this is a link, a folder or a device; remove it")
        if file.exists() and (file.name, digest(read_source(file))) not in self._written:
            known = file.name in self.records
            cause = "it has changed since batch wrote it" if known else "batch did not write it"
            raise FileError(file, f"{cause}; move or delete it to align this pair")

    def digest_inputs(self, source: str, target: str) -> str:
        """Empty if one cannot be read from here, which a worker may yet be able to."""
        both = self._digest_of(source), self._digest_of(target)
        return " ".join(both) if all(both) else ""

    def reason_to_redo(self, file: Path, pair: ListedPair, inputs: str, options: str) -> str | None:
        """Why a file that an earlier run wrote is not the result, or None if it is."""
        record = self.records[file.name]
        if not (inputs and record.inputs):
            return "its inputs cannot be compared with the present ones"
        if record.inputs != inputs:
            return "its inputs have changed"
        if any(self._digest_import(place, pair) != old for place, old in record.imports.items()):
            return "a file that its inputs import has changed"
        if record.options != options:
            return "it was made with other options, rules or another version"
        if not record.optimal:
            return "it had stopped at the time limit"
        if record.content != digest(read_source(file)):
            return "it is the result of an older run"
        if record.warned and self._imports(pair).keys() - record.imports:
            return "its inputs import a file that was missing"
        return None

    def _digest_import(self, location: str, pair: ListedPair) -> str:
        if not is_web(location):
            return self._digest_of(location)
        # The record lacks any key that the download needs, but the importing file has it.
        return self._imports(pair).get(location, "")

    def _imports(self, pair: ListedPair) -> dict[str, str]:
        """A digest of each further file that the two inputs draw in today."""
        for ontology in pair[:2]:
            if ontology not in self._drawn_in:
                self._drawn_in[ontology] = _digest_imports(ontology, self._reading)
        both = self._drawn_in[pair.source] | self._drawn_in[pair.target]
        return {location: found for location, found in both.items() if location not in pair.public}

    def _digest_of(self, location: str) -> str:
        if location not in self._digests:
            try:
                self._digests[location] = _digest_chunks(input_chunks(location))
            except FileError:
                self._digests[location] = ""
        return self._digests[location]

    def _note(self, record: JournalEntry) -> None:
        self.records[record.file] = record
        self._written.add((record.file, record.content))


def _line(record: JournalEntry) -> bytes:
    """The break comes first, in case a crash has cut the last line short."""
    return f"\n{json.dumps(asdict(record))}".encode()


def digest(content: bytes) -> str:
    return _digest_chunks([content])


def _digest_chunks(chunks: Iterable[bytes]) -> str:
    whole = sha256()
    for chunk in chunks:
        whole.update(chunk)
    return whole.hexdigest()[:32]


@contextmanager
def digesting_imports(*inputs: str) -> Iterator[dict[str, str]]:
    """Gains a digest of each file but the `inputs` that is read within the block."""
    digests: dict[str, str] = {}

    def note(location: str, content: bytes) -> None:
        if location not in inputs:
            digests[without_credentials(location)] = digest(content)

    with watching(note):
        yield digests


def _digest_imports(ontology: str, reading: ReadOptions) -> dict[str, str]:
    quietly = warnings.catch_warnings(action="ignore")
    with digesting_imports(ontology) as digests, suppress(MambaError), quietly:
        read_ontology(ontology, reading)
    return digests


def digest_suggestions(suggestions: Iterable[Suggestions]) -> str:
    """Empty if there are none."""
    return "".join(digest(repr(each.cells).encode()) for each in suggestions)


def digest_options(program: Program, settings: Settings) -> str:
    """The time limit is left out, since it has no bearing on a proved optimum.

    So are the suggestions, which may be others for each pair.
    """

    def spell(value: object) -> object:
        return sorted(map(repr, value)) if isinstance(value, Iterable) else repr(value)

    plain = replace(settings, background=(), suggestions=(), suggestion_folders=())
    chosen = asdict(plain) | {"time_limit": None, "solver": settings.solver or SolverName.CBC}
    chosen["background"] = [digest(repr(each).encode()) for each in settings.background]
    made_with = version("mamba-py"), program.text or repr(program), chosen
    return digest(json.dumps(made_with, default=spell).encode())
