"""XML documents as triples. lxml reads any encoding and DOCTYPE, and hands on plain UTF-8."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import cast

from lxml import etree
from pyoxigraph import Quad, RdfFormat, parse

from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.guards import read_triples
from mamba_py.ontology.vocabulary import OWL, RDF
from mamba_py.printable import brief
from mamba_py.xml_parsing import XML_BASE, XmlPart, as_part, parse_xml, parse_xml_in_parts, xml_root

_ALIGNMENT = re.compile(r"(?:\{http://knowledgeweb\.semanticweb\.org/[^}]*\})?Alignment")


def parse_xml_graph(content: bytes, file: str, base: str) -> Graph:
    """The triples of RDF/XML or OWL/XML."""
    root = xml_root(content)
    if root is not None and root.tag == f"{{{RDF}}}RDF":
        parts: Iterable[XmlPart] = parse_xml_in_parts(content, file)
    else:
        root = parse_xml(content, file)
        if _is_owlxml(root):
            from mamba_py.ontology.owl_syntax import parse_owlxml

            return parse_owlxml(root, file, base)
        parts = [as_part(root)]
    try:
        graph = Graph(chain.from_iterable(_triples(part, file, base) for part in parts))
    except FileError:
        # A fault of the XML may be the cause, and lxml reports some only at the end.
        for _ in parts:
            pass
        raise
    graph.defaults.update(filter(None, (base, root.nsmap.get(None), root.get(XML_BASE))))
    graph.prefixes.update({prefix: iri for prefix, iri in root.nsmap.items() if prefix})
    return graph


def _triples(part: XmlPart, file: str, base: str) -> Iterator[Quad]:
    root, text = part
    _require_rdf(root, file)
    try:
        yield from read_triples(text, RdfFormat.RDF_XML, base)
    except SyntaxError as error:
        line = _line_of_rdf_error(root, text, base)
        raise FileError(file, f"not valid RDF/XML: {brief(error.msg)}", line) from error


def _is_owlxml(root: etree._Element) -> bool:
    return root.tag == f"{{{OWL}}}Ontology" and f"{{{RDF}}}about" not in root.attrib


def _require_rdf(root: etree._Element, file: str) -> None:
    if any(_ALIGNMENT.fullmatch(str(e.tag)) for e in (root, *root.iterchildren("{*}Alignment"))):
        raise FileError(file, "this is an alignment, not an ontology")
    # A document about one resource may leave out rdf:RDF.
    if any(str(name).startswith(f"{{{RDF}}}") for name in (root.tag, *root.attrib)):
        return
    name = brief(root.tag.rpartition("}")[2])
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
