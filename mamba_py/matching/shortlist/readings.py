"""How the words of two labels line up."""

from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats, Ints, among, chain, greatest, join, total
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.kin import close_kin, distant_kin

CLOSE, DISTANT = 0.8, 0.5
"""How much a word that is only akin counts towards an overlap. It ranks the shortlist, no more."""


class Readings:
    """Row `r` reads the label `firsts[r]` against `seconds[r]`.

    A word is *common* if the other label has its form too, and *odd* if not.
    """

    def __init__(self, pair: Pair, firsts: Ints, seconds: Ints) -> None:
        bags = self.bags = pair.once(Bags)
        self.firsts, self.seconds = firsts, seconds
        rows, ones = bags.entries(firsts)
        is_common, others = bags.find(seconds[rows], bags.forms[ones])
        self.common_rows = rows[is_common]
        self.common_first = bags.tokens[ones[is_common]]
        self.common_second = bags.tokens[others[is_common]]
        first_rows, ones = rows[~is_common], ones[~is_common]

        rows, others = bags.entries(seconds)
        is_common, _ = bags.find(firsts[rows], bags.forms[others])
        second_rows, others = rows[~is_common], others[~is_common]
        self.odd_rows, self.odd_entries = chain((first_rows, second_rows)), chain((ones, others))

        i, j = join(first_rows, second_rows)
        self.odd_pairs = first_rows[i], bags.tokens[ones[i]], bags.tokens[others[j]]
        """Each odd word of the first label with each of the second, as (row, word, word)."""
        keys = bags.tokens[ones[i]] * len(pair) + bags.tokens[others[j]]
        credit = np.where(among(pair.once(close_kin), keys), CLOSE, 0)
        credit = np.maximum(credit, DISTANT * among(pair.once(distant_kin), keys))
        i, j, credit = i[credit > 0], j[credit > 0], credit[credit > 0]
        self.akin_rows = first_rows[i]
        self.akin_first, self.akin_second = bags.tokens[ones[i]], bags.tokens[others[j]]
        odd = len(self.odd_rows)
        self.credit = greatest(chain((i, len(ones) + j)), np.tile(credit, 2), odd)

    @cached_property
    def overlaps(self) -> Floats:
        """From 0 to 1, the share of both labels' information that the other has too."""
        missing = self.bags.shares[self.odd_entries] * (1 - self.credit)
        return 1 - total(self.odd_rows, missing, len(self.firsts)) / 2
