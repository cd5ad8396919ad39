"""Which IRIs of a graph are classes, properties and datatypes, whether declared or only used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal

from mamba_py.ontology.graph import BlankNode, Graph, Term, reach
from mamba_py.ontology.model import Kind
from mamba_py.ontology.names import local_name
from mamba_py.ontology.thesaurus import find_concepts
from mamba_py.ontology.vocabulary import (
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    SKOS,
    is_builtin,
    is_builtin_datatype,
)

_FILLERS = (OWL + "someValuesFrom", OWL + "allValuesFrom", OWL + "onClass", OWL + "onDataRange")
_ON_PROPERTY = OWL + "onProperty"
_CONNECTIVES = (OWL + "unionOf", OWL + "intersectionOf")
_CLASS_LINKS = (
    RDFS + "subClassOf",
    OWL + "equivalentClass",
    OWL + "disjointWith",
    OWL + "complementOf",
)
_PROPERTY_LINKS = (RDFS + "subPropertyOf", OWL + "equivalentProperty", OWL + "propertyDisjointWith")
_OBJECT_TRAITS = tuple(
    f"{OWL}{trait}Property"
    for trait in (
        "InverseFunctional",
        "Symmetric",
        "Asymmetric",
        "Transitive",
        "Reflexive",
        "Irreflexive",
    )
)
_SCHEMA_ORG = ("http://schema.org/", "https://schema.org/")
_SCHEMA_ORG_DATATYPES = (
    "Boolean",
    "Date",
    "DateTime",
    "Float",
    "Integer",
    "Number",
    "Text",
    "Time",
    "URL",
)
_BUILTIN_ANNOTATIONS = frozenset(
    [RDFS + name for name in ("label", "comment", "seeAlso", "isDefinedBy")]
    + [SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel", "note", "definition")]
)


class Signature:
    """`classes` and `properties` hold no built-ins, and may share an IRI, as OWL 2 allows."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._declared_classes = graph.instances(
            OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"
        )
        self._declared_object = graph.instances(OWL + "ObjectProperty")
        self._declared_data = graph.instances(OWL + "DatatypeProperty")
        self._linked: dict[Term, list[Term]] = defaultdict(list)
        for left, right in graph.pairs(*_PROPERTY_LINKS):
            self._linked[left].append(right)
            self._linked[right].append(left)
        self._values = self._find_values()
        self.schema_datatypes = self._find_schema_datatypes()
        """`Text`, `Date` and the like, which schema.org declares as classes."""
        self._data_ranges = self._find_data_ranges()
        self.properties = self._find_properties()
        self.plain_properties = self.properties.keys() - self._declared_object - self._declared_data
        self.concepts = _own_iris(find_concepts(graph)).difference(self.properties)
        described = self._classes_among(self._class_positions()) | self.concepts
        self.has_schema = bool(described or self.properties)
        """False for a graph that only describes individuals."""
        self.classes = described | self._classes_among(graph.types())

    def kinds(self) -> dict[str, Kind]:
        """One kind for each IRI. A class gives way to a property unless it is declared."""
        declared = self.classes & self._declared_classes
        return (
            dict.fromkeys(self.classes, Kind.CLASS)
            | self.properties
            | dict.fromkeys(declared, Kind.CLASS)
        )

    def deprecated(self) -> set[Term]:
        graph = self._graph
        flags = graph.pairs(OWL + "deprecated", OBO_IN_OWL + "is_obsolete")
        return (
            {
                node
                for node, flag in flags
                if isinstance(flag, Literal) and flag.value.strip().lower() in ("true", "1")
            }
            | graph.instances(OWL + "DeprecatedClass", OWL + "DeprecatedProperty")
            | graph.descendants(RDFS + "subClassOf", OBO_IN_OWL + "ObsoleteClass")
            | graph.descendants(RDFS + "subPropertyOf", OBO_IN_OWL + "ObsoleteProperty")
        )

    def includes(self, end: str) -> list[str]:
        """schema.org's `domainIncludes` or `rangeIncludes`, and their copies in DCMI and others."""
        return [p for p in self._graph.predicates() if local_name(p) == f"{end}Includes"]

    def is_data_range(self, term: Term) -> bool:
        return term in self._data_ranges or (isinstance(term, str) and is_builtin_datatype(term))

    def _members(self, node: Term, *predicates: str) -> Iterator[Term]:
        for head in self._graph.objects(node, *predicates):
            yield from self._graph.items(head) or ()

    def _find_values(self) -> dict[Term, list[Term]]:
        """For each property, its ranges and what restrictions say of its values."""
        graph = self._graph
        values: dict[Term, list[Term]] = defaultdict(list)
        for property_, range_ in graph.pairs(RDFS + "range"):
            values[property_].append(range_)
        for property_ in graph.all_objects(_ON_PROPERTY):
            values.setdefault(property_, [])
        for restriction, fillers in graph.grouped(*_FILLERS, OWL + "hasValue"):
            for property_ in graph.objects(restriction, _ON_PROPERTY):
                values[property_] += fillers
        return values

    def _find_schema_datatypes(self) -> set[Term]:
        graph = self._graph
        roots = [start + name for start in _SCHEMA_ORG for name in _SCHEMA_ORG_DATATYPES]
        typed = graph.instances(*(start + "DataType" for start in _SCHEMA_ORG))
        return graph.descendants(RDFS + "subClassOf", *roots, *_own_iris(typed))

    def _find_data_ranges(self) -> set[Term]:
        graph = self._graph
        facets = (OWL + "onDatatype", OWL + "datatypeComplementOf")
        found = graph.instances(RDFS + "Datatype", OWL + "DataRange") | graph.subjects(*facets)
        found.update(value for _, value in graph.pairs(OWL + "onDataRange", *facets))
        for node in graph.subjects(OWL + "oneOf", *_CONNECTIVES):
            members = set(self._members(node, OWL + "oneOf", *_CONNECTIVES))
            # Some vocabularies allow "a person or a text", which is no data range.
            if any(map(_is_plainly_data, members)) and members.isdisjoint(self._declared_classes):
                found.add(node)
        for property_ in self._declared_data - self._declared_object:
            found.update(
                value
                for value in self._values.get(property_, ())
                if value not in self._declared_classes and not _is_reserved(value)
            )

        def parts(node: Term) -> Iterator[Term]:
            for member in self._members(node, *_CONNECTIVES):
                if member not in self._declared_classes and not _is_reserved(member):
                    yield member

        return reach(found, parts)

    def _find_properties(self) -> dict[str, Kind]:
        graph = self._graph
        relations = graph.instances(*_OBJECT_TRAITS)
        relations.update(*graph.pairs(OWL + "inverseOf"))
        for node in graph.subjects(OWL + "propertyChainAxiom"):
            relations.update([node], self._members(node, OWL + "propertyChainAxiom"))
        declared = self._declared_object | self._declared_data
        typed = declared | graph.instances(
            RDF + "Property", OWL + "FunctionalProperty", OWL + "DeprecatedProperty"
        )
        used = graph.subjects(RDFS + "domain", *self.includes("domain"), *self.includes("range"))
        used.update(self._values, self._linked)
        for node in graph.subjects(OWL + "hasKey"):
            used.update(self._members(node, OWL + "hasKey"))
        for node in graph.instances(OWL + "AllDisjointProperties"):
            used.update(self._members(node, OWL + "members"))
        annotations = graph.instances(OWL + "AnnotationProperty", OWL + "OntologyProperty")
        annotations = self._spread(
            (annotations - declared) | _BUILTIN_ANNOTATIONS, typed | relations
        )

        data = (self._declared_data - self._declared_object) | {OWL + "topDataProperty"}
        objects = (self._declared_object - self._declared_data) | (relations - data)
        for property_, values in self._values.items():
            # Either of these leaves open whether a value is an individual or a literal.
            values = [
                v for v in values if v != RDFS + "Resource" and v not in self.schema_datatypes
            ]
            if values and property_ not in data and property_ not in objects:
                literal = all(isinstance(v, Literal) or self.is_data_range(v) for v in values)
                (data if literal else objects).add(property_)
        data = self._spread(data, objects | annotations)
        objects = self._spread(
            (objects | declared) - data | {OWL + "topObjectProperty"}, data | annotations
        )
        kinds = dict.fromkeys(objects, Kind.OBJECT_PROPERTY) | dict.fromkeys(
            data, Kind.DATA_PROPERTY
        )
        return {
            iri: kinds.get(iri, Kind.PROPERTY)
            for iri in _own_iris((typed | relations | used) - annotations)
        }

    def _spread(self, properties: set[Term], settled: set[Term]) -> set[Term]:
        """A property of unknown kind takes that of its sub-, super- and equivalent properties."""
        return reach(
            properties, lambda node: (p for p in self._linked.get(node, ()) if p not in settled)
        )

    def _class_positions(self) -> set[Term]:
        graph = self._graph
        found = self._declared_classes | graph.subjects(OWL + "oneOf", _ON_PROPERTY, OWL + "hasKey")
        found.update(graph.subjects(*_CLASS_LINKS), graph.all_objects(*_CLASS_LINKS, *_FILLERS))
        found.update(
            value
            for property_, value in graph.pairs(RDFS + "domain", RDFS + "range")
            if property_ in self.properties or isinstance(property_, BlankNode)
        )
        lists = (*_CONNECTIVES, OWL + "disjointUnionOf")
        for node in graph.subjects(*lists):
            found.update([node], self._members(node, *lists))
        for node in graph.instances(OWL + "AllDisjointClasses"):
            found.update(self._members(node, OWL + "members"))
        return found

    def _classes_among(self, terms: Iterable[Term]) -> set[str]:
        return _own_iris(terms) - self._data_ranges


def _is_reserved(term: Term) -> bool:
    return isinstance(term, str) and is_builtin(term)


def _is_plainly_data(term: Term) -> bool:
    return isinstance(term, Literal) or (isinstance(term, str) and is_builtin_datatype(term))


def _own_iris(terms: Iterable[Term]) -> set[str]:
    return {term for term in terms if isinstance(term, str) and not is_builtin(term)}
