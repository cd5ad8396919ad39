"""Which entities may be compared, by their kinds, and which labels, by their languages."""

from functools import cached_property

import numpy as np

from mamba_py.arrays import Ints, Mask, distinct, unique
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Kind

_STATED_KINDS = (Kind.CLASS, Kind.OBJECT_PROPERTY, Kind.DATA_PROPERTY)


class Kinds:
    def __init__(self, symbols: Symbols, criteria: Criteria) -> None:
        bits = {k: sum(k.agrees_with(x) << at for at, x in enumerate(_STATED_KINDS)) for k in Kind}
        self._possible = symbols.of_entities(lambda entity: bits[entity.kind])
        self.is_class: Mask = self._possible == bits[Kind.CLASS]
        self.is_property: Mask = self._possible > bits[Kind.CLASS]
        self._mixes_properties = criteria.compare_object_with_data_properties

    def agree(self, ones: Ints, others: Ints) -> Mask:
        one, other = (self._possible.take(entities, mode="clip") for entities in (ones, others))
        agree: Mask = one & other != 0
        return agree

    def are_comparable(self, ones: Ints, others: Ints) -> Mask:
        are_properties = self.is_property[ones] & self.is_property[others]
        return self.agree(ones, others) | (are_properties & self._mixes_properties)


class Languages:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        numbers = self._numbers = {"": 0}
        self._tags = symbols.of_labels(lambda x: numbers.setdefault(x.language, len(numbers)))

    def are_other_than(self, language: str) -> Mask:
        """By constant: whether it is a label with another language's tag."""
        other: Mask = (self._tags != 0) & (self._tags != self._numbers.get(language, 0))
        return other

    def agree(self, ones: Ints, others: Ints) -> Mask:
        """Between two ontologies that share no language, identical labels pass as well."""
        one, other = (self._tags.take(labels, mode="clip") for labels in (ones, others))
        agree: Mask = (one == other) | (one == 0) | (other == 0)
        if self._symbols.share_no_language:
            agree |= self._texts.take(ones, mode="clip") == self._texts.take(others, mode="clip")
        return agree

    def likely_differ(self, ones: Ints, others: Ints) -> Mask:
        """One label has no tag, and the other is not in the language that untagged ones seem in."""
        one, other = self._tags[ones], self._tags[others]
        in_first, in_second = self._likeliest
        differ: Mask = (one == 0) & (other != 0) & (other != in_first)
        differ |= (other == 0) & (one != 0) & (one != in_second)
        return differ

    def are_english_and_foreign(self, ones: Ints, others: Ints) -> Mask:
        """One label has no tag but seems English, and the other has another language's tag."""
        english = self._numbers.get("en")
        in_first, in_second = (language == english for language in self._likeliest)
        is_english = np.where(self._tags[ones] == 0, in_first, in_second)
        return is_english & self.likely_differ(ones, others)

    @cached_property
    def _likeliest(self) -> list[int]:
        """For each side, the language in which the other has most of its untagged words."""
        found = []
        for own, opposite in (self._symbols.sides, self._symbols.sides[::-1]):
            labels, tokens = own.label_words
            untagged = self._symbols.texts(unique(tokens[self._tags[labels] == 0]))
            known = [opposite.word_constants[x] for x in opposite.word_constants.keys() & untagged]
            labels, tokens = opposite.label_words
            tags = self._tags[labels]
            is_shared = (tags != 0) & np.isin(tokens, known)
            tags = tags[is_shared][distinct(tags[is_shared], tokens[is_shared])]
            found.append(int(np.bincount(np.append(tags, 0)).argmax()))
        return found

    @cached_property
    def _texts(self) -> Ints:
        numbers: dict[tuple[str, ...], int] = {}
        return self._symbols.of_labels(lambda x: numbers.setdefault(x.words, len(numbers) + 1))
