"""What is behind a path or URL, as unpacked bytes, within limits on size and time."""

import gzip
import io
import os
import re
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeAlias
from urllib.parse import urlsplit

from mamba_py.credentials import as_base
from mamba_py.errors import FileError

Location: TypeAlias = str | os.PathLike[str]
"""A path, or a `file:`, `http:` or `https:` URL."""

_watcher: ContextVar[Callable[[str, bytes], None] | None] = ContextVar("watcher", default=None)

MAX_BYTES = 4 << 30
MAX_GZIP_RATIO = 200
"""Real ontologies shrink by 10 to 60, a run of one byte by 1,000."""

_HARMLESS_BYTES = 64 << 20
_GZIP = b"\x1f\x8b"
_CHUNK = 1 << 20
_WEB = re.compile(r"https?://", re.IGNORECASE)


class Source(NamedTuple):
    content: bytes
    url: str
    """Where the content came from, after redirects. For a path, its `file:` URL.

    It may hold a secret in its path, so it is for following links, and not for showing.
    """


def read_source(location: Location) -> bytes:
    """The content of a file or URL, unpacked. Raises `FileError`."""
    return load_source(location).content


def load_source(location: Location, accept: str = "*/*") -> Source:
    """Like `read_source`, with the address of the content and an `Accept` header for servers."""
    name = os.fspath(location)
    with naming_faults(name):
        path = local_path(location)
        if path is None:
            content, url = _download(name, accept)
        else:
            content, url = _read_file(path, name), path.resolve().as_uri()
        source = Source(_unpack(content, name) if content[:2] == _GZIP else content, url)
    if watcher := _watcher.get():
        watcher(name, source.content)
    return source


class LazySource:
    """A source of which only parts may be needed. A download or a pipe is read whole, and once."""

    def __init__(self, location: Location, accept: str = "*/*") -> None:
        self._name = os.fspath(location)
        self._loaded: Source | None = None
        self.path: Path | None = None
        """Of a local file that is not packed, which can be read at any place."""
        self.folder: Path | None = None
        with naming_faults(self._name):
            path = local_path(location)
            if path and path.is_file():
                self._file = path
                with path.open("rb") as stream:
                    self.path = None if stream.read(len(_GZIP)) == _GZIP else path
            elif path and path.is_dir():
                self.folder = self._file = path
            else:
                self._loaded = load_source(location, accept)

    def whole(self) -> Source:
        return self._loaded or load_source(self._name)

    def start(self, size: int) -> bytes:
        """The first bytes, unpacked."""
        with self.open() as stream:
            return stream.read(size)

    @contextmanager
    def open(self) -> Iterator[io.BufferedIOBase]:
        """The unpacked content, of any size."""
        with naming_faults(self._name):
            if self._loaded:
                yield io.BytesIO(self._loaded.content)
            else:
                with self.path.open("rb") if self.path else gzip.open(self._file) as stream:
                    yield stream

    def seekable(self) -> Path | io.BytesIO:
        """For a library that reads a file's parts in its own order."""
        return self.path or io.BytesIO(self.whole().content)

    def chunks(self) -> Iterator[bytes]:
        """All the unpacked content, of any size, in little memory."""
        with self.open() as stream:
            while chunk := stream.read(_CHUNK):
                if isinstance(stream, gzip.GzipFile):
                    check_packing(stream.tell(), self._file.stat().st_size, self._name)
                yield chunk


def check_packing(size: int, packed_size: int, name: str) -> None:
    """Refuses a file that is made to fill the memory."""
    if size > max(_HARMLESS_BYTES, MAX_GZIP_RATIO * packed_size):
        cause = f"it unpacks to more than {MAX_GZIP_RATIO} times its size, which is the limit"
        raise FileError(name, cause)


@contextmanager
def naming_faults(name: str) -> Iterator[None]:
    """Turns what can go wrong with a file into a `FileError`."""
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(name, "the gzip data is damaged or cut short") from error
    except OSError as error:
        raise FileError(name, (error.strerror or "cannot be read").lower()) from error
    except ValueError as error:
        raise FileError(name, "this is not a valid path or URL") from error
    except MemoryError as error:
        raise FileError(name, "the content does not fit in memory") from error


@contextmanager
def watching(watcher: Callable[[str, bytes], None]) -> Iterator[None]:
    """Within the block, `watcher` gets the location and content of all that this thread reads."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def is_watched() -> bool:
    return _watcher.get() is not None


def is_web(location: Location) -> bool:
    return _WEB.match(os.fspath(location)) is not None


def local_path(location: Location) -> Path | None:
    """The file that a path or `file:` URL names, or None for an `http(s):` URL."""
    name = os.fspath(location)
    if is_web(name):
        return None
    if name[:6].lower() == "file:/" or (name[:5].lower() == "file:" and not Path(name).exists()):
        from urllib.request import url2pathname

        url = urlsplit(name)
        if url.netloc.lower() not in ("", "localhost"):
            raise FileError(name, "a file: URL cannot name a host; write file:///path")
        return Path(url2pathname(url.path))
    if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", name):
        raise FileError(name, "only file:, http: and https: URLs can be read")
    return Path(name)


def local_folder(location: Location) -> Path | None:
    """The folder that a path or `file:` URL names, if it is one."""
    with naming_faults(os.fspath(location)):
        path = local_path(location)
        return path if path and path.is_dir() else None


def _read_file(path: Path, name: str) -> bytes:
    status = path.stat()
    if stat.S_ISCHR(status.st_mode) or stat.S_ISBLK(status.st_mode):
        raise FileError(name, "this is a device, not a file")
    _check_size(status.st_size, name)
    with path.open("rb") as stream:
        return stream.read() if status.st_size else _collect(_chunks(stream, name))


def _download(url: str, accept: str) -> Source:
    from mamba_py.http_client import keeping_pace, response_from

    with response_from(url, accept) as response:
        _check_size(response.length or 0, url)
        content = _collect(keeping_pace(_chunks(response, url), url))
        if response.length:
            raise FileError(url, "cannot be downloaded: the connection closed early")
        return Source(content, as_base(response.url))


def _unpack(packed: bytes, name: str) -> bytes:
    def chunks() -> Iterator[bytes]:
        return _chunks(gzip.GzipFile(fileobj=io.BytesIO(packed)), name)

    kept, size = io.BytesIO(), 0
    # Past a harmless size, measure before keeping, so that a refusal costs no memory.
    for chunk in chunks():
        size += len(chunk)
        check_packing(size, len(packed), name)
        if size <= _HARMLESS_BYTES:
            kept.write(chunk)
    return kept.getvalue() if size <= _HARMLESS_BYTES else _collect(chunks())


def _chunks(stream: io.BufferedIOBase, name: str) -> Iterator[bytes]:
    size = 0
    while chunk := stream.read1(_CHUNK):
        size += len(chunk)
        _check_size(size, name)
        yield chunk


def _collect(chunks: Iterable[bytes]) -> bytes:
    """Unlike `join`, this holds the content only once."""
    buffer = io.BytesIO()
    buffer.writelines(chunks)
    return buffer.getvalue()


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise FileError(name, f"the content is larger than the limit of {MAX_BYTES / 2**30:g} GiB")
