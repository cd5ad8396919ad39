"""Bytes to triples: tell the syntax by its first token, and parse it."""

import io
import json
import re
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import cast

from lxml import etree
from pyoxigraph import RdfFormat, parse

from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.vocabulary import OWL, RDF

_HEAD_BYTES = 4096
_LONGEST_CAUSE = 120
_DEEPEST_TRIPLE_TERM = 100
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
_HTML = re.compile(r"(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
# Turtle may start with "<" too, but an IRI holds no space. A bare <name> could be either.
_XML = re.compile(r"<(?:[?!]|[\w.:-]+(?:\s|/>))|<[\w.:-]+>.*</\w", re.DOTALL)
_TURTLE = re.compile(r"[#<\[(@]|(?:prefix|base|version)[\s<]|[\w-]*:\w", re.IGNORECASE)
_TURTLE_PLACE = re.compile(r"^Parser error (?:at|between) [^:]*: ")
_XML_PLACE = re.compile(r", line \d+, column \d+$")
_ALIGNMENT = re.compile(r"(?:\{http://knowledgeweb\.semanticweb\.org/[^}]*\})?Alignment")


def parse_graph(content: bytes, file: str) -> Graph:
    """The triples in `content`. Errors name `file`, and relative IRIs resolve against it."""
    # JSON and XML tell UTF-8, -16 and -32 apart in the same way.
    encoding = json.detect_encoding(content)
    head = content.lstrip()[:_HEAD_BYTES].decode(encoding, "replace").lstrip()
    base = Path(file).resolve().as_uri()
    if not head:
        raise FileError(file, "the file is empty")
    if _BINARY.search(head):
        raise FileError(file, "this is a binary file, not an ontology in RDF/XML or Turtle")
    if _HTML.match(head):
        raise FileError(file, "this is an HTML page, not an ontology")
    if _XML.match(head):
        return _parse_rdfxml(content, file, base)
    if _TURTLE.match(head):
        return _parse_turtle(content, file, base)
    raise FileError(file, "this is not an ontology in RDF/XML or Turtle")


def _parse_turtle(content: bytes, file: str, base: str) -> Graph:
    text = content.removeprefix(b"\xef\xbb\xbf")
    # pyoxigraph recurses on these, and a stack overflow there ends the process.
    if any(part.count(b"<<(") > _DEEPEST_TRIPLE_TERM for part in text.split(b")>>")):
        raise FileError(file, f"triple terms are nested more than {_DEEPEST_TRIPLE_TERM} deep")
    try:
        return Graph(parse(text, RdfFormat.TURTLE, base_iri=base, lenient=True))
    except SyntaxError as error:
        cause = _brief(_TURTLE_PLACE.sub("", error.msg))
        raise FileError(file, f"not valid Turtle: {cause}", error.lineno, error.offset) from error


def _parse_rdfxml(content: bytes, file: str, base: str) -> Graph:
    root = _parse_xml(content, file)
    _require_rdf(root, file)
    # pyoxigraph reads only UTF-8, and only some DOCTYPEs.
    text = etree.tostring(root, encoding="utf-8")
    try:
        return Graph(parse(text, RdfFormat.RDF_XML, base_iri=base, lenient=True))
    except SyntaxError as error:
        cause = f"not valid RDF/XML: {_brief(error.msg)}"
        raise FileError(file, cause, _line_of_rdf_error(root, text, base)) from error


def _parse_xml(content: bytes, file: str) -> etree._Element:
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,  # Some editors nest each class inside its subclass.
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = _brief(_XML_PLACE.sub("", error.msg))
        raise FileError(file, f"not valid XML: {cause}", *error.position) from error


def _require_rdf(root: etree._Element, file: str) -> None:
    if any(_ALIGNMENT.fullmatch(element.tag) for element in chain([root], root)):
        raise FileError(file, "this is an alignment, not an ontology")
    # A document about one resource may leave out rdf:RDF.
    if any(str(name).startswith(f"{{{RDF}}}") for name in (root.tag, *root.attrib)):
        return
    if root.tag == f"{{{OWL}}}Ontology":
        raise FileError(file, "this is OWL/XML; save it as RDF/XML or Turtle")
    name = _brief(root.tag.rpartition("}")[2])
    cause = f"this is XML but not RDF: its root is <{name}>, not <rdf:RDF>"
    raise FileError(file, cause, cast(int | None, root.sourceline))


class _TagByTag(io.BytesIO):
    """Hands out no more than one tag for each read, and counts the elements begun."""

    elements = 0

    def __init__(self, text: bytes) -> None:
        super().__init__(text)
        self._text = text

    def read(self, size: int | None = -1, /) -> bytes:
        start = self.tell()
        length = self._text.find(b">", start) + 1 - start
        chunk = super().read(length if size is None or size < 0 else min(size, length))
        self.elements += chunk.count(b"<") - chunk.count(b"</")
        return chunk


def _line_of_rdf_error(root: etree._Element, text: bytes, base: str) -> int | None:
    """pyoxigraph gives no place in RDF/XML, so parse again and see how far it gets."""
    stream = _TagByTag(text)
    with suppress(SyntaxError):
        for _ in parse(stream, RdfFormat.RDF_XML, base_iri=base, lenient=True):
            pass
    *_, element = islice(root.iter(), max(stream.elements, 1))
    return cast(int | None, element.sourceline)


def _brief(message: str) -> str:
    """Parsers quote the input, which may be long and hold anything."""
    text = " ".join("".join(c if c.isprintable() else " " for c in message[:1000]).split())
    return text if len(text) <= _LONGEST_CAUSE else text[:_LONGEST_CAUSE] + "..."
