"""A summary of one column's sampled values."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Floats, Mask, total
from mamba_py.lexicon.cells import Sort, read_cells
from mamba_py.ontology.schemas.columns import Column

_MOST = 0.8
"""The share of the cells that gives a column its sort."""
_FINEST_DECIMALS = 6
_PLAIN_RANGE = 100
"""Any column may hold the whole numbers up to this."""
_WORD = re.compile(
    r"""[^\s\d+]{3,}                              # a word
    | [^\s\d+]? \d{1,2} [^\s\d+]? (?![^\s+])    # the end of a code
    | (?<![^\s+]) [^\s\d+]{1,2} (?![^\s+])      # one or two letters by themselves
    """,
    re.VERBOSE,
)
"""For plain texts, which have nothing but letters, digits, spaces and `+`."""
_STEM = 6
_LONGEST_CODE = 24


class Profile:
    """Cells that say "no value" are left out, and so are yes and no."""

    def __init__(self, column: Column) -> None:
        self._written = list(column.values)
        self._cells = cells = read_cells(self._written)
        counts = np.fromiter(column.values.values(), np.float64, len(column.values))
        by_sort = total(cells.sorts, counts * (cells.sorts != Sort.MISSING), len(Sort))
        self.filled = float(by_sort.sum())

        self.numbers, groups = np.unique(cells.numbers[self._is_number], return_inverse=True)
        """Of the cells that are not text, sorted and distinct."""
        self.counts = total(groups, counts[self._is_number], len(self.numbers))
        """How many rows have each of the numbers."""
        self.texts = dict.fromkeys(self._unspaced.values()).keys()
        """Without spaces, so that a code is the same however it is grouped."""

        self.is_all_digits = by_sort[[Sort.NUMBER, Sort.DIGITS]].sum() >= _MOST * self.filled
        self.sort = Sort(int(by_sort.argmax()))
        if by_sort.max() < _MOST * self.filled or self.sort is Sort.DIGITS:
            self.sort = Sort.TEXT
        # Lists of allowed answers add "unknown" and the like to yes and no.
        if (cells.sorts == Sort.TRUTH_VALUE).sum() >= 2 and len(column.values) <= 6:
            self.sort = Sort.TRUTH_VALUE
        if self.sort is Sort.NUMBER and self.numbers.tolist() == [0, 1]:
            self.sort = Sort.TRUTH_VALUE

    @cached_property
    def _is_number(self) -> Mask:
        return np.isin(self._cells.sorts, (Sort.NUMBER, Sort.DATE, Sort.DIGITS))

    @property
    def _unspaced(self) -> dict[int, str]:
        """By position, the cells that are text."""
        positions = np.flatnonzero(self._cells.sorts == Sort.TEXT).tolist()
        return {at: self._cells.texts[at].replace(" ", "") for at in positions}

    @property
    def size(self) -> int:
        """The number of different values."""
        return len(self.numbers) + len(self.texts)

    @property
    def is_ordered(self) -> bool:
        return self.sort in (Sort.NUMBER, Sort.DATE)

    @cached_property
    def step(self) -> float:
        """What all its numbers are multiples of: 1 for counts, 0.01 for prices, a day for dates."""
        for decimals in range(_FINEST_DECIMALS):
            scaled = self.numbers * 10.0**decimals
            if np.abs(scaled).max() < 2.0**62 and np.abs(scaled - scaled.round()).max() < 1e-4:
                return max(int(np.gcd.reduce(scaled.round().astype(np.int64))), 1) / 10.0**decimals
        return 10.0**-_FINEST_DECIMALS

    @cached_property
    def usual_size(self) -> float:
        return float(np.median(np.abs(self.numbers)))

    @cached_property
    def _shares_up_to(self) -> Floats:
        return np.append(0, self.counts.cumsum() / self.counts.sum())

    def shares_up_to(self, numbers: Floats) -> Floats:
        """For each number, the share of the rows that have it or a smaller one."""
        return self._shares_up_to[self.numbers.searchsorted(numbers, "right")]

    def quantiles(self, shares: Sequence[float]) -> Floats:
        below = self.counts.cumsum()
        found: Floats = self.numbers[np.searchsorted(below, below[-1] * np.array(shares))]
        return found

    def chances(self, numbers: Floats) -> Floats:
        """How likely the column is to have each number by accident, given how full its range is."""
        own = self.numbers
        is_plain = (numbers % 1 == 0) & (np.abs(numbers) <= _PLAIN_RANGE)
        is_within = (own[0] <= numbers) & (numbers <= own[-1])
        densities = self._densities[own.searchsorted(numbers)]
        chances: Floats = np.maximum(densities, is_plain) * is_within
        return chances

    @cached_property
    def _densities(self) -> Floats:
        """Around each of its numbers, and after the last: the share of the steps that it has."""
        own, at = self.numbers, np.arange(len(self.numbers) + 1)
        low, high = (at - 2).clip(0, len(own) - 1), (at + 2).clip(0, len(own) - 1)
        densities: Floats = (high - low) * self.step / (own[high] - own[low]).clip(self.step)
        return densities.clip(max=1)

    @cached_property
    def telling_numbers(self) -> float:
        """How many of its numbers it would not have by accident."""
        return float((1 - self.chances(self.numbers)).sum()) if len(self.numbers) else 0

    @cached_property
    def counts_from_one(self) -> bool:
        """Row numbers, small counts and ratings do, and look alike whatever they are about."""
        if self.sort is not Sort.NUMBER or self.step < 1 or self.numbers[0] < 0:
            return False
        least, greatest = self.numbers[[0, -1]]
        is_dense = greatest <= _PLAIN_RANGE or len(self.numbers) >= greatest / 4
        return bool(is_dense and least <= max(self.step, greatest / 10))

    @cached_property
    def words(self) -> set[str]:
        """The starts of the words in its texts, and the parts of codes such as `pT2a`."""
        positions = np.flatnonzero(np.isin(self._cells.sorts, (Sort.TEXT, Sort.DIGITS)))
        texts = sorted({self._cells.texts[at] for at in positions.tolist()})
        text = "\n".join(texts[:: 1 + len(texts) // bounds.MOST_TEXTS])
        return {word[:_STEM] for word in _WORD.findall(text)}

    @cached_property
    def shapes(self) -> dict[str, float]:
        """The share of its values with each pattern of capitals, small letters, digits and signs.

        A short value counts half for its exact pattern, and half for that with runs made one.
        """
        present = np.flatnonzero(self._cells.sorts != Sort.MISSING).tolist()
        values = sorted(self._written[at] for at in present)
        sample = values[:: 1 + len(values) // bounds.MOST_SHAPES]
        starts = [value[: _LONGEST_CODE + 1] for value in sample]
        patterns = {ord(sign): _pattern_of(sign) for sign in set("".join(starts))}
        exact = Counter(start.translate(patterns) for start in starts)
        shares = defaultdict[str, float](float)
        for shape, count in exact.items():
            rough = "~" + "".join(sign for sign, _ in groupby(shape))
            is_code = len(shape) <= _LONGEST_CODE and "aaa" not in shape
            for half in (rough, shape if is_code else rough):
                shares[half] += count / (2 * max(len(sample), 1))
        return dict(shares)

    def examples_shared_with(self, other: "Profile", most: int) -> list[str]:
        """Values that both have, as this column writes them."""
        is_shared = self._is_number & np.isin(self._cells.numbers, other.numbers)
        is_shared[[at for at, text in self._unspaced.items() if text in other.texts]] = True
        return [self._written[at] for at in np.flatnonzero(is_shared)[:most].tolist()]


def _pattern_of(sign: str) -> str:
    if sign.isdigit():
        return "9"
    if unicodedata.category(sign).startswith(("L", "M")):
        return "A" if sign.isupper() else "a"
    return sign
