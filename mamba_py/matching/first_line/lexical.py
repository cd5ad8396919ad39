"""The `mamba` matcher: how the aligner reads two labels, and how alike their trigrams are."""

import numpy as np

from mamba_py.arrays import Floats, Ints, Pairs, chain, find_all, greatest, group_rows
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.matching.first_line.nearest import nearest_texts
from mamba_py.matching.options import Settings
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.anchors import equal_labels
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.readings import Readings
from mamba_py.matching.shortlist.search import similar_labels
from mamba_py.ontology.model import Ontology

MAX_COMPLETE = 500_000
"""Up to this many pairs of labels, all are compared. Above it, each label with its nearest."""
INDIRECT = 0.95
"""The factor for a synonym or a rewording, so that an entity's own name wins a tie."""
_CHUNK = 20_000


def lexical_cells(source: Ontology, target: Ontology) -> tuple[Ints, Ints, Floats]:
    """The row, column and value of each cell above 0, for entities of one kind."""
    pair = Pair(source, target, Settings.from_options({}), {"compared"})
    bags = pair.once(Bags)
    labels = chain(np.arange(side.label_start, side.word_start) for side in pair.sides)
    trigrams = Trigrams([" ".join(label.words) for side in pair.sides for label in side.labels])
    ones, others = _compared(pair, labels, trigrams)

    scores = np.zeros(len(ones))
    for start in range(0, len(ones), _CHUNK):
        part = slice(start, start + _CHUNK)
        cosines = trigrams.cosines(*(np.searchsorted(labels, x[part]) for x in (ones, others)))
        scores[part] = (Readings(pair, ones[part], others[part]).overlaps + cosines) / 2
    trust = np.where((bags.scope > 0) | bags.is_reworded, INDIRECT, 1)
    scores = (scores * trust[ones] * trust[others]).round(9)
    ones, others, scores = ones[scores > 0], others[scores > 0], scores[scores > 0]

    rows, i = find_all(bags.borne, ones)
    again, j = find_all(bags.borne, others[rows])
    firsts, seconds, scores = bags.bearers[i[again]], bags.bearers[j], scores[rows[again]]
    cells, groups = group_rows((firsts, seconds), len(firsts))
    firsts, seconds, scores = firsts[cells], seconds[cells], greatest(groups, scores, len(cells))
    kept = pair.same_kind(firsts, seconds)
    sources, targets = (seconds, firsts) if pair.swapped else (firsts, seconds)
    return sources[kept] - pair.source.start, targets[kept] - pair.target.start, scores[kept]


def _compared(pair: Pair, labels: Ints, trigrams: Trigrams) -> Pairs:
    firsts, seconds = np.split(labels, [len(pair.first.labels)])
    if len(firsts) * len(seconds) <= MAX_COMPLETE:
        ones, others = np.repeat(firsts, len(seconds)), np.tile(seconds, len(firsts))
    else:
        i, j = nearest_texts(trigrams, len(firsts))
        equal = equal_labels(pair)[2:]
        # The search by words is the slow one, and a label with an equal has little to gain by it.
        found = [
            (labels[i], labels[j]),
            equal,
            *similar_labels(pair, np.setdiff1d(firsts, equal[0]), seconds),
            *(x[::-1] for x in similar_labels(pair, np.setdiff1d(seconds, equal[1]), firsts)),
        ]
        ones, others = map(chain, zip(*found, strict=True))
        rows, _ = group_rows((ones, others), len(ones))
        ones, others = ones[rows], others[rows]
    kept = pair.same_language(ones, others)
    return ones[kept], others[kept]
