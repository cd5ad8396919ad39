"""Alignment files. The content decides how one is read, and the extension how one is written."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from lxml import etree

from mamba_py.alignment.json_format import from_json, to_json
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.oaei import from_xml, to_xml
from mamba_py.alignment.owl import from_rdfxml, from_turtle, to_rdfxml, to_turtle
from mamba_py.alignment.pair_tables import from_bioml, from_logmap, is_bioml_header, is_logmap_row
from mamba_py.alignment.sssom import from_sssom, to_sssom
from mamba_py.alignment.sssom_table import is_sssom_header, with_metadata
from mamba_py.alignment.vocabulary import RDF
from mamba_py.errors import FileError, MambaError
from mamba_py.files import check_writable, is_stream, replacing
from mamba_py.sources import Location, local_path, parse_xml, read_source
from mamba_py.tables import decode, parse_table

__all__ = [
    "EXTENSIONS",
    "check_output",
    "parse_alignment",
    "read_alignment",
    "serialise",
    "to_xml",
    "write_alignment",
]

_WRITERS: dict[str, Callable[[Alignment], bytes]] = {
    ".rdf": to_xml,
    ".xml": to_xml,
    ".sssom.tsv": to_sssom,
    ".ttl": to_turtle,
    ".owl": to_rdfxml,
    ".json": to_json,
}
EXTENSIONS = tuple(_WRITERS)
"""The extensions that can be written."""

_CHOICES = f"{', '.join(EXTENSIONS[:-1])} or {EXTENSIONS[-1]}"
_HEAD_BYTES = 65536
_TURTLE = re.compile(
    r"(?:\s*+#[^\r\n]*+)*+\s*+(?:@prefix|@base|PREFIX |BASE |<[^\s<>]*:[^\s<>]*>\s+(?:a\s|<\S*:))"
)
_JSON = re.compile(r'\{|\[\s*[\[\]{"]')


def read_alignment(location: Location) -> Alignment:
    """Read the cells of a file or URL, gzipped or not, in their order."""
    return parse_alignment(read_source(location), os.fspath(location), local_path(location))


def parse_alignment(content: bytes, file: str, path: Path | None = None) -> Alignment:
    """Errors name `file`. With `path`, SSSOM metadata may come from the file beside it."""
    head = content.lstrip()[:_HEAD_BYTES] if content[:2].isspace() else content[:_HEAD_BYTES]
    start = head.decode(json.detect_encoding(content), "replace").lstrip()
    if not start:
        raise FileError(file, "the file is empty")
    if content.startswith(b"PK\x03\x04"):
        raise FileError(file, "this is a workbook or zip archive; save the table as TSV or CSV")
    if _TURTLE.match(start):
        return from_turtle(decode(content, file), file)
    if start.startswith("<"):
        return _from_xml(content, file)
    if _JSON.match(start):
        return from_json(decode(content, file), file)
    return _from_table(decode(content, file), file, path)


def serialise(alignment: Alignment, extension: str) -> bytes:
    """The content of a file with one of the `EXTENSIONS`."""
    writer = _WRITERS.get("." + extension.lower().removeprefix("."))
    if writer is None:
        raise MambaError(f"unknown alignment format {extension!r}: choose {_CHOICES}")
    return writer(alignment)


def write_alignment(alignment: Alignment, path: str | os.PathLike[str]) -> None:
    """Write an alignment file. An existing one is replaced whole or not at all."""
    content = serialise(alignment, _extension(path))
    with replacing(path) as draft:
        draft.write_bytes(content)


def check_output(path: str | os.PathLike[str]) -> None:
    """Raise the FileError that `write_alignment` would raise, before any long work."""
    check_writable(path)
    _extension(path)


def _from_xml(content: bytes, file: str) -> Alignment:
    root = parse_xml(content, file)
    if (alignment := from_xml(root, file)) is not None:
        return alignment
    if root.tag != f"{{{RDF}}}RDF":
        raise FileError(file, "not in the Alignment format: there is no <Alignment> element")
    return from_rdfxml(etree.tostring(root, encoding="utf-8"), file)


def _from_table(text: str, file: str, path: Path | None) -> Alignment:
    def starts_table(cells: Sequence[str]) -> bool:
        return is_sssom_header(cells) or is_bioml_header(cells) or is_logmap_row(cells)

    table = parse_table(text, file, starts_table)
    if table is None:
        raise FileError(
            file,
            "not an alignment: it is not XML, Turtle or JSON, and no line has SSSOM's columns "
            "subject_id, predicate_id and object_id, Bio-ML's SrcEntity and TgtEntity, or two IRIs",
        )
    if is_sssom_header(table.header.cells):
        return from_sssom(with_metadata(table, path))
    return from_bioml(table) if is_bioml_header(table.header.cells) else from_logmap(table)


def _extension(path: str | os.PathLike[str]) -> str:
    for extension in EXTENSIONS:
        if Path(path).name.lower().endswith(extension):
            return extension
    # /dev/stdout and pipes have no extension to give, and get the default format.
    if is_stream(path):
        return ".rdf"
    raise FileError(path, f"unknown alignment format: the name must end in {_CHOICES}")
