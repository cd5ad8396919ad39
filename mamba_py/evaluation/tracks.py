"""Finding the test cases of a track in a folder."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from mamba_py.errors import FileError, MambaWarning

_ONTOLOGY_EXTENSIONS = frozenset(
    {
        ".jsonld",
        ".n3",
        ".nt",
        ".obo",
        ".ofn",
        ".omn",
        ".owl",
        ".owx",
        ".rdf",
        ".rdfs",
        ".ttl",
        ".xml",
    }
)
_LAYOUTS = (
    "a track holds <case>/source.*, target.* and reference.*, "
    "or ontologies and references named <source>-<target>.rdf"
)


class Case(NamedTuple):
    """Two ontology files and the file of their reference alignment."""

    name: str
    source: Path
    target: Path
    reference: Path


class FileIndex:
    """Files by name without extension, in any letter case, as the OAEI's own files need."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._files: dict[str, list[Path]] = {}
        for file in files:
            self._files.setdefault(_stem(file).casefold(), []).append(file)

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._files

    def __getitem__(self, name: str) -> Path:
        first, *others = self._files[name.casefold()]
        if others:
            raise FileError(first, f"{others[0]} could be {name!r} too; keep only one of them")
        return first


def read_track(folder: str | PathLike[str]) -> tuple[Case, ...]:
    """The cases in `folder` and the folders directly in it, sorted by name."""
    root = Path(folder)
    subfolders = [path for path in list_folder(root) if path.is_dir()]
    files = {place: _data_files(place) for place in (root, *subfolders)}
    cases = _cases_in_folders(files) or _cases_named_by_references(
        [file for found in files.values() for file in found]
    )
    if not cases:
        raise FileError(folder, f"no test case found: {_LAYOUTS}")
    return tuple(sorted(cases, key=lambda case: case.name.casefold()))


def list_folder(folder: Path) -> list[Path]:
    """What a folder holds, sorted, less hidden files and the clutter of macOS archives."""
    try:
        return sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise FileError(folder, f"cannot be read as a folder: {error.strerror}") from error


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _data_files(folder: Path) -> list[Path]:
    return [
        path
        for path in list_folder(folder)
        if _uncompressed(path).suffix.lower() in _ONTOLOGY_EXTENSIONS and not path.is_dir()
    ]


def _cases_in_folders(files: dict[Path, list[Path]]) -> list[Case]:
    cases, unscored = [], []
    for folder, found in files.items():
        index = FileIndex(found)
        if "reference" in index:
            cases.append(_case_in_folder(folder, index))
        elif "source" in index and "target" in index:
            unscored.append(folder)
    if cases:
        for folder in unscored:
            warnings.warn(f"{folder}: skipped, as it has no reference", MambaWarning, stacklevel=2)
    return cases


def _case_in_folder(folder: Path, index: FileIndex) -> Case:
    # The anatomy archive names its ontologies, and nothing in it says which is the source.
    if "source" not in index and "mouse" in index and "human" in index:
        return Case("mouse-human", index["mouse"], index["human"], index["reference"])
    for role in ("source", "target"):
        if role not in index:
            raise FileError(folder, f"the test case has a reference but no {role}.* ontology")
    # A track given as "." has no name of its own; a linked case folder keeps the link's name.
    name = folder.name if folder.name not in ("", "..") else folder.resolve().name
    return Case(name, index["source"], index["target"], index["reference"])


def _cases_named_by_references(files: Sequence[Path]) -> list[Case]:
    index = FileIndex(files)
    cases, unpaired = [], []
    for file in files:
        if file.suffix.lower() != ".rdf" or "-" not in file.stem:
            continue
        if pair := _named_pair(file, index):
            cases.append(Case(file.stem, *pair, index[file.stem]))
        else:
            unpaired.append(file)
    if cases:
        ontologies = {file for case in cases for file in (case.source, case.target)}
        for file in sorted(set(unpaired) - ontologies):
            message = f"{file}: skipped, as its name is not that of two ontologies in the track"
            warnings.warn(message, MambaWarning, stacklevel=2)
    return cases


def _named_pair(reference: Path, index: FileIndex) -> tuple[Path, Path] | None:
    """An ontology's name may hold hyphens too, so every hyphen is tried."""
    name = reference.stem
    splits = [(name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == "-"]
    pairs = [(source, target) for source, target in splits if source in index and target in index]
    if len(pairs) > 1:
        readings = " or ".join(f"{source} with {target}" for source, target in pairs)
        raise FileError(reference, f"the name could mean {readings}")
    return (index[pairs[0][0]], index[pairs[0][1]]) if pairs else None


def _stem(file: Path) -> str:
    return _uncompressed(file).stem


def _uncompressed(file: Path) -> Path:
    return file.with_suffix("") if file.suffix.lower() == ".gz" else file
