"""Which other files a document may make us read. Every import and context passes through here."""

from pathlib import Path

from mamba_py.credentials import with_path_secrets
from mamba_py.errors import FileError
from mamba_py.settings import ReadOptions
from mamba_py.sources import Source, is_web, load_source, local_path


def follow(url: str, referrer: str, options: ReadOptions, accept: str) -> Source:
    """The content at `url`, which the document at the URL `referrer` names."""
    if is_web(url):
        if not options.fetch_imports:
            raise FileError(url, "downloading it needs --fetch-imports")
        return load_source(with_path_secrets(url, referrer), accept)
    if not _is_file_url(url):
        raise FileError(url, "only file:, http: and https: URLs can be read")
    if not may_read_files(referrer, options):
        raise FileError(url, "this document may not refer to local files")
    try:
        path = local_path(url)
    except ValueError:
        path = None
    if path is None or not is_plain_file(path):
        raise FileError(url, "no such file, or not an ordinary one")
    return load_source(url)


def may_read_files(referrer: str, options: ReadOptions) -> bool:
    return options.local_imports and _is_file_url(referrer)


def is_plain_file(path: Path) -> bool:
    """Reading a pipe or a device may never end. Nor may the kernel's files, whose size is 0."""
    try:
        return path.is_file() and path.stat().st_size > 0
    except (OSError, ValueError):
        return False


def _is_file_url(url: str) -> bool:
    return url[:5].lower() == "file:"
