"""The IRIs that OBO's identifiers stand for, in its flat files and in OBO Graphs."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from mamba_py.ontology.vocabulary import OBO, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, XSD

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
_URL = re.compile(r"[a-z][a-z\d+.-]*://|urn:|file:", re.IGNORECASE)
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`\x7f]')


class Identifiers(dict[str, str]):
    """The IRI of each identifier of one ontology, worked out when first asked for."""

    def __init__(self, ontology: str, prefixes: Mapping[str, str]) -> None:
        self._unprefixed = (ontology if is_url(ontology) else OBO + ontology) + "#"
        self._prefixes = {**_PREFIXES, **prefixes}

    def __missing__(self, name: str) -> str:
        prefix, colon, local = name.partition(":")
        if not colon:
            iri = self._unprefixed + name
        elif prefix in self._prefixes and not local.startswith("//"):
            iri = self._prefixes[prefix] + local
        elif is_url(name):
            iri = name
        else:
            # Without the #, nothing would tell which underscore was the colon.
            iri = f"{OBO}{prefix}_{'#' if '_' in local else ''}{local}"
        iri = self[name] = _escape(iri)
        return iri


def is_url(text: str) -> bool:
    return _URL.match(text) is not None


def obo_ontology_iri(name: str) -> str:
    """A file name stays relative, for the search beside the importing file."""
    if is_url(name) or name.endswith((".obo", ".owl", ".json", ".gz")):
        return _escape(name)
    return _escape(f"{OBO}{name}.owl")


def _escape(iri: str) -> str:
    return _NOT_IN_IRI.sub(lambda character: quote(character[0]), iri)
