"""What earlier runs wrote into a folder, and from what."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from mamba_py.errors import FileError
from mamba_py.logic.program import Program
from mamba_py.matching.options import Settings
from mamba_py.sources import read_source

_FILE = ".mamba-py-batch.jsonl"


@dataclass(frozen=True)
class Record:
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


class Journal:
    """One line is added for each file written, so that an interruption loses nothing."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        self._digests: dict[str, str] = {}
        self._written: set[tuple[str, str]] = set()
        self.records: dict[str, Record] = {}
        for line in read_source(self._path).splitlines() if self._path.exists() else ():
            # The worst that a damaged line can cost is that its file is taken for someone else's.
            with suppress(ValueError, TypeError):
                self._note(Record(**json.loads(line)))

    def add(self, record: Record) -> None:
        try:
            with self._path.open("a", encoding="utf-8") as stream:
                # The break comes first, in case a crash has cut the last line short.
                stream.write(f"\n{json.dumps(asdict(record))}")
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

    def reason_to_redo(self, file: Path, inputs: str, options: str) -> str | None:
        """Why a file that an earlier run wrote is not the result, or None if it is."""
        record = self.records[file.name]
        if not (inputs and record.inputs):
            return "its inputs cannot be compared with the present ones"
        if record.inputs != inputs:
            return "its inputs have changed"
        if any(self._digest_of(location) != old for location, old in record.imports.items()):
            return "a file that its inputs import has changed"
        if record.options != options:
            return "it was made with other options, rules or another version"
        if not record.optimal:
            return "it had stopped at the time limit"
        if record.content != digest(read_source(file)):
            return "it is the result of an older run"
        return None

    def _digest_of(self, location: str) -> str:
        if location not in self._digests:
            try:
                self._digests[location] = digest(read_source(location))
            except FileError:
                self._digests[location] = ""
        return self._digests[location]

    def _note(self, record: Record) -> None:
        self.records[record.file] = record
        self._written.add((record.file, record.content))


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def digest_options(program: Program, settings: Settings) -> str:
    """The time limit is left out, since it has no bearing on a proved optimum."""

    def spell(value: object) -> object:
        return sorted(map(repr, value)) if isinstance(value, Iterable) else repr(value)

    chosen = asdict(settings) | {"time_limit": None}
    made_with = version("mamba-py"), program.text or repr(program), chosen
    return digest(json.dumps(made_with, default=spell).encode())
