"""Names whose words run together, as in `CUSTOMERNUMBER`, cut into those words."""

from collections.abc import Collection, Mapping

from mamba_py import bounds
from mamba_py.lexicon.abbreviations import IRREGULAR, uses
from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.lexicon.rewording import Words

_SHORTEST_RUN = 5
_SHORTEST_WORD = 3
_FAMILIAR = 2
"""Of `uses`. A word that the tagged texts never use is seldom the one that is meant."""
_RARE_WORD_COST = 1.8
_SHORT_WORD_COST = 1.3


def segments(vocabulary: Collection[str]) -> dict[str, Words]:
    """Each word that the dictionary lacks and that others make up, with the fewest common ones.

    >>> segments(["quantityinstock", "custid", "cust", "carpet"])
    {'custid': ('cust', 'id'), 'quantityinstock': ('quantity', 'in', 'stock')}
    """
    words = sorted(word for word in vocabulary if word.isalpha())
    runs = [
        word
        for word, count in zip(words, uses(words).tolist(), strict=True)
        if not count and _SHORTEST_RUN <= len(word) <= bounds.LONGEST_COMPOUND
    ]
    pieces = sorted(
        {
            run[start:end]
            for run in runs
            for start in range(len(run))
            for end in range(start + _SHORTEST_WORD, len(run) + 1)
        }
    )
    costs = {
        piece: 1.0 if count >= _FAMILIAR else _RARE_WORD_COST
        for piece, count in zip(pieces, uses(pieces).tolist(), strict=True)
        if count >= _FAMILIAR or (count and len(piece) > _SHORTEST_WORD)
    }
    short = (*FUNCTION_WORDS, *(abbreviation for abbreviation, _ in IRREGULAR))
    costs |= {word: _SHORT_WORD_COST for word in short if len(word) > 1}
    costs |= dict.fromkeys({word for word in words if len(word) > 2}.difference(runs), 1.0)
    return {run: cut for run in runs if (cut := _cheapest_cut(run, costs))}


def taken_apart(label: Words, cuts: Mapping[str, Words]) -> Words:
    return tuple(piece for word in label for piece in cuts.get(word, (word,)))


def segmented(labels: Collection[Words], cuts: Mapping[str, Words]) -> list[tuple[Words, Words]]:
    """Each label that has such a word, and the label with it taken apart."""
    return [(x, taken_apart(x, cuts)) for x in labels if cuts and not cuts.keys().isdisjoint(x)]


def _cheapest_cut(run: str, costs: Mapping[str, float]) -> Words:
    best: dict[int, tuple[float, Words]] = {0: (0, ())}
    for end in range(1, len(run) + 1):
        if cuts := [
            (cost + costs[run[start:end]], (*cut, run[start:end]))
            for start, (cost, cut) in best.items()
            if run[start:end] in costs
        ]:
            best[end] = min(cuts)
    return best.get(len(run), (0, ()))[1]
