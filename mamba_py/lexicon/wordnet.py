"""WordNet 3.0, looked up for a whole vocabulary at a time.

Every answer is a table of columns whose first gives the position of the word or synset asked
about. What WordNet does not know has no rows. Letter case is ignored, and the words of a multiword
lemma are separated by spaces (or, in a question, by underscores).

`scripts/build_wordnet.py` writes the pack and describes its arrays.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mamba_py.arrays import Floats, Ints, Mask, Pairs, chain, distinct, expand_ranges, find_all
from mamba_py.lexicon.form_index import Endings, FormIndex, HashedWords
from mamba_py.lexicon.pack import read_pack

PACK = Path(__file__).parent / "data" / "wordnet.pack"


class PartOfSpeech(IntEnum):
    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    ADVERB = 3


class Relation(IntEnum):
    DERIVATION = 0
    """Between words of one stem, mostly in both directions: `review` and `reviewer`."""
    PERTAINYM = 1
    """From an adjective to its noun (`pulmonary` to `lung`), or an adverb to its adjective."""
    ANTONYM = 2


@dataclass(frozen=True)
class BaseForms:
    """The lemmas that each word is, or is an inflection of."""

    word: Ints
    part_of_speech: Ints
    lemma: list[str]


@dataclass(frozen=True)
class Senses:
    """The senses of each word's base forms. Two base forms may bring the same synset."""

    word: Ints
    synset: Ints
    part_of_speech: Ints
    rank: Ints
    """1 for the commonest sense of the base form in this part of speech."""
    tag_count: Ints
    """How often the base form has this sense in WordNet's tagged texts."""
    is_capitalised: Mask
    """Whether the word has this sense only with a capital, as a proper name or an acronym."""

    @property
    def uses(self) -> Floats:
        """The tag counts, with a little for the senses that the texts lack."""
        uses: Floats = self.tag_count + 1 / self.rank
        return uses


@dataclass(frozen=True)
class RelatedLemmas:
    """The lemmas that each sense of each word points to."""

    word: Ints
    relation: Ints
    rank: Ints
    """The rank of the word's sense that points to the lemma."""
    lemma: list[str]
    synset: Ints
    """The sense in which the lemma is meant."""


