"""A summary of one column's sampled values."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, islice
from string import ascii_letters, digits

import numpy as np

from mamba_py import bounds
from mamba_py.arrays import Floats, total
from mamba_py.lexicon.cells import Sort, read_cells
from mamba_py.ontology.schemas.columns import Column

_MOST = 0.8
"""The share of the cells that gives a column its sort."""
_FINEST_DECIMALS = 6
_PLAIN_RANGE = 100
"""Any column may hold the whole numbers up to this."""
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\d_]?\d{1,2}[^\W\d_]?\b|\b[^\W\d_]{1,2}\b")
_STEM = 6
_LONGEST_CODE = 24
_SHAPES = str.maketrans(ascii_letters + digits, "a" * 26 + "A" * 26 + "9" * 10)
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")


class Profile:
    """`texts` counts the cells that are text. `numbers` has the others but yes and no, sorted and
    distinct, and `counts` how many rows have each. Cells that say "no value" are left out.
    """

    def __init__(self, column: Column) -> None:
        self._written = list(column.values)
        self._cells = cells = read_cells(self._written)
        counts = np.fromiter(column.values.values(), np.float64, len(column.values))
        by_sort = total(cells.sorts, counts * (cells.sorts != Sort.MISSING), len(Sort))
        self.rows, self.filled = column.rows, float(by_sort.sum())

        is_number = np.isin(cells.sorts, (Sort.NUMBER, Sort.DATE))
        self.numbers, groups = np.unique(cells.numbers[is_number], return_inverse=True)
        self.counts = total(groups, counts[is_number], len(self.numbers))
        self.texts: Counter[str] = Counter()
        for at in np.flatnonzero(cells.sorts == Sort.TEXT).tolist():
            self.texts[cells.texts[at]] += column.values[self._written[at]]

        self.sort = Sort(int(by_sort.argmax()))
        if by_sort.max() < _MOST * self.filled:
            self.sort = Sort.TEXT
        # Lists of allowed answers add "unknown" and the like to yes and no.
        if (cells.sorts == Sort.TRUTH_VALUE).sum() >= 2 and len(column.values) <= 6:
            self.sort = Sort.TRUTH_VALUE
        if self.sort is Sort.NUMBER and self.numbers.tolist() == [0, 1]:
            self.sort = Sort.TRUTH_VALUE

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

    def quantiles(self, shares: Sequence[float]) -> Floats:
        below = self.counts.cumsum()
        found: Floats = self.numbers[np.searchsorted(below, below[-1] * np.array(shares))]
        return found

    def chances(self, numbers: Floats) -> Floats:
        """How likely the column is to have each number by accident, given how full its range is."""
        own = self.numbers
        at = np.searchsorted(own, numbers)
        low, high = (at - 2).clip(0, len(own) - 1), (at + 2).clip(0, len(own) - 1)
        density = (high - low) * self.step / (own[high] - own[low]).clip(self.step)
        is_plain = (numbers % 1 == 0) & (np.abs(numbers) <= _PLAIN_RANGE)
        chances: Floats = density.clip(is_plain, 1) * (own[0] <= numbers) * (numbers <= own[-1])
        return chances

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
        text = "\n".join(sorted(self.texts)[:: 1 + len(self.texts) // bounds.MOST_TEXTS])
        return {word[:_STEM] for word in _WORD.findall(text)}

    @cached_property
    def shapes(self) -> dict[str, float]:
        """The share of its values with each pattern of capitals, small letters, digits and signs.

        A short value counts half for its exact pattern, and half for that with runs made one.
        """
        present = np.flatnonzero(self._cells.sorts != Sort.MISSING).tolist()
        values = sorted(self._written[at] for at in present)
        sample = values[:: 1 + len(values) // bounds.MOST_SHAPES]
        text = "\0".join(value[: _LONGEST_CODE + 1] for value in sample)
        exact = Counter(_OTHER_LETTER.sub("a", text.translate(_SHAPES)).split("\0"))
        shares = defaultdict[str, float](float)
        for shape, count in exact.items():
            rough = "~" + "".join(sign for sign, _ in groupby(shape))
            is_code = len(shape) <= _LONGEST_CODE and "aaa" not in shape
            for half in (rough, shape if is_code else rough):
                shares[half] += count / (2 * max(len(sample), 1))
        return dict(shares)

    def examples_shared_with(self, other: "Profile", most: int) -> list[str]:
        """Values that both have, as this column writes them."""
        cells = self._cells
        is_number = np.isin(cells.sorts, (Sort.NUMBER, Sort.DATE))
        is_shared = is_number & np.isin(cells.numbers, other.numbers)
        for at in np.flatnonzero(cells.sorts == Sort.TEXT).tolist():
            is_shared[at] = cells.texts[at] in other.texts
        return [self._written[at] for at in islice(np.flatnonzero(is_shared).tolist(), most)]
