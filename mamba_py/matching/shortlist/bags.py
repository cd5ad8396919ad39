"""Each label as the set of its content words, in their normal forms."""

import numpy as np

from mamba_py.arrays import (
    Ints,
    Mask,
    Pairs,
    chain,
    distinct,
    expand_ranges,
    flatten,
    join,
    mix,
    places,
    total,
    unique,
)
from mamba_py.lexicon.forms import content_words, normal_forms
from mamba_py.matching.pair import Pair
from mamba_py.ontology.model import Scope


class Bags:
    """Both sides' labels. Arrays are indexed by constant, or by entry: one word of one label."""

    def __init__(self, pair: Pair) -> None:
        size = self.size = len(pair)
        words = sorted({*pair.first.words, *pair.second.words})
        normal = dict(zip(words, normal_forms(words), strict=True))
        numbers = {form: at for at, form in enumerate(sorted(set(normal.values())))}
        self._words = [np.arange(side.word_start, side.end) for side in pair.sides]
        self.form = np.zeros(size, np.int64)
        self.is_numeral = np.zeros(size, np.bool_)
        padding = np.zeros(size, np.int64)
        for side in pair.sides:
            padding[side.word_start : side.end] = [len(w) - len(w.lstrip("0")) for w in side.words]
            self.form[side.word_start : side.end] = [numbers[normal[w]] for w in side.words]
            self.is_numeral[side.word_start : side.end] = [
                normal[word].strip("+-").isdigit() for word in side.words
            ]

        labels, tokens = pair.both(
            lambda side: flatten(
                (map(side.word_constants.__getitem__, content_words(x.words)) for x in side.labels),
                side.label_start,
            )
        )
        self.sequence = np.zeros(size, np.uint64)
        """A hash of each label's forms in their order."""
        np.add.at(self.sequence, labels, mix(self.form[tokens] << 32 | places(labels)))
        is_number = self.is_numeral[tokens]
        # After another number, as in 0.05, leading zeros count.
        follows = np.roll(is_number, 1) & (places(labels) > 0)
        numerals = follows * padding[tokens] * size + self.form[tokens]
        self.numbers = np.zeros(size, np.uint64)
        """A hash of each label's numbers in their order."""
        hashes = mix(mix(numerals[is_number]) + places(labels[is_number]).astype(np.uint64))
        np.add.at(self.numbers, labels[is_number], hashes)
        order = np.lexsort((tokens, self.form[tokens], labels))
        entries = order[np.diff((labels * size + self.form[tokens])[order], prepend=-1) != 0]
        self.labels, self.tokens = labels[entries], tokens[entries]
        self.forms = self.form[self.tokens]
        self.keys = self.labels * size + self.forms
        self.lengths = np.bincount(self.labels, minlength=size)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.content = np.zeros(size, np.uint64)
        """A hash of each label's set of forms."""
        np.add.at(self.content, self.labels, mix(self.forms))

        given = pair.both(lambda side: side.bearers(side.given))
        reworded = pair.both(lambda side: side.bearers(side.reworded))
        bearers, borne = map(chain, zip(given, reworded, strict=True))
        rows = distinct(borne, bearers)
        self.bearers, self.borne = bearers[rows], borne[rows]
        """Entities beside their labels, sorted by label."""
        self.scope = pair.of_labels(lambda label: label.scope)
        self.is_reworded = pair.of_labels(lambda label: label.form) > 0
        self.is_exact = self.scope <= Scope.EXACT

        rows, entries = self.entries(self.borne)
        self.mentions = unique(self.bearers[rows] * size + self.forms[entries])
        """Each entity with each form in its labels, as sorted keys."""
        entities = len(pair.first.given) + len(pair.second.given)
        self.rarity = np.log(
            1 + entities / np.bincount(self.mentions % size, minlength=size).clip(1)
        )
        """How much each form tells."""
        rarities = self.rarity[self.forms]
        self.shares = rarities / total(self.labels, rarities, size)[self.labels]

    def spell(self, ones: Ints, others: Ints) -> tuple[Ints, Ints, Ints]:
        """Pairs of forms as (position, a word of the first side, a word of the second)."""
        rows, firsts = join(ones, self.form[self._words[0]])
        again, seconds = join(others[rows], self.form[self._words[1]])
        return rows[again], self._words[0][firsts[again]], self._words[1][seconds]

    def entries(self, labels: Ints) -> Pairs:
        """The entries of these labels, as (position, entry)."""
        return expand_ranges(self.starts[labels], self.lengths[labels])

    def find(self, labels: Ints, forms: Ints) -> tuple[Mask, Ints]:
        """Whether each label has the form, and if so in which entry."""
        probes = labels * self.size + forms
        entries = np.searchsorted(self.keys, probes).clip(max=len(self.keys) - 1)
        return self.keys[entries] == probes, entries
