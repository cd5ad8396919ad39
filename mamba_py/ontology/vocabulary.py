"""The names that RDF, RDFS, OWL and XML Schema reserve."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"

THING = OWL + "Thing"
NOTHING = OWL + "Nothing"
LITERAL = RDFS + "Literal"

# Ontologies converted from DAML+OIL still use the namespace of the XML Schema draft.
_SCHEMA_NAMESPACES = (XSD, "http://www.w3.org/2000/10/XMLSchema#")
_NAMESPACES = (RDF, RDFS, OWL, *_SCHEMA_NAMESPACES)
_DATATYPES = frozenset(
    [LITERAL, OWL + "real", OWL + "rational"]
    + [RDF + name for name in ("PlainLiteral", "XMLLiteral", "HTML", "JSON", "langString")]
)


def is_builtin(iri: str) -> bool:
    return iri.startswith(_NAMESPACES)


def is_builtin_datatype(iri: str) -> bool:
    return iri in _DATATYPES or iri.startswith(_SCHEMA_NAMESPACES)
