"""A file name for each pair, which no other pair and no input has."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from mamba_py.alignment.output import EXTENSIONS
from mamba_py.credentials import without_credentials
from mamba_py.errors import MambaError, MambaWarning
from mamba_py.evaluation.batch.journal import Journal, digest
from mamba_py.evaluation.batch.pairs import ListedPair
from mamba_py.files import check_not_an_input
from mamba_py.sources import is_web

_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]')
_LONGEST_PART = 70
"""Bytes. Three parts, a digest and an extension fit in a file system's 255."""

_Identity = str | tuple[int, int]


def name_files(
    pairs: Sequence[ListedPair], folder: Path, extension: str, journal: Journal, used: Iterable[str]
) -> dict[str, ListedPair]:
    """The pairs by file name, in their order. `used` are the further files that the run reads.

    A pair keeps the name that it has in the folder. Where several new ones want the same, none
    gets it, so that the order of the rows decides nothing.
    """
    pairs = _distinct(pairs)
    locations = {*used, *(location for pair in pairs for location in pair[:2])}
    inputs = {identity for location in locations for identity in _identities(location)}
    given = {pair: _given(pair, extension) for pair in pairs if pair.name}
    unnamed = [pair for pair in pairs if not pair.name]
    places = Counter(pair.public for pair in unnamed)
    # Some servers tell their documents apart by nothing but a key.
    twins = {pair for pair in unnamed if places[pair.public] > 1}
    long = {pair: _long(pair, pair[:2] if pair in twins else pair.public) for pair in unnamed}
    names = given | _earlier(long, twins, set(given.values()), extension, journal)

    short = {pair: _short(pair) + extension for pair in unnamed if pair not in names}
    claims = Counter(map(_key, (*names.values(), *short.values())))
    claims.update(_key(file) for file in journal.records if os.path.lexists(folder / file))
    for pair, file in short.items():
        is_free = claims[_key(file)] == 1 and inputs.isdisjoint(_identities(folder / file))
        names[pair] = file if is_free else long[pair] + extension

    databases = [location for location in locations if Path(location).is_dir()]
    owners: dict[str, ListedPair] = {}
    for pair in pairs:
        file = names[pair]
        if (owner := owners.setdefault(_key(file), pair)) is not pair:
            raise MambaError(f"{pair.place}: {file} is also the file of {owner.place}; rename one")
        if inputs.intersection(_identities(folder / file)):
            raise MambaError(f"{pair.place}: {folder / file} is an input; choose another name")
        check_not_an_input(folder / file, databases)
    return {names[pair]: pair for pair in pairs}


def extension_of(file: str) -> str:
    return next((end for end in EXTENSIONS if file.lower().endswith(end)), "")


def _distinct(pairs: Sequence[ListedPair]) -> list[ListedPair]:
    firsts: dict[tuple[str, str, str], ListedPair] = {}
    for pair in pairs:
        if (first := firsts.setdefault(pair[:3], pair)) is not pair:
            message = f"{pair.place}: skipped, as it repeats {first.place}"
            warnings.warn(message, MambaWarning, stacklevel=2)
    return list(firsts.values())


def _given(pair: ListedPair, extension: str) -> str:
    name = pair.name
    if _UNSAFE.search(name) or name.startswith(".") or len(name.encode()) > 3 * _LONGEST_PART:
        raise MambaError(
            f"{pair.place}: the name {without_credentials(name)[:60]!r} must be a short file name "
            'without a folder, a leading dot or any of \\ : * ? " < > |'
        )
    return name if extension_of(name) else name + extension


def _earlier(
    long: Mapping[ListedPair, str],
    twins: set[ListedPair],
    given: set[str],
    extension: str,
    journal: Journal,
) -> dict[ListedPair, str]:
    """The names that earlier runs chose for these pairs, also if their files have moved since."""
    records = [r for r in journal.records.values() if extension_of(r.file) == extension]
    by_place: dict[tuple[str, str], list[str]] = {}
    moved: dict[str, list[str]] = {}
    listed = {location for pair in long for location in pair.public}
    for record in records:
        by_place.setdefault((record.source, record.target), []).append(record.file)
        if record.inputs and not all(
            _is_there(at, listed) for at in (record.source, record.target)
        ):
            moved.setdefault(record.inputs, []).append(record.file)

    names = {}
    for pair in sorted(long):
        short = _short(pair)
        pattern = re.compile(rf"{re.escape(short)}(-[^/\\]*[0-9a-f]{{10}})?{re.escape(extension)}")
        files = by_place.get(pair.public, [])
        if pair in twins:
            inputs, own = journal.digest_inputs(*pair[:2]), long[pair] + extension
            same = [f for f in files if journal.records[f].inputs == inputs and f not in given]
            files = [own] if own in files else same
        if moved and not files:
            files = [f for f in moved.get(journal.digest_inputs(*pair[:2]), []) if f not in given]
            # Copies in several folders have the same digest.
            files.sort(key=lambda file: not file.startswith(long[pair].rpartition("-")[0]))
        if file := next(filter(pattern.fullmatch, files), None):
            names[pair] = file
            given.add(file)
    return names


def _short(pair: ListedPair) -> str:
    """Such as `cmt-ekaw`."""
    paths = map(_path, pair.public)
    return "-".join(_safe(PurePosixPath(p.name.removesuffix(".gz")).stem) for p in paths)


def _long(pair: ListedPair, locations: tuple[str, str]) -> str:
    """The source's folder is for the reader; the digest tells pairs apart."""
    places = digest(os.fsencode("\0".join(locations)))
    return f"{_short(pair)}-{_safe(_path(pair.public[0]).parent.name)}-{places[:10]}"


def _path(location: str) -> PurePosixPath:
    if is_web(location):
        location = unquote(re.split("[?#]", location)[0])
    return PurePosixPath(location.replace("\\", "/"))


def _safe(part: str) -> str:
    encoded = _UNSAFE.sub("_", part).lstrip(".").encode()
    return encoded[:_LONGEST_PART].decode(errors="ignore") or "_"


def _key(file: str) -> str:
    """What two names share if some file system takes them for one."""
    return unicodedata.normalize("NFC", file).casefold()


def _is_there(location: str, listed: set[str]) -> bool:
    """A URL that has left the list may have been renewed, as signed ones must be."""
    return location in listed if is_web(location) else os.path.lexists(location)


def _identities(path: str | Path) -> list[_Identity]:
    found: list[_Identity] = [os.path.realpath(path)]
    with suppress(OSError):
        status = Path(path).stat()
        found.append((status.st_dev, status.st_ino))
    return found
