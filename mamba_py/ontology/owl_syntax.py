"""OWL/XML, functional and Manchester syntax as triples, through py-horned-owl."""

import re
from typing import cast
from urllib.parse import urljoin

from lxml import etree

from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph
from mamba_py.ontology.guards import (
    MAX_NESTING,
    STRING,
    ConversionError,
    check_nesting,
    convert,
    place,
    too_deep,
)
from mamba_py.ontology.vocabulary import OWL, RDF, RDFS, XSD
from mamba_py.printable import brief
from mamba_py.xml_parsing import XML_BASE

# OWL 2 lets a file use these without declaring them; py-horned-owl does not.
_PREFIXES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD}
_BRACKETS = re.compile(STRING + rb"|<[^<>\s]*+>|#[^\r\n]*+|(?P<open>\()|(?P<close>\))", re.DOTALL)
_PREFIX = re.compile(rb"Prefix\s*[(:]\s*([\w.-]*):\s*=?\s*<([^<>]*)>")
_OFFSET = re.compile(r"Byte(?:Position|Span)\((\d+)[\d.]*\)\)$")
_REASON = re.compile(r'ValidityError\("(.*)", ')
_ABSOLUTE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def parse_functional(text: bytes, file: str, base: str) -> Graph:
    prefixes = "".join(f"Prefix({name}:=<{iri}>)\n" for name, iri in _PREFIXES.items())
    return _parse_text(prefixes.encode(), text, "ofn", "OWL functional syntax", file, base)


def parse_manchester(text: bytes, file: str, base: str) -> Graph:
    prefixes = "".join(f"Prefix: {name}: <{iri}>\n" for name, iri in _PREFIXES.items())
    return _parse_text(prefixes.encode(), text, "omn", "Manchester syntax", file, base)


def _parse_text(
    prefixes: bytes, text: bytes, syntax: str, title: str, file: str, base: str
) -> Graph:
    try:
        text.decode()
    except UnicodeDecodeError as error:
        raise FileError(file, f"not valid {title}: not UTF-8", *place(text, error.start)) from error
    check_nesting(text, _BRACKETS, file)
    try:
        graph = convert(prefixes + text, syntax, file, base)
    except ConversionError as error:
        found = _OFFSET.search(str(error))
        if not found:
            raise FileError(file, f"not valid {title}: {_reason(error)}") from error
        offset = max(int(found[1]) - len(prefixes), 0)
        words = brief(text[offset : offset + 40].decode(errors="replace").partition("\n")[0])
        cause = _reason(error) if _REASON.search(str(error)) else "unexpected text"
        cause = f"{cause} at '{words}'" if text[offset:].strip() else "the file ends too soon"
        raise FileError(file, f"not valid {title}: {cause}", *place(text, offset)) from error
    declared = [(prefix.decode(), iri.decode()) for prefix, iri in _PREFIX.findall(text)]
    graph.defaults.update(iri for prefix, iri in declared if not prefix)
    graph.prefixes.update(declared)
    return graph


def parse_owlxml(root: etree._Element, file: str, base: str) -> Graph:
    # The ontology's own IRI comes before its address, so that a copy gives the same model.
    base = _resolve(str(root.get(XML_BASE) or root.get("ontologyIRI") or base), base)
    prefixes = _spell_out_iris(root, file, base)
    _tidy_values(root)
    try:
        graph = convert(etree.tostring(root, encoding="utf-8"), "owx", file, base)
    except ConversionError as error:
        raise FileError(file, f"not valid OWL/XML: {_reason(error)}") from error
    graph.prefixes.update(prefixes)
    return graph


def _spell_out_iris(root: etree._Element, file: str, base: str) -> dict[str, str]:
    """py-horned-owl ignores `xml:base`, and takes an unknown prefix for a URL's scheme.

    Returns the prefixes, which are taken out of the tree.
    """
    prefixes = dict(_PREFIXES)
    for element in root.findall(f"{{{OWL}}}Prefix"):
        prefixes[str(element.get("name", ""))] = _resolve(str(element.get("IRI", "")), base)
        root.remove(element)

    def expand(name: str, element: etree._Element) -> str:
        prefix, _, local = name.partition(":") if ":" in name else ("", "", name)
        if prefix not in prefixes:
            cause = f"not valid OWL/XML: undefined prefix in '{brief(name)}'"
            raise FileError(file, cause, cast(int | None, element.sourceline))
        return prefixes[prefix] + local

    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if event == "end":
            continue
        if depth > MAX_NESTING:
            raise too_deep(file, element.sourceline)
        if (name := element.attrib.pop("abbreviatedIRI", None)) is not None:
            element.set("IRI", expand(name, element))
        elif (iri := element.get("IRI")) is not None:
            element.set("IRI", _resolve(iri, base))
        elif element.tag == f"{{{OWL}}}AbbreviatedIRI":
            element.tag = f"{{{OWL}}}IRI"
            element.text = expand((element.text or "").strip(), element)
        elif element.tag in (f"{{{OWL}}}IRI", f"{{{OWL}}}Import"):
            element.text = _resolve((element.text or "").strip(), base)
    return prefixes


def _tidy_values(root: etree._Element) -> None:
    for literal in root.iter(f"{{{OWL}}}Literal"):
        # After <Literal/>, py-horned-owl takes the markup that follows for the text.
        literal.text = literal.text or ""
        if language := str(literal.attrib.pop(_XML_LANG, "")):
            literal.set(_XML_LANG, language.replace("_", "-"))
    # It panics on a name that N-Triples would not allow.
    numbers: dict[str | None, int] = {}
    for individual in root.iter(f"{{{OWL}}}AnonymousIndividual"):
        number = numbers.setdefault(individual.get("nodeID"), len(numbers))
        individual.set("nodeID", f"named{number}")


def _resolve(iri: str, base: str) -> str:
    if _ABSOLUTE.match(iri):
        return iri
    # urljoin knows only a few schemes, and drops a final "#".
    if not iri or iri.startswith("#"):
        return base.partition("#")[0] + iri
    try:
        return urljoin(base, iri)
    except ValueError:
        return iri


def _reason(error: ConversionError) -> str:
    found = _REASON.search(str(error))
    return brief(found[1] if found else str(error).removeprefix("Failed to open ontology: "))
