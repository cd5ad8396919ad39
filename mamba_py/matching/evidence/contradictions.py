"""Whether two labels cannot name one thing, however alike they are."""

from collections.abc import Sequence

import numpy as np

from mamba_py.arrays import Ints, Mask
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.opposites import are_bound_alike, are_opposed, opposites
from mamba_py.lexicon.typography import Style
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.symbols.table import Symbols


def say_the_opposite(symbols: Symbols, index: LabelIndex, ones: Ints, others: Ints) -> Mask:
    def words(labels: Ints) -> list[Sequence[str]]:
        """Without a programmer's prefix, and with a phrase that was made one word taken apart."""
        found: list[Sequence[str]] = list(symbols.words(labels))
        for at in np.flatnonzero(index.style[labels] & Style.TYPE_PREFIX.value).tolist():
            found[at] = found[at][1:] or found[at]
        for at in np.flatnonzero(index.is_reworded[labels]).tolist():
            found[at] = "_".join(found[at]).split("_")
        return found

    pairs = list(zip(words(ones), words(others), strict=True))
    known = opposites({word for pair in pairs for label in pair for word in label})
    return np.array(
        [one != other and are_opposed(one, other, known) for one, other in pairs], np.bool_
    )


def have_other_numbers(symbols: Symbols, index: LabelIndex, ones: Ints, others: Ints) -> Mask:
    """Numbers may change places only together with the words that they belong to."""
    differ: Mask = index.numbers[ones] != index.numbers[others]
    moved = np.flatnonzero(
        ~differ & (index.numbers_in_order[ones] != index.numbers_in_order[others])
    )
    for row, one, other in zip(
        moved, symbols.words(ones[moved]), symbols.words(others[moved]), strict=True
    ):
        differ[row] = not are_bound_alike(one, other, set(filter(number, (*one, *other))))
    return differ
