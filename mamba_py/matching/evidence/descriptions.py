"""Evidence from what the ontologies say of two candidates besides their names."""

import re
from collections import defaultdict
from functools import cache
from itertools import count, filterfalse

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import chain, flatten, set_cosines, unique
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.candidates.links import Links
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Kind

PROVIDERS = Providers()

_STEM = re.compile(r"([^\W\d_]{4,6})[^\W\d_]*")
"""The letters of a word that are compared, which are few enough to pass over most endings."""


@PROVIDERS.across("sameDefinition(entity, entity)")
def same_definition(links: Links) -> Columns:
    return links.same_definition


@PROVIDERS.across("definitionsAgree(entity, entity, number)")
def definitions_agree(symbols: Symbols, pairs: CandidatePairs) -> Columns:
    """The cosine between the definitions of the candidates that both have one.

    The words of a property's own names are left out: any two definitions of one name repeat it.
    """
    is_defined = symbols.of_entities(lambda entity: bool(entity.definition)) > 0
    firsts, seconds = pairs.such(is_defined[pairs.firsts] & is_defined[pairs.seconds])
    entities, stems = unique(chain((firsts, seconds))), defaultdict[str, int](count().__next__)

    def words(constant: int) -> set[int]:
        entity = symbols.side(constant).entity(constant)
        text = entity.definition[: bounds.LONGEST_DEFINITION].lower() if entity else ""
        found = _STEM.findall(text)
        if entity and entity.kind is not Kind.CLASS:
            names = (word for label in entity.labels for word in tokenise(label.text))
            found = [*filterfalse(set(_STEM.findall(" ".join(names))).__contains__, found)]
        return set(map(stems.__getitem__, found))

    owners, numbers = flatten(map(words, entities.tolist()))
    rarities = np.log(1 + len(entities) / np.bincount(numbers))
    cosines = set_cosines(entities[owners], numbers, rarities, (firsts, seconds))
    return firsts, seconds, cosines.round(4)


@PROVIDERS.across("otherXrefs(entity, entity)")
def other_xrefs(symbols: Symbols, pairs: CandidatePairs) -> Columns:
    """Both refer to one source, and to nothing in common."""
    has_xrefs = symbols.of_entities(lambda entity: bool(entity.xrefs)) > 0
    rows = np.flatnonzero(has_xrefs[pairs.firsts] & has_xrefs[pairs.seconds])

    @cache
    def references(constant: int) -> tuple[frozenset[str], frozenset[str]]:
        entity = symbols.side(constant).entity(constant)
        xrefs = frozenset(entity.xrefs if entity else ())
        return xrefs, frozenset(xref.partition(":")[0] for xref in xrefs) - {"http"}

    ends = zip(
        map(references, pairs.firsts[rows].tolist()),
        map(references, pairs.seconds[rows].tolist()),
        strict=True,
    )
    differ = [
        one[0].isdisjoint(other[0]) and not one[1].isdisjoint(other[1]) for one, other in ends
    ]
    rows = rows[np.array(differ, np.bool_)]
    return pairs.firsts[rows], pairs.seconds[rows]


@PROVIDERS.within("superseded(entity)")
def superseded(symbols: Symbols) -> Columns:
    return [np.flatnonzero(symbols.of_entities(lambda entity: entity.is_superseded))]


@PROVIDERS.across("assertedUnequal(entity, entity)")
def asserted_unequal(links: Links) -> Columns:
    return links.asserted_unequal
