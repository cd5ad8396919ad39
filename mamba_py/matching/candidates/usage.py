"""What the two ontologies' own labels show about their words.

Two labels that differ in one word are a minimal pair. On one entity, or on two anchored to each
other, the pair shows that the word makes no difference. On two other entities, that it does.
"""

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import (
    Floats,
    Ints,
    among,
    distinct,
    expand_ranges,
    group_rows,
    join_rare,
    locate,
    mix,
    sort,
    tags,
    total,
    unique,
)
from mamba_py.matching.candidates.anchors import AnchorSearch
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.ontology.model import Scope

_FINE, _FEW_CONCEPTS = 0.6, 100


class Usage:
    """A *concept* is an entity together with its anchor, and a *context* a label less one word.

    Contexts are sums of hashes, so adding a word's hash gives that of the label with the word.
    """

    def __init__(self, index: LabelIndex, vocabulary: Vocabulary, anchors: AnchorSearch) -> None:
        self._index, self._vocabulary = index, vocabulary
        partners = anchors.undecided.partners
        is_plain = (index.scope[index.names] <= Scope.RELATED) & ~index.is_reworded[index.names]
        # A name that stands in two unrelated places shows a homonym, and nothing about its words.
        is_plain &= ~anchors.undecided.places.is_misplaced[index.named]
        entities, labels = index.named[is_plain], index.names[is_plain]
        is_anchored = partners[entities] >= 0
        concepts = np.where(is_anchored, np.minimum(entities, partners[entities]), entities)
        sides = tags(entities >= index.second_start)
        self._labels_by_side = unique(index.content[labels] + sides)
        self._labels_by_concept = unique(index.content[labels] + tags(concepts))

        rows, entries = index.entries(labels)
        order, self._forms = sort(index.forms[entries])
        rows = rows[order]
        contexts = index.content[labels[rows]] - mix(self._forms)
        self._concepts = concepts[rows]
        self._contexts_by_side = contexts + sides[rows]
        self._contexts_by_concept = contexts + tags(self._concepts)

    def interchanges(self) -> tuple[Ints, Ints, Floats]:
        """Words of the first and second side, and 1 over the concepts that interchange them."""
        order, contexts = sort(self._contexts_by_concept)
        forms, concepts = self._forms[order], self._concepts[order]
        i, j = join_rare(contexts, contexts, bounds.MOST_PAIRS_PER_CONTEXT)
        differ = forms[i] != forms[j]
        i, j = i[differ], j[differ]
        rows = distinct(forms[i], forms[j], concepts[i])
        ones, others = forms[i[rows]], forms[j[rows]]
        first, groups = group_rows((ones, others), len(rows))
        rows, firsts, seconds = self._vocabulary.tokens_of(ones[first], others[first])
        return firsts, seconds, 1 / np.bincount(groups)[rows]

    def contrasts(self, firsts: Ints, seconds: Ints) -> Floats:
        """For these words, the smoothed share of their minimal pairs that tell entities apart."""
        rows, groups = group_rows((firsts, seconds), len(firsts))
        ones, others = self._vocabulary.form[firsts[rows]], self._vocabulary.form[seconds[rows]]
        is_rarer = self._index.rarity[ones] >= self._index.rarity[others]
        starts, counts = locate(self._forms, np.where(is_rarer, ones, others))
        pairs, uses = expand_ranges(starts, counts.clip(max=bounds.MOST_USES_OF_A_WORD))
        swapped_in = mix(np.where(is_rarer, others, ones))[pairs]
        alike = among(self._labels_by_concept, self._contexts_by_concept[uses] + swapped_in)
        apart = among(self._labels_by_side, self._contexts_by_side[uses] + swapped_in) & ~alike
        apart_count, alike_count = (total(pairs, found, len(rows)) for found in (apart, alike))
        return (apart_count / (apart_count + alike_count + 1))[groups]

    def granularity(self) -> float:
        """How many labels are, without one of their words, that of another entity on their side.

        Small ontologies show little, and are taken to be as fine as a terminology.
        """
        is_apart = among(self._labels_by_side, self._contexts_by_side)
        is_apart &= ~among(self._labels_by_concept, self._contexts_by_concept)
        narrower, concepts = len(unique(self._concepts[is_apart])), len(unique(self._concepts))
        return (narrower + _FINE * _FEW_CONCEPTS) / (concepts + _FEW_CONCEPTS)
