"""The `mamba` matcher: how the aligner reads two labels, and how alike their trigrams are."""

import numpy as np

from mamba_py.arrays import Floats, Ints, Pairs, chain, greatest, group_rows
from mamba_py.comparison.first_line.nearest import nearest_texts
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.matching.candidates.comparability import Kinds, Languages
from mamba_py.matching.candidates.equal_labels import EqualLabels
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.search import LabelSearch
from mamba_py.matching.candidates.token_alignment import TokenAlignment
from mamba_py.matching.rules import load_rules
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.task import Task
from mamba_py.matching.workspace import Workspace
from mamba_py.ontology.model import Ontology
from mamba_py.options import check_options

MAX_COMPLETE = 500_000
"""Up to this many pairs of labels, all are compared. Above it, each label with its nearest."""
INDIRECT = 0.95
"""The factor for a synonym or a rewording, so that an entity's own name wins a tie."""
_CHUNK = 20_000


def lexical_cells(source: Ontology, target: Ontology) -> tuple[Ints, Ints, Floats]:
    """The row, column and value of each cell above 0, for entities of one kind."""
    workspace = Task.of(source, target, load_rules("default"), check_options({})).workspace
    symbols, index, related = workspace[Symbols], workspace[LabelIndex], workspace[RelatedTokens]
    labels = chain(np.arange(side.label_start, side.word_start) for side in symbols.sides)
    trigrams = Trigrams([" ".join(label.words) for side in symbols.sides for label in side.labels])
    ones, others = _compared(workspace, labels, trigrams)

    scores = np.zeros(len(ones))
    for start in range(0, len(ones), _CHUNK):
        part = slice(start, start + _CHUNK)
        cosines = trigrams.cosines(*(np.searchsorted(labels, x[part]) for x in (ones, others)))
        scores[part] = (
            TokenAlignment(index, related, ones[part], others[part]).similarities + cosines
        ) / 2
    trust = np.where((index.scope > 0) | index.is_reworded, INDIRECT, 1)
    scores = (scores * trust[ones] * trust[others]).round(9)
    ones, others, scores = ones[scores > 0], others[scores > 0], scores[scores > 0]

    rows, firsts, seconds = index.entities(ones, others)
    scores = scores[rows]
    cells, groups = group_rows((firsts, seconds), len(firsts))
    firsts, seconds, scores = firsts[cells], seconds[cells], greatest(groups, scores, len(cells))
    kept = workspace[Kinds].agree(firsts, seconds)
    sources, targets = (seconds, firsts) if symbols.swapped else (firsts, seconds)
    return sources[kept] - symbols.source.start, targets[kept] - symbols.target.start, scores[kept]


def _compared(workspace: Workspace, labels: Ints, trigrams: Trigrams) -> Pairs:
    firsts, seconds = np.split(labels, [len(workspace[Symbols].first.labels)])
    if len(firsts) * len(seconds) <= MAX_COMPLETE:
        ones, others = np.repeat(firsts, len(seconds)), np.tile(seconds, len(firsts))
    else:
        i, j = nearest_texts(trigrams, len(firsts))
        equal = workspace[EqualLabels].everywhere[2:]
        # The search by words is the slow one, and a label with an equal has little to gain by it.
        found = [
            (labels[i], labels[j]),
            equal,
            *workspace[LabelSearch].nearest(np.setdiff1d(labels, chain(equal))),
        ]
        ones, others = map(chain, zip(*found, strict=True))
        rows, _ = group_rows((ones, others), len(ones))
        ones, others = ones[rows], others[rows]
    kept = workspace[Languages].agree(ones, others)
    return ones[kept], others[kept]
