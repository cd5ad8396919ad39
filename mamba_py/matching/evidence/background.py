"""Evidence from background ontologies. Without one there is none."""

from collections.abc import Callable

import numpy as np

from mamba_py.matching.candidates.background_links import BackgroundLinks, End
from mamba_py.matching.candidates.background_terms import BackgroundTerms
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.decided import as_pairs
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


def _summed(links: BackgroundLinks, score: Callable[[End], float]) -> Columns:
    """The linked pairs whose two ends have a score, with its sum."""
    sums = np.array([sum(map(score, ends)) for ends in links.ends.values()], np.float64)
    return [column[sums != 0] for column in (*links.pairs, sums.round(4))]


@PROVIDERS.across("linkedByBackground(entity, entity)")
def linked_by_background(links: BackgroundLinks) -> Columns:
    return links.pairs


@PROVIDERS.across("linkByIdentifiers(entity, entity, number)")
def link_by_identifiers(links: BackgroundLinks) -> Columns:
    return _summed(links, lambda end: not end.tie.by_label)


@PROVIDERS.across("linkByOwnTerm(entity, entity, number)")
def link_by_own_term(
    symbols: Symbols, background: BackgroundTerms, links: BackgroundLinks
) -> Columns:
    def is_own(end: End) -> bool:
        entity = symbols.side(end.entity).entity(end.entity)
        return entity is not None and entity.iri == background.terms[end.term].iri

    return _summed(links, is_own)


@PROVIDERS.across("linkBetweenSynonyms(entity, entity, number)")
def link_between_synonyms(links: BackgroundLinks) -> Columns:
    return _summed(links, lambda end: end.tie.by_own_synonym and end.tie.by_terms_synonym)


@PROVIDERS.across("linkLooseness(entity, entity, number)")
def link_looseness(links: BackgroundLinks) -> Columns:
    return _summed(links, lambda end: end.tie.looseness)


@PROVIDERS.across("linkOutdone(entity, entity, number)")
def link_outdone(links: BackgroundLinks) -> Columns:
    return _summed(links, lambda end: end.is_outdone)


@PROVIDERS.across("linkAmbiguity(entity, entity, number)")
def link_ambiguity(links: BackgroundLinks) -> Columns:
    return _summed(links, lambda end: np.log1p(end.rivals))


class _HeldApart:
    """The candidates that are two terms of a background, by whether one lies above the other."""

    def __init__(
        self,
        background: BackgroundTerms,
        links: BackgroundLinks,
        pairs: CandidatePairs,
        criteria: Criteria,
    ) -> None:
        self.nested: list[tuple[int, int]] = []
        self.different: list[tuple[int, int]] = []
        if not background.ties:
            return
        for pair in zip(pairs.firsts.tolist(), pairs.seconds.tolist(), strict=True):
            if terms := links.different_terms(*pair):
                is_nested = any(
                    upper in background.ancestors(lower, criteria.steps_above)
                    for lower, upper in (terms, terms[::-1])
                )
                (self.nested if is_nested else self.different).append(pair)


@PROVIDERS.across("differentInBackground(entity, entity)")
def different_in_background(apart: _HeldApart) -> Columns:
    return as_pairs(apart.different)


@PROVIDERS.across("nestedInBackground(entity, entity)")
def nested_in_background(apart: _HeldApart) -> Columns:
    return as_pairs(apart.nested)
