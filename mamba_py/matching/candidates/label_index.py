"""Each label as the set of its content words in their normal forms, and the entities it names."""

from operator import attrgetter

import numpy as np

from mamba_py.arrays import (
    Floats,
    Hashes,
    Ints,
    Mask,
    Pairs,
    chain,
    distinct,
    expand_ranges,
    find_both,
    join,
    mark,
    mix,
    numbered,
    places,
    sort,
    total,
    unique,
)
from mamba_py.lexicon.forms import IDLE_SOMEWHERE, content_words, normal_forms
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.typography import Style
from mamba_py.matching.symbols.labels import Form
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.symbols.table import Symbols


class Vocabulary:
    """The words of both sides. Two that differ only in inflection or spelling have one *form*."""

    def __init__(self, symbols: Symbols) -> None:
        words = list(dict.fromkeys((*symbols.first.words, *symbols.second.words)))
        normal = dict(zip(words, normal_forms(words), strict=True))
        numbers = {form: at for at, form in enumerate(sorted(set(normal.values())))}
        self._tokens = [np.arange(side.word_start, side.end) for side in symbols.sides]
        self.form = np.zeros(len(symbols), np.int64)
        self.is_numeral = np.zeros(len(symbols), np.bool_)
        self.leading_zeros = np.zeros(len(symbols), np.int64)
        for side, tokens in zip(symbols.sides, self._tokens, strict=True):
            self.form[tokens] = [numbers[normal[word]] for word in side.words]
            self.is_numeral[tokens] = [bool(number(word)) for word in side.words]
            self.leading_zeros[tokens] = [len(w) - len(w.lstrip("0")) for w in side.words]

    def tokens_of(self, ones: Ints, others: Ints) -> tuple[Ints, Ints, Ints]:
        """Pairs of forms as (position, a token of the first side, a token of the second)."""
        first_tokens, second_tokens = self._tokens
        rows, firsts = join(ones, self.form[first_tokens])
        again, seconds = join(others[rows], self.form[second_tokens])
        return rows[again], first_tokens[firsts[again]], second_tokens[seconds]


class LabelIndex:
    """Arrays are indexed by constant, or by *entry*: one content word of one label."""

    def __init__(self, symbols: Symbols, vocabulary: Vocabulary) -> None:
        size = self.size = len(symbols)
        self.second_start = symbols.second.start
        labels, tokens = symbols.both(_content_words)
        forms = vocabulary.form[tokens]
        self.sequence = _summed(labels, mix(forms << 32 | places(labels)), size)
        """A hash of each label's forms in their order."""
        self.numbers, self.numbers_in_order = _hash_numbers(labels, tokens, vocabulary, size)
        """Hashes of each label's numbers, in any order and in theirs."""

        entries = distinct(labels, forms, tokens)
        entries = entries[np.diff((labels * size + forms)[entries], prepend=-1) != 0]
        self.labels, self.tokens, self.forms = labels[entries], tokens[entries], forms[entries]
        self._keys = self.labels * size + self.forms
        self.lengths = np.bincount(self.labels, minlength=size)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.content = _summed(self.labels, mix(self.forms), size)
        """A hash of each label's set of forms."""
        self.scope = symbols.of_labels(attrgetter("scope"))
        self.rewording = symbols.of_labels(attrgetter("form"))
        self.style = symbols.of_labels(attrgetter("style"))
        self.is_reworded = self.rewording > 0
        self.is_shorthand = (self.rewording == Form.ACRONYM) | (
            (self.style & Style.ABBREVIATION.value > 0) & (self.scope > 0)
        )
        """An abbreviation that stands for a name which the entity has too."""

        given = symbols.both(lambda side: side.has_given)
        reworded = symbols.both(lambda side: side.has_reworded)
        entities, labels = map(chain, zip(given, reworded, strict=True))
        rows = distinct(labels, entities)
        self.named, self.names = entities[rows], labels[rows]
        """Each entity beside each of its labels, sorted by label."""

        rows, entries = self.entries(self.names)
        self.mentions = unique(self.named[rows] * size + self.forms[entries])
        """Each entity with each form in its labels, as sorted keys."""
        users = np.bincount(self.mentions % size, minlength=size).clip(1)
        self.rarity: Floats = np.log(1 + sum(len(s.given) for s in symbols.sides) / users)
        """How much each form tells."""
        rarities = self.rarity[self.forms]
        self.shares = rarities / total(self.labels, rarities, size)[self.labels]
        """The part of its label's information that each entry holds."""

    def entries(self, labels: Ints) -> Pairs:
        """The entries of these labels, as (position, entry)."""
        return expand_ranges(self.starts[labels], self.lengths[labels])

    def find(self, labels: Ints, forms: Ints) -> tuple[Mask, Ints]:
        """Whether each label has the form, and if so in which entry."""
        probes = labels * self.size + forms
        entries = np.searchsorted(self._keys, probes).clip(max=len(self._keys) - 1)
        return self._keys[entries] == probes, entries

    def entities(self, ones: Ints, others: Ints) -> tuple[Ints, Ints, Ints]:
        """Pairs of labels as (position, an entity with the one, an entity with the other)."""
        rows, firsts, seconds = find_both(self.names, ones, others)
        return rows, self.named[firsts], self.named[seconds]


class Namesakes:
    """For each label, how many entities on its side have an equal one."""

    def __init__(self, index: LabelIndex) -> None:
        sides = (index.names >= index.second_start).astype(np.uint64)
        _, groups = np.unique(index.content[index.names] + sides, return_inverse=True)
        self.counts = np.ones(index.size, np.int64)
        self.counts[index.names] = np.bincount(groups[distinct(groups, index.named)])[groups]


def _content_words(side: Side) -> Pairs:
    """Each label beside each of its content words, in their order."""
    labels, tokens = side.label_words
    mixed = side.labels_with(IDLE_SOMEWHERE)
    is_plain = ~mark(mixed, side.end)[labels]
    rest = [content_words(side.labels[at].words) for at in (mixed - side.label_start).tolist()]
    rows, kept = numbered(rest, side.word_constants, 0)
    order, labels = sort(chain((labels[is_plain], mixed[rows])))
    return labels, chain((tokens[is_plain], kept))[order]


def _hash_numbers(
    labels: Ints, tokens: Ints, vocabulary: Vocabulary, size: int
) -> tuple[Hashes, Hashes]:
    is_number = vocabulary.is_numeral[tokens]
    # After another number, as in 0,05, leading zeros count.
    follows_number = np.roll(is_number, 1) & (places(labels) > 0)
    numerals = follows_number * vocabulary.leading_zeros[tokens] * size + vocabulary.form[tokens]
    positions = places(labels[is_number]).astype(np.uint64)
    labels, hashes = labels[is_number], mix(mix(numerals[is_number]))
    return _summed(labels, hashes, size), _summed(labels, mix(hashes + positions), size)


def _summed(labels: Ints, hashes: Hashes, size: int) -> Hashes:
    sums = np.zeros(size, np.uint64)
    np.add.at(sums, labels, hashes)
    return sums
