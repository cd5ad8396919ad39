"""OBO Graphs JSON as the triples of the OWL that it was made from."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Any, TypeAlias

from pyoxigraph import Literal

from mamba_py.errors import FileError
from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.jsonld import context_prefixes
from mamba_py.ontology.obo_axioms import INTERSECTION, ONLY, SOME, add_definition, add_restriction
from mamba_py.ontology.obo_identifiers import Identifiers, is_url, obo_ontology_iri
from mamba_py.ontology.vocabulary import OBO, OBO_IN_OWL, OWL, RDF, RDFS, is_builtin

_Object: TypeAlias = dict[str, Any]

_TYPE = RDF + "type"
_SUBCLASS = RDFS + "subClassOf"
_DEFINITION = OBO + "IAO_0000115"
_CLASS, _INDIVIDUAL = OWL + "Class", OWL + "NamedIndividual"
_RELATION, _ANNOTATION = OWL + "ObjectProperty", OWL + "AnnotationProperty"
_NODE_TYPES = {"CLASS": _CLASS, "INDIVIDUAL": _INDIVIDUAL}
_PROPERTY_TYPES = {"OBJECT": _RELATION, "DATA": OWL + "DatatypeProperty", "ANNOTATION": _ANNOTATION}
_BUILT_IN_EDGES = {
    "is_a": _SUBCLASS,
    "subClassOf": _SUBCLASS,
    "subPropertyOf": RDFS + "subPropertyOf",
    "inverseOf": OWL + "inverseOf",
    "type": _TYPE,
}
_FILE_EXTENSION = re.compile(r"\.(?:owl|obo|json)$")


class _Malformed(Exception):
    """`place` is the way to the faulty object, such as `graphs[0].nodes[7]`."""

    def __init__(self, cause: str, place: str = "") -> None:
        self.cause, self.place = cause, place


def is_obo_graphs(document: Any) -> bool:
    return isinstance(document, dict) and "graphs" in document and "@graph" not in document


def parse_obo_graphs(document: _Object, file: str) -> Graph:
    """All graphs of the document, merged. The first gives the ontology its IRI."""
    translation = _Translation(context_prefixes(document), PurePath(file).name.partition(".")[0])
    try:
        # What an edge means depends on its nodes, which another graph may declare.
        _for_each(document, "graphs", translation.add_nodes)
        translation.declare_untyped_nodes()
        _for_each(document, "graphs", translation.add_axioms)
    except _Malformed as error:
        cause = f"not valid OBO Graphs JSON: {error.place or 'the document'}: {error.cause}"
        raise FileError(file, cause) from error
    return translation.graph


class _Translation:
    def __init__(self, prefixes: dict[str, str], default_name: str) -> None:
        self.graph = Graph()
        self.graph.prefixes.update(prefixes)
        self._prefixes = prefixes
        self._default_name = default_name
        self._iris = Identifiers(default_name, prefixes)
        self._types: dict[str, str] = {}
        self._untyped: set[str] = set()
        self._properties_of_no_kind: set[str] = set()
        self._annotating = {_DEFINITION}
        self._relating: set[str] = set()
        self._instances: set[str] = set()

    def add_nodes(self, source: _Object) -> None:
        name = self._enter(source)
        if not self.graph.instances(OWL + "Ontology"):
            self.graph.add(obo_ontology_iri(name), _TYPE, OWL + "Ontology")
            version = _text(_object(source, "meta"), "version")
            self._say(obo_ontology_iri(name), OWL + "versionInfo", version)
        _for_each(source, "nodes", self._node)
        _for_each(source, "edges", self._note_uses)
        for value in _objects(_object(source, "meta"), "basicPropertyValues"):
            self._annotating.add(self._iri(value, "pred"))

    def declare_untyped_nodes(self) -> None:
        """Older releases do not say which properties annotate, and simple files give no types."""
        gives_types = bool(self._types or self._properties_of_no_kind)
        for iri in self._instances - self._types.keys():
            self._declare(iri, _INDIVIDUAL)
        if not gives_types:
            self._properties_of_no_kind = self._untyped & (self._relating | self._annotating)
            for iri in self._untyped - self._properties_of_no_kind - self._instances:
                self._declare(iri, _CLASS)
        for iri in self._properties_of_no_kind - self._types.keys():
            annotates = iri in self._annotating and iri not in self._relating
            self._declare(iri, _ANNOTATION if annotates else _RELATION)

    def add_axioms(self, source: _Object) -> None:
        self._enter(source)
        _for_each(source, "edges", self._edge)
        _for_each(source, "equivalentNodesSets", self._equivalent_nodes)
        _for_each(source, "logicalDefinitionAxioms", self._logical_definition)
        _for_each(source, "domainRangeAxioms", self._domain_and_range)

    def _enter(self, source: _Object) -> str:
        """Turn to the identifiers of this graph, and give its name."""
        name = _text(source, "id") or self._default_name
        self._iris = Identifiers(
            _FILE_EXTENSION.sub("", name), self._prefixes | context_prefixes(source)
        )
        return name

    def _node(self, node: _Object) -> None:
        iri, kind = self._iri(node, "id"), _text(node, "type").upper()
        if kind in _NODE_TYPES:
            self._declare(iri, _NODE_TYPES[kind])
        elif declared := _PROPERTY_TYPES.get(_text(node, "propertyType").upper()):
            self._declare(iri, declared)
        elif kind == "PROPERTY":
            self._properties_of_no_kind.add(iri)
        elif kind:
            raise _Malformed(f"the type {kind[:40]!r} is not CLASS, PROPERTY or INDIVIDUAL")
        else:
            self._untyped.add(iri)
        self._say(iri, RDFS + "label", _text(node, "lbl"))
        if meta := _object(node, "meta"):
            self._meta(iri, meta)

    def _meta(self, iri: str, meta: _Object) -> None:
        self._say(iri, _DEFINITION, _text(_object(meta, "definition"), "val"))
        if str(meta.get("deprecated")).lower() == "true":
            self._say(iri, OWL + "deprecated", "true")
        for comment in _texts(meta, "comments"):
            self._say(iri, RDFS + "comment", comment)
        for xref in _objects(meta, "xrefs"):
            self._say(iri, OBO_IN_OWL + "hasDbXref", _text(xref, "val"))
        for synonym in _objects(meta, "synonyms"):
            scope = _text(synonym, "pred") or "hasRelatedSynonym"
            name = scope.removeprefix("oio:")
            predicate = self._iris[name] if ":" in name else OBO_IN_OWL + name
            self._say(iri, predicate, _text(synonym, "val"))
            if kind := _text(synonym, "synonymType"):
                self._annotating.add(self._iris[kind])
        self._annotating.update(self._iris[subset] for subset in _texts(meta, "subsets"))
        for value in _objects(meta, "basicPropertyValues"):
            self._property_value(iri, self._iri(value, "pred"), _text(value, "val"))

    def _property_value(self, iri: str, predicate: str, value: str) -> None:
        self._annotating.add(predicate)
        if predicate == OBO_IN_OWL + "is_metadata_tag" and value == "true":
            self._annotating.add(iri)
        # The format writes an IRI and a text alike.
        if is_url(value) and " " not in value:
            self.graph.add(iri, predicate, self._iris[value])
        else:
            self._say(iri, predicate, value)

    def _note_uses(self, edge: _Object) -> None:
        subject, predicate, target = self._ends(edge)
        if predicate == _TYPE and not is_builtin(target):
            self._instances.add(subject)
        elif predicate in (RDFS + "subPropertyOf", OWL + "inverseOf"):
            self._relating.update((subject, target))
        else:
            self._relating.add(predicate)

    def _edge(self, edge: _Object) -> None:
        subject, predicate, target = self._ends(edge)
        kind = self._types.get(subject, _CLASS)
        if predicate == _SUBCLASS and kind not in (_CLASS, _INDIVIDUAL):
            self.graph.add(subject, RDFS + "subPropertyOf", target)
        elif kind != _CLASS or is_builtin(predicate) or self._types.get(predicate) == _ANNOTATION:
            self.graph.add(subject, predicate, target)
        else:
            constructor = OWL + "hasValue" if self._types.get(target) == _INDIVIDUAL else SOME
            restriction = add_restriction(self.graph, predicate, constructor, target)
            self.graph.add(subject, _SUBCLASS, restriction)

    def _equivalent_nodes(self, members: _Object) -> None:
        names = [_text(members, "representativeNodeId"), *_texts(members, "nodeIds")]
        iris = list(dict.fromkeys(self._iris[name] for name in names if name))
        for iri in iris[1:]:
            kind = self._types.get(iri, _CLASS)
            links = {_CLASS: "equivalentClass", _INDIVIDUAL: "sameAs"}
            self.graph.add(iris[0], OWL + links.get(kind, "equivalentProperty"), iri)

    def _logical_definition(self, axiom: _Object) -> None:
        operands: list[Term | None] = [self._iris[name] for name in _texts(axiom, "genusIds")]
        # Older releases have null for a restriction that the format cannot hold.
        if None in _list(axiom, "restrictions"):
            operands.append(None)
        for part in _objects(axiom, "restrictions"):
            relation, filler = self._iri(part, "propertyId"), self._iri(part, "fillerId")
            operands.append(add_restriction(self.graph, relation, SOME, filler))
        add_definition(self.graph, self._iri(axiom, "definedClassId"), INTERSECTION, operands)

    def _domain_and_range(self, axiom: _Object) -> None:
        relation = self._iri(axiom, "predicateId")
        for end in ("domain", "range"):
            for name in _texts(axiom, f"{end}ClassIds"):
                self.graph.add(relation, RDFS + end, self._iris[name])
        for subject, predicate, target in map(self._ends, _objects(axiom, "allValuesFromEdges")):
            # A restriction on an inverse property is written without its filler.
            if not is_builtin(predicate):
                restriction = add_restriction(self.graph, predicate, ONLY, target)
                self.graph.add(subject, _SUBCLASS, restriction)

    def _ends(self, edge: _Object) -> tuple[str, str, str]:
        """The format's schema says `sub`, and its examples say `subj`."""
        subject = self._iri(edge, "subj" if "subj" in edge else "sub")
        predicate = _BUILT_IN_EDGES.get(_text(edge, "pred")) or self._iri(edge, "pred")
        return subject, predicate, self._iri(edge, "obj")

    def _declare(self, iri: str, kind: str) -> None:
        self._types[iri] = kind
        self.graph.add(iri, _TYPE, kind)

    def _say(self, iri: str, predicate: str, text: str) -> None:
        if text:
            self.graph.add(iri, predicate, Literal(text))

    def _iri(self, owner: _Object, key: str) -> str:
        if name := _text(owner, key):
            return self._iris[name]
        raise _Malformed(f'"{key}" is missing')


