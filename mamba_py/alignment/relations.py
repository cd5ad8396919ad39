"""The relation of a cell, in the many ways that tools spell it."""

import re
import warnings
from collections import Counter
from functools import lru_cache

from mamba_py.alignment.content import AlignmentContent
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES
from mamba_py.alignment.vocabulary import CLOSE_MATCH, OWL, RELATED_MATCH, RELATIONS, SEMAPV, SKOS
from mamba_py.errors import MambaWarning
from mamba_py.tables import column_key

RELATION_FIELDS = ("relation", "relationship", "relation type", "predicate", "predicate_id")
"""What a column or key with the relation is called."""
CONFIDENCE_FIELDS = ("confidence", "score", "measure", "similarity")

_UNDERSTOOD = ("=", "<", ">", "?", "%")
_LISTED = 3

# A bare "broader" or "narrower" is left out: tools differ on which entity it describes.
_SPELLINGS = {
    "=": "== ≡ <=> equiv equivalence equivalent equivalentTo equal equals exact same",
    "<": "<= ≤ ⊑ ⊂ ⊆ subsumed subsumedBy subclass isA broad",
    ">": ">= ≥ ⊒ ⊃ ⊇ subsume subsumes superclass superPropertyOf narrow",
    "?": "unknown",
    "%": "incompat incompatible",
    CLOSE_MATCH: "close closeMatch",
    RELATED_MATCH: "related relatedMatch",
    # The other relations of the Alignment API and of MELT.
    "~>": "nonTransitiveImplication",
    "><": "",
    "InstanceOf": "",
    "HasInstance": "",
    "PartOf": "",
    "HasA": "",
}
_WORDS = {
    column_key(word): relation
    for relation, words in _SPELLINGS.items()
    for word in (relation, *words.split())
} | {column_key(re.split("[#/]", iri)[-1]): relation for iri, relation in RELATIONS.items()}
_PREDICATES = {
    predicate.casefold(): relation
    for predicate, relation in {
        **RELATIONS,
        CLOSE_MATCH: CLOSE_MATCH,
        RELATED_MATCH: RELATED_MATCH,
        SKOS + "broader": "<",
        SKOS + "narrower": ">",
        SKOS + "related": RELATED_MATCH,
    }.items()
}
_NOT_EQUIVALENT = {
    *("<", ">", "%", CLOSE_MATCH, RELATED_MATCH),
    *(SKOS + name for name in ("broader", "narrower", "related")),
    *(SKOS + name + "Transitive" for name in ("broader", "narrower")),
    *(SEMAPV + f"crossSpecies{kind}Match" for kind in ("Close", "Related")),
    *(OWL + name for name in ("differentFrom", "disjointWith", "propertyDisjointWith")),
    *(OWL + name for name in ("complementOf", "inverseOf")),
    # OBO's "part of" and "has part".
    *(f"http://purl.obolibrary.org/obo/BFO_00000{number}" for number in (50, 51)),
}
_CLASS_NAME = re.compile(
    r"(?:fr\.inrialpes\.[\w.]+\.|http://melt\.dws\.uni-mannheim\.de/relation#)?(\w+?)(?:Relation)?"
)


def read_relation(text: str) -> str:
    """The relation that a symbol, word, CURIE or IRI stands for. An unknown one is kept."""
    return known_relation(text) or _expanded(text)


@lru_cache(maxsize=256)
def known_relation(text: str) -> str | None:
    class_name = _CLASS_NAME.fullmatch(text)
    word = column_key(class_name[1] if class_name else text)
    return _WORDS.get(word) or _PREDICATES.get(_expanded(text).casefold())


def settles_equivalence(relation: str) -> bool:
    """Whether it says that two entities are equivalent, or that they are not.

    One who chooses a broad or close match has decided against an exact one. A cross-reference, or
    a predicate that we do not know, leaves that open.
    """
    return relation == "=" or relation in _NOT_EQUIVALENT


def warn_of_unused_relations(alignment: AlignmentContent, file: str) -> None:
    """Such cells are carried along, but a score or a verdict of coherence ignores them."""
    unused = Counter(cell.relation for cell in alignment if cell.relation not in _UNDERSTOOD)
    if unused:
        listed = ", ".join(f"{name[:100]!r} ({n})" for name, n in unused.most_common(_LISTED))
        message = (
            f"{file}: {unused.total()} of {len(alignment)} cells have a relation that is neither "
            f"scored nor reasoned with: {listed}{', ...' * (len(unused) > _LISTED)}"
        )
        warnings.warn(message, MambaWarning, stacklevel=2)


def _expanded(text: str) -> str:
    if text.startswith("<http") and text.endswith(">"):
        return text[1:-1]
    prefix, colon, local = text.partition(":")
    namespace = BUILT_IN_PREFIXES.get(prefix.lower()) if colon else None
    return namespace + local if namespace else text
