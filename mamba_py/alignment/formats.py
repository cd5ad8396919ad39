"""Alignment files. The content decides how one is read, and the extension how one is written."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from lxml import etree

from mamba_py.alignment.json_format import from_json, parse_json, to_json
from mamba_py.alignment.linkset import from_triples
from mamba_py.alignment.model import Alignment
from mamba_py.alignment.oaei import from_xml, is_alignment_format, to_xml
from mamba_py.alignment.owl import to_rdfxml, to_turtle
from mamba_py.alignment.pair_tables import from_pairs, starts_pairs
from mamba_py.alignment.protection import OutputFile
from mamba_py.alignment.relations import warn_of_unused_relations
from mamba_py.alignment.sssom import from_sssom
from mamba_py.alignment.sssom_json import mapping_set_in_json
from mamba_py.alignment.sssom_rdf import mapping_set_in_rdf
from mamba_py.alignment.sssom_table import SssomTable, is_sssom_header, with_metadata
from mamba_py.alignment.sssom_writer import to_sssom
from mamba_py.alignment.triples import Triples, parse_jsonld, parse_rdfxml, parse_turtle
from mamba_py.alignment.vocabulary import RDF
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError
from mamba_py.files import check_writable, is_stream
from mamba_py.memory import collector_paused
from mamba_py.sources import Location, local_path, parse_xml, read_source
from mamba_py.tables import Table, decode, parse_table

__all__ = [
    "EXTENSIONS",
    "check_no_decisions",
    "check_output",
    "parse_alignment",
    "parse_mapping_set",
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
    r"(?:\s*+#[^\r\n]*+)*+\s*+(?:@prefix|@base|(?i:PREFIX\s+\S*:\s*<|BASE\s+<)"
    r"|(?:<[^\s<>]*:[^\s<>]*>|_:\S+\s|\[\s*+\]?)\s*+(?:a\s|<[^\s<>]*:))"
)
_OWL_TEXT = re.compile(r"(?:Prefix|Ontology)\s*[(:]\s*(?:<|\w*:)")
_JSON = re.compile(r'\{|\[\s*[\[\]{"]')


def read_alignment(location: Location) -> Alignment:
    """Read the cells of a file or URL, gzipped or not, in their order."""
    return parse_alignment(
        read_source(location), without_credentials(location), local_path(location)
    )


@collector_paused()
def parse_alignment(content: bytes, file: str, path: Path | None = None) -> Alignment:
    """Errors name `file`. With `path`, SSSOM metadata may come from the file beside it."""
    document = _parse(content, file, path)
    if isinstance(document, SssomTable):
        with document.placing_errors():
            alignment = from_sssom(document)
    elif isinstance(document, Triples):
        alignment = from_triples(document, file)
    elif isinstance(document, Table):
        alignment = from_pairs(document)
    elif isinstance(document, etree._Element):
        alignment = from_xml(document, file)
    elif document is not None:
        alignment = from_json(document, file)
    else:
        raise FileError(
            file,
            "not an alignment: it is not XML, Turtle or JSON, and no line has SSSOM's columns "
            "subject_id, predicate_id and object_id, the columns source and target, or two IRIs",
        )
    warn_of_unused_relations(alignment, file)
    return alignment


def parse_mapping_set(content: bytes, file: str, path: Path | None = None) -> SssomTable | None:
    """SSSOM as a table, whether it was saved as one, as RDF or as JSON. None if not SSSOM."""
    document = _parse(content, file, path)
    return document if isinstance(document, SssomTable) else None


def serialise(alignment: Alignment, extension: str) -> bytes:
    """The content of a file with one of the `EXTENSIONS`."""
    writer = _WRITERS.get("." + extension.lower().removeprefix("."))
    if writer is None:
        raise MambaError(f"unknown alignment format {extension!r}: choose {_CHOICES}")
    return writer(alignment)


def write_alignment(alignment: Alignment, path: str | os.PathLike[str]) -> None:
    """Write an alignment file. It replaces another whole or not at all, and never decisions."""
    content = serialise(alignment, _extension(path))
    OutputFile(path, parse_mapping_set).write(content)


def check_output(path: str | os.PathLike[str]) -> None:
    """Raise the FileError that `write_alignment` would raise, before any long work."""
    check_writable(path)
    # Whether SSSOM would keep a curator's rows shows only when it is written.
    if _extension(path) != ".sssom.tsv":
        check_no_decisions(path)


def check_no_decisions(path: str | os.PathLike[str]) -> None:
    """Raise a FileError if another kind of output at `path` would replace a person's decisions."""
    OutputFile(path, parse_mapping_set).check()


def _parse(content: bytes, file: str, path: Path | None) -> object:
    """An `SssomTable`, or else `Triples`, a `Table`, an XML root, JSON's value or None."""
    head = content.lstrip()[:_HEAD_BYTES] if content[:2].isspace() else content[:_HEAD_BYTES]
    start = head.decode(json.detect_encoding(content), "replace").lstrip()
    if not start:
        raise FileError(file, "the file is empty")
    if content.startswith(b"PK\x03\x04"):
        raise FileError(file, "this is a workbook or zip archive; save the table as TSV or CSV")
    if _TURTLE.match(start):
        triples = parse_turtle(decode(content, file), file)
    elif start.startswith("<"):
        root = parse_xml(content, file)
        if root.tag != f"{{{RDF}}}RDF" or is_alignment_format(root):
            return root
        triples = parse_rdfxml(etree.tostring(root, encoding="utf-8"), file)
    elif _JSON.match(start):
        value = parse_json(decode(content, file), file)
        if (mappings := mapping_set_in_json(value, file)) or not _is_jsonld(value):
            return mappings or value
        triples = parse_jsonld(value, file)
    else:
        table = parse_table(decode(content, file), file, _starts_table)
        if table is None and _OWL_TEXT.match(start):
            raise FileError(file, "OWL is read as an alignment from Turtle, RDF/XML or JSON-LD")
        return (
            with_metadata(table, path) if table and is_sssom_header(table.header.cells) else table
        )
    return mapping_set_in_rdf(triples, file) or triples


def _starts_table(cells: Sequence[str]) -> bool:
    return is_sssom_header(cells) or starts_pairs(cells)


def _is_jsonld(value: object) -> bool:
    node = value[0] if isinstance(value, list) and value else value
    keys = node.keys() if isinstance(node, dict) else set()
    return bool(keys & {"@context", "@graph", "@id"}) and "correspondences" not in keys


def _extension(path: str | os.PathLike[str]) -> str:
    for extension in EXTENSIONS:
        if Path(path).name.lower().endswith(extension):
            return extension
    # /dev/stdout and pipes have no extension to give, and get the default format.
    if is_stream(path):
        return ".rdf"
    raise FileError(path, f"unknown alignment format: the name must end in {_CHOICES}")
