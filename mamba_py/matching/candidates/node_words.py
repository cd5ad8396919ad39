"""The words in the names of two schemas' nodes, and how far those of one stand for the other's."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Column, Floats, Ints, Mask, among, chain, flatten, mark, total, unique
from mamba_py.lexicon.abbreviations import possible_initials, runs_of, uses
from mamba_py.lexicon.forms import content_words
from mamba_py.lexicon.garbling import garbled
from mamba_py.lexicon.segmenting import taken_apart
from mamba_py.matching.candidates.label_index import Vocabulary
from mamba_py.matching.candidates.related_tokens import LexicalRelations, RelatedTokens
from mamba_py.matching.symbols.table import Symbols

_STRAY = 0.4
"""What a word counts for that neither the dictionary nor the other schema knows in any form."""


class NodeWords:
    """Nothing is computed until it is asked for, which between ontologies it is not."""

    def __init__(
        self,
        symbols: Symbols,
        vocabulary: Vocabulary,
        lexical: LexicalRelations,
        related: RelatedTokens,
    ) -> None:
        self._symbols, self._vocabulary = symbols, vocabulary
        self._lexical, self._related = lexical, related
        self._size = len(symbols)

    @cached_property
    def labels(self) -> list[list[Sequence[str]]]:
        """By constant, the content words of a name and a label, with those run together apart."""
        found: list[list[Sequence[str]]] = [[] for _ in range(self._size)]
        for side in self._symbols.sides:
            for node, labels in enumerate(side.given, side.start):
                words = (taken_apart(label.words, self._symbols.segments) for label in labels)
                found[node] = [content_words(x)[: bounds.LONGEST_SEARCHED_LABEL] for x in words]
        return found

    def tokens(self, chosen: slice = slice(None)) -> tuple[Ints, Ints]:
        """Each node beside each token of its `chosen` labels, once and in order."""
        return flatten(
            sorted(
                {
                    self._symbols.side(node).word_constants[x]
                    for words in labels[chosen]
                    for x in words
                }
            )
            for node, labels in enumerate(self.labels)
        )

    @cached_property
    def credits(self) -> tuple[Ints, Ints, Floats]:
        """Both ways, each two tokens that are the same word, related, or alike in their letters."""
        forms, related = unique(self._vocabulary.form), self._related
        _, firsts, seconds = self._vocabulary.tokens_of(forms, forms)
        kept = ~self._only_look_alike()
        found = (
            (firsts, seconds, np.ones(len(firsts))),
            (related.firsts[kept], related.seconds[kept], related.credits[kept]),
            self._lexical.across(garbled),
        )
        ones, others, credits = map(chain, zip(*found, strict=True))
        return chain((ones, others)), chain((others, ones)), np.tile(credits, 2)

    @cached_property
    def initials(self) -> tuple[Ints, Ints, Ints]:
        """A node, one of a run of its words, and the other side's token that is their initials."""
        found = []
        for side, opposite in (self._symbols.sides, self._symbols.sides[::-1]):
            short = possible_initials(opposite.words)
            found += [
                (node, side.word_constants[word], opposite.word_constants[letters])
                for node in range(side.start, side.label_start)
                for label in self.labels[node]
                for run, letters in runs_of(label, short)
                for word in run
            ]
        nodes, tokens, initials = np.array(found, np.int64).reshape(-1, 3).T
        return nodes, tokens, initials

    @cached_property
    def information(self) -> Floats:
        """By token, its rarity in its own schema: a prefix that all columns have tells nothing."""
        users = np.bincount(self.tokens()[1], minlength=self._size).clip(1)
        first, second = self._symbols.sides
        nodes = np.where(np.arange(self._size) < second.start, len(first.given), len(second.given))
        is_stray = self._is_unknown & ~mark(self.credits[0], self._size)
        information: Floats = np.log((nodes + 1) / users) * np.where(is_stray, _STRAY, 1)
        return information

    @cached_property
    def unknown_shares(self) -> Floats:
        """By node, the share of its words that neither the dictionary nor the other schema has."""
        nodes, tokens = self.tokens()
        words = np.bincount(nodes, minlength=self._size).clip(1)
        shares: Floats = total(nodes, self._is_unknown[tokens], self._size) / words
        return shares

    @cached_property
    def _is_unknown(self) -> Mask:
        ones, _, credits = self.credits
        return ~self._is_real & ~mark(ones[credits == 1], self._size)

    @cached_property
    def _is_real(self) -> Mask:
        tokens = chain(np.arange(side.word_start, side.end) for side in self._symbols.sides)
        return mark(tokens[uses(self._symbols.texts(tokens)) > 0], self._size)

    def _only_look_alike(self) -> Mask:
        """For the related tokens, whether they are two real words that share no meaning."""
        lexical, ones, others = self._lexical, self._related.firsts, self._related.seconds

        def in_any(*relations: Sequence[Column]) -> Mask:
            keys = chain(firsts * self._size + seconds for firsts, seconds, *_ in relations)
            return among(np.sort(keys), ones * self._size + others)

        guessed = in_any(lexical.edit_distance, lexical.shared_stem, lexical.shared_modifiers)
        known = in_any(lexical.same_lemma, lexical.derivation, lexical.pertains_to)
        known |= in_any(lexical.shared_sense, lexical.abbreviation)
        found: Mask = self._is_real[ones] & self._is_real[others] & guessed & ~known
        return found
