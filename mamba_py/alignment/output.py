"""Writing an alignment file in the format that its extension names."""

import os
from importlib import import_module
from pathlib import Path

from mamba_py.alignment.content import AlignmentContent
from mamba_py.alignment.protection import OutputFile
from mamba_py.errors import FileError, MambaError
from mamba_py.files import check_not_an_input, check_writable, is_stream

_WRITERS = {
    ".rdf": "oaei:to_xml",
    ".xml": "oaei:to_xml",
    ".sssom.tsv": "sssom_writer:to_sssom",
    ".ttl": "owl:to_turtle",
    ".owl": "owl:to_rdfxml",
    ".json": "json_format:to_json",
    ".csv": "name_table:to_csv",
}
"""By name, so that only the one in use is imported."""
EXTENSIONS = tuple(_WRITERS)
"""The extensions that can be written."""

LISTED_EXTENSIONS = f"{', '.join(EXTENSIONS[:-1])} or {EXTENSIONS[-1]}"


def write_alignment(alignment: AlignmentContent, path: str | os.PathLike[str]) -> None:
    """Write an alignment file. It replaces another whole or not at all.

    It never replaces decisions, or a file that the alignment is about.
    """
    content = to_bytes(alignment, _extension(path))
    check_not_an_input(path, alignment.provenance.files if alignment.provenance else ())
    OutputFile(path).write(content)


def to_bytes(alignment: AlignmentContent, extension: str) -> bytes:
    names = [name for name in alignment.name_lines if ":" not in name]
    if names and extension != ".csv":
        raise MambaError(
            f"{extension} needs IRIs, and {names[0][:80]!r} is a name; "
            "give the table to `repair` with its two inputs, and write the result"
        )
    module, function = _WRITERS[extension].split(":")
    content: bytes = getattr(import_module(f"{__package__}.{module}"), function)(alignment)
    return content


def check_output(path: str | os.PathLike[str]) -> None:
    """Raise the FileError that `write_alignment` would raise, before any long work."""
    check_writable(path)
    # Whether SSSOM would keep a curator's rows shows only when it is written.
    if _extension(path) != ".sssom.tsv":
        check_no_decisions(path)


def check_no_decisions(path: str | os.PathLike[str]) -> None:
    """Raise a FileError if another kind of output at `path` would replace a person's decisions."""
    OutputFile(path).check()


def _extension(path: str | os.PathLike[str]) -> str:
    for extension in EXTENSIONS:
        if Path(path).name.lower().endswith(extension):
            return extension
    # /dev/stdout and pipes have no extension to give, and get the default format.
    if is_stream(path):
        return ".rdf"
    raise FileError(path, f"unknown alignment format: the name must end in {LISTED_EXTENSIONS}")
