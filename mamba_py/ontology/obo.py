"""OBO as the triples of its standard mapping to OWL.

Real releases break the grammar, so a line that cannot be understood is skipped and reported.
"""

import re
import warnings
from collections import defaultdict
from pathlib import PurePath

from pyoxigraph import Literal

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.graph import Graph, Term
from mamba_py.ontology.obo_axioms import (
    INTERSECTION,
    ONLY,
    SOME,
    UNION,
    add_connective,
    add_definition,
    add_restriction,
)
from mamba_py.ontology.obo_identifiers import Identifiers, obo_ontology_iri
from mamba_py.ontology.obo_syntax import (
    Clause,
    Stanza,
    plain,
    read_stanzas,
    split_quoted,
    split_words,
    unescape,
)
from mamba_py.ontology.vocabulary import CONSIDER, OBO, OBO_IN_OWL, OWL, RDF, RDFS, REPLACED_BY

_TYPE = RDF + "type"
_SUBCLASS = RDFS + "subClassOf"
_TYPES = {
    "Term": OWL + "Class",
    "Typedef": OWL + "ObjectProperty",
    "Instance": OWL + "NamedIndividual",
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
_SUCCESSORS = {"replaced_by": REPLACED_BY, "consider": CONSIDER, "use_term": CONSIDER}
_VERSIONS = {"data-version": OWL + "versionInfo", "date": OBO_IN_OWL + "date"}
_XREFS = ("xref", "xref_analog", "xref_unknown", "xref_unk")
_IGNORED = frozenset(("id", "namespace", "subset", "created_by", "creation_date"))
"""The commonest of the tags that give no triple."""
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
_CONNECTIVES = {"intersection_of": INTERSECTION, "union_of": UNION}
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
_AFTER_SCOPE_AND_TYPE = re.compile(r"[\[{!]")
_OWL_AXIOMS_PREFIXES = {"": OBO, "oboInOwl": OBO_IN_OWL, "dc": "http://purl.org/dc/elements/1.1/"}


class _Unreadable(Exception):
    """A line lacks what its tag needs."""


def parse_obo(content: bytes, file: str) -> Graph:
    """The triples that `content` stands for. Errors and warnings name `file`."""
    first, *stanzas = read_stanzas(content)
    header = first.clauses()
    if not stanzas and not any(tag for tag, _, _ in header):
        raise FileError(file, "not valid OBO: it has no header and no stanza")
    translation = _Translation(header, stanzas, PurePath(file).name.partition(".")[0])
    if lines := translation.skipped:
        warnings.warn(
            f"{file}, line {min(lines)}: skipped what is not valid OBO ({len(lines)} found)",
            MambaWarning,
            stacklevel=2,
        )
    suspect = (stanza.clauses() for stanza in stanzas if "\ufffd" in stanza.body)
    damaged = (line for clauses in suspect for _, value, line in clauses if "\ufffd" in value)
    if line := next(damaged, None):
        warnings.warn(
            f"{file}, line {line}: some characters are lost; save the file as UTF-8",
            MambaWarning,
            stacklevel=2,
        )
    if axioms := "\n".join(unescape(v) for tag, v, _ in header if tag == "owl-axioms"):
        _add_owl_axioms(translation.graph, axioms, file)
    return translation.graph


def _add_owl_axioms(graph: Graph, axioms: str, file: str) -> None:
    """What OBO cannot say is in functional syntax: bare axioms, or a whole document."""
    from mamba_py.ontology.owl_syntax import parse_functional

    if not axioms.lstrip().startswith(("Prefix", "Ontology")):
        prefixes = "".join(f"Prefix({name}:=<{iri}>)" for name, iri in _OWL_AXIOMS_PREFIXES.items())
        axioms = f"{prefixes} Ontology({axioms}\n)"
    try:
        graph.update(parse_functional(axioms.encode(), file, OBO))
    except FileError as error:
        message = f"{file}: skipped the header's owl-axioms: {error.cause}"
        warnings.warn(message, MambaWarning, stacklevel=2)


class _Translation:
    """`skipped` holds the numbers of the lines that `graph` leaves out."""

    def __init__(self, header: list[Clause], stanzas: list[Stanza], default_name: str) -> None:
        self.graph = Graph()
        self.skipped: list[int] = []
        self._idspaces = self.graph.prefixes
        self._synonym_types: dict[str, str] = {}
        self._predicates: dict[str, str] = {}
        """Of synonyms, by what follows their text, which is mostly the same."""
        self._iris = Identifiers(self._header(header, default_name), self._idspaces)
        self._metadata: set[str] = set()
        self._class_level: set[str] = set()
        self._operands: dict[tuple[str, str], list[Term | None]] = defaultdict(list)
        # Relations are used before they are defined, at the end of the file.
        relations: dict[str, list[Clause]] = defaultdict(list)
        for stanza in stanzas:
            if stanza.kind == "Typedef" and (name := _id(clauses := stanza.clauses())):
                relations[name] += clauses
        for name, clauses in relations.items():
            self._declare_relation(name, clauses)
        for stanza in stanzas:
            if stanza.kind in _TYPES and (name := _id(clauses := stanza.clauses())):
                self._stanza(self._iris[name], stanza.kind, clauses)
            else:
                self.skipped.append(stanza.line)
        for (iri, tag), operands in self._operands.items():
            add_definition(self.graph, iri, _CONNECTIVES[tag], operands)

    def _header(self, header: list[Clause], default_name: str) -> str:
        """Take in the header, and give the ontology's name."""
        name = next(filter(None, _values(header, "ontology")), default_name)
        ontology = obo_ontology_iri(name)
        self.graph.add(ontology, _TYPE, OWL + "Ontology")
        for imported in filter(None, _values(header, "import")):
            self.graph.add(ontology, OWL + "imports", obo_ontology_iri(imported))
        for tag, value, line in header:
            if tag == "idspace" and len(parts := plain(value).split()) > 1:
                self._idspaces[parts[0]] = parts[1]
            elif tag in _VERSIONS:
                self.graph.add(ontology, _VERSIONS[tag], Literal(plain(value)))
            elif tag == "synonymtypedef" and (words := split_words(value.rpartition('"')[2])[0]):
                if predicate := _SYNONYMS.get(words[-1].upper()):
                    self._synonym_types[value.split()[0]] = predicate
            elif tag in ("idspace", "id", ""):
                self.skipped.append(line)
        return name

    def _declare_relation(self, name: str, clauses: list[Clause]) -> None:
        """An unprefixed name such as `part_of` is shorthand for the relation in its xref."""
        xrefs = [xref.split()[0] for xref in _values(clauses, "xref") if ":" in xref]
        if xrefs and ":" not in name:
            self._iris[name] = self._iris[min(xrefs, key=self._precedence)]
            self.graph.add(self._iris[name], OBO_IN_OWL + "shorthand", Literal(name))
        if "true" in _values(clauses, "is_metadata_tag"):
            self._metadata.add(self._iris[name])
        if "true" in _values(clauses, "is_class_level"):
            self._class_level.add(self._iris[name])

    def _precedence(self, xref: str) -> tuple[bool, bool]:
        prefix = xref.partition(":")[0]
        return prefix not in ("BFO", "RO"), prefix not in ("BFO", "RO", *self._idspaces)

    def _stanza(self, iri: str, kind: str, clauses: list[Clause]) -> None:
        add = self.graph.add
        add(iri, _TYPE, OWL + "AnnotationProperty" if iri in self._metadata else _TYPES[kind])
        for tag, value, line in clauses:
            if tag == "synonym":
                text, rest = split_quoted(value)
                if rest not in self._predicates:
                    self._predicates[rest] = self._synonym_predicate(rest)
                add(iri, self._predicates[rest], Literal(text))
            elif tag in _PLAIN_TEXTS:
                add(iri, _PLAIN_TEXTS[tag], Literal(plain(value)))
            elif tag in _QUOTED_TEXTS:
                add(iri, _QUOTED_TEXTS[tag], Literal(split_quoted(value)[0]))
            elif tag in _XREFS:
                add(iri, OBO_IN_OWL + "hasDbXref", Literal(plain(value.partition(' "')[0])))
            elif tag not in _IGNORED:
                try:
                    self._logical_clause(iri, kind, tag, value)
                except _Unreadable:
                    self.skipped.append(line)

    def _synonym_predicate(self, after_text: str) -> str:
        """By the line's own scope, or else by that of its synonym type."""
        words = _AFTER_SCOPE_AND_TYPE.split(after_text, maxsplit=1)[0].split()
        for word in words:
            if predicate := _SYNONYMS.get(word.upper()):
                return predicate
        return (words and self._synonym_types.get(words[0])) or _SYNONYMS["RELATED"]

    def _logical_clause(self, iri: str, kind: str, tag: str, value: str) -> None:
        if tag in _LINKS[kind]:
            targets, modifiers = self._arguments(value, 1)
            subject = self._subject(iri, modifiers) if modifiers and kind == "Term" else iri
            self.graph.add(subject, _LINKS[kind][tag], targets[0])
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
        elif tag in _CONNECTIVES and kind == "Typedef":
            (other, *_), _ = self._arguments(value, 1)
            sub, sup = (other, iri) if tag == "union_of" else (iri, other)
            self.graph.add(sub, RDFS + "subPropertyOf", sup)
        elif tag in _SUCCESSORS:
            for name in split_words(value)[0][:1]:
                self.graph.add(iri, _SUCCESSORS[tag], self._iris[name])
        elif tag == "is_obsolete":
            self.graph.add(iri, OWL + "deprecated", Literal(" ".join(split_words(value)[0])))
        elif tag in _TRAITS and kind == "Typedef" and split_words(value)[0] == ["true"]:
            self.graph.add(iri, _TYPE, _TRAITS[tag])
        elif tag == "property_value":
            self._property_value(iri, value)
        elif not tag:
            raise _Unreadable

    def _property_value(self, iri: str, value: str) -> None:
        parts = value.split(maxsplit=1)
        if len(parts) == 2 and parts[1].startswith('"'):
            self.graph.add(iri, self._iris[unescape(parts[0])], Literal(split_quoted(parts[1])[0]))
        else:
            (predicate, target, *datatype), _ = self._arguments(value, 2)
            self.graph.add(iri, predicate, Literal(plain(value.split()[1])) if datatype else target)

    def _arguments(self, value: str, least: int) -> tuple[list[str], dict[str, str]]:
        names, modifiers = split_words(value)
        if len(names) < least:
            raise _Unreadable
        return list(map(self._iris.__getitem__, names)), modifiers

    def _subject(self, iri: str, modifiers: dict[str, str]) -> Term:
        """A line may hold only for those instances that stand in some relation."""
        if "gci_relation" not in modifiers:
            return iri
        if not modifiers.get("gci_filler"):
            raise _Unreadable
        relation, filler = modifiers["gci_relation"], modifiers["gci_filler"]
        condition = self._restriction(self._iris[relation], self._iris[filler], {})
        return add_connective(self.graph, INTERSECTION, [iri, condition])

    def _restriction(self, relation: str, filler: str, modifiers: dict[str, str]) -> Term:
        bounds: list[tuple[str, Term]] = [
            (_CARDINALITIES[name], Literal(count))
            for name, count in modifiers.items()
            if name in _CARDINALITIES
        ]
        if modifiers.get("all_only") == "true":
            bounds.append((ONLY, filler))
        if not bounds or modifiers.get("all_some") == "true":
            bounds.append((OWL + "hasValue" if relation in self._class_level else SOME, filler))
        nodes: list[Term] = []
        for constructor, argument in bounds:
            nodes.append(node := add_restriction(self.graph, relation, constructor, argument))
            if isinstance(argument, Literal):
                self.graph.add(node, OWL + "onClass", filler)
        return nodes[0] if len(nodes) == 1 else add_connective(self.graph, INTERSECTION, nodes)


def _id(clauses: list[Clause]) -> str:
    for tag, value, _ in clauses:
        if tag == "id":
            return " ".join(split_words(value)[0])
    return ""


def _values(clauses: list[Clause], tag: str) -> list[str]:
    return [plain(value) for each, value, _ in clauses if each == tag]