def _for_each(owner: _Object, key: str, translate: Callable[[_Object], None]) -> None:
    for position, member in enumerate(_objects(owner, key)):
        try:
            translate(member)
        except _Malformed as error:
            place = f"{key}[{position}].{error.place}".removesuffix(".")
            raise _Malformed(error.cause, place) from error


def _text(owner: _Object, key: str) -> str:
    value = owner.get(key)
    if isinstance(value, str):
        return _checked(value, key)
    if isinstance(value, list | dict):
        raise _Malformed(f'"{key}" must be a text')
    return "" if value is None else str(value).lower()  # A number or a truth value.


def _checked(text: str, key: str) -> str:
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise _Malformed(f'"{key}" holds half of a surrogate pair')
    return text


def _object(owner: _Object, key: str) -> _Object:
    value = owner.get(key) or {}
    if not isinstance(value, dict):
        raise _Malformed(f'"{key}" must be an object')
    return value


def _list(owner: _Object, key: str) -> list[Any]:
    value = owner.get(key) or []
    if not isinstance(value, list):
        raise _Malformed(f'"{key}" must be a list')
    return value


def _objects(owner: _Object, key: str) -> list[_Object]:
    return _members(owner, key, dict, "objects") if key in owner else []


def _texts(owner: _Object, key: str) -> list[str]:
    return [_checked(t, key) for t in _members(owner, key, str, "texts")] if key in owner else []


def _members(owner: _Object, key: str, kind: type, plural: str) -> list[Any]:
    members = [member for member in _list(owner, key) if member is not None]
    if not all(isinstance(member, kind) for member in members):
        raise _Malformed(f'"{key}" must be a list of {plural}')
    return members
