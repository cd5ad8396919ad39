"""The OAEI tracks that can be given by name, fetched once into the user's cache."""

import os
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from mamba_py.cache import cache_folder
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError
from mamba_py.evaluation.tracks import is_clutter, read_track

OAEI_URL = "https://oaei.ontologymatching.org/2025/"
ARCHIVES = {
    "anatomy": ("anatomy/anatomy-dataset.zip",),
    "conference": ("conference/data/conference.zip", "conference/data/reference-alignment.zip"),
}
TIMEOUT_SECONDS = 30.0


class DownloadError(MambaError):
    """A track could not be fetched. The message says how to supply it by hand."""


def locate_track(track: str | os.PathLike[str]) -> Path:
    """The folder of a track. One that exists wins over a download of the same name."""
    name = os.fspath(track)
    # Path.is_dir takes "" for the working folder, and raises on a name that is too long.
    if os.path.isdir(name):  # noqa: PTH112
        return Path(name)
    if name not in ARCHIVES:
        raise FileError(name, f"not a folder, nor a track to download ({', '.join(ARCHIVES)})")
    return fetch_track(name)


def fetch_track(name: str) -> Path:
    """The folder of a named track in the cache, which appears there whole or not at all."""
    cache = cache_folder()
    folder = cache / name
    try:
        if not _is_filled(folder):
            cache.mkdir(parents=True, exist_ok=True)
            _assemble(name, cache)
    except OSError as error:
        # Another process may have put the track there first.
        if not _is_filled(folder):
            cause = f"cannot be used as the cache: {error.strerror}; set MAMBA_PY_CACHE to a folder"
            raise FileError(cache, cause) from error
    return folder


def _is_filled(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except OSError:
        return False


def _assemble(name: str, cache: Path) -> None:
    mirror = (os.environ.get("MAMBA_PY_OAEI_URL") or OAEI_URL).rstrip("/")
    urls = [f"{mirror}/{archive}" for archive in ARCHIVES[name]]
    shown = " and ".join(map(without_credentials, urls))
    advice = f"Fetch {shown} and put each archive, still zipped, in {cache}"
    with TemporaryDirectory(prefix=".download-", dir=cache) as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        for url in urls:
            supplied = cache / PurePosixPath(url).name
            origin = supplied if supplied.exists() else without_credentials(url)
            try:
                _unpack(supplied if supplied.exists() else _download(url, Path(scratch)), draft)
            except (OSError, BadZipFile, EOFError, zlib.error) as error:
                raise DownloadError(f"{origin}: {_cause(error)}.\n{advice}") from error
        try:
            read_track(draft)
        except FileError as error:
            raise DownloadError(f"The archives do not hold the {name} track.\n{advice}") from error
        draft.replace(cache / name)


def _download(url: str, folder: Path) -> Path:
    # Importing pooch takes longer than scoring a small track does.
    import pooch

    archive = folder / PurePosixPath(url).name
    # pooch.retrieve would log to standard error, and keep an error page that came as status 200.
    pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, str(archive), None)
    return archive


def _unpack(archive: Path, folder: Path) -> None:
    """Unpack flat: then an archive's own folders do not matter, and no name leads outside."""
    with ZipFile(archive) as members:
        for member in members.infolist():
            parts = PurePosixPath(member.filename).parts
            if parts and not member.is_dir() and not any(map(is_clutter, parts)):
                (folder / parts[-1]).write_bytes(members.read(member))


def _cause(error: BaseException) -> str:
    if not isinstance(error, OSError):
        return "not a complete zip archive"
    # The HTTP library wraps the plain cause, such as "Connection refused", in lines of detail.
    while inner := error.__cause__ or error.__context__:
        error = inner
    # The message of a refusal quotes the URL, with any password in it.
    if (response := getattr(error, "response", None)) is not None:
        return f"cannot be fetched: HTTP status {response.status_code}"
    return f"cannot be fetched: {getattr(error, 'strerror', None) or error}"
