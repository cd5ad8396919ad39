"""How the tokens of two labels line up."""

from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats, Ints, chain, greatest, join, mark, total
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.threads import in_threads

_CHUNK = 4_000
"""Pairs of labels that are aligned at once, each word of the one beside each of the other."""


class TokenAlignment:
    """Row `r` aligns the label `firsts[r]` with `seconds[r]`.

    A token is *common* if the other label has its form too, and *unmatched* if not. Each group of
    arrays below starts with the rows that its members belong to.
    """

    def __init__(
        self, index: LabelIndex, related: RelatedTokens, firsts: Ints, seconds: Ints
    ) -> None:
        self._index, self._credits_alone = index, related.credits_alone
        self.firsts, self.seconds = firsts, seconds
        rows, ones = index.entries(firsts)
        is_common, others = index.find(seconds[rows], index.forms[ones])
        self.common = (
            rows[is_common],
            index.tokens[ones[is_common]],
            index.tokens[others[is_common]],
        )
        first_rows, ones = rows[~is_common], ones[~is_common]

        # The second labels' entries stand end to end, and the common ones are those just found.
        shifts = np.cumsum(index.lengths[seconds]) - index.lengths[seconds] - index.starts[seconds]
        found = (others + shifts[rows])[is_common]
        rows, others = index.entries(seconds)
        is_common = mark(found, len(rows))
        second_rows, others = rows[~is_common], others[~is_common]
        self.unmatched_rows = chain((first_rows, second_rows))
        self.unmatched_entries = chain((ones, others))

        i, j = join(first_rows, second_rows)
        self.unmatched_pairs = first_rows[i], index.tokens[ones[i]], index.tokens[others[j]]
        """Each unmatched token of the first label with each of the second."""
        credits = related.credit(*self.unmatched_pairs[1:])
        self.related = tuple(column[credits > 0] for column in self.unmatched_pairs)
        self.credits = greatest(
            chain((i, len(ones) + j)), chain((credits, credits)), len(self.unmatched_rows)
        )
        """For each unmatched token, the credit of its best related token in the other label."""

    @cached_property
    def similarities(self) -> Floats:
        """From 0 to 1, the share of both labels' information that the other has too."""
        alone = self._credits_alone[self._index.tokens[self.unmatched_entries]]
        missing = self._index.shares[self.unmatched_entries] * (1 - np.maximum(self.credits, alone))
        return (1 - total(self.unmatched_rows, missing, len(self.firsts)) / 2).round(9)


def similarities(index: LabelIndex, related: RelatedTokens, firsts: Ints, seconds: Ints) -> Floats:
    """Those of `TokenAlignment`, for any number of pairs in little memory."""

    def of_chunk(start: int) -> Floats:
        chunk = slice(start, start + _CHUNK)
        return TokenAlignment(index, related, firsts[chunk], seconds[chunk]).similarities

    return chain(
        [np.zeros(0), *in_threads(of_chunk, [(at,) for at in range(0, len(firsts), _CHUNK)])]
    )
