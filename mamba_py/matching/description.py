"""Entities as an alignment file or a person should see them."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from urllib.parse import unquote

from mamba_py.alignment.content import Described, NamedNode
from mamba_py.alignment.model import Alignment
from mamba_py.matching.decisions import Decision
from mamba_py.matching.owner_names import named_nodes
from mamba_py.ontology.model import Entity, Kind, Label, Ontology
from mamba_py.ontology.names import identifier, local_name, namespace
from mamba_py.ontology.schemas.nodes import SchemaOntology, split_iri

_WORD = re.compile(r"[^\W\d_][\w-]*[^\W\d_]")
_NO_PREFIX = frozenset(
    ("http", "https", "www", "urn", "owl", "rdf", "ttl", "xml", "org", "com", "net", "ontology")
)


def display_name(entity: Entity) -> str:
    """The best label, in English if there is a choice."""

    def rank(label: Label) -> tuple[int, bool]:
        return label.scope, label.language.partition("-")[0] not in ("", "en")

    return min(entity.labels, key=rank).text if entity.labels else local_name(entity.iri)


def described(alignment: Alignment, source: Ontology, target: Ontology) -> Alignment:
    """The alignment with the label and kind of each entity that the ontologies know.

    A column's label is its name as written.
    """
    columns = {
        iri: node.name
        for each in (target, source)
        if isinstance(each, SchemaOntology)
        for iri, node in zip(each.schema.iris, each.schema.nodes, strict=True)
        if node.column is not None
    }
    mentioned = {iri for cell in alignment for iri in cell[:2]}
    entities = {
        entity.iri: Described(
            columns.get(entity.iri) or display_name(entity),
            "concept" if entity.is_concept else entity.kind.value,
        )
        for entity in (*target.terms, *source.terms)
        if entity.iri in mentioned
    }
    nodes = {**alignment.nodes, **named_nodes(source, target)}
    return replace(alignment, entities={**alignment.entities, **entities}, nodes=nodes)


class Names:
    """What to call the entities of two ontologies. A `side` is "source" or "target"."""

    def __init__(self, source: Ontology, target: Ontology) -> None:
        self._ontologies = {"source": source, "target": target}
        self._in_sentences: dict[str, str] = {}

    def of(self, side: str, iri: str, *, quote: bool = False) -> str:
        """Its label, with a prefix or path if another entity of either side has that label too.

        `quote` sets a label of several words in quotes, as a sentence needs it.
        """
        entity = self._terms[side].get(iri)
        if entity is None:
            return local_name(iri) or iri
        label = _one_line(entity)
        shown = _quoted(label, quote)
        namesakes = [each for each in self._by_label[label.casefold()] if each != (side, iri)]
        if not namesakes:
            return shown
        code = self._code(side, iri)
        codes = [(each[0], self._code(*each)) for each in namesakes]
        if (side, code) in codes:
            return f"{shown} <{iri}>"
        # Within a file, case tells the class Dataset from the property dataset.
        is_code_shared = any(
            at != side and other.casefold() == code.casefold() for at, other in codes
        )
        is_only_one_here = all(other != side for other, _ in namesakes)
        if is_only_one_here and (is_code_shared or code == label):
            return f"{shown} in {self._file(side)}"
        ends_in_label = re.search(f"(?:^|[:/.]@?){re.escape(label.casefold())}$", code.casefold())
        name = _quoted(code, quote) if ends_in_label or code == label else f"{shown} ({code})"
        return f"{name} in {self._file(side)}" if is_code_shared else name

    def label(self, side: str, iri: str, *, quote: bool = False) -> str:
        """Its label alone."""
        entity = self._terms[side].get(iri)
        return _quoted(_one_line(entity) if entity else local_name(iri) or iri, quote)

    def side_of(self, iri: str) -> str:
        """The side that has the IRI, and the source if both or neither do."""
        return (
            "target"
            if iri in self._terms["target"] and iri not in self._terms["source"]
            else "source"
        )

    def in_sentence(self, iri: str) -> str:
        """The name of an IRI of either side. One that both have is one entity."""
        if iri not in self._in_sentences:
            self._in_sentences[iri] = self._on_either_side(iri)
        return self._in_sentences[iri]

    def _on_either_side(self, iri: str) -> str:
        if all(iri in terms for terms in self._terms.values()):
            return self.of("source", iri, quote=True).removesuffix(f" in {self._file('source')}")
        return self.of(self.side_of(iri), iri, quote=True)

    def pair(self, source: str, target: str) -> str:
        return f"{self.of('source', source, quote=True)} = {self.of('target', target, quote=True)}"

    def decision(self, decision: Decision) -> str:
        return decision.spelt(lambda side, iri: self.of(side, iri, quote=True))

    def noun(self, side: str, iri: str) -> str:
        """Class, concept, property, table, column, element, attribute or field."""
        ontology, entity = self._ontologies[side], self._terms[side].get(iri)
        if isinstance(ontology, SchemaOntology):
            node = self._nodes.get(iri)
            if node and (node.is_table or node.is_column):
                return "table" if node.is_table else "column"
            if ontology.schema.name.lower().endswith((".xsd", ".xml")):
                return "attribute" if local_name(iri).rpartition("/")[2][:1] == "@" else "element"
            return "field"
        if entity is None:
            return "term"
        if entity.kind is Kind.CLASS:
            return "concept" if entity.is_concept else "class"
        return "property"

    @cached_property
    def _terms(self) -> dict[str, dict[str, Entity]]:
        return {side: {e.iri: e for e in each.terms} for side, each in self._ontologies.items()}

    @cached_property
    def _nodes(self) -> dict[str, NamedNode]:
        return named_nodes(*self._ontologies.values())

    @cached_property
    def _by_label(self) -> dict[str, list[tuple[str, str]]]:
        found = defaultdict(list)
        for side, terms in self._terms.items():
            for iri, entity in terms.items():
                found[_one_line(entity).casefold()].append((side, iri))
        return found

    def _code(self, side: str, iri: str) -> str:
        """A node's path, or a CURIE. A name that needs a prefix and has none is given one."""
        if iri in self._nodes:
            return " ".join(self._nodes[iri].name.split())
        if node := split_iri(iri):
            return unquote(node.path)
        if iri.startswith("http") and not (code := identifier(iri)).startswith("http://"):
            return code
        local, start = local_name(iri) or iri, namespace(iri)
        # A prefix that ends in a digit, such as ns1, was made up by a program.
        declared = self._ontologies[side].prefixes.items()
        prefixes = [prefix for prefix, own in declared if own == start and prefix[-1:].isalpha()]
        if not prefixes and _have_equal_words(local, self.label(side, iri)):
            prefixes = [x for x in reversed(_WORD.findall(start)) if x.lower() not in _NO_PREFIX]
        return f"{prefixes[0]}:{local}" if prefixes else local

    def _file(self, side: str) -> str:
        files = {
            role: each.schema.name
            for role, each in self._ontologies.items()
            if isinstance(each, SchemaOntology)
        }
        return files[side] if len(set(files.values())) == 2 else f"the {side}"


def _have_equal_words(one: str, other: str) -> bool:
    # The lexicon would be a third of the time that a small `check` takes.
    from mamba_py.matching.symbols.labels import words_of

    return words_of(one) == words_of(other)


def _quoted(name: str, quote: bool) -> str:
    return f'"{name}"' if quote and " " in name else name


def _one_line(entity: Entity) -> str:
    return " ".join(display_name(entity).split()) or entity.iri
