"""Bytes to triples: tell the syntax by its first token, and parse it.

Each parser is imported when its syntax turns up.
"""

import json
import re
import warnings

from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.obo_syntax import ends_in_half_a_line, is_obo
from mamba_py.patterns import lazy_pattern
from mamba_py.settings import ReadOptions
from mamba_py.sources import Source

ACCEPT = (
    "application/rdf+xml, text/turtle, application/n-triples;q=0.9, application/owl+xml;q=0.8, "
    "text/owl-functional;q=0.8, text/owl-manchester;q=0.8, application/ld+json;q=0.7, "
    "application/trig;q=0.6, application/n-quads;q=0.6, */*;q=0.1"
)

_SYNTAXES = (
    "RDF/XML, Turtle, TriG, N-Triples, N-Quads, JSON-LD, OWL/XML, functional syntax, "
    "Manchester syntax, OBO or OBO Graphs JSON"
)
_HEAD_BYTES = 4096
_HANDWRITTEN_BYTES = 4096
_BLANK = lazy_pattern(rb"\s*+")
_COMMENTS = lazy_pattern(rb"(?:\s++|#[^\r\n]*+)*+")
_BINARY = lazy_pattern(r"[\x00-\x08\x0e-\x1a]")
_HTML = lazy_pattern(
    r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
# Turtle may start with "<" too, but an IRI holds no space. A bare <name> could be either.
_XML = lazy_pattern(r"<(?:[?!]|[\w.:-]+(?:\s|/>))|<[\w.-]+(?::[\w.-]+)?>.*</\w", re.DOTALL)
# TriG may start with "{" too, but a subject follows, and no key.
_JSON = lazy_pattern(rb"\{(?!\s*+(?:\}\s*+\S|[#<\[(]|[\w-]*+:\w))|\[\s*+[\[{]")
_FUNCTIONAL = lazy_pattern(rb"(?:Prefix|Ontology)\s*+\(")
_MANCHESTER = lazy_pattern(rb"(?:Prefix|Ontology):(?:[\s<]|$)")
_TURTLE = lazy_pattern(r"[#<\[({@]|(?:prefix|base|version|graph)[\s<]|[\w-]*:\w", re.IGNORECASE)


def parse_graph(source: Source, file: str, options: ReadOptions) -> Graph:
    """The triples in `source`, whose address is the base of relative IRIs. Errors name `file`."""
    try:
        # Packing a file must not rename its entities.
        return _parse(source.content, file, source.url.removesuffix(".gz"), options)
    except MemoryError as error:
        raise FileError(file, "the content does not fit in memory") from error


def _parse(content: bytes, file: str, url: str, options: ReadOptions) -> Graph:
    base = without_credentials(url)
    # JSON and XML tell UTF-8, -16 and -32 apart in the same way.
    encoding = json.detect_encoding(content)
    start = _after(_BLANK, content)
    head = content[start : start + _HEAD_BYTES].decode(encoding, "replace").lstrip()
    if not head and len(content) <= start + _HEAD_BYTES:
        raise FileError(file, "the file is empty")
    if _BINARY.search(head):
        raise FileError(file, "this is a binary file, not an ontology; only gzip is unpacked")
    if _HTML.match(head):
        raise FileError(file, "this is an HTML page, not an ontology")
    if _XML.match(head):
        from mamba_py.ontology.xml_syntax import parse_xml_graph

        return parse_xml_graph(content, file, base)
    try:
        text = content if encoding == "utf-8" else content.decode(encoding).encode()
    except UnicodeError as error:
        raise FileError(file, f"not valid {encoding.removesuffix('-sig').upper()}") from error
    start = _after(_COMMENTS, text)
    if start == len(text):
        raise FileError(file, "the file holds nothing but comments")
    if _FUNCTIONAL.match(text, start):
        from mamba_py.ontology.owl_syntax import parse_functional

        return parse_functional(text, file, base)
    if _MANCHESTER.match(text, start):
        from mamba_py.ontology.owl_syntax import parse_manchester

        graph = parse_manchester(text, file, base)
        _warn_if_unfinished(text, file)
        return graph
    if _JSON.match(text, start):
        from mamba_py.ontology.jsonld import load_json, parse_jsonld
        from mamba_py.ontology.obo_graphs import is_obo_graphs, parse_obo_graphs

        if is_obo_graphs(document := load_json(text, file)):
            return parse_obo_graphs(document, file)
        return parse_jsonld(text, document, file, url, options)
    if is_obo(text):
        from mamba_py.ontology.obo import parse_obo

        if ends_in_half_a_line(text):
            raise FileError(file, "not valid OBO: the last line is cut off", text.count(b"\n") + 1)
        _warn_if_unfinished(text, file)
        return parse_obo(text, file)
    if _TURTLE.match(head):
        from mamba_py.ontology.turtle import parse_turtle

        return parse_turtle(text, file, base)
    if file.lower().removesuffix(".gz").endswith((".json", ".jsonl", ".ndjson")):
        raise FileError(file, "not valid JSON: it must start with { or [, and has no comments")
    tables = "a table's name ends in .csv, .tsv, .xlsx, .json, .jsonl or .sql"
    raise FileError(file, f"this is not an ontology in {_SYNTAXES}; {tables}")


def _warn_if_unfinished(text: bytes, file: str) -> None:
    """For syntaxes with no closing mark. Programs end their last line, but people may not."""
    if len(text) > _HANDWRITTEN_BYTES and not text.rstrip(b" \t").endswith((b"\n", b"\r")):
        message = f"{file}: the last line has no line break, so the file may be cut off"
        warnings.warn(message, MambaWarning, stacklevel=2)


def _after(skipped: re.Pattern[bytes], text: bytes) -> int:
    found = skipped.match(text)
    return found.end() if found else 0
