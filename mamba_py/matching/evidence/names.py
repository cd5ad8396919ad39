"""What two candidates' main names say of them, whichever labels brought them together."""

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Column, find_both, greatest, mark, places, ranks_within, sort
from mamba_py.matching.candidates.comparability import Languages
from mamba_py.matching.candidates.entries import Entries
from mamba_py.matching.candidates.heads import Heads
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.candidates.token_alignment import TokenAlignment, similarities
from mamba_py.matching.candidates.usage import Usage
from mamba_py.matching.evidence.contradictions import have_other_numbers, say_the_opposite
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.labels import Form
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


class _MainNames:
    """For each candidate whose main names can be compared: its row, and the closest two of them."""

    def __init__(
        self, index: LabelIndex, languages: Languages, related: RelatedTokens, pairs: CandidatePairs
    ) -> None:
        is_name = (index.scope[index.names] == 0) & (index.rewording[index.names] != Form.ACRONYM)
        order, entities = sort(index.named[is_name])
        names = index.names[is_name][order]
        few = places(entities) < bounds.MOST_NAMES
        entities, names = entities[few], names[few]
        rows, ones, others = find_both(entities, pairs.firsts, pairs.seconds)
        ones, others = names[ones], names[others]
        agree = languages.agree(ones, others) & ~languages.likely_differ(ones, others)
        is_short = index.lengths <= bounds.LONGEST_SEARCHED_LABEL
        agree &= (is_short[ones] & is_short[others]) | (
            index.content[ones] == index.content[others]
        )
        rows, ones, others = rows[agree], ones[agree], others[agree]
        scores = similarities(index, related, ones, others)
        is_as_given = ~index.is_reworded[ones] & ~index.is_reworded[others]
        is_best = ranks_within(rows, scores + 1e-6 * is_as_given) == 0
        self.rows = rows[is_best]
        self.tokens = TokenAlignment(index, related, ones[is_best], others[is_best])
        self._pairs = pairs

    def at(self, chosen: Column, *columns: Column) -> Columns:
        rows = self.rows[chosen]
        return self._pairs.firsts[rows], self._pairs.seconds[rows], *(c[chosen] for c in columns)


class _BySynonyms:
    """Those of the main names that differ, where the compared labels are other ones."""

    def __init__(self, index: LabelIndex, pairs: CandidatePairs, names: _MainNames) -> None:
        firsts, seconds, ones, others = pairs.compared
        by_name = (index.scope[ones] == 0) & (index.scope[others] == 0)
        is_other = pairs.count(firsts[by_name], seconds[by_name])[names.rows] == 0
        self.rows = np.flatnonzero(is_other & (names.tokens.similarities < 1))


@PROVIDERS.across("sameName(entity, entity)")
def same_name(index: LabelIndex, names: _MainNames) -> Columns:
    tokens = names.tokens
    is_qualified = (index.rewording[tokens.firsts] > Form.COMPOUND) | (
        index.rewording[tokens.seconds] > Form.COMPOUND
    )
    return names.at((index.content[tokens.firsts] == index.content[tokens.seconds]) & ~is_qualified)


@PROVIDERS.across("namesDiffer(entity, entity, number)")
def names_differ(names: _MainNames, synonyms: _BySynonyms) -> Columns:
    return names.at(synonyms.rows, (1 - names.tokens.similarities).round(4))


@PROVIDERS.across("namesContradict(entity, entity)")
def names_contradict(
    symbols: Symbols, index: LabelIndex, names: _MainNames, synonyms: _BySynonyms
) -> Columns:
    ones, others = names.tokens.firsts[synonyms.rows], names.tokens.seconds[synonyms.rows]
    both_count = (index.numbers[ones] != 0) & (index.numbers[others] != 0)
    contradict = both_count & have_other_numbers(symbols, index, ones, others)
    return names.at(synonyms.rows[contradict | say_the_opposite(symbols, index, ones, others)])


@PROVIDERS.across("nameSaysMore(entity, entity)")
def name_says_more(index: LabelIndex, names: _MainNames, synonyms: _BySynonyms) -> Columns:
    return names.at(synonyms.rows[_one_says_more(index, names)[synonyms.rows]])


@PROVIDERS.across("nameWithinName(entity, entity)")
def name_within_name(index: LabelIndex, names: _MainNames) -> Columns:
    return names.at(_one_says_more(index, names))


def _one_says_more(index: LabelIndex, names: _MainNames) -> Column:
    """Whether one name has all the words of the other, and more."""
    tokens = names.tokens
    is_first = index.labels[tokens.unmatched_entries] < index.second_start
    ones, others = (
        mark(tokens.unmatched_rows[side], len(names.rows)) for side in (is_first, ~is_first)
    )
    return ones ^ others


@PROVIDERS.across("namesInContrast(entity, entity, number)")
def names_in_contrast(names: _MainNames, synonyms: _BySynonyms, usage: Usage) -> Columns:
    rows, firsts, seconds = names.tokens.unmatched_pairs
    kept = mark(synonyms.rows, len(names.rows))[rows]
    contrasts = greatest(rows[kept], usage.contrasts(firsts[kept], seconds[kept]), len(names.rows))
    return names.at(contrasts > 0, contrasts.round(4))


@PROVIDERS.across("namesShareSense(entity, entity)")
def names_share_sense(entries: Entries, names: _MainNames, synonyms: _BySynonyms) -> Columns:
    ones, others = names.tokens.firsts[synonyms.rows], names.tokens.seconds[synonyms.rows]
    return names.at(synonyms.rows[entries.share_a_sense(ones, others)])


@PROVIDERS.across("nameIsNarrower(entity, entity)")
def name_is_narrower(entries: Entries, names: _MainNames, synonyms: _BySynonyms) -> Columns:
    ones, others = names.tokens.firsts[synonyms.rows], names.tokens.seconds[synonyms.rows]
    are_nested = entries.are_kinds_of(ones, others) | entries.are_kinds_of(others, ones)
    return names.at(synonyms.rows[are_nested & ~entries.share_a_sense(ones, others)])


@PROVIDERS.across("namesOfOtherCategories(entity, entity)")
def names_of_other_categories(heads: Heads, names: _MainNames) -> Columns:
    ones, others = heads.categories(names.tokens.firsts), heads.categories(names.tokens.seconds)
    return names.at((ones > 0) & (others > 0) & (ones & others == 0))
