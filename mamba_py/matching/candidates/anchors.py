"""Anchors: the pairs of entities that are sure from the start, and say where their neighbours go.

Two entities are anchors of each other if a curator accepted them, or they have the same IRI or an
equal label, and neither has an equally good rival.
"""

from typing import NamedTuple

import numpy as np

from mamba_py.arrays import Ints, Pairs, chain, find_all, greatest, group_rows, tags
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.equal_labels import Compared, EqualLabels
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.links import Links
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.places import Places
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.decided import EntityDecisions, as_pairs
from mamba_py.matching.symbols.labels import Form

_ACCEPTED, _SAME_IRI, _EQUAL_LABEL = 300, 200, 100
"""Grounds for an anchor, the best first. What is amiss with a label counts off the last."""


class Anchoring(NamedTuple):
    partners: Ints
    """For each entity its anchor, or else -1."""
    equal: Compared
    """The pairs with equal labels, including those that only their place brings together."""
    places: Places


class AnchorSearch:
    def __init__(
        self,
        index: LabelIndex,
        kinds: Kinds,
        equal: EqualLabels,
        links: Links,
        neighbours: Neighbours,
        criteria: Criteria,
    ) -> None:
        self._index, self._kinds, self._equal, self._links = index, kinds, equal, links
        self._neighbours, self._levels = neighbours, criteria.levels_of_placing
        self.undecided = self.run(None)
        """The anchors that the two files alone give."""

    def run(self, decisions: EntityDecisions | None) -> Anchoring:
        """A repeated name, such as `other`, is unique again below anchored parents or domains."""
        equal, partners = self._equal.everywhere, np.full(self._index.size, -1)
        accepted = as_pairs(decisions.accepted if decisions else ())
        grounds = [
            self._rated(equal),
            (*self._links.same_iri, np.full(len(self._links.same_iri[0]), _SAME_IRI)),
            (*accepted, np.full(len(accepted[0]), _ACCEPTED)),
        ]
        firsts, seconds, ratings = map(chain, zip(*grounds, strict=True))
        self._pair_off(partners, (firsts, seconds), ratings, decisions)
        for _ in range(self._levels):
            placed = self._equal_below_anchors(partners)
            firsts, seconds, ratings = self._rated(placed)
            self._pair_off(partners, (firsts, seconds), ratings, decisions)
            placed = placed.take(partners[placed.firsts] == placed.seconds)
            if not len(placed.firsts):
                break
            equal = equal.plus(placed)
        return Anchoring(partners, equal, Places(self._neighbours.just_above, partners))

    def _equal_below_anchors(self, partners: Ints) -> Compared:
        index = self._index
        held, holders = self._neighbours.holders
        loose = np.flatnonzero(partners[index.named] < 0)
        rows, links = find_all(held, index.named[loose])
        is_placed = partners[holders[links]] >= 0
        rows, holders = loose[rows[is_placed]], holders[links[is_placed]]
        contexts = tags(np.minimum(holders, partners[holders]))
        return self._equal.in_contexts(index.named[rows], index.names[rows], contexts)

    def _rated(self, equal: Compared) -> tuple[Ints, Ints, Ints]:
        """A name goes before a synonym; then one kind, one wording and one order before two.

        Two abbreviations make no anchor, nor does a label without its qualifier beside a rewording.
        """
        index, (firsts, seconds, ones, others) = self._index, equal
        flaws = 4 * (index.scope[ones] + index.scope[others])
        flaws += 3 * ~self._kinds.agree(firsts, seconds)
        flaws += 2 * (index.is_reworded[ones] | index.is_reworded[others])
        flaws += index.sequence[ones] != index.sequence[others]
        flaws += index.numbers_in_order[ones] != index.numbers_in_order[others]
        is_telling = ~(index.is_shorthand[ones] & index.is_shorthand[others])
        is_telling &= (index.rewording[ones] != Form.UNQUALIFIED) | ~index.is_reworded[others]
        is_telling &= (index.rewording[others] != Form.UNQUALIFIED) | ~index.is_reworded[ones]
        return firsts[is_telling], seconds[is_telling], _EQUAL_LABEL - flaws[is_telling]

    def _pair_off(
        self, partners: Ints, pairs: Pairs, ratings: Ints, decisions: EntityDecisions | None
    ) -> None:
        """Note in `partners` the pairs without an equally good rival."""
        size, (firsts, seconds) = len(partners), pairs
        rows, groups = group_rows(pairs, len(firsts))
        firsts, seconds, best = firsts[rows], seconds[rows], greatest(groups, ratings, len(rows))
        if decisions:
            is_open = ~decisions.forbid(firsts, seconds)
            firsts, seconds, best = firsts[is_open], seconds[is_open], best[is_open]
        is_sure = np.ones(len(firsts), np.bool_)
        for entities in (firsts, seconds):
            is_best = best == greatest(entities, best, size)[entities]
            is_sure &= is_best & (np.bincount(entities[is_best], minlength=size)[entities] == 1)
        partners[firsts[is_sure]], partners[seconds[is_sure]] = seconds[is_sure], firsts[is_sure]


class Anchors:
    """The anchors under a curator's decisions."""

    def __init__(self, search: AnchorSearch, decisions: EntityDecisions) -> None:
        self.partners, self.equal, self.places = (
            search.run(decisions) if decisions else search.undecided
        )

    def __eq__(self, other: object) -> bool:
        """Accepting an anchor changes none, and so costs no new evidence."""
        if not isinstance(other, Anchors):
            return False
        columns = (self.partners, *self.equal), (other.partners, *other.equal)
        return all(map(np.array_equal, *columns))
