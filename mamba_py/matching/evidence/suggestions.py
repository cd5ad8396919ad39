"""Other alignments as evidence. Without one there is none."""

from collections.abc import Mapping

import numpy as np

from mamba_py.arrays import Floats, Ints, among, mark
from mamba_py.matching.candidates.anchors import AnchorSearch
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.candidates.suggested import Opinion, Opinions
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.decided import as_pairs
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()

_FEW_CELLS = 2
"""Added to what a share is taken of, so that a cell or two prove little about their file."""


class _Votes:
    """Each table has a row for each file and a column for each candidate."""

    def __init__(
        self, symbols: Symbols, opinions: Opinions, search: AnchorSearch, pairs: CandidatePairs
    ) -> None:
        self._symbols, self._pairs, self._anchors = symbols, pairs, search.undecided.partners
        shape = len(opinions.all), len(pairs.firsts)
        self.confidences, self.support, self.denials, self.omissions, self.other_partners = (
            np.zeros(shape) for _ in range(5)
        )
        self.completeness = np.zeros((len(opinions.all), 1))
        """The share of the anchors that each file has."""
        for at, opinion in enumerate(opinions.all):
            self._count(at, opinion)

    def _count(self, at: int, opinion: Opinion) -> None:
        firsts, seconds = as_pairs(opinion.affirmed)
        anchors = self._anchors.copy()
        # A file that denies an anchor has good reason to give its entities other partners.
        for pair in opinion.denied:
            if anchors[pair[0]] == pair[1]:
                anchors[list(pair)] = -1
        trust = self._trust(firsts, seconds, anchors)
        self.confidences[at] = self._by_candidate(opinion.affirmed)
        self.support[at] = trust * self.confidences[at]
        self.denials[at] = self._by_candidate(opinion.denied)

        count = np.count_nonzero(anchors >= 0) / 2
        self.completeness[at] = np.count_nonzero(anchors[firsts] == seconds) / (count + _FEW_CELLS)
        is_silent = (self._pairs.count(firsts, seconds) == 0) & (self.denials[at] == 0)
        self.omissions[at] = trust * self.completeness[at] * is_silent
        is_taken = mark(np.concatenate((firsts, seconds)), len(self._symbols))
        has_other = is_taken[self._pairs.firsts] | is_taken[self._pairs.seconds]
        self.other_partners[at] = trust * (is_silent & has_other)

    def _trust(self, firsts: Ints, seconds: Ints, anchors: Ints) -> float:
        """1 less the share of a file's cells that seem to be drawn by chance.

        Such a cell gives an entity with an anchor another partner, whose labels are not alike. How
        often chance would do so follows from how many entities have an anchor.
        """
        has_anchor = anchors >= 0
        is_unlike = self._pairs.similarities[self._pairs.rows(firsts, seconds)] == 0
        is_wild = is_unlike & (has_anchor[firsts] | has_anchor[seconds])
        is_wild &= anchors[firsts] != seconds
        free = [
            1 - np.count_nonzero(has_anchor[side.start : side.end]) / max(len(side.given), 1)
            for side in self._symbols.sides
        ]
        by_chance = len(firsts) * (1 - free[0] * free[1])
        return max(0.0, 1 - float(np.count_nonzero(is_wild) / (by_chance + _FEW_CELLS)))

    def _by_candidate(self, confidences: Mapping[tuple[int, int], float]) -> Floats:
        pairs, size = self._pairs, len(self._symbols)
        firsts, seconds = as_pairs(confidences)
        values = np.array([confidences[pair] for pair in sorted(confidences)])
        kept = among(pairs.firsts * size + pairs.seconds, firsts * size + seconds)
        found = np.zeros(len(pairs.firsts))
        found[pairs.rows(firsts[kept], seconds[kept])] = values[kept]
        return found


@PROVIDERS.across("suggested(entity, entity, number)")
def suggested(votes: _Votes, pairs: CandidatePairs) -> Columns:
    return pairs.scored(votes.confidences.max(axis=0, initial=0))


@PROVIDERS.across("suggestedAsCertain(entity, entity)")
def suggested_as_certain(opinions: Opinions) -> Columns:
    return as_pairs({pair for each in opinions.all for pair in each.certain})


@PROVIDERS.across("bestSupport(entity, entity, number)")
def best_support(votes: _Votes, pairs: CandidatePairs) -> Columns:
    return pairs.scored(votes.support.max(axis=0, initial=0))


@PROVIDERS.across("routineSupport(entity, entity, number)")
def routine_support(votes: _Votes, pairs: CandidatePairs) -> Columns:
    """The part of the best support that whole alignments give, and no list of chosen pairs does."""
    chosen = (votes.support * (1 - votes.completeness)).max(axis=0, initial=0)
    return pairs.scored(votes.support.max(axis=0, initial=0) - chosen)


@PROVIDERS.across("furtherSupport(entity, entity, number)")
def further_support(votes: _Votes, pairs: CandidatePairs) -> Columns:
    """Matchers make the same mistakes, so each further one adds less."""
    return pairs.scored(np.log1p(votes.support.sum(axis=0) - votes.support.max(axis=0, initial=0)))


@PROVIDERS.across("denied(entity, entity, number)")
def denied(votes: _Votes, pairs: CandidatePairs) -> Columns:
    return pairs.scored(votes.denials.sum(axis=0))


@PROVIDERS.across("omitted(entity, entity, number)")
def omitted(votes: _Votes, pairs: CandidatePairs) -> Columns:
    """Silence says as much as a file is complete: nothing, if it has only some doubtful pairs."""
    return pairs.scored(np.log1p(votes.omissions.sum(axis=0)))


@PROVIDERS.across("otherPartnerSuggested(entity, entity, number)")
def other_partner_suggested(votes: _Votes, pairs: CandidatePairs) -> Columns:
    return pairs.scored(np.log1p(votes.other_partners.sum(axis=0)))
