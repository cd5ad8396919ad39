"""Whether two labels cannot name one thing, however alike they are."""

import numpy as np

from mamba_py.arrays import Ints, Mask
from mamba_py.lexicon.notation import in_symbols, is_signed, with_signs_spelt_out
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.opposites import are_bound_alike, are_opposed, differ_only_in, opposites
from mamba_py.lexicon.quantities import use_numbers_differently
from mamba_py.lexicon.typography import Style
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.symbols.table import Symbols


def say_the_opposite(symbols: Symbols, index: LabelIndex, ones: Ints, others: Ints) -> Mask:
    def words(labels: Ints) -> list[tuple[str, ...]]:
        """Without a programmer's prefix, and with joined phrases and signed words taken apart."""
        found = symbols.words(labels)
        for at in np.flatnonzero(index.style[labels] & Style.TYPE_PREFIX.value).tolist():
            found[at] = found[at][1:] or found[at]
        for at in np.flatnonzero(index.is_reworded[labels]).tolist():
            found[at] = tuple("_".join(found[at]).split("_"))
        return [with_signs_spelt_out(in_symbols(label)) for label in found]

    labels, at = np.unique([ones, others], return_inverse=True)
    wordings = words(labels)
    pairs = ((wordings[i], wordings[j]) for i, j in at.reshape(2, -1).T.tolist())
    known = opposites(set().union(*wordings))
    return _clash(index, ones, others, Style.SMALL_UNIT, Style.CAPITAL_UNIT) | np.array(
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
        numbers = set(filter(number, (*one, *other)))
        # The words beside them may be the same, as in `CD4/CD8 ratio`, which is no list.
        is_list = "and" in one or any(map(is_signed, numbers))
        are_swapped = not is_list and differ_only_in(one, other, numbers)
        differ[row] = are_swapped or not are_bound_alike(one, other, numbers)
    alike = np.flatnonzero(~differ & (index.numbers[ones] != 0))
    pairs = zip(symbols.words(ones[alike]), symbols.words(others[alike]), strict=True)
    differ[alike] = [one != other and use_numbers_differently(one, other) for one, other in pairs]
    return differ | _clash(index, ones, others, Style.RANGE, Style.LIST)


def _clash(index: LabelIndex, ones: Ints, others: Ints, this: Style, that: Style) -> Mask:
    """Whether one label has just this style of the two, and the other just that."""
    own, opposite = (index.style[labels] & (this | that).value for labels in (ones, others))
    clash: Mask = (own ^ opposite == (this | that).value) & (own > 0) & (opposite > 0)
    return clash
