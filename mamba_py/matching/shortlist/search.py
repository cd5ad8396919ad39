"""The labels of the other side that share a label's rarest words, or words akin to them."""

from collections.abc import Iterator

import numpy as np

from mamba_py.arrays import (
    Ints,
    Pairs,
    chain,
    expand_ranges,
    join,
    ranks_within,
    sort,
)
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.kin import close_kin, distant_kin
from mamba_py.matching.shortlist.readings import CLOSE, DISTANT

MAX_WORDS = 30
"""Longer labels are compared only with those that have the same words."""
BUDGET = 200
"""Entries of the index that one label looks at, those of its rarest words first."""
HITS = 6
"""The labels that one label goes on to be read against."""
_FLOOR = 500
"""Thousandths of the two labels' shares that the words looked at must make up."""
_CHUNK = 2000


def similar_labels(pair: Pair, queries: Ints, indexed: Ints) -> Iterator[Pairs]:
    """Pairs of a query label and an indexed one of the other side, in chunks of bounded size."""
    bags = pair.once(Bags)
    queries, indexed = (labels[bags.lengths[labels] <= MAX_WORDS] for labels in (queries, indexed))
    _, entries = bags.entries(indexed)
    # Within one word the short labels come first, as they are the ones that a budget should reach.
    entries = entries[np.lexsort((-bags.shares[entries], bags.forms[entries]))]
    labels, shares = bags.labels[entries], bags.shares[entries]
    sizes = np.bincount(bags.forms[entries], minlength=len(pair))
    starts = np.cumsum(sizes) - sizes
    close, distant = pair.once(close_kin), pair.once(distant_kin)
    words, akin = np.divmod(chain((close, distant)), len(pair))
    words, akin = chain((words, akin)), bags.form[chain((akin, words))]
    closeness = np.tile(np.repeat([CLOSE, DISTANT], [len(close), len(distant)]), 2)

    for at in range(0, len(queries), _CHUNK):
        rows, asked = bags.entries(queries[at : at + _CHUNK])
        i, j = join(bags.tokens[asked], words)
        is_followed = (closeness[j] == CLOSE) | (bags.shares[asked[i]] == 1)
        i, j = i[is_followed], j[is_followed]
        credits = np.concatenate((np.ones(len(asked)), closeness[j]))
        forms = chain((bags.forms[asked], akin[j]))
        rows, asked = chain((rows, rows[i])), chain((asked, asked[i]))
        order = np.lexsort((sizes[forms] / credits**8, rows))
        rows, asked, forms, credits = rows[order], asked[order], forms[order], credits[order]
        spent = np.cumsum(sizes[forms]) - sizes[forms]
        spent -= spent[np.searchsorted(rows, rows)]
        probes, hits = expand_ranges(starts[forms], np.clip(BUDGET - spent, 0, sizes[forms]))
        gains = (credits * bags.shares[asked])[probes] + credits[probes] * shares[hits]
        order, keys = sort(rows[probes] * len(pair) + labels[hits])
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        scores = (np.add.reduceat(gains[order], firsts) * 1000).astype(np.int64)
        rows, others = np.divmod(keys[firsts[scores >= _FLOOR]], len(pair))
        ones, scores = queries[at + rows], scores[scores >= _FLOOR]
        kept = np.flatnonzero(pair.same_language(ones, others))
        kept = kept[ranks_within(rows[kept], scores[kept]) < HITS]
        yield ones[kept], others[kept]
