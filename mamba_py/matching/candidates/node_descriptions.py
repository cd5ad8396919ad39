"""What two schemas' comments and descriptions say of their nodes."""

from functools import cached_property

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Floats, Pairs
from mamba_py.lexicon.forms import content_words, normal_forms
from mamba_py.lexicon.ngrams import TermVectors
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.candidates.node_names import NodeNames
from mamba_py.matching.symbols.nodes import Nodes


class NodeDescriptions:
    """A description is read together with its name, since the other side may have only a name."""

    def __init__(self, nodes: Nodes, names: NodeNames) -> None:
        self._nodes, self._names = nodes, names
        self.is_described = nodes.such(bool(x.definition) for x in nodes.by_constant.values())

    @cached_property
    def vectors(self) -> TermVectors:
        bags = [text.split() for text in self._names.texts]
        for constant, node in self._nodes.by_constant.items():
            bags[constant] += content_words(tokenise(node.definition[: bounds.LONGEST_DEFINITION]))
        words = sorted(set().union(*bags))
        forms = dict(zip(words, normal_forms(words), strict=True))
        return TermVectors.of([map(forms.__getitem__, bag) for bag in bags])

    def cosines(self, pairs: Pairs) -> Floats:
        """0 where neither node has a description."""
        is_described = self.is_described[pairs[0]] | self.is_described[pairs[1]]
        return (
            self.vectors.cosines(*pairs) * is_described
            if is_described.any()
            else np.zeros(len(is_described))
        )
