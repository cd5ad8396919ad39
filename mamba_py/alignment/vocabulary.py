"""The terms of OWL, RDFS and SKOS that state a correspondence, and what it relates."""

OWL = "http://www.w3.org/2002/07/owl#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SEMAPV = "https://w3id.org/semapv/vocab/"
SSSOM = "https://w3id.org/sssom/"
ALIGN = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"

# "a broadMatch b" says that b is the broader one.
SKOS_MATCHES = {"=": SKOS + "exactMatch", "<": SKOS + "broadMatch", ">": SKOS + "narrowMatch"}
CLOSE_MATCH = SKOS + "closeMatch"
RELATED_MATCH = SKOS + "relatedMatch"

RELATIONS = {
    **{predicate: relation for relation, predicate in SKOS_MATCHES.items()},
    OWL + "equivalentClass": "=",
    OWL + "equivalentProperty": "=",
    OWL + "sameAs": "=",
    RDFS + "subClassOf": "<",
    RDFS + "subPropertyOf": "<",
    SSSOM + "superClassOf": ">",
    SEMAPV + "crossSpeciesExactMatch": "=",
    SEMAPV + "crossSpeciesBroadMatch": "<",
    SEMAPV + "crossSpeciesNarrowMatch": ">",
}

ANNOTATED = (OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget")
"""How a node that annotates an axiom names its three parts."""

DECLARATIONS = {
    "class": OWL + "Class",
    "object property": OWL + "ObjectProperty",
    "data property": OWL + "DatatypeProperty",
    "property": RDF + "Property",
    "concept": SKOS + "Concept",
}
