"""Small ontologies and results in a few words."""

import re
from dataclasses import replace

from mamba_py.matching.decisions import Decisions
from mamba_py.ontology.axioms import Disjoint, Domain, Range, SubClass
from mamba_py.ontology.model import Entity, Kind, Label, Ontology, Scope
from mamba_py.ontology.names import local_name


def sketch(name, classes, *, below=(), disjoint=(), properties=()):
    """`classes` is names between spaces. A property is (name, domain, range)."""

    def iri(local):
        return f"https://example.org/{name}#{local}"

    kinds = dict.fromkeys(classes.split(), Kind.CLASS)
    kinds |= {local: Kind.OBJECT_PROPERTY for local, _, _ in properties}
    axioms = {SubClass(iri(sub), iri(sup)) for sub, sup in below}
    axioms |= {Disjoint(frozenset(map(iri, group))) for group in disjoint}
    axioms |= {Domain(iri(p), iri(domain)) for p, domain, _ in properties if domain}
    axioms |= {Range(iri(p), iri(range_)) for p, _, range_ in properties if range_}
    entities = sorted(Entity(iri(local), kind, (Label(local),)) for local, kind in kinds.items())
    return Ontology(f"https://example.org/{name}", tuple(entities), frozenset(axioms))


def labelled(name, **entities):
    """Each entity is a label, or a list of texts and `Label`s."""

    def labels(given):
        listed = [given] if isinstance(given, str) else given
        return tuple(sorted(x if isinstance(x, Label) else Label(x) for x in listed))

    found = [Entity(f"urn:{name}#{key}", Kind.CLASS, labels(x)) for key, x in entities.items()]
    return Ontology(f"urn:{name}", tuple(sorted(found)), frozenset())


def outline(name, text):
    """Classes as in `disease: gout, flu = influenza ~ cold; flu: bird flu; drug`.

    A colon leads to children, `=` to an exact synonym and `~` to a related one.
    """
    labels, edges = {}, []

    def add(term):
        main, *rest = re.split(" ([=~]) ", term)
        scopes = [Scope.EXACT if sign == "=" else Scope.RELATED for sign in rest[::2]]
        synonyms = [Label(x, "", scope) for x, scope in zip(rest[1::2], scopes, strict=True)]
        key = main.replace(" ", "_").replace("/", "_")
        labels.setdefault(key, [main]).extend(synonyms)
        return f"urn:{name}#{key}"

    for family in text.split("; "):
        parent, _, children = family.partition(": ")
        above = add(parent)
        edges += [SubClass(add(child), above) for child in children.split(", ") if child]
    return replace(labelled(name, **labels), axioms=frozenset(edges))


def in_language(language, ontology):
    entities = (
        entity._replace(labels=tuple(x._replace(language=language) for x in entity.labels))
        for entity in ontology.entities
    )
    return replace(ontology, entities=tuple(entities))


def named_cells(result):
    """Those of two outlines, by their main names."""
    return {tuple(x.partition("#")[2].replace("_", " ") for x in c[:2]) for c in result.alignment}


def cells(result):
    return {(local_name(cell.entity1), local_name(cell.entity2)) for cell in result.alignment}


def exactly(source, target, wanted):
    """The decisions that leave one alignment: the wanted pairs of local names."""
    pairs = {(e.iri, f.iri) for e in source.entities for f in target.entities}
    return Decisions.on_entities(
        rejected=frozenset(p for p in pairs if tuple(map(local_name, p)) not in wanted),
    )