class WordNet:
    """Bulk look-ups in the packed arrays."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._forms = FormIndex(arrays)
        self._irregular = arrays["irregular_entry"].astype(np.int64)
        self._sense_starts = _starts(arrays["senses_per_entry"])
        self._hypernym_starts = _starts(arrays["hypernyms_per_synset"])
        # The two vocabularies of a pair are asked about again and again.
        self._entries = lru_cache(maxsize=8)(self._find_entries)
        rules = [rule.decode().split(",") for rule in arrays["suffix_rules"].tolist()]
        self._endings = Endings([(ending, replacement) for _, ending, replacement in rules])
        self._inflecting = np.array([int(part) for part, _, _ in rules])
        """The part of speech of each of the endings."""

    def base_forms(self, words: Sequence[str]) -> BaseForms:
        """What WordNet's morphy finds: `axes` is the nouns `ax` and `axis`, and two verbs."""
        word, entry = self._entries(tuple(words))
        form, part = np.divmod(entry, len(PartOfSpeech))
        return BaseForms(word, part, self._forms.spell(form))

    def senses(self, words: Sequence[str]) -> Senses:
        """The synsets that NLTK's `wordnet.synsets` gives for each word."""
        word, entry, sense = self._senses(words)
        return Senses(
            word=word,
            synset=self._take("sense_synset", sense),
            part_of_speech=entry % len(PartOfSpeech),
            rank=sense - self._sense_starts[entry] + 1,
            tag_count=self._take("sense_tag_count", sense),
            is_capitalised=self._arrays["sense_is_capitalised"][sense],
        )

    def related_lemmas(self, words: Sequence[str]) -> RelatedLemmas:
        """Derivationally related forms, pertainyms and antonyms."""
        word, entry, sense = self._senses(words)
        row, link = find_all(self._arrays["link_source"], sense.astype(np.uint32))
        target = self._take("link_target", link)
        target_entry = np.searchsorted(self._sense_starts, target.astype(np.int32), "right") - 1
        return RelatedLemmas(
            word=word[row],
            relation=self._take("link_relation", link),
            rank=(sense - self._sense_starts[entry] + 1)[row],
            lemma=self._forms.spell(target_entry // len(PartOfSpeech)),
            synset=self._take("sense_synset", target),
        )

    def hypernyms(self, synsets: Ints) -> Pairs:
        """`(position in synsets, direct hypernym)`. An instance's class counts as a hypernym."""
        row, link = _runs(self._hypernym_starts, synsets)
        return row, self._take("hypernym", link)

    def ancestors(self, synsets: Ints) -> Pairs:
        """`(position in synsets, the synset or one above it)`, each pair once."""
        levels = [(np.arange(len(synsets)), synsets)]
        # WordNet 3.0's verbs have a cycle, so the climb stops at the greatest depth of its nouns.
        while len(levels) <= 20 and len(levels[-1][0]):
            rows, above = self.hypernyms(levels[-1][1])
            levels.append((levels[-1][0][rows], above))
        owners, above = map(chain, zip(*levels, strict=True))
        rows = distinct(owners, above)
        return owners[rows], above[rows]

    def categories(self, synsets: Ints) -> Ints:
        """The number of each synset's lexicographer file, such as that of animals or of events."""
        return self._take("synset_category", synsets)

    def lemmas(self) -> list[str]:
        """All that have a sense."""
        has_sense = self._arrays["senses_per_entry"].reshape(-1, len(PartOfSpeech)).any(axis=1)
        return self._forms.spell(np.flatnonzero(has_sense))

    def synset_tag_counts(self) -> Ints:
        """For every synset, how often it occurs in the tagged texts under any of its lemmas."""
        counts = np.bincount(self._arrays["sense_synset"], self._arrays["sense_tag_count"])
        return counts.astype(np.int64)

    def _senses(self, words: Sequence[str]) -> tuple[Ints, Ints, Ints]:
        word, entry = self._entries(tuple(words))
        row, sense = _runs(self._sense_starts, entry)
        return word[row], entry[row], sense

    def _find_entries(self, words: Sequence[str]) -> Pairs:
        """Morphy: the word itself, and its listed bases or else those that suffix rules give."""
        parts = len(PartOfSpeech)
        hashed = HashedWords(words)
        known, form = self._forms.find(hashed.hashes)
        word = np.repeat(known, parts)
        entry = (form[:, None] * parts + np.arange(parts)).ravel()

        row, exception = find_all(self._irregular, entry)
        irregular = np.zeros((len(words), parts), dtype=bool)
        irregular[word[row], entry[row] % parts] = True
        found = [(word, entry), (word[row], self._take("irregular_base", exception))]

        inflected, rule, stems = hashed.under(self._endings)
        known, form = self._forms.find(stems)
        inflected, part = inflected[known], self._inflecting[rule[known]]
        is_regular = ~irregular[inflected, part]
        found.append((inflected[is_regular], (form * parts + part)[is_regular]))

        word, entry = map(np.concatenate, zip(*found, strict=True))
        is_lemma = self._arrays["senses_per_entry"][entry] > 0
        word, entry = word[is_lemma], entry[is_lemma]
        rows = distinct(word, entry % parts, entry)
        return word[rows], entry[rows]

    def _take(self, name: str, positions: Ints) -> Ints:
        return np.asarray(self._arrays[name][positions], np.int64)


@cache
def read_wordnet() -> WordNet:
    """The WordNet that ships with the package."""
    return WordNet(read_pack(PACK))


def _starts(sizes: NDArray[Any]) -> NDArray[np.int32]:
    """Where each of consecutive runs starts, and where the last one ends."""
    starts = np.zeros(len(sizes) + 1, dtype=np.int32)
    starts[1:] = sizes
    return np.cumsum(starts, out=starts, dtype=np.int32)


def _runs(starts: NDArray[np.int32], wanted: Ints) -> Pairs:
    first = starts[wanted].astype(np.int64)
    return expand_ranges(first, starts[wanted + 1] - first)
