"""Evidence from the other candidates that either entity has."""

import numpy as np

from mamba_py.arrays import find_all, greatest, group_rows, lags, occurrences, total
from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.evidence.structure import WordsAbove
from mamba_py.matching.symbols.decided import EntityDecisions

PROVIDERS = Providers()


class _Closeness:
    """What rivals are compared by: their labels, and to settle near ties their parents' too.

    It is 0 for a pair that has no similar labels, that a curator ruled out, or that are anchors
    in different places.
    """

    def __init__(
        self,
        pairs: CandidatePairs,
        above: WordsAbove,
        anchors: Anchors,
        decisions: EntityDecisions,
        criteria: Criteria,
    ) -> None:
        competes = (pairs.similarities > 0) & ~decisions.forbid(pairs.firsts, pairs.seconds)
        competes &= (
            anchors.partners[pairs.firsts] != pairs.seconds
        ) | ~anchors.places.is_misplaced[pairs.firsts]
        bonus = criteria.share_of_parents_in_closeness * above.cosines
        self.values = (pairs.similarities + bonus) * competes


@PROVIDERS.across("behind(entity, entity, number)")
def behind(pairs: CandidatePairs, closeness: _Closeness) -> Columns:
    own = closeness.values
    return pairs.scored(lags((pairs.firsts, pairs.seconds), own) * (own > 0))


@PROVIDERS.across("rivals(entity, entity, number)")
def rivals(
    index: LabelIndex, pairs: CandidatePairs, closeness: _Closeness, criteria: Criteria
) -> Columns:
    """1 less the chance that a softmax over its rivals picks the pair from both ends."""
    strengths = np.exp(np.minimum(criteria.contrast_of_rivals, 100) * closeness.values)
    chances = [
        strengths / total(e, strengths, index.size)[e] for e in (pairs.firsts, pairs.seconds)
    ]
    return pairs.scored((1 - chances[0] * chances[1]) * (closeness.values > 0))


@PROVIDERS.across("ambiguity(entity, entity, number)")
def ambiguity(namesakes: Namesakes, pairs: CandidatePairs) -> Columns:
    firsts, seconds, ones, others = pairs.compared
    rows, groups = group_rows((firsts, seconds), len(firsts))
    choices = np.log(namesakes.counts[ones] * namesakes.counts[others])
    least = -greatest(groups, -choices, len(rows), -np.inf)
    return firsts[rows][least > 0], seconds[rows][least > 0], least[least > 0].round(4)


@PROVIDERS.across("distinctive(entity, entity)")
def distinctive(
    index: LabelIndex, kinds: Kinds, neighbours: Neighbours, pairs: CandidatePairs
) -> Columns:
    """Labels that differ, but share a word that no other entity has, except those below."""
    size, (firsts, seconds, ones, others) = index.size, pairs.compared
    rows, entries = index.entries(ones)
    is_common, _ = index.find(others[rows], index.forms[entries])
    is_common &= (index.content[ones] != index.content[others])[rows]
    rows, forms = rows[is_common], index.forms[entries[is_common]]

    # The users of a word are counted among the classes, or the properties, of one side.
    users, used = np.divmod(index.mentions, size)
    peers = 2 * kinds.is_property + (np.arange(size + 1) >= index.second_start)
    among_peers = np.sort(peers[users] * size + used)
    lower, upper = neighbours.above
    links, uses = find_all(users, lower)
    among_descendants = np.sort(upper[links] * size + used[uses])

    other_users = sum(
        occurrences(among_peers, peers[own] * size + forms)
        - occurrences(among_descendants, own * size + forms)
        - 1
        for own in (firsts[rows], seconds[rows])
    )
    rows = rows[other_users <= 0]
    return firsts[rows], seconds[rows]
