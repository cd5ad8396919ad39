"""What the two ontologies' own labels show about their words.

Two labels that differ in one word are a minimal pair. On one entity, or on two anchored to each
other, the pair shows that the word makes no difference. On two other entities, that it does.
"""

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    among,
    distinct,
    expand_ranges,
    group_rows,
    locate,
    mix,
    total,
    unique,
)
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.anchors import anchors, join_rare
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.ontology.model import Scope

MAX_USES = 40
"""The labels of a word that are tried for minimal pairs."""


class Usage:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        bags = self.bags = pair.once(Bags)
        partners = pair.once(anchors)
        is_plain = (bags.scope[bags.borne] <= Scope.RELATED) & ~bags.is_reworded[bags.borne]
        entities, labels = bags.bearers[is_plain], bags.borne[is_plain]
        concepts = np.where(
            partners[entities] >= 0, np.minimum(entities, partners[entities]), entities
        )
        sides = mix(entities >= pair.second.start)
        self.on_side = unique(bags.content[labels] + sides)
        self.on_concept = unique(bags.content[labels] + mix(mix(concepts)))

        rows, entries = bags.entries(labels)
        order = np.argsort(bags.forms[entries], kind="stable")
        rows, self.forms = rows[order], bags.forms[entries[order]]
        rests = bags.content[labels[rows]] - mix(self.forms)
        self.concepts = concepts[rows]
        self.rests_on_side = rests + sides[rows]
        self.rests_on_concept = rests + mix(mix(self.concepts))

    def interchanges(self) -> tuple[Ints, Ints, Floats]:
        """Words of the first and second side, and 1 over the entities that interchange them."""
        i, j = join_rare(self.rests_on_concept, self.rests_on_concept)
        differ = self.forms[i] != self.forms[j]
        i, j = i[differ], j[differ]
        rows = distinct(self.forms[i], self.forms[j], self.concepts[i])
        ones, others = self.forms[i[rows]], self.forms[j[rows]]
        first, groups = group_rows((ones, others), len(rows))
        rows, firsts, seconds = self.bags.spell(ones[first], others[first])
        return firsts, seconds, 1 / np.bincount(groups)[rows]

    def contrasts(self, firsts: Ints, seconds: Ints) -> Floats:
        """For these words, the smoothed share of their minimal pairs that tell entities apart."""
        rows, groups = group_rows((firsts, seconds), len(firsts))
        firsts, seconds = firsts[rows], seconds[rows]
        ones, others = self.bags.form[firsts], self.bags.form[seconds]
        is_rarer = self.bags.rarity[ones] >= self.bags.rarity[others]
        starts, counts = locate(self.forms, np.where(is_rarer, ones, others))
        pairs, uses = expand_ranges(starts, counts.clip(max=MAX_USES))
        swapped_in = mix(np.where(is_rarer, others, ones))[pairs]
        alike = among(self.on_concept, self.rests_on_concept[uses] + swapped_in)
        apart = among(self.on_side, self.rests_on_side[uses] + swapped_in) & ~alike
        apart_count, alike_count = (total(pairs, found, len(rows)) for found in (apart, alike))
        return (apart_count / (apart_count + alike_count + 1))[groups]
