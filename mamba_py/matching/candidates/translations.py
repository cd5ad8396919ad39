"""Between files that share no language: words that may translate each other, and their bearers."""

from typing import NamedTuple

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Pairs,
    chain,
    find_all,
    greatest,
    group_rows,
    join,
    unique,
)
from mamba_py.lexicon.cognates import cognates
from mamba_py.lexicon.nearest import nearest_in_any
from mamba_py.lexicon.ngrams import TermVectors
from mamba_py.lexicon.phrases import phrase
from mamba_py.lexicon.tokens import tokenise
from mamba_py.lexicon.vector_search import nearest_vectors
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.rejected_words import RejectedForms
from mamba_py.matching.candidates.related_tokens import in_all_forms
from mamba_py.matching.candidates.vectors import LanguageModel, centred
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.decided import AcceptedWords, as_pairs
from mamba_py.matching.symbols.labels import Form
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Scope

_LEAST_SHARED_WORDS = 0.3
"""As a cosine, for two entities to be compared."""


class WordPairs(NamedTuple):
    firsts: Ints
    seconds: Ints
    likeness: Floats


_NO_PAIRS = WordPairs(chain([]), chain([]), np.zeros(0))


class TranslatedNames:
    """Each entity beside its names and exact synonyms, also with their compounds cut."""

    def __init__(self, symbols: Symbols, index: LabelIndex) -> None:
        self.entities, self.labels = chain([]), chain([])
        if symbols.are_translated:
            has_language = symbols.of_labels(lambda label: bool(label.language)) > 0
            is_name = (index.scope <= Scope.EXACT) & (index.rewording <= Form.COMPOUND)
            # A name that is the same as the local name has lost its tag.
            is_tagged = np.bincount(index.named, has_language[index.names], index.size) > 0
            rows = np.flatnonzero(
                is_name[index.names] & (has_language[index.names] | ~is_tagged[index.named])
            )
            rows = rows[np.argsort(index.named[rows], kind="stable")]
            self.entities, self.labels = index.named[rows], index.names[rows]
        rows, entries = index.entries(self.labels)
        self.users, self.tokens = self.entities[rows], index.tokens[entries]
        words = unique(self.tokens)
        self.words = np.split(words, [np.searchsorted(words, index.second_start)])
        """The tokens of either side."""


class Cognates:
    """Equal words and numbers are among them."""

    def __init__(self, symbols: Symbols, names: TranslatedNames, criteria: Criteria) -> None:
        self.pairs = _NO_PAIRS
        if all(map(len, names.words)):
            ones, others = map(symbols.texts, names.words)
            i, j, likeness = cognates(ones, others, criteria.least_likeness_of_cognates)
            k, m = join(np.array(ones), np.array(others))
            rows, groups = group_rows((chain((i, k)), chain((j, m))), len(i) + len(k))
            self.pairs = WordPairs(
                names.words[0][chain((i, k))[rows]],
                names.words[1][chain((j, m))[rows]],
                greatest(groups, chain((likeness, np.ones(len(k)))), len(rows)).round(3),
            )


class ModelTranslations:
    """Each word with those that the language model finds nearest."""

    def __init__(
        self, symbols: Symbols, model: LanguageModel, names: TranslatedNames, criteria: Criteria
    ) -> None:
        self.pairs = _NO_PAIRS
        if not model.name or not all(map(len, names.words)):
            return
        spelt = _with_accents(symbols)
        texts = [spelt.get(word, word) for word in symbols.texts(chain(names.words))]
        split = len(names.words[0])
        ones, others = np.split(centred(symbols, model, model.embed(texts), split), [split])
        most = criteria.partners_in_translation
        forth, back = nearest_vectors(ones, others, most), nearest_vectors(others, ones, most)
        i = chain((np.indices(forth.positions.shape)[0].ravel(), back.positions.ravel()))
        j = chain((forth.positions.ravel(), np.indices(back.positions.shape)[0].ravel()))
        likeness = chain((forth.cosines.ravel(), back.cosines.ravel()))
        rows, _ = group_rows((i, j), len(i))
        rows = rows[likeness[rows] >= criteria.least_likeness_of_translations]
        self.pairs = WordPairs(names.words[0][i[rows]], names.words[1][j[rows]], likeness[rows])


def _with_accents(symbols: Symbols) -> dict[str, str]:
    """How the files spell the words that lose accents as tokens."""
    texts = (x.text for side in symbols.sides for e in side.ontology.entities for x in e.labels)
    words = sorted({word for text in texts if not text.isascii() for word in phrase(text).split()})
    return {"".join(tokenise(word)): word for word in words if word.isalpha()}


class Dictionary:
    """All pairs of words that may be translations, sorted. A curator's are certain.

    `without_model` has the likeness that each would have without a language model.
    """

    def __init__(
        self,
        names: TranslatedNames,
        vocabulary: Vocabulary,
        alike: Cognates,
        near: ModelTranslations,
        accepted: AcceptedWords,
        rejected: RejectedForms,
    ) -> None:
        self.pairs, self.without_model = _NO_PAIRS, _NO_PAIRS.likeness
        if not len(names.tokens):
            return
        ones, others = in_all_forms(vocabulary, *as_pairs(accepted.pairs))
        decided = WordPairs(ones, others, np.ones(len(ones)))
        denied = WordPairs(rejected.firsts, rejected.seconds, np.zeros(len(rejected.firsts)))
        firsts, seconds, likeness = map(
            chain, zip(near.pairs, alike.pairs, decided, denied, strict=True)
        )
        rows, groups = group_rows((firsts, seconds), len(firsts))
        best = greatest(groups, likeness, len(rows))
        best[groups[likeness == 0]] = 0
        self.pairs = WordPairs(firsts[rows][best > 0], seconds[rows][best > 0], best[best > 0])
        likeness[: len(near.pairs.likeness)] = 0
        self.without_model = greatest(groups, likeness, len(rows))[best > 0]


class NearestTranslations:
    """The entities whose names have the most words that translate each other.

    Cognates are also looked for alone, so that a model's guesses cannot crowd them out.
    """

    def __init__(
        self,
        index: LabelIndex,
        names: TranslatedNames,
        dictionary: Dictionary,
        kinds: Kinds,
        criteria: Criteria,
    ) -> None:
        self.pairs: Pairs = chain([]), chain([])
        ones, others, _ = dictionary.pairs
        if not len(ones):
            return
        # Each pair of words is a term, which the users of either word have.
        order = np.argsort(chain((ones, others)), kind="stable")
        uses, at = find_all(chain((ones, others))[order], names.tokens)
        users, terms = names.users[uses], order[at] % len(ones)
        views = [TermVectors(users, terms, index.size)]
        is_cognate = dictionary.without_model[terms] > 0
        if is_cognate.any() and not is_cognate.all():
            views.append(TermVectors(users[is_cognate], terms[is_cognate], index.size))
        most = criteria.partners_in_translation
        firsts, seconds = nearest_in_any(views, index.second_start, most, _LEAST_SHARED_WORDS)
        kept = kinds.are_comparable(firsts, seconds)
        self.pairs = firsts[kept], seconds[kept]
