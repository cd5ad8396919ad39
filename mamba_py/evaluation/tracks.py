"""Finding the test cases of a track in a folder."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

from mamba_py.errors import FileError, MambaWarning
from mamba_py.settings import DATABASE_ENDINGS, TABLE_ENDINGS

_ONTOLOGY_EXTENSIONS = frozenset(
    {
        ".jsonld",
        ".n3",
        ".nq",
        ".nt",
        ".obo",
        ".ofn",
        ".omn",
        ".owl",
        ".owx",
        ".rdf",
        ".rdfs",
        ".trig",
        ".ttl",
        ".xml",
        ".xsd",
    }
)
_TABLE_EXTENSIONS = frozenset((*TABLE_ENDINGS, *DATABASE_ENDINGS))
_SIDES = ("source", "target")
# LogMap's Turtle has lost the relations and confidences that its OWL keeps.
_AXIOM_EXTENSIONS = (".owl", ".ttl", ".nt", ".n3", ".trig", ".jsonld")
# In order of preference: LogMap, for one, writes its result in several formats side by side.
_ALIGNMENT_EXTENSIONS = (
    ".rdf",
    ".xml",
    ".edoal",
    ".sssom.tsv",
    ".tsv",
    ".csv",
    ".txt",
    ".json",
    *_AXIOM_EXTENSIONS,
)
_LAYOUTS = (
    "a track holds <case>/source.*, target.* and reference.*, "
    "or ontologies and references named <source>-<target>.rdf, "
    "or schemas/ and references/<source>--<target>.tsv"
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

    @classmethod
    def of_alignments(cls, files: Sequence[Path]) -> Self:
        """For each name, the alignment in the most preferred format."""
        ranks = {file: rank for file in files if (rank := _alignment_rank(file)) is not None}
        best: dict[str, int] = {}
        for file, rank in ranks.items():
            name = _stem(file).casefold()
            best[name] = min(rank, best.get(name, rank))
        return cls([file for file, rank in ranks.items() if rank == best[_stem(file).casefold()]])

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
    cases = (
        _cases_in_folders(files)
        or _cases_of_schemas(files.get(root / "schemas", ()), files.get(root / "references", ()))
        or _cases_named_by_references([file for found in files.values() for file in found])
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
    """A folder that is named as a side of a case is a database."""
    listed = list_folder(folder)
    return [path for path in listed if not path.is_dir() or _stem(path).casefold() in _SIDES]


def _ontology_index(files: Sequence[Path]) -> FileIndex:
    """A table counts only if no ontology has its name, as it may be an export. Last is a folder."""
    suffixes = {file: _uncompressed(file).suffix.lower() for file in files}
    ontologies = [file for file in files if suffixes[file] in _ONTOLOGY_EXTENSIONS]
    tables = [file for file in files if suffixes[file] in _TABLE_EXTENSIONS]
    chosen: list[Path] = []
    for kind in (ontologies, tables, filter(Path.is_dir, files)):
        taken = FileIndex(chosen)
        chosen += (file for file in kind if _stem(file) not in taken)
    return FileIndex(chosen)


def _alignment_rank(file: Path) -> int | None:
    name = _uncompressed(file).name.lower()
    return next((at for at, end in enumerate(_ALIGNMENT_EXTENSIONS) if name.endswith(end)), None)


def _cases_in_folders(files: dict[Path, list[Path]]) -> list[Case]:
    cases, unscored = [], []
    for folder, found in files.items():
        index, alignments = _ontology_index(found), FileIndex.of_alignments(found)
        if "reference" in alignments:
            cases.append(_case_in_folder(folder, index, alignments["reference"]))
        elif "source" in index and "target" in index:
            unscored.append(folder)
    if cases:
        for folder in unscored:
            warnings.warn(f"{folder}: skipped, as it has no reference", MambaWarning, stacklevel=2)
    return cases


def _case_in_folder(folder: Path, index: FileIndex, reference: Path) -> Case:
    # The anatomy archive names its ontologies, and nothing in it says which is the source.
    if "source" not in index and "mouse" in index and "human" in index:
        return Case("mouse-human", index["mouse"], index["human"], reference)
    for role in _SIDES:
        if role not in index:
            raise FileError(
                folder, f"the test case has a reference but no {role}.* ontology or table"
            )
    # A track given as "." has no name of its own; a linked case folder keeps the link's name.
    name = folder.name if folder.name not in ("", "..") else folder.resolve().name
    return Case(name, index["source"], index["target"], reference)


def _cases_of_schemas(schemas: Sequence[Path], references: Sequence[Path]) -> list[Case]:
    index, alignments = _ontology_index(schemas), FileIndex.of_alignments(references)
    cases = []
    for name in sorted({_stem(file) for file in references}):
        if schemas and "--" in name and name in alignments:
            reference = alignments[name]
            if (pair := _named_pair(reference, index, "--")) is None:
                raise FileError(reference, "its name is not that of two files in schemas/")
            cases.append(Case(name, *pair, reference))
    return cases


def _cases_named_by_references(files: Sequence[Path]) -> list[Case]:
    index, alignments = _ontology_index(files), FileIndex.of_alignments(files)
    cases, unpaired = [], []
    for file in files:
        # An ontology that is named after two others, such as their merge, is no reference.
        name, suffix = _stem(file), _uncompressed(file).suffix.lower()
        may_be_ontology = suffix in _AXIOM_EXTENSIONS and ".sssom." not in file.name.lower()
        if "-" not in name or _alignment_rank(file) is None or may_be_ontology:
            continue
        if pair := _named_pair(file, index):
            if alignments[name] == file:
                cases.append(Case(name, *pair, file))
        elif suffix == ".rdf":
            unpaired.append(file)
    if cases:
        ontologies = {file for case in cases for file in (case.source, case.target)}
        for file in sorted(set(unpaired) - ontologies):
            message = f"{file}: skipped, as its name is not that of two ontologies in the track"
            warnings.warn(message, MambaWarning, stacklevel=2)
    return cases


def _named_pair(reference: Path, index: FileIndex, joint: str = "-") -> tuple[Path, Path] | None:
    """An ontology's name may hold hyphens too, so every hyphen is tried."""
    name = _stem(reference)
    cuts = (at for at in range(len(name)) if name.startswith(joint, at))
    splits = [(name[:at], name[at + len(joint) :]) for at in cuts]
    pairs = [(source, target) for source, target in splits if source in index and target in index]
    if len(pairs) > 1:
        readings = " or ".join(f"{source} with {target}" for source, target in pairs)
        raise FileError(reference, f"the name could mean {readings}")
    return (index[pairs[0][0]], index[pairs[0][1]]) if pairs else None


def _stem(file: Path) -> str:
    stem = _uncompressed(file).stem
    return Path(stem).stem if stem.lower().endswith(".sssom") else stem


def _uncompressed(file: Path) -> Path:
    return file.with_suffix("") if file.suffix.lower() == ".gz" else file
