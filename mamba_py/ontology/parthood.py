"""Which properties of an ontology relate a part to its whole."""

import re

from mamba_py.ontology.axioms import Inverse, Role, SubProperty
from mamba_py.ontology.model import Kind, Ontology, Scope
from mamba_py.ontology.names import words
from mamba_py.ontology.vocabulary import OBO

# BFO's part of, continuant part of and occurrent part of; then their inverses.
_STANDARD = {
    **dict.fromkeys((OBO + "BFO_0000050", OBO + "BFO_0000176", OBO + "BFO_0000132"), True),
    **dict.fromkeys((OBO + "BFO_0000051", OBO + "BFO_0000178", OBO + "BFO_0000117"), False),
}
_RELATIONS = frozenset(filter(Kind.OBJECT_PROPERTY.agrees_with, Kind))
_LONGEST_NAME = 100
_PART_OF = re.compile(r"(?:\w+ )*part ?of")
_HAS_PART = re.compile(r"(?:\w+ )*has ?(?:\w+ )?parts?")
# "Never part of" denies it, and "inheres in part of" and "has part of" are chains through it.
_OTHER = re.compile(r"\b(?:not|no|non|never|at|by|for|from|in|of|on|to|with) |\bhas .*part ?of")


def find_parthood(ontology: Ontology) -> dict[Role, bool]:
    """True for each role that leads from a part to a whole, and False for the other way."""
    found: dict[str, bool] = {}
    for entity in ontology.terms:
        if entity.kind not in _RELATIONS:
            continue
        names = [words(label.text) for label in entity.labels if label.scope <= Scope.EXACT]
        names = [name for name in names if len(name) <= _LONGEST_NAME and not _OTHER.search(name)]
        if entity.iri in _STANDARD:
            found[entity.iri] = _STANDARD[entity.iri]
        elif any(map(_PART_OF.fullmatch, names)):
            found[entity.iri] = True
        elif any(map(_HAS_PART.fullmatch, names)):
            found[entity.iri] = False

    below: dict[str, list[tuple[str, bool]]] = {}
    for axiom in ontology.axioms:
        if type(axiom) is SubProperty:
            sup = axiom.sup if isinstance(axiom.sup, str) else axiom.sup.property
            below.setdefault(sup, []).append((axiom.sub, isinstance(axiom.sup, Inverse)))
    pending = list(found)
    while pending:
        sup = pending.pop()
        for sub, inverted in sorted(below.get(sup, ())):
            if sub not in found:
                found[sub] = found[sup] != inverted
                pending.append(sub)

    roles: dict[Role, bool] = {}
    for iri, upwards in found.items():
        roles[iri], roles[Inverse(iri)] = upwards, not upwards
    return roles
