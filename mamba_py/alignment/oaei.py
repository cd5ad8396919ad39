"""The Alignment format of the OAEI, and the cells of EDOAL that relate two named entities.

It is read as XML and not as RDF, since real files put several cells in one `map`.
"""

import warnings

from lxml import etree

from mamba_py.alignment.confidence import parse_confidence
from mamba_py.alignment.content import AlignmentContent, Correspondence
from mamba_py.alignment.markup import XML_DECLARATION, escape
from mamba_py.alignment.relations import read_relation
from mamba_py.alignment.vocabulary import ALIGN, RDF
from mamba_py.errors import FileError, MambaWarning

_ABOUT = f"{{{RDF}}}about"
_RESOURCE = f"{{{RDF}}}resource"
_FLOAT = "http://www.w3.org/2001/XMLSchema#float"


def is_alignment_format(root: etree._Element) -> bool:
    # Any namespace will do: the right one occurs with and without its final '#'.
    return next(root.iter("{*}Alignment"), None) is not None


def from_xml(root: etree._Element, file: str) -> AlignmentContent:
    """The simple cells in their order."""
    if not is_alignment_format(root):
        raise FileError(file, "not in the Alignment format: there is no <Alignment> element")
    alignment = next(root.iter("{*}Alignment"))
    cells = [(cell, _read_cell(cell, file)) for cell in _cell_elements(root)]
    if not cells and (held := next((m for m in root.iter("{*}map") if len(m)), None)) is not None:
        raise FileError(file, "no <map> holds a <Cell> with <entity1> and <entity2>", _line(held))
    if complex_cells := [cell for cell, read in cells if read is None]:
        message = (
            f"{file}: skipped {len(complex_cells)} of {len(cells)} cells as complex, the first on "
            f"line {_line(complex_cells[0])}; only cells between two named entities are read"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)
    return AlignmentContent(
        tuple(read for _, read in cells if read is not None),
        source=_read_ontology_iri(alignment, side=1),
        target=_read_ontology_iri(alignment, side=2),
    )


def to_xml(alignment: AlignmentContent) -> bytes:
    """The alignment as UTF-8 RDF/XML, with no line break inside a tag, which MELT cannot take."""
    head = (
        f'{XML_DECLARATION}<rdf:RDF xmlns="{ALIGN}" xmlns:rdf="{RDF}">\n'
        "  <Alignment>\n    <xml>yes</xml>\n    <level>0</level>\n    <type>**</type>\n"
    )
    ontologies = (
        f'    <{tag}>\n      <Ontology rdf:about="{escape(iri)}"/>\n    </{tag}>\n'
        for tag, iri in (("onto1", alignment.source), ("onto2", alignment.target))
        if iri
    )
    cells = (
        "    <map>\n      <Cell>\n"
        f'        <entity1 rdf:resource="{escape(cell.entity1)}"/>\n'
        f'        <entity2 rdf:resource="{escape(cell.entity2)}"/>\n'
        f"        <relation>{escape(cell.relation)}</relation>\n"
        f'        <measure rdf:datatype="{_FLOAT}">{float(cell.confidence)}</measure>\n'
        "      </Cell>\n    </map>\n"
        for cell in alignment
    )
    return "".join((head, *ontologies, *cells, "  </Alignment>\n</rdf:RDF>\n")).encode()


def _cell_elements(root: etree._Element) -> list[etree._Element]:
    """RDF/XML has other ways to write a cell than as a <Cell>, and its entities give it away."""
    found = root.iter("{*}Cell", "{*}entity1")
    cells = (each if etree.QName(each).localname == "Cell" else each.getparent() for each in found)
    return [cell for cell in dict.fromkeys(cells) if cell is not None]


def _read_ontology_iri(alignment: etree._Element, side: int) -> str:
    ontology = alignment.find(f".//{{*}}onto{side}/{{*}}Ontology")
    if ontology is not None:
        return ontology.get(_ABOUT, "")
    # In the older form `uri1` is the IRI, and `onto1` may be only a location.
    return _text(alignment, f"uri{side}") or _text(alignment, f"onto{side}")


def _read_cell(cell: etree._Element, file: str) -> Correspondence | None:
    first, second = _read_entity(cell, "entity1", file), _read_entity(cell, "entity2", file)
    if first is None or second is None:
        return None
    relation = read_relation(_text(cell, "relation") or "=")
    return Correspondence(first, second, relation, _read_measure(cell, file))


def _read_entity(cell: etree._Element, tag: str, file: str) -> str | None:
    """None for an EDOAL expression, which has no IRI."""
    entity = next(cell.iterchildren(f"{{*}}{tag}"), None)
    if entity is not None:
        if iri := entity.get(_RESOURCE):
            return iri
        if len(entity):
            return (len(entity) == 1 and entity[0].get(_ABOUT)) or None
    raise FileError(file, f"the cell has no <{tag}> with an rdf:resource", _line(cell))


def _read_measure(cell: etree._Element, file: str) -> float:
    text = _text(cell, "measure")
    if (measure := parse_confidence(text, file)) is None:
        raise FileError(file, f"the cell's measure {text[:40]!r} is not a number", _line(cell))
    return measure


def _text(parent: etree._Element, tag: str) -> str:
    """A property's text or IRI, which RDF/XML may give as an element or as an attribute."""
    child = next(parent.iterchildren(f"{{*}}{tag}"), None)
    if child is None:
        values = (value for name, value in parent.items() if etree.QName(name).localname == tag)
        return str(next(values, "")).strip()
    named = child[0].get(_ABOUT) if len(child) else child.get(_RESOURCE)
    return named or (child.text or "").strip()


def _line(element: etree._Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]
