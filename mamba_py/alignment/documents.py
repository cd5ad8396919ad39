"""Parsing an alignment file in the syntax that its content shows."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from mamba_py.alignment.json_format import parse_json
from mamba_py.alignment.oaei import is_alignment_format
from mamba_py.alignment.pair_tables import starts_pairs
from mamba_py.alignment.sssom_json import mapping_set_in_json
from mamba_py.alignment.sssom_rdf import mapping_set_in_rdf
from mamba_py.alignment.sssom_table import SssomTable, is_sssom_header, with_metadata
from mamba_py.alignment.triples import parse_jsonld, parse_rdfxml, parse_turtle
from mamba_py.alignment.vocabulary import RDF
from mamba_py.errors import FileError
from mamba_py.tables import decode, parse_table
from mamba_py.xml_parsing import parse_xml

_HEAD_BYTES = 65536
_TURTLE = re.compile(
    r"(?:\s*+#[^\r\n]*+)*+\s*+(?:@prefix|@base|(?i:PREFIX\s+\S*:\s*<|BASE\s+<)"
    r"|(?:<[^\s<>]*:[^\s<>]*>|_:\S+\s|\[\s*+\]?)\s*+(?:a\s|<[^\s<>]*:))"
)
_OWL_TEXT = re.compile(r"(?:Prefix|Ontology)\s*[(:]\s*(?:<|\w*:)")
_JSON = re.compile(r'\{|\[\s*[\[\]{"]')


def parse_document(content: bytes, file: str, path: Path | None) -> object:
    """An `SssomTable`, or else `Triples`, a `DelimitedTable`, an XML root, JSON's value or None."""
    head = content.lstrip()[:_HEAD_BYTES] if content[:2].isspace() else content[:_HEAD_BYTES]
    start = head.decode(json.detect_encoding(content), "replace").lstrip()
    if not start:
        raise FileError(file, "the file is empty")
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


def parse_mapping_set(content: bytes, file: str, path: Path | None = None) -> SssomTable | None:
    """SSSOM as a table, whether it was saved as one, as RDF or as JSON. None if not SSSOM."""
    document = parse_document(content, file, path)
    return document if isinstance(document, SssomTable) else None


def _starts_table(cells: Sequence[str]) -> bool:
    return is_sssom_header(cells) or starts_pairs(cells)


def _is_jsonld(value: object) -> bool:
    node = value[0] if isinstance(value, list) and value else value
    keys = node.keys() if isinstance(node, dict) else set()
    return bool(keys & {"@context", "@graph", "@id"}) and "correspondences" not in keys
