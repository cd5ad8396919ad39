"""The Alignment format of the OAEI.

It is read as XML and not as RDF, since real files put several cells in one `map`.
"""

import math
import re
from os import PathLike
from urllib.parse import quote

from lxml import etree

from mamba_py.alignment.model import Alignment, Correspondence
from mamba_py.errors import FileError

_NAMESPACE = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_ABOUT = f"{{{_RDF}}}about"
_DATATYPE = f"{{{_RDF}}}datatype"
_RESOURCE = f"{{{_RDF}}}resource"
_FLOAT = "http://www.w3.org/2001/XMLSchema#float"

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def from_xml(content: bytes, file: str | PathLike[str]) -> Alignment:
    """Parse an alignment, keeping every cell in its order. Errors name `file`."""
    if not content.strip():
        raise FileError(file, "the file is empty")
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
        raise FileError(file, f"not well-formed XML: {cause}", *error.position) from error
    # Any namespace will do: the right one occurs with and without its final '#'.
    alignment = next(root.iter("{*}Alignment"), None)
    if alignment is None:
        raise FileError(file, "not in the Alignment format: there is no <Alignment> element")
    return Alignment(
        tuple(_read_cell(cell, file) for cell in root.iter("{*}Cell")),
        source=_read_ontology_iri(alignment, side=1),
        target=_read_ontology_iri(alignment, side=2),
    )


def to_xml(alignment: Alignment) -> bytes:
    """The alignment as UTF-8 RDF/XML, with no line break inside a tag, which MELT cannot take."""
    root = etree.Element(
        f"{{{_RDF}}}RDF",
        nsmap={None: _NAMESPACE, "rdf": _RDF},  # type: ignore[dict-item]
    )
    body = _add(root, "Alignment")
    _add(body, "xml").text = "yes"
    _add(body, "level").text = "0"
    _add(body, "type").text = "**"
    for tag, iri in (("onto1", alignment.source), ("onto2", alignment.target)):
        if iri:
            _add(_add(body, tag), "Ontology").set(_ABOUT, _xml_safe(iri))
    for entity1, entity2, relation, confidence in alignment:
        cell = _add(_add(body, "map"), "Cell")
        _add(cell, "entity1").set(_RESOURCE, _xml_safe(entity1))
        _add(cell, "entity2").set(_RESOURCE, _xml_safe(entity2))
        _add(cell, "relation").text = _xml_safe(relation)
        measure = _add(cell, "measure")
        measure.set(_DATATYPE, _FLOAT)
        measure.text = str(float(confidence))
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)


def _read_ontology_iri(alignment: etree._Element, side: int) -> str:
    ontology = alignment.find(f".//{{*}}onto{side}/{{*}}Ontology")
    if ontology is not None:
        return ontology.get(_ABOUT, "")
    # In the older form `uri1` is the IRI, and `onto1` may be only a location.
    return _text(alignment, f"uri{side}") or _text(alignment, f"onto{side}")


def _read_cell(cell: etree._Element, file: str | PathLike[str]) -> Correspondence:
    return Correspondence(
        _read_entity(cell, "entity1", file),
        _read_entity(cell, "entity2", file),
        _text(cell, "relation") or "=",
        _read_measure(cell, file),
    )


def _read_entity(cell: etree._Element, tag: str, file: str | PathLike[str]) -> str:
    entity = cell.find(f"{{*}}{tag}")
    iri = None if entity is None else entity.get(_RESOURCE)
    if not iri:
        raise FileError(file, f"the cell has no <{tag}> with an rdf:resource", _line(cell))
    return iri


def _read_measure(cell: etree._Element, file: str | PathLike[str]) -> float:
    """Any finite number: some matchers write confidences above 1."""
    text = _text(cell, "measure") or "1"
    try:
        measure = float(text)
    except ValueError:
        measure = math.nan
    if not math.isfinite(measure):
        raise FileError(file, f"the cell's measure {text[:40]!r} is not a number", _line(cell))
    return measure


def _text(parent: etree._Element, tag: str) -> str:
    return (parent.findtext(f"{{*}}{tag}") or "").strip()


def _line(element: etree._Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]


def _add(parent: etree._Element, tag: str) -> etree._Element:
    return etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}")


def _xml_safe(text: str) -> str:
    """Percent-encode the few characters that XML cannot hold even when escaped."""
    return _FORBIDDEN_IN_XML.sub(lambda found: quote(found[0], errors="surrogatepass"), text)
