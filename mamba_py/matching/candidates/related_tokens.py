"""Tokens of the first and the second side that may stand for each other."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mamba_py.arrays import Column, Floats, Ints, chain, find, greatest, group_rows, join, total
from mamba_py.lexicon import relatedness, similarity, spelling
from mamba_py.lexicon.abbreviations import abbreviations
from mamba_py.lexicon.forms import head_word
from mamba_py.matching.candidates.conventions import Conventions
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.usage import Usage
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.inputs import Declared
from mamba_py.matching.symbols.decided import AcceptedWords, as_pairs
from mamba_py.matching.symbols.table import Symbols
from mamba_py.second_process import aside


class _WordRelations:
    """What spelling and WordNet say. Each relation is two columns of tokens, and maybe a score."""

    def __init__(self, symbols: Symbols, criteria: Criteria) -> None:
        self._words = [side.words for side in symbols.sides]
        self._starts = [side.word_start for side in symbols.sides]
        self._criteria = criteria

    def across(self, relation: Callable[..., Sequence[Column]], *limits: Any) -> Sequence[Column]:
        """A relation between two vocabularies, as constants."""
        i, j, *scores = relation(*self._words, *limits)
        return self._starts[0] + i, self._starts[1] + j, *scores

    @cached_property
    def edit_distance(self) -> Sequence[Column]:
        return self.across(similarity.close_spellings, self._criteria.greatest_edit_distance)

    @cached_property
    def spelling_slip(self) -> Sequence[Column]:
        return self.across(spelling.slips)

    @cached_property
    def abbreviation(self) -> Sequence[Column]:
        return self.across(abbreviations)

    @cached_property
    def same_lemma(self) -> Sequence[Column]:
        return self.across(relatedness.same_lemma)

    @cached_property
    def derivation(self) -> Sequence[Column]:
        return self.across(relatedness.derivations)

    @cached_property
    def pertains_to(self) -> Sequence[Column]:
        return self.across(relatedness.pertainyms, self._criteria.rarest_sense)

    @cached_property
    def shared_sense(self) -> Sequence[Column]:
        return self.across(relatedness.shared_senses)

    @cached_property
    def kind_of(self) -> Sequence[Column]:
        return self.across(relatedness.kinds, self._criteria.rarest_sense)

    @cached_property
    def shared_stem(self) -> Sequence[Column]:
        limits = self._criteria.shortest_stem, self._criteria.greatest_share_of_endings
        return self.across(relatedness.shared_stems, *limits)


def _by_name(relations: _WordRelations, names: Iterable[str]) -> dict[str, Sequence[Column]]:
    return {name: getattr(relations, name) for name in names if hasattr(_WordRelations, name)}


class RelationsUnderWay:
    """The word relations that the search for labels needs, begun in a second process.

    They depend on nothing but the two vocabularies. `result()` gives them by name.
    """

    def __init__(self, symbols: Symbols, criteria: Criteria, declared: Declared) -> None:
        names = list(criteria.credit) if "compared" in declared else []
        self.result = aside(_by_name, _WordRelations(symbols, criteria), names, is_last=True)


class LexicalRelations(_WordRelations):
    def __init__(self, symbols: Symbols, criteria: Criteria, begun: RelationsUnderWay) -> None:
        super().__init__(symbols, criteria)
        self._symbols = symbols
        # These fill the cached properties of their names.
        vars(self).update(begun.result())

    @cached_property
    def shared_modifiers(self) -> Sequence[Column]:
        first, second = self._symbols.sides
        ones, others = self.across(similarity.equal_words)
        as_in_first = np.arange(len(self._symbols))
        as_in_first[others] = ones
        modifiers, heads = second.endings
        *pairs, counts = similarity.shared_modifiers(first.endings, (as_in_first[modifiers], heads))
        return *pairs, counts.astype(np.float64)


class ObservedRelations:
    """What the two ontologies themselves say of their words."""

    def __init__(
        self,
        symbols: Symbols,
        vocabulary: Vocabulary,
        index: LabelIndex,
        neighbours: Neighbours,
        usage: Usage,
    ) -> None:
        self._symbols, self._vocabulary, self._index = symbols, vocabulary, index
        self._neighbours, self._usage = neighbours, usage

    @cached_property
    def interchanged(self) -> Sequence[Column]:
        return self._usage.interchanges()

    @cached_property
    def subordinate(self) -> Sequence[Column]:
        """One word is the whole name of an entity, and the other the head of its parent's name."""
        index, (lower, upper) = self._index, self._neighbours.just_above
        is_one_word = (index.lengths[index.names] == 1) & (index.scope[index.names] == 0)
        rows, links = join(index.named[is_one_word], lower)
        forms = index.forms[index.starts[index.names[is_one_word][rows]]]
        found = set()
        for form, parent in zip(forms.tolist(), upper[links].tolist(), strict=True):
            side = self._symbols.side(parent)
            for label in side.given[parent - side.start]:
                if not label.scope and (head := head_word(label.words)):
                    found.add((form, int(self._vocabulary.form[side.word_constants[head]])))
        return self._vocabulary.tokens_of(*as_pairs([*found, *(x[::-1] for x in found)]))[1:]


class RelatedTokens:
    """The pairs of tokens with different forms that any relation of the rule file joins."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        observed: ObservedRelations,
        accepted: AcceptedWords,
        conventions: Conventions,
        criteria: Criteria,
        lexical: LexicalRelations,
    ) -> None:
        def relation(name: str) -> Sequence[Column]:
            if name == "acceptedForms":
                return in_all_forms(vocabulary, *as_pairs(accepted.pairs))
            columns: Sequence[Column] = getattr(
                lexical if hasattr(LexicalRelations, name) else observed, name
            )
            return columns

        found = [(relation(name), credit) for name, credit in criteria.credit.items()]
        firsts, seconds = (chain(columns[at] for columns, _ in found) for at in (0, 1))
        credits = chain(np.full(len(columns[0]), credit) for columns, credit in found)
        differ = vocabulary.form[firsts] != vocabulary.form[seconds]
        rows, groups = group_rows((firsts[differ], seconds[differ]), int(differ.sum()))
        self.firsts, self.seconds = firsts[differ][rows], seconds[differ][rows]
        self.credits = greatest(groups, credits[differ], len(rows))
        """How much of a token's share counts towards the similarity of two labels."""
        self.credits_alone = criteria.credit_of_conventions * conventions.strengths
        """By token: how much of its share counts even where the other label has nothing for it."""
        self._size = len(vocabulary.form)
        self._keys = self.firsts * self._size + self.seconds

    def credit(self, firsts: Ints, seconds: Ints) -> Floats:
        """0 for tokens that are not related."""
        related, rows = find(self._keys, firsts * self._size + seconds)
        return total(related, self.credits[rows], len(firsts))


def in_all_forms(vocabulary: Vocabulary, firsts: Ints, seconds: Ints) -> Sequence[Column]:
    """The pairs of tokens in all their inflections."""
    return vocabulary.tokens_of(vocabulary.form[firsts], vocabulary.form[seconds])[1:]
