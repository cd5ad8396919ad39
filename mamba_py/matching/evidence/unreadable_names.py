"""Evidence that the name of a schema's node cannot be read, and so says nothing against a pair."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from mamba_py.arrays import Ints
from mamba_py.matching.candidates.node_words import NodeWords
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.nodes import Nodes

PROVIDERS = Providers()

_SERIAL = re.compile(r"(?P<stem>[^\W\d_]*)[\W_]*(?:(?P<number>\d{1,6})|(?<![^\W_])[a-z])")
"""A word and a number, or a word and a letter: `c1`, `Unnamed: 3`, `7`, `col_b`, `A`."""


class Placeholders:
    """The names that only number their columns."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = np.array([at for side in nodes.sides for at in _serial(nodes, side)], np.int64)


def _serial(nodes: Nodes, side: Ints) -> Iterator[int]:
    """A stem of several letters must be that of most names beside it: `address2` is a name."""
    series: dict[int, tuple[int, str]] = {}
    for at in side.tolist():
        node = nodes.by_constant[at]
        found = _SERIAL.fullmatch(node.name.casefold())
        # A number far above the number of nodes is a year or a code.
        if found and not node.label and int(found["number"] or 0) <= 2 * len(side):
            series[at] = int(nodes.parents[at]), found["stem"]
    lengths, siblings = Counter(series.values()), Counter(nodes.parents[side].tolist())
    for at, (parent, stem) in series.items():
        if len(stem) <= 1 or 2 * lengths[parent, stem] > max(siblings[parent], 2):
            yield at


@PROVIDERS.within("placeholder(entity)")
def placeholder(placeholders: Placeholders) -> Columns:
    return [placeholders.nodes]


@PROVIDERS.within("unknownWords(entity, number)")
def unknown_words(nodes: Nodes, words: NodeWords) -> Columns:
    shares = words.unknown_shares.round(3) if nodes.by_constant else np.zeros(0)
    return np.flatnonzero(shares), shares[shares > 0]


@PROVIDERS.within("foreignness(number)")
def foreignness(nodes: Nodes, words: NodeWords) -> Columns:
    """The mean of `unknownWords` in the schema that has more of them."""
    means = [words.unknown_shares[side].mean() for side in nodes.sides if len(side)]
    return [np.array(sorted(means)[-1:]).round(3)]
