"""Finding many words among WordNet's forms at once, also under other endings.

A word's hash is the sum of its letters, each times a random number for its place. So the hash of
the word with another ending follows by arithmetic, and no text has to be built.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mamba_py.arrays import Hashes, Ints, Pairs, find, mix

_PLACES = mix(np.arange(128))
"""More than the longest form has. Later letters share the last number."""
_LONGEST_ENDING = 4
_AS_IN_FORMS = bytes(range(256)).lower().replace(b"_", b" ").replace(b"\0", b"?")
"""A letter that counted as 0 would leave no trace in the hash."""


class Endings:
    """Rules that each put a replacement in place of an ending."""

    def __init__(self, rules: Sequence[tuple[str, str]]) -> None:
        endings, replacements = (
            np.array(texts, f"S{_LONGEST_ENDING}").view(np.uint8).reshape(-1, _LONGEST_ENDING)
            for texts in zip(*rules, strict=True)
        )
        self.lengths = np.count_nonzero(endings, axis=1)
        self.codes = np.array([int.from_bytes(ending.encode()) for ending, _ in rules])
        self.changes = replacements.astype(np.uint64) - endings


class HashedWords:
    """In small letters, and with a space for an underscore."""

    def __init__(self, words: Sequence[str]) -> None:
        text = "".join(words).encode("ascii", "replace").translate(_AS_IN_FORMS)
        self._letters = np.frombuffer(bytes(_LONGEST_ENDING) + text, np.uint8)
        self._lengths = np.fromiter(map(len, words), np.int64, len(words))
        self._ends = np.cumsum(self._lengths)
        starts = self._ends - self._lengths
        places = np.arange(len(text)) - np.repeat(starts, self._lengths)
        sums = np.zeros(len(text) + 1, np.uint64)
        np.cumsum(_PLACES.take(places, mode="clip") * self._letters[_LONGEST_ENDING:], out=sums[1:])
        self.hashes: Hashes = sums[self._ends] - sums[starts]

    def under(self, endings: Endings) -> tuple[Ints, Ints, Hashes]:
        """Each word that has a rule's ending: its position, the rule, and the new word's hash."""
        window = np.arange(_LONGEST_ENDING)
        tails = self._letters[self._ends[:, None] + window].view(">u4").astype(np.int32)
        masks = (1 << 8 * endings.lengths) - 1
        words, rules = np.nonzero(tails & masks.astype(np.int32) == endings.codes.astype(np.int32))
        stems = self._lengths[words] - endings.lengths[rules]
        words, rules, stems = words[stems >= 0], rules[stems >= 0], stems[stems >= 0]
        changes = endings.changes[rules] * _PLACES.take(stems[:, None] + window, mode="clip")
        return words, rules, self.hashes[words] + changes.sum(axis=1)


class FormIndex:
    """Word forms, numbered by length and then by alphabet."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        counts = arrays["forms_per_length"].astype(np.int64)
        letters = counts * np.arange(len(counts))
        self._first_form, self._first_letter = (np.cumsum(x) - x for x in (counts, letters))

    @staticmethod
    def arrays_of(forms: Sequence[str]) -> dict[str, NDArray[Any]]:
        """What the index is made of, for these forms in their order."""
        hashes = HashedWords(forms).hashes
        order = np.argsort(hashes)
        return {
            "form_text": np.frombuffer("".join(forms).encode().translate(_AS_IN_FORMS), np.uint8),
            "forms_per_length": np.bincount([len(form) for form in forms]).astype(np.uint32),
            "form_hashes": hashes[order],
            "form_of_hash": order.astype(np.uint32),
        }

    def find(self, hashes: Hashes) -> Pairs:
        """`(position in hashes, form)` for those that are the hash of a form."""
        known, at = find(self._arrays["form_hashes"], hashes)
        return known, self._arrays["form_of_hash"][at].astype(np.int64)

    def spell(self, forms: Ints) -> list[str]:
        lengths = np.searchsorted(self._first_form, forms, "right") - 1
        starts = self._first_letter[lengths] + (forms - self._first_form[lengths]) * lengths
        return [
            *map(self._text.__getitem__, map(slice, starts.tolist(), (starts + lengths).tolist()))
        ]

    @cached_property
    def _text(self) -> str:
        return self._arrays["form_text"].tobytes().decode()
