"""Alignment files, whose extension names their format."""

from os import PathLike
from pathlib import Path

from mamba_py.alignment.model import Alignment
from mamba_py.alignment.oaei import from_xml, to_xml
from mamba_py.errors import FileError
from mamba_py.files import check_writable, is_stream, replacing

__all__ = ["check_output", "read_alignment", "to_xml", "write_alignment"]

_EXTENSIONS = (".rdf", ".xml")


def read_alignment(path: str | PathLike[str]) -> Alignment:
    """Read every cell of an alignment file, in the file's order."""
    _check_extension(path)
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    return from_xml(content, path)


def write_alignment(alignment: Alignment, path: str | PathLike[str]) -> None:
    """Write an alignment file. An existing one is replaced whole or not at all."""
    _check_extension(path)
    with replacing(path) as draft:
        draft.write_bytes(to_xml(alignment))


def check_output(path: str | PathLike[str]) -> None:
    """Raise the FileError that `write_alignment` would raise, before any long work."""
    check_writable(path)
    _check_extension(path)


def _check_extension(path: str | PathLike[str]) -> None:
    # /dev/stdout and pipes have no extension to give, and get the default format.
    if Path(path).suffix.lower() not in _EXTENSIONS and not is_stream(path):
        raise FileError(
            path,
            f"unknown alignment format: the name must end in {' or '.join(_EXTENSIONS)}",
        )
