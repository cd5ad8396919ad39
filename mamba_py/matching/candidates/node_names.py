"""How alike the names of two schemas' nodes are, by degrees.

A column is named in haste and for those who know its table, so its name need not say all that its
partner's does. Each name is a bag of words, which the other name and its ancestors' may cover.
"""

from functools import cached_property

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Pairs,
    among,
    chain,
    find,
    find_all,
    greatest,
    group_rows,
    join,
    total,
    unique,
)
from mamba_py.lexicon.ngrams import TermVectors, Trigrams
from mamba_py.matching.candidates.label_index import Vocabulary
from mamba_py.matching.candidates.node_words import NodeWords
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.nodes import Nodes
from mamba_py.matching.symbols.table import Symbols


class Bags:
    """Some tokens for each node, and how far they stand for the other side's tokens."""

    def __init__(self, owners: Ints, tokens: Ints, words: NodeWords) -> None:
        size = self._size = len(words.labels)
        self.owners, self.tokens = np.divmod(unique(owners * size + tokens), size)
        ones, others, credits = words.credits
        rows, links = join(self.tokens, ones)
        keys = self.owners[rows] * size + others[links]
        first, groups = group_rows([keys], len(keys))
        self._keys, self._credits = keys[first], greatest(groups, credits[links], len(first))

    def credit(self, nodes: Ints, tokens: Ints) -> Floats:
        """For each node, the credit of its word that is closest to the other side's token."""
        rows, at = find(self._keys, nodes * self._size + tokens)
        return total(rows, self._credits[at], len(nodes))


class NodeNames:
    def __init__(
        self,
        symbols: Symbols,
        nodes: Nodes,
        vocabulary: Vocabulary,
        words: NodeWords,
        criteria: Criteria,
    ) -> None:
        self._nodes, self._words, self._criteria = nodes, words, criteria
        self._size, self._second_start, self._forms = (
            len(symbols),
            symbols.second.start,
            vocabulary.form,
        )

    @cached_property
    def texts(self) -> list[str]:
        """By constant, a node's words."""
        return [" ".join(map(" ".join, labels)) for labels in self._words.labels]

    @cached_property
    def trigrams(self) -> Trigrams:
        return Trigrams(self.texts)

    @cached_property
    def own(self) -> Bags:
        """The words of a node's name and label together."""
        return Bags(*self._words.tokens(), self._words)

    @cached_property
    def apart(self) -> list[Bags]:
        """Its name and its label, each alone. Often only one of them is meant to be read."""
        if max(map(len, self._words.labels)) < 2:
            return [self.own]
        return [Bags(*self._words.tokens(x), self._words) for x in (slice(1), slice(-1, None))]

    @cached_property
    def above(self) -> Bags:
        """The words of a node's nearest ancestors."""
        parents, steps = self._nodes.parents, []
        lower = upper = np.arange(self._size)
        for _ in range(self._criteria.steps_above):
            lower, upper = lower[parents[upper] >= 0], parents[upper][parents[upper] >= 0]
            steps.append((lower, upper))
        return self._borrowed(chain(x for x, _ in steps), chain(x for _, x in steps))

    @cached_property
    def below(self) -> Bags:
        """The words of a node's children."""
        children = np.flatnonzero(self._nodes.parents >= 0)
        return self._borrowed(self._nodes.parents[children], children)

    def vectors(self, *bags: Bags) -> TermVectors:
        """For the search. A word has as terms its form, and those of the words it may stand for."""
        ones, others, _ = self._words.credits
        nodes, _, initials = self._words.initials
        owners, terms = [nodes], [self._forms[initials]]
        for number, bag in enumerate(bags):
            is_first = bag.tokens < self._second_start
            rows, links = join(bag.tokens[is_first], ones)
            owners += [bag.owners, bag.owners[is_first][rows]]
            terms += [self._forms[x] + number * self._size for x in (bag.tokens, others[links])]
        return TermVectors(chain(owners), chain(terms), self._size)

    def covered(self, nodes: Ints, others: Ints, bags: Bags, *by: Bags) -> Floats:
        """The share of the information in each node's bag that is in one of the other node's."""
        rows, entries = find_all(bags.owners, nodes)
        tokens = bags.tokens[entries]
        credits = [bag.credit(others[rows], tokens) for bag in by]
        credits.append(self._credit_of_initials(nodes[rows], tokens, others[rows]))
        information = self._words.information[tokens]
        found = total(rows, information * np.max(credits, axis=0), len(nodes))
        shares: Floats = found / total(rows, information, len(nodes)).clip(1e-9)
        return shares

    def use_initials(self, pairs: Pairs) -> Floats:
        """Above 0 where a word of one name is the initials of words of the other."""
        rows, entries = find_all(self.own.owners, pairs[0])
        credits = self._credit_of_initials(pairs[0][rows], self.own.tokens[entries], pairs[1][rows])
        return total(rows, credits, len(pairs[0]))

    def _credit_of_initials(self, nodes: Ints, tokens: Ints, others: Ints) -> Floats:
        """Each token may be the initials of the other node's words, or give one of its letters."""
        owners, words, initials = self._words.initials
        size, credits = self._size, np.zeros(len(nodes))
        credits[join(others * size + tokens, owners * size + initials)[0]] = 1
        rows, runs = join(nodes * size + tokens, owners * size + words)
        written = self.own.owners * size + self.own.tokens
        credits[rows[among(written, others[rows] * size + initials[runs])]] = 1
        return credits * self._criteria.credit.get("abbreviation", 0)

    def _borrowed(self, owners: Ints, lenders: Ints) -> Bags:
        rows, entries = find_all(self.own.owners, lenders)
        return Bags(owners[rows], self.own.tokens[entries], self._words)
