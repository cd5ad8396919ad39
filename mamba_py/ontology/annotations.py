"""What a graph says about its entities in words: labels, definitions and cross-references."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator

from pyoxigraph import Literal

from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.model import Label, Scope, as_label
from mamba_py.ontology.names import identifier, local_name, meaningful_names, namespace, words
from mamba_py.ontology.vocabulary import (
    OBO,
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SKOS_XL,
    is_builtin,
)

_NCIT = ("http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#", OBO + "NCIT_")
_SCOPES = {
    RDFS + "label": Scope.PREFERRED,
    **{skos + "prefLabel": Scope.PREFERRED for skos in (SKOS, SKOS_XL)},
    **{skos + "altLabel": Scope.EXACT for skos in (SKOS, SKOS_XL)},
    **{skos + "hiddenLabel": Scope.RELATED for skos in (SKOS, SKOS_XL)},
    **{ncit + "P108": Scope.PREFERRED for ncit in _NCIT},
    **{ncit + code: Scope.EXACT for ncit in _NCIT for code in ("P90", "P107")},
    OBO + "IAO_0000111": Scope.EXACT,  # editor preferred term
    OBO + "IAO_0000118": Scope.EXACT,  # alternative term
    OBO_IN_OWL + "shorthand": Scope.LOCAL_NAME,
    OBO_IN_OWL + "hasExactSynonym": Scope.EXACT,
    OBO_IN_OWL + "hasSynonym": Scope.RELATED,
    OBO_IN_OWL + "hasRelatedSynonym": Scope.RELATED,
    OBO_IN_OWL + "hasBroadSynonym": Scope.BROAD,
    OBO_IN_OWL + "hasNarrowSynonym": Scope.NARROW,
}
# FMA and NCIt have changed namespace between releases, and others coin the same names.
_SCOPES_BY_NAME = {
    "preferred name": Scope.PREFERRED,
    "preferred term": Scope.PREFERRED,
    "synonym": Scope.EXACT,
    "synonyms": Scope.EXACT,
    "full syn": Scope.EXACT,
    "alternative term": Scope.EXACT,
    "alternative label": Scope.EXACT,
    "non english equivalent": Scope.EXACT,
    "exact synonym": Scope.EXACT,
    "related synonym": Scope.RELATED,
    "broad synonym": Scope.BROAD,
    "narrow synonym": Scope.NARROW,
}
_DEFINITIONS = (OBO + "IAO_0000115", *(ncit + "P97" for ncit in _NCIT))
_DESCRIPTIONS = (
    RDFS + "comment",
    OBO + "IAO_0000600",  # elucidation
    SKOS + "scopeNote",
    "http://purl.org/dc/terms/description",
    "http://purl.org/dc/elements/1.1/description",
)
_XREFS = (
    OBO_IN_OWL + "hasDbXref",
    OBO_IN_OWL + "hasAlternativeId",
    SKOS + "exactMatch",
    SKOS + "closeMatch",
    OWL + "sameAs",
)
_UMLS_CODES = tuple(ncit + name for ncit in _NCIT for name in ("P207", "UMLS_CUI"))
_EMBEDDED = re.compile(r"<(?:\w+:)?(?:term-name|def-definition)(?:\s[^<>]*)?>([^<]*)<")
_LETTER = re.compile(r"[^\W\d_]")


class Annotations:
    """Each method gives a sorted value for those of `entities` that have one."""

    def __init__(self, graph: Graph, entities: Collection[str]) -> None:
        self._graph = graph
        self._entities = entities
        self._names = {
            predicate: words(local_name(predicate)).removeprefix("has ")
            for predicate in graph.predicates()
        }
        self._node_texts = [RDFS + "label", SKOS_XL + "literalForm", RDF + "value"]
        self._node_texts += self._called("name")

    def labels(self, label_properties: Iterable[str] = ()) -> dict[str, tuple[Label, ...]]:
        found: dict[str, dict[tuple[str, str], Label]] = {iri: {} for iri in self._entities}
        scopes = self._scopes(label_properties)
        for scope in Scope:  # The best comes first, and stays.
            for iri, text, language in self._texts(p for p in scopes if scopes[p] is scope):
                found[iri].setdefault((text, language), as_label((text, language, scope)))
            if scope is Scope.PREFERRED:
                labelled = {iri for iri, given in found.items() if given}
                for iri, name in meaningful_names(found, labelled).items():
                    found[iri].setdefault((name, ""), as_label((name, "", Scope.LOCAL_NAME)))
        return {iri: tuple(sorted(given.values())) for iri, given in found.items()}

    def label_fields(self, label_properties: Iterable[str] = ()) -> dict[Scope, str]:
        """For each scope whose labels all come from one property, that property."""
        used = defaultdict(list)
        for predicate, scope in self._scopes(label_properties).items():
            if next(self._texts([predicate]), None):
                used[scope].append(predicate)
        # A local name has that scope too, and comes from no property.
        used.pop(Scope.LOCAL_NAME, None)
        return {scope: predicates[0] for scope, predicates in used.items() if len(predicates) == 1}

    def definitions(self) -> dict[str, str]:
        """English or untagged before other languages, then a definition before a comment."""
        best: dict[str, tuple[bool, int, str]] = {}
        ranked = [(*_DEFINITIONS, *self._called("definition")), *((p,) for p in _DESCRIPTIONS)]
        for rank, predicates in enumerate(ranked):
            for iri, text, language in self._texts(predicates):
                candidate = (not _is_english(language), rank, text)
                if (iri not in best or candidate < best[iri]) and _LETTER.search(text):
                    best[iri] = candidate
        return {iri: text for iri, (_, _, text) in best.items()}

    def xrefs(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, set[str]] = defaultdict(set)
        for node, values in self._graph.grouped(*_XREFS):
            if isinstance(node, str) and node in self._entities:
                found[node].update(map(identifier, self._references(values)))
        for iri, code, _ in self._texts(_UMLS_CODES):
            found[iri].add("UMLS:" + code)
        # Without a prefix, equal codes of two databases would pass for one.
        return {
            iri: tuple(sorted(xref for xref in xrefs - {identifier(iri)} if ":" in xref[1:-1]))
            for iri, xrefs in found.items()
        }

    def superseded(self) -> set[Term]:
        """By schema.org's `supersededBy`, DCMI's `isReplacedBy`, or the term status of FOAF."""
        statuses = self._texts(self._called("term status"))
        archaic = {
            iri for iri, status, _ in statuses if status.lower() in ("archaic", "deprecated")
        }
        return (
            self._graph.subjects(*self._called("superseded by"), *self._called("is replaced by"))
            | archaic
        )

    def mapped(self, predicates: Iterable[str], own: Container[str]) -> dict[str, tuple[str, ...]]:
        """A statement between two of the file's `own` terms of one namespace maps nothing."""
        found: dict[str, set[str]] = defaultdict(set)
        for ends in self._graph.pairs(*predicates):
            for node, value in (ends, ends[::-1]):
                if not (isinstance(node, str) and node in self._entities):
                    continue
                other = value.value if isinstance(value, Literal) else value
                if isinstance(other, str) and ":" in other and not is_builtin(other):
                    is_internal = other in own and namespace(other) == namespace(node)
                    found[node].update(() if is_internal else [identifier(other)])
        return {iri: tuple(sorted(others - {identifier(iri)})) for iri, others in found.items()}

    def instances(self) -> dict[str, tuple[str, ...]]:
        found = {}
        for type_ in self._graph.types():
            if isinstance(type_, str) and type_ in self._entities:
                members = (n for n in self._graph.instances(type_) if n not in self._entities)
                found[type_] = tuple(sorted(set(filter(None, map(self._individual, members)))))
        return found

    def _called(self, name: str) -> list[str]:
        return [predicate for predicate, called in self._names.items() if called == name]

    def _scopes(self, label_properties: Iterable[str]) -> dict[str, Scope]:
        """A property that the file derives from a label property gives labels too."""
        known = dict.fromkeys(label_properties, Scope.EXACT) | _SCOPES
        for predicate, name in self._names.items():
            if name in _SCOPES_BY_NAME:
                known.setdefault(predicate, _SCOPES_BY_NAME[name])
        scopes = {}
        for scope in Scope:  # All descend from rdfs:label, so the worst is the most specific.
            roots = (predicate for predicate in known if known[predicate] is scope)
            for derived in self._graph.descendants(RDFS + "subPropertyOf", *roots):
                if isinstance(derived, str):
                    scopes[derived] = scope
        return scopes | known

    def _texts(self, predicates: Iterable[str]) -> Iterator[tuple[str, str, str]]:
        """Entity, text and language. The text may hang on a node of its own."""
        entities = self._entities
        for node, values in self._graph.grouped(*predicates):
            if not (isinstance(node, str) and node in entities):
                continue
            for value in values:
                for literal in (value,) if type(value) is Literal else self._held(value):
                    text = literal.value
                    if "<" in text and (embedded := _EMBEDDED.search(text)):
                        import html

                        text = html.unescape(embedded[1])
                    if text := text.strip():
                        language = literal.language
                        yield node, text, sys.intern(language.lower()) if language else ""

    def _held(self, node: Term) -> list[Literal]:
        if node in self._entities:
            return []
        values = self._graph.objects(node, *self._node_texts)
        return [value for value in values if isinstance(value, Literal)]

    def _references(self, values: Iterable[Term]) -> Iterator[str]:
        for value in values:
            if isinstance(value, Literal):
                yield value.value
            # The first mapping from OBO to OWL made a node of each, with the CURIE as its label.
            elif curies := [held.value for held in self._held(value) if _is_curie(held.value)]:
                yield from curies
            elif isinstance(value, str):
                yield value

    def _individual(self, node: Term) -> str:
        labels = [
            (not _is_english((label.language or "").lower()), label.value.strip())
            for label in self._graph.objects(node, RDFS + "label", SKOS + "prefLabel")
            if isinstance(label, Literal)
        ]
        if labels:
            return min(labels)[1]
        return local_name(node) if isinstance(node, str) else ""


def _is_english(language: str) -> bool:
    """Untagged text passes for English."""
    return language in ("", "en") or language.startswith("en-")


def _is_curie(text: str) -> bool:
    return ":" in text and " " not in text
