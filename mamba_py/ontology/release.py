"""What a file says of itself as a release: its version, its prefixes, and the terms it retires."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from pyoxigraph import Literal

from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.model import Retirements
from mamba_py.ontology.names import local_name, words
from mamba_py.ontology.obo_identifiers import Identifiers, is_url
from mamba_py.ontology.vocabulary import CONSIDER, OBO_IN_OWL, OWL, RDFS, REPLACED_BY, SKOS

_DCTERMS = "http://purl.org/dc/terms/"
_VERSIONS = (
    OWL + "versionIRI",
    OWL + "versionInfo",
    "http://purl.org/pav/version",
    "http://schema.org/version",
    "https://schema.org/version",
    _DCTERMS + "hasVersion",
    _DCTERMS + "modified",
    _DCTERMS + "issued",
    OBO_IN_OWL + "date",
)
"""The best comes first."""
_LONGEST_VERSION = 200
_PREFIX_DECLARATIONS = (
    ("http://www.w3.org/ns/shacl#prefix", "http://www.w3.org/ns/shacl#namespace"),
    (
        "http://purl.org/vocab/vann/preferredNamespacePrefix",
        "http://purl.org/vocab/vann/preferredNamespaceUri",
    ),
)
"""The property for a prefix and that for its namespace. The last prevails."""
_SUCCESSION = ("superseded by", "is replaced by", "replaced by")
_IDENTIFIER = re.compile(r"([A-Za-z][\w.-]*?)(?::|_(?=[A-Z]?\d+$))(\S+)")


def version_of(graph: Graph, iri: str) -> str:
    """The version IRI, or else the version or date that the ontology gives. It may have none."""
    for predicate in _VERSIONS:
        if given := [text for value in graph.objects(iri, predicate) if (text := _text(value))]:
            return max(given).splitlines()[0][:_LONGEST_VERSION]
    return ""


def prefixes_of(graph: Graph) -> dict[str, str]:
    """Namespaces by prefix. Of several prefixes for one namespace, the first is preferred."""
    prefixes = {prefix: iri for prefix, iri in sorted(graph.prefixes.items()) if prefix and iri}
    for names_prefix, names_namespace in _PREFIX_DECLARATIONS:
        for node, value in graph.pairs(names_prefix):
            prefix = _text(value).removesuffix(":")
            stated = [_text(each) for each in graph.objects(node, names_namespace)]
            # Without one, the prefix is for the terms that are named after the ontology.
            start = min(stated, default=_text(node))
            if prefix and start:
                namespace = _namespace_at(start, graph)
                prefixes = {prefix: namespace} | {p: i for p, i in prefixes.items() if p != prefix}
    return prefixes


def retirements(graph: Graph, live: Container[str], obsolete: Iterable[str]) -> Retirements:
    """What is to be used in place of each obsolete, merged or superseded term."""
    identifiers = Identifiers("", graph.prefixes)

    def links(*predicates: str) -> Iterator[tuple[str, str]]:
        for term, value in graph.pairs(*predicates):
            if isinstance(term, str) and (other := _named(value, term, identifiers)):
                yield term, other

    succession = [p for p in graph.predicates() if words(local_name(p)) in _SUCCESSION]
    # An alternative id is that of a term which was merged into this one.
    absorbed = links(OBO_IN_OWL + "hasAlternativeId", _DCTERMS + "replaces")
    merged = [(old, new) for new, old in absorbed if old not in live and new in live]
    labels = {
        term: min(texts)
        for term in obsolete
        if (texts := list(map(_text, graph.objects(term, RDFS + "label", SKOS + "prefLabel"))))
    }
    return Retirements(
        _by_term([*links(REPLACED_BY, *succession), *merged]), _by_term(links(CONSIDER)), labels
    )


def _named(value: Term, beside: str, identifiers: Identifiers) -> str:
    """The IRI of a term that is given as an IRI or as a text, such as GO:0000001."""
    text = _text(value)
    if isinstance(value, str) or is_url(text):
        return text
    if not (parts := _IDENTIFIER.fullmatch(text)):
        return ""
    prefix, code = parts.groups()
    # Not every ontology that numbers its terms in OBO's way keeps them at OBO's address.
    start, found, _ = beside.rpartition(f"{prefix}_")
    is_sibling = found and start.endswith(("/", "#")) and "_" not in code
    return start + found + code if is_sibling else identifiers[f"{prefix}:{code}"]


def _namespace_at(start: str, graph: Graph) -> str:
    """Files often leave the final `#` or `/` off a namespace that they state."""
    if start.endswith(("#", "/", "_", ":")):
        return start
    typed = (node for node in graph.instances(*map(str, graph.types())) if isinstance(node, str))
    return start + ("#" if any(node.startswith(start + "#") for node in typed) else "/")


def _by_term(links: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    found = defaultdict(set)
    for term, other in links:
        if term != other:
            found[term].add(other)
    return {term: tuple(sorted(others)) for term, others in found.items()}


def _text(value: Term) -> str:
    if isinstance(value, Literal):
        return value.value.strip()
    return value if isinstance(value, str) else ""
