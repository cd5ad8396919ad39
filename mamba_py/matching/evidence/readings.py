"""Evidence about the pairs of labels on the shortlist, word by word."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mamba_py.arrays import (
    Column,
    Ints,
    Mask,
    Pairs,
    among,
    chain,
    find_all,
    greatest,
    join,
    mark,
)
from mamba_py.lexicon.forms import head_word
from mamba_py.lexicon.ngrams import Trigrams
from mamba_py.lexicon.opposites import are_opposed, opposites
from mamba_py.lexicon.rewording import Words
from mamba_py.logic.evidence import Table
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import neighbours
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.shortlist import Shortlist
from mamba_py.matching.shortlist.usage import Usage


def _words(pair: Pair, labels: Ints) -> list[Words]:
    first, second = pair.sides
    return [
        (side := first if label < first.end else second).labels[label - side.label_start].words
        for label in labels.tolist()
    ]


def _by_reading(pair: Pair, rows: Column, *columns: Column, pairs: int = 1) -> Table:
    readings = pair.once(Shortlist).readings
    return pair.across(readings.firsts[rows], readings.seconds[rows], *columns, pairs=pairs)


def _common_word(pair: Pair) -> Table:
    found = pair.once(Shortlist).readings
    return _by_reading(pair, found.common_rows, found.common_first, found.common_second, pairs=2)


def _akin_words(pair: Pair) -> Table:
    found = pair.once(Shortlist).readings
    return _by_reading(pair, found.akin_rows, found.akin_first, found.akin_second, pairs=2)


def _odd_word(pair: Pair) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    entries = found.odd_entries
    return _by_reading(pair, found.odd_rows, bags.tokens[entries], bags.shares[entries])


def _such_odd_words(pair: Pair, chosen: Mask) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    return _by_reading(pair, found.odd_rows[chosen], bags.tokens[found.odd_entries[chosen]])


def _odd_head(pair: Pair) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    labels, at = np.unique(bags.labels[found.odd_entries], return_inverse=True)
    heads = [
        pair.side(label).word_constants.get(head_word(words), -1)
        for label, words in zip(labels.tolist(), _words(pair, labels), strict=True)
    ]
    return _such_odd_words(pair, np.array(heads, np.int64)[at] == bags.tokens[found.odd_entries])


def _odd_word_near(relation: Callable[[Pair], Pairs], pair: Pair, *, either: bool = False) -> Table:
    """Odd words that label a neighbour of the entity whose label lacks them, or of `either`."""
    shortlist, bags = pair.once(Shortlist), pair.once(Bags)
    found, compared, size = shortlist.readings, shortlist.compared, len(pair)
    odd, rows = join(
        (found.firsts * size + found.seconds)[found.odd_rows],
        compared.first_labels * size + compared.second_labels,
    )
    entries = found.odd_entries[odd]
    is_first = bags.labels[entries] < pair.second.start
    entities = np.where(is_first, compared.seconds[rows], compared.firsts[rows])
    if either:
        entities = chain((compared.firsts[rows], compared.seconds[rows]))
        odd, entries = np.tile(odd, 2), np.tile(entries, 2)
    starts, ends = pair.once(relation)
    asked, links = find_all(starts, entities)
    hits = among(bags.mentions, ends[links] * size + bags.forms[entries[asked]])
    return _such_odd_words(pair, mark(odd[asked[hits]], len(found.odd_rows)))


def _contrast(pair: Pair) -> Table:
    found = pair.once(Shortlist).readings
    rows, firsts, seconds = found.odd_pairs
    contrasts = greatest(rows, pair.once(Usage).contrasts(firsts, seconds), len(found.firsts))
    return _by_reading(pair, contrasts > 0, contrasts[contrasts > 0].round(4))


def _odd_on_both_sides(pair: Pair) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    is_first = bags.labels[found.odd_entries] < pair.second.start
    ones, others = (found.odd_rows[side & (found.credit == 0)] for side in (is_first, ~is_first))
    return _by_reading(pair, np.intersect1d(ones, others))


def _trigram_distance(pair: Pair) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    rows = np.flatnonzero(bags.content[found.firsts] != bags.content[found.seconds])
    labels, at = np.unique([found.firsts[rows], found.seconds[rows]], return_inverse=True)
    trigrams = Trigrams([" ".join(words) for words in _words(pair, labels)])
    return _by_reading(pair, rows, (1 - trigrams.cosines(*at.reshape(2, -1))).round(4))


def _reordered(pair: Pair) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    ones, others = found.firsts, found.seconds
    is_alike = bags.content[ones] == bags.content[others]
    return _by_reading(pair, is_alike & (bags.sequence[ones] != bags.sequence[others]))


def _respelt(pair: Pair) -> Table:
    found = pair.once(Shortlist).readings
    ones, others = _words(pair, found.firsts), _words(pair, found.seconds)
    return _by_reading(
        pair, np.array([a != b for a, b in zip(ones, others, strict=True)], np.bool_)
    )


def _opposed(pair: Pair) -> Table:
    found = pair.once(Shortlist).readings
    ones, others = _words(pair, found.firsts), _words(pair, found.seconds)
    # A phrase that was made one word is taken apart again.
    differing = [
        (at, "_".join(a).split("_"), "_".join(b).split("_"))
        for at, (a, b) in enumerate(zip(ones, others, strict=True))
        if a != b
    ]
    known = opposites({word for _, a, b in differing for word in (*a, *b)})
    rows = [at for at, a, b in differing if are_opposed(a, b, known)]
    return _by_reading(pair, np.array(rows, np.int64))


def _other_numbers(pair: Pair) -> Table:
    found, bags = pair.once(Shortlist).readings, pair.once(Bags)
    return _by_reading(pair, bags.numbers[found.firsts] != bags.numbers[found.seconds])


def _passive(pair: Pair) -> Table:
    return Table(np.flatnonzero(pair.of_labels(lambda label: label.words[-1] in ("of", "by"))))


_LABELS = ("label", "label")
_ODD = (*_LABELS, "token")
PROVIDERS = (
    Provider(
        "compared",
        ("entity", "entity", *_LABELS),
        lambda pair: pair.across(*pair.once(Shortlist).compared, pairs=2),
    ),
    Provider("commonWord", (*_ODD, "token"), _common_word),
    Provider("akinWords", (*_ODD, "token"), _akin_words),
    Provider("oddWord", (*_ODD, "number"), _odd_word),
    Provider("oddHead", _ODD, _odd_head),
    Provider("impliedAbove", _ODD, partial(_odd_word_near, neighbours.above)),
    Provider("namesEnd", _ODD, partial(_odd_word_near, neighbours.ends, either=True)),
    Provider("contrast", (*_LABELS, "number"), _contrast),
    Provider("oddOnBothSides", _LABELS, _odd_on_both_sides),
    Provider("impliedByLink", _ODD, partial(_odd_word_near, neighbours.linked)),
    Provider("impliedBySynonym", _ODD, partial(_odd_word_near, neighbours.itself)),
    Provider("trigramDistance", (*_LABELS, "number"), _trigram_distance),
    Provider("reordered", _LABELS, _reordered),
    Provider("respelt", _LABELS, _respelt),
    Provider("opposed", _LABELS, _opposed),
    Provider("otherNumbers", _LABELS, _other_numbers),
    Provider("passive", ("label",), _passive),
)
