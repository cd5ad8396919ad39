"""Which classes and properties a file only mentions, because they belong to another vocabulary."""

from collections import Counter
from collections.abc import Collection, Iterable

from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.names import namespace
from mamba_py.ontology.vocabulary import EQUIVALENCES, OWL, RDF, RDFS, SKOS

_TYPE = RDF + "type"
_LABELS = (RDFS + "label", SKOS + "prefLabel")
_MAPPINGS = (
    *EQUIVALENCES,
    *(f"{SKOS}{kind}Match" for kind in ("close", "broad", "narrow", "related")),
)
_EITHER_WAY_ROUND = (*_MAPPINGS, OWL + "disjointWith", OWL + "inverseOf")
"""Editors write these with either term as the subject."""


def find_mentioned(graph: Graph, terms: Collection[str]) -> set[str]:
    """The terms of which the file says nothing but their kind, outside its own namespaces.

    Such a term stays if the file describes a third of its namespace, as in a module that was
    copied in, or if the file hardly describes any term and merely lists those of this namespace.
    But the other end of a mapping never stays.
    """
    bare = _undescribed(graph, terms)
    if not bare:
        return set()
    namespaces = {term: namespace(term) for term in terms}
    own = _own_namespaces(graph, namespaces, bare)
    foreign = {term for term in bare if namespaces[term] not in own}
    if not foreign:
        return set()
    sizes = Counter(namespaces.values())
    described = sizes - Counter(namespaces[term] for term in bare)
    staying = {t for t in foreign if 3 * described[namespaces[t]] >= sizes[namespaces[t]]}
    if 2 * len(bare) > len(terms):
        links = (predicate for predicate in graph.predicates() if predicate != _TYPE)
        used = {namespaces[t] for t in foreign.intersection(v for _, v in graph.pairs(*links))}
        staying |= {t for t in foreign if namespaces[t] not in used and graph.objects(t, _TYPE)}
    mapped = {end for link in graph.pairs(*_MAPPINGS) for end in link}
    return foreign - (staying - mapped)


def _undescribed(graph: Graph, terms: Iterable[str]) -> set[str]:
    idle = (_TYPE, RDFS + "isDefinedBy", *_EITHER_WAY_ROUND)
    telling = [predicate for predicate in graph.predicates() if predicate not in idle]
    labelled = graph.subjects(*_LABELS)
    bare = {term for term in terms if term not in labelled and not graph.objects(term, *telling)}
    for term, other in graph.pairs(*_EITHER_WAY_ROUND):
        if isinstance(term, str) and term in bare and not _is_elsewhere(other, term):
            bare.remove(term)
    return bare


def _own_namespaces(graph: Graph, namespaces: dict[str, str], bare: set[str]) -> set[str]:
    """Those that a file names as its own, and of each file the one that it says most about."""
    declared = graph.instances(OWL + "Ontology", SKOS + "ConceptScheme")
    roots = {iri.rstrip("#/") for iri in declared if isinstance(iri, str)}
    roots |= {root.removesuffix(".owl") for root in roots}
    starts = tuple(root + separator for root in roots for separator in "#/")
    own = {each for each in set(namespaces.values()) if each.startswith(starts)}
    linking = graph.subjects(*_EITHER_WAY_ROUND)
    typed = graph.subjects(_TYPE)
    labelled = graph.subjects(*_LABELS)
    defaults = {namespace(iri + end) for iri in graph.defaults for end in ("x", "#x")}

    def strongest(terms: Iterable[str]) -> set[str]:
        claims: dict[str, list[int]] = {}
        for term in terms:
            counts = claims.setdefault(namespaces[term], [0, 0, 0])
            for at, holds in enumerate((term not in bare, term in linking, term in typed)):
                counts[at] += holds
        best = max(claims.values(), default=None)
        return {each for each, counts in claims.items() if counts == best}

    def plausible(terms: list[str]) -> set[str]:
        """Without labels, numbers tell nothing: a file may link or type any number of others."""
        claimed = [t for t in terms if t not in bare or (t in linking and t in typed)]
        if not claimed:
            claimed = [t for t in terms if t in typed or t in linking]
        elif bare.issuperset(terms):
            # A term that is declared though no link needs it is there for its own sake.
            ends = {end for link in graph.pairs(*_EITHER_WAY_ROUND) for end in link}
            claimed += [t for t in terms if t in typed and t not in ends]
        return {namespaces[term] for term in claimed or terms}

    imported = set().union(*graph.imported_terms)
    files = [[term for term in namespaces if term not in imported], *graph.imported_terms]
    for terms in files:
        known = [term for term in terms if isinstance(term, str) and term in namespaces]
        if own.isdisjoint(namespaces[term] for term in known):
            subjects = (t for t in known if t in typed or t in linking or t not in bare)
            own |= defaults.intersection(namespaces[term] for term in subjects)
        if not own.isdisjoint(namespaces[term] for term in known):
            own |= strongest(term for term in known if term not in bare)
        else:
            own |= plausible(known) if labelled.isdisjoint(known) else strongest(known)
    return own


def _is_elsewhere(other: Term, term: str) -> bool:
    return isinstance(other, str) and namespace(other) != namespace(term)
