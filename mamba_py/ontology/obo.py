"""OBO as the triples of its standard mapping to OWL.

Real releases break the grammar, so a line that cannot be understood is skipped and reported.
"""

import re
import warnings
from collections import defaultdict
from pathlib import PurePath
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.obo_syntax import (
    Stanza,
    is_obo,
    plain,
    read_stanzas,
    split_modifiers,
    split_quoted,
    unescape,
)
from mamba_py.ontology.vocabulary import OBO, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, XSD

__all__ = ["is_obo", "parse_obo"]

_TYPE = RDF + "type"
_SUBCLASS = RDFS + "subClassOf"
_TYPES = {
    "Term": OWL + "Class",
    "Typedef": OWL + "ObjectProperty",
    "Instance": OWL + "NamedIndividual",
}
_PREFIXES = {
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
    "skos": SKOS,
    "oboInOwl": OBO_IN_OWL,
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
}
_SYNONYMS = {
    scope.upper(): f"{OBO_IN_OWL}has{scope}Synonym"
    for scope in ("Exact", "Related", "Broad", "Narrow")
}
_PLAIN_TEXTS = {
    "name": RDFS + "label",
    "comment": RDFS + "comment",
    "alt_id": OBO_IN_OWL + "hasAlternativeId",
}
_QUOTED_TEXTS = {
    "def": OBO + "IAO_0000115",
    **{f"{scope.lower()}_synonym": predicate for scope, predicate in _SYNONYMS.items()},
}
_XREFS = ("xref", "xref_analog", "xref_unknown", "xref_unk")
_LINKS = {
    "Term": {
        "is_a": _SUBCLASS,
        "equivalent_to": OWL + "equivalentClass",
        "disjoint_from": OWL + "disjointWith",
    },
    "Typedef": {
        "is_a": RDFS + "subPropertyOf",
        "equivalent_to": OWL + "equivalentProperty",
        "disjoint_from": OWL + "propertyDisjointWith",
        "inverse_of": OWL + "inverseOf",
        "domain": RDFS + "domain",
        "range": RDFS + "range",
    },
    "Instance": {"instance_of": _TYPE},
}
_CONNECTIVES = {"intersection_of": OWL + "intersectionOf", "union_of": OWL + "unionOf"}
_TRAITS = {
    "is_transitive": OWL + "TransitiveProperty",
    "is_symmetric": OWL + "SymmetricProperty",
    "is_asymmetric": OWL + "AsymmetricProperty",
    "is_reflexive": OWL + "ReflexiveProperty",
    "is_functional": OWL + "FunctionalProperty",
    "is_inverse_functional": OWL + "InverseFunctionalProperty",
}
_CARDINALITIES = {
    "cardinality": OWL + "qualifiedCardinality",
    "minCardinality": OWL + "minQualifiedCardinality",
    "maxCardinality": OWL + "maxQualifiedCardinality",
}
_URL = re.compile(r"[a-z][a-z\d+.-]*://|urn:|file:", re.IGNORECASE)
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`\x7f]')


class _Unreadable(Exception):
    """A line lacks what its tag needs."""


def parse_obo(content: bytes, file: str) -> Graph:
    """The triples that `content` stands for. Errors and warnings name `file`."""
    header, *stanzas = read_stanzas(content)
    if not stanzas and not any(tag for tag, _, _ in header.clauses):
        raise FileError(file, "not valid OBO: it has no header and no stanza")
    translation = _Translation(header, stanzas, PurePath(file).name.partition(".")[0])
    if lines := translation.skipped:
        warnings.warn(
            f"{file}, line {min(lines)}: skipped what is not valid OBO ({len(lines)} found)",
            MambaWarning,
            stacklevel=2,
        )
    damaged = (n for stanza in stanzas for _, value, n in stanza.clauses if "\ufffd" in value)
    if line := next(damaged, None):
        warnings.warn(
            f"{file}, line {line}: some characters are lost; save the file as UTF-8",
            MambaWarning,
            stacklevel=2,
        )
    return translation.graph


class _Identifiers(dict[str, str]):
    """The IRI of each OBO identifier, worked out when first asked for."""

    def __init__(self, ontology: str, prefixes: dict[str, str]) -> None:
        self._unprefixed = (ontology if _URL.match(ontology) else OBO + ontology) + "#"
        self._prefixes = prefixes

    def __missing__(self, key: str) -> str:
        name = unescape(key)
        prefix, colon, local = name.partition(":")
        if not colon:
            iri = self._unprefixed + name
        elif prefix in self._prefixes:
            iri = self._prefixes[prefix] + local
        elif _URL.match(name):
            iri = name
        else:
            iri = f"{OBO}{prefix}{'#_' if '_' in local else '_'}{local}"
        iri = self[key] = _escape(iri)
        return iri


class _Translation:
    """`skipped` holds the numbers of the lines that `graph` leaves out."""

    def __init__(self, header: Stanza, stanzas: list[Stanza], default_name: str) -> None:
        self.graph = Graph()
        self.skipped: list[int] = []
        self._iris = self._header(header, default_name)
        self._metadata: set[str] = set()
        self._class_level: set[str] = set()
        self._operands: dict[tuple[str, str], list[Term | None]] = defaultdict(list)
        # Relations are used before they are defined, at the end of the file.
        for stanza in stanzas:
            if stanza.kind == "Typedef" and (name := _id(stanza)):
                self._declare_relation(name, stanza)
        for stanza in stanzas:
            if stanza.kind in _TYPES and (name := _id(stanza)):
                self._stanza(self._iris[name], stanza)
            else:
                self.skipped.append(stanza.line)
        for (iri, tag), operands in self._operands.items():
            self._define(iri, tag, operands)

    def _header(self, header: Stanza, default_name: str) -> _Identifiers:
        name = next(filter(None, _values(header, "ontology")), default_name)
        ontology = _ontology_iri(name)
        self.graph.add(ontology, _TYPE, OWL + "Ontology")
        for imported in filter(None, _values(header, "import")):
            self.graph.add(ontology, OWL + "imports", _ontology_iri(imported))
        prefixes = dict(_PREFIXES)
        for tag, value, line in header.clauses:
            if tag == "idspace" and len(parts := plain(value).split()) > 1:
                prefixes[parts[0]] = parts[1]
            elif tag in ("idspace", "id", ""):
                self.skipped.append(line)
        return _Identifiers(name, prefixes)

    def _declare_relation(self, name: str, stanza: Stanza) -> None:
        """An unprefixed name such as `part_of` is shorthand for the relation in its xref."""
        xrefs = [xref.split()[0] for xref in _values(stanza, "xref") if ":" in xref]
        if xrefs and ":" not in name:
            best = min(xrefs, key=lambda xref: not xref.startswith(("BFO:", "RO:")))
            self._iris[name] = self._iris[best]
            self.graph.add(self._iris[name], OBO_IN_OWL + "shorthand", Literal(unescape(name)))
        if "true" in _values(stanza, "is_metadata_tag"):
            self._metadata.add(self._iris[name])
        if "true" in _values(stanza, "is_class_level"):
            self._class_level.add(self._iris[name])

    def _stanza(self, iri: str, stanza: Stanza) -> None:
        add, kind = self.graph.add, stanza.kind
        add(iri, _TYPE, OWL + "AnnotationProperty" if iri in self._metadata else _TYPES[kind])
        for tag, value, line in stanza.clauses:
            if tag == "synonym":
                text, rest = split_quoted(value)
                scope = rest.partition("[")[0].split()
                predicate = _SYNONYMS.get(scope[0].upper()) if scope else None
                add(iri, predicate or _SYNONYMS["RELATED"], Literal(text))
            elif tag in _PLAIN_TEXTS:
                add(iri, _PLAIN_TEXTS[tag], Literal(plain(value)))
            elif tag in _QUOTED_TEXTS:
                add(iri, _QUOTED_TEXTS[tag], Literal(split_quoted(value)[0]))
            elif tag in _XREFS:
                add(iri, OBO_IN_OWL + "hasDbXref", Literal(plain(value.partition(' "')[0])))
            elif tag not in ("id", "namespace"):
                try:
                    self._logical_clause(iri, kind, tag, value)
                except _Unreadable:
                    self.skipped.append(line)

    def _logical_clause(self, iri: str, kind: str, tag: str, value: str) -> None:
        if tag in _LINKS[kind]:
            (target, *_), modifiers = self._arguments(value, 1)
            subject = self._subject(iri, modifiers) if kind == "Term" else iri
            self.graph.add(subject, _LINKS[kind][tag], target)
        elif tag == "relationship":
            (relation, target, *_), modifiers = self._arguments(value, 2)
            if kind != "Term" or relation in self._metadata:
                self.graph.add(iri, relation, target)
            else:
                restriction = self._restriction(relation, target, modifiers)
                self.graph.add(self._subject(iri, modifiers), _SUBCLASS, restriction)
        elif tag in _CONNECTIVES and kind == "Term":
            operands = self._operands[iri, tag]
            operands.append(None)  # It stays None if the line is unreadable.
            (first, *rest), modifiers = self._arguments(value, 1)
            operands[-1] = self._restriction(first, rest[0], modifiers) if rest else first
        elif tag == "is_obsolete":
            self.graph.add(iri, OWL + "deprecated", Literal(plain(value)))
        elif tag in _TRAITS and kind == "Typedef" and plain(value) == "true":
            self.graph.add(iri, _TYPE, _TRAITS[tag])
        elif tag == "property_value":
            self._property_value(iri, value)
        elif not tag:
            raise _Unreadable

    def _property_value(self, iri: str, value: str) -> None:
        parts = value.split(maxsplit=1)
        if len(parts) == 2 and parts[1].startswith('"'):
            self.graph.add(iri, self._iris[parts[0]], Literal(split_quoted(parts[1])[0]))
        else:
            (predicate, target, *datatype), _ = self._arguments(value, 2)
            self.graph.add(iri, predicate, Literal(plain(value.split()[1])) if datatype else target)

    def _arguments(self, value: str, least: int) -> tuple[list[str], dict[str, str]]:
        text, modifiers = split_modifiers(value if "{" in value else value.partition("!")[0])
        names = text.split()
        if len(names) < least:
            raise _Unreadable
        return [self._iris[name] for name in names], modifiers

    def _subject(self, iri: str, modifiers: dict[str, str]) -> Term:
        """A line may hold only for those instances that stand in some relation."""
        if "gci_relation" not in modifiers:
            return iri
        if not modifiers.get("gci_filler"):
            raise _Unreadable
        relation, filler = modifiers["gci_relation"], modifiers["gci_filler"]
        condition = self._restriction(self._iris[relation], self._iris[filler], {})
        return self._connective(OWL + "intersectionOf", [iri, condition])

    def _restriction(self, relation: str, filler: str, modifiers: dict[str, str]) -> Term:
        bounds: list[tuple[str, Term]] = [
            (_CARDINALITIES[name], Literal(count))
            for name, count in modifiers.items()
            if name in _CARDINALITIES
        ]
        if modifiers.get("all_only") == "true":
            bounds.append((OWL + "allValuesFrom", filler))
        if not bounds or modifiers.get("all_some") == "true":
            constructor = "hasValue" if relation in self._class_level else "someValuesFrom"
            bounds.append((OWL + constructor, filler))
        nodes: list[Term] = []
        for predicate, argument in bounds:
            nodes.append(node := BlankNode())
            self.graph.add(node, OWL + "onProperty", relation)
            self.graph.add(node, predicate, argument)
            if isinstance(argument, Literal):
                self.graph.add(node, OWL + "onClass", filler)
        return nodes[0] if len(nodes) == 1 else self._connective(OWL + "intersectionOf", nodes)

    def _connective(self, predicate: str, members: list[Term]) -> Term:
        node = BlankNode()
        self.graph.add(node, predicate, self.graph.add_list(members))
        return node

    def _define(self, iri: str, tag: str, operands: list[Term | None]) -> None:
        known = [operand for operand in operands if operand is not None]
        if len(known) == len(operands) > 1:
            self.graph.add(iri, OWL + "equivalentClass", self._connective(_CONNECTIVES[tag], known))
            return
        # A part of a definition, as subsets leave behind, holds in one direction only.
        for operand in known:
            sub, sup = (operand, iri) if tag == "union_of" else (iri, operand)
            self.graph.add(sub, _SUBCLASS, sup)


def _id(stanza: Stanza) -> str:
    for tag, value, _ in stanza.clauses:
        if tag == "id":
            return split_modifiers(value)[0]
    return ""


def _values(stanza: Stanza, tag: str) -> list[str]:
    return [plain(value) for each, value, _ in stanza.clauses if each == tag]


def _ontology_iri(name: str) -> str:
    """A file name stays relative, for the search beside the importing file."""
    if _URL.match(name) or name.endswith((".obo", ".owl", ".gz")):
        return _escape(name)
    return _escape(f"{OBO}{name}.owl")


def _escape(iri: str) -> str:
    return _NOT_IN_IRI.sub(lambda character: quote(character[0]), iri)
