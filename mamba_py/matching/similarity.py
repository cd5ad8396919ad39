"""How alike the names of two entities are: by their words, and by their trigrams."""

import numpy as np

from mamba_py.arrays import Floats, Ints, Pairs, chain, greatest, group_rows, mark, unique
from mamba_py.deadline import check_deadline
from mamba_py.lexicon.nearest import nearest
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.matching.candidates.comparability import Kinds, Languages
from mamba_py.matching.candidates.equal_labels import EqualLabels
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.search import LabelSearch
from mamba_py.matching.candidates.token_alignment import TokenAlignment
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.workspace import Workspace

MAX_COMPLETE = 500_000
"""Up to this many pairs of labels, all are compared. Above it, each label with its nearest."""
INDIRECT = 0.95
"""The factor for a synonym or a rewording, so that an entity's own name wins a tie."""
_CHUNK = 20_000
_NEAREST = 10
_LEAST_COSINE = 0.25


class Similarities:
    """Without `by_initials`, two names are not alike just because their acronyms are."""

    def __init__(self, workspace: Workspace, *, by_initials: bool = True) -> None:
        self._workspace, self._by_initials = workspace, by_initials
        self._symbols, self._index = workspace[Symbols], workspace[LabelIndex]
        sides = self._symbols.sides
        self._labels = chain(np.arange(side.label_start, side.word_start) for side in sides)
        self._texts = [" ".join(label.words) for side in sides for label in side.labels]
        self._trigrams = Trigrams(self._texts)

    def between(self, sources: Ints, targets: Ints) -> tuple[Ints, Ints, Floats]:
        """Each source and target of one kind whose similarity is above 0, with that similarity.

        An entity is its position in its ontology.
        """
        symbols, index = self._symbols, self._index
        asked = chain((sources + symbols.source.start, targets + symbols.target.start))
        is_asked = mark(asked, len(symbols))
        ones, others = self._compared(unique(index.names[is_asked[index.named]]))
        scores = self._scores(ones, others)
        ones, others, scores = ones[scores > 0], others[scores > 0], scores[scores > 0]

        rows, firsts, seconds = index.entities(ones, others)
        cells, groups = group_rows((firsts, seconds), len(firsts))
        firsts, seconds = firsts[cells], seconds[cells]
        scores = greatest(groups, scores[rows], len(cells))
        kept = self._workspace[Kinds].agree(firsts, seconds) & is_asked[firsts] & is_asked[seconds]
        rows, columns = (seconds, firsts) if symbols.swapped else (firsts, seconds)
        return rows[kept] - symbols.source.start, columns[kept] - symbols.target.start, scores[kept]

    def _compared(self, labels: Ints) -> Pairs:
        """The pairs of these labels that are worth scoring."""
        firsts, seconds = np.split(labels, [np.searchsorted(labels, self._symbols.second.start)])
        if len(firsts) * len(seconds) <= MAX_COMPLETE:
            ones, others = np.repeat(firsts, len(seconds)), np.tile(seconds, len(firsts))
        else:
            i, j = nearest(self._trigrams_of(labels), len(firsts), _NEAREST, _LEAST_COSINE)
            equal = self._workspace[EqualLabels].everywhere[2:]
            # The search by words is the slow one, and a label with an equal has little to gain.
            searched = self._workspace[LabelSearch].nearest(np.setdiff1d(labels, chain(equal)))
            ones, others = map(chain, zip((labels[i], labels[j]), equal, searched, strict=True))
            rows, _ = group_rows((ones, others), len(ones))
            rows = rows[np.isin(ones[rows], firsts) & np.isin(others[rows], seconds)]
            ones, others = ones[rows], others[rows]
        kept = self._workspace[Languages].agree(ones, others)
        if not self._by_initials:
            kept &= ~(self._index.is_shorthand[ones] & self._index.is_shorthand[others])
        return ones[kept], others[kept]

    def _trigrams_of(self, labels: Ints) -> Trigrams:
        if len(labels) == len(self._labels):
            return self._trigrams
        return Trigrams([self._texts[at] for at in np.searchsorted(self._labels, labels).tolist()])

    def _scores(self, ones: Ints, others: Ints) -> Floats:
        index, related = self._index, self._workspace[RelatedTokens]
        scores = np.zeros(len(ones))
        for start in range(0, len(ones), _CHUNK):
            check_deadline()
            part = slice(start, start + _CHUNK)
            pairs = ones[part], others[part]
            cosines = self._trigrams.cosines(*(np.searchsorted(self._labels, x) for x in pairs))
            scores[part] = (TokenAlignment(index, related, *pairs).similarities + cosines) / 2
        trust = np.where((index.scope > 0) | index.is_reworded, INDIRECT, 1)
        trusted: Floats = (scores * trust[ones] * trust[others]).round(9)
        return trusted
