"""The names that RDF, RDFS, OWL, XML Schema, SKOS and the OBO mapping reserve."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
OBO = "http://purl.obolibrary.org/obo/"
"""Not reserved: the entities of OBO ontologies live here."""

REPLACED_BY = OBO + "IAO_0100001"
CONSIDER = OBO_IN_OWL + "consider"

THING = OWL + "Thing"
NOTHING = OWL + "Nothing"
LITERAL = RDFS + "Literal"

EQUIVALENCES = (
    OWL + "equivalentClass",
    OWL + "equivalentProperty",
    OWL + "sameAs",
    SKOS + "exactMatch",
)

# Ontologies converted from DAML+OIL still use the namespace of the XML Schema draft.
_SCHEMA_NAMESPACES = (XSD, "http://www.w3.org/2000/10/XMLSchema#")
_SWRL = "http://www.w3.org/2003/11/swrl"
_NAMESPACES = (RDF, RDFS, OWL, SKOS, SKOS_XL, OBO_IN_OWL, _SWRL, *_SCHEMA_NAMESPACES)
_DATATYPES = frozenset(
    [LITERAL, OWL + "real", OWL + "rational"]
    + [RDF + name for name in ("PlainLiteral", "XMLLiteral", "HTML", "JSON", "langString")]
)


def is_builtin(iri: str) -> bool:
    return iri.startswith(_NAMESPACES)


def is_builtin_datatype(iri: str) -> bool:
    return iri in _DATATYPES or iri.startswith(_SCHEMA_NAMESPACES)
