"""Whether two ontologies are written in different languages."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from mamba_py.lexicon.abbreviations import uses
from mamba_py.lexicon.rewording import Words
from mamba_py.lexicon.segmenting import taken_apart
from mamba_py.matching.symbols.labels import NormalisedLabel
from mamba_py.ontology.languages import main_languages, main_scripts
from mamba_py.ontology.model import Ontology

Labels: TypeAlias = Sequence[Sequence[NormalisedLabel]]
"""Those of each entity."""

_SHORTEST_WORD = 4
"""The dictionary has most shorter ones by chance."""
_FEWEST_WORDS = 4
_SAMPLE = 300
"""In entities."""
_ENGLISH, _FOREIGN = 0.8, 0.6
"""Shares of a file's words that the dictionary has. For French it is up to a half."""
_FEW_COMMON_WORDS = 0.2
"""A share of the smaller vocabulary."""


class LanguagesOfFiles:
    """Tags and scripts are sure signs. Without them the English dictionary gives a hint."""

    def __init__(self, *sides: tuple[Ontology, Labels], cuts: Mapping[str, Words]) -> None:
        """`cuts` has the words that are several English ones run together."""
        # Short words fit by chance: Farbe is not `far be`.
        self._cuts = {x: cut for x, cut in cuts.items() if max(map(len, cut)) >= _SHORTEST_WORD}
        self._ontologies = [ontology for ontology, _ in sides]
        self._labels = [labels for _, labels in sides]

    @cached_property
    def differ(self) -> bool:
        """By their tags or else their scripts, or as one has tags without English and the other
        seems English.
        """
        are_tagged = [any(x.language for own in side for x in own) for side in self._labels]
        written_in = main_languages if all(are_tagged) else main_scripts
        ones, others = map(written_in, self._ontologies)
        if ones and others and ones.isdisjoint(others):
            return True
        if not any(are_tagged) or any("en" in x for x in self._stated):
            return False
        return any(self._stated) and self.english_and_another

    @cached_property
    def english_and_another(self) -> bool:
        return self.seem_to_differ and max(self._english) >= _ENGLISH

    @cached_property
    def seem_to_differ(self) -> bool:
        """Tags are lacking, one has few English words, and they have few words in common.

        Codes and abbreviations look like this too.
        """
        if all(self._stated) or len(self._english) < 2 or min(self._english) >= _FOREIGN:
            return False
        ones, others = (set(self._long_words(side)) for side in self._labels)
        return len(ones & others) < _FEW_COMMON_WORDS * min(len(ones), len(others))

    @cached_property
    def _stated(self) -> list[set[str]]:
        return [main_languages(ontology) for ontology in self._ontologies]

    @cached_property
    def _english(self) -> list[float]:
        """The share of its text that the dictionary has, for each side with enough words."""
        samples = (self._long_words(side[:: 1 + len(side) // _SAMPLE]) for side in self._labels)
        return [
            1.0 if "en" in stated else float((uses(words) > 0).mean())
            for words, stated in zip(samples, self._stated, strict=True)
            if len(set(words)) >= _FEWEST_WORDS
        ]

    def _long_words(self, labels: Labels) -> list[str]:
        words = (word for own in labels for x in own for word in taken_apart(x.words, self._cuts))
        return [word for word in words if len(word) >= _SHORTEST_WORD and word.isalpha()]
