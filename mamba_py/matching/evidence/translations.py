"""Evidence from words that may translate each other, between files that share no language."""

import numpy as np

from mamba_py.arrays import Floats, Ints, find_all, find_both, lags, ranks_within, total
from mamba_py.logic.evidence import Table
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.candidates.translations import (
    Cognates,
    Dictionary,
    ModelTranslations,
    TranslatedNames,
)
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.decided import EntityDecisions
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


class _WordForWord:
    """For each candidate, the two names that translate each other best, and their paired words."""

    def __init__(
        self,
        index: LabelIndex,
        vocabulary: Vocabulary,
        names: TranslatedNames,
        dictionary: Dictionary,
        pairs: CandidatePairs,
    ) -> None:
        rows, ones, others = find_both(names.entities, pairs.firsts, pairs.seconds)
        ones, others = names.labels[ones], names.labels[others]

        # Every word of the one name with each of its translations that the other name has.
        labels, own = index.entries(ones)
        words, links = find_all(dictionary.pairs.firsts, index.tokens[own])
        labels, own = labels[words], own[words]
        wanted = dictionary.pairs.seconds[links]
        is_there, opposite = index.find(others[labels], vocabulary.form[wanted])
        kept = np.flatnonzero(is_there & (index.tokens[opposite] == wanted))
        likeness = dictionary.pairs.likeness[links]
        for entries in (own, opposite):
            word = np.unique(labels[kept] * len(index.tokens) + entries[kept], return_inverse=True)
            kept = kept[ranks_within(word[1], likeness[kept]) == 0]
        labels, own, opposite, likeness = labels[kept], own[kept], opposite[kept], likeness[kept]
        without_model = dictionary.without_model[links[kept]]

        shares = [index.shares[own], index.shares[opposite]]
        scores, by_cognates = (
            total(labels, each * (shares[0] + shares[1]) / 2, len(rows))
            for each in (likeness, without_model)
        )
        is_best = ranks_within(rows, scores + by_cognates) == 0
        covered = np.minimum(*(total(labels, share, len(rows)) for share in shares))
        self.rows: Ints = rows[is_best]
        self.pairs = pairs.such(self.rows)
        self.labels = ones[is_best], others[is_best]
        self.scores: Floats = scores[is_best].round(3)
        self.by_cognates: Floats = by_cognates[is_best].round(3)
        self.untranslated: Floats = (1 - covered[is_best]).round(3)
        chosen = is_best[labels]
        tokens = index.tokens[own[chosen]], index.tokens[opposite[chosen]]
        self.words = (*pairs.such(rows[labels[chosen]]), *tokens)


@PROVIDERS.within("noCommonLanguage()")
def no_common_language(symbols: Symbols) -> Table:
    return Table(size=int(symbols.share_no_language))


@PROVIDERS.across("cognate(token, token, number)")
def cognate(found: Cognates) -> Columns:
    return *found.pairs[:2], (1 - found.pairs.likeness).round(3)


@PROVIDERS.across("model_translation(token, token, number)")
def model_translation(found: ModelTranslations) -> Columns:
    return *found.pairs[:2], (1 - found.pairs.likeness).round(3)


@PROVIDERS.across("pairedWords(entity, entity, token, token)")
def paired_words(names: _WordForWord) -> Columns:
    return names.words


@PROVIDERS.across("wordForWord(entity, entity, number)")
def word_for_word(names: _WordForWord) -> Columns:
    return *names.pairs, names.scores


@PROVIDERS.across("cognateForCognate(entity, entity, number)")
def cognate_for_cognate(names: _WordForWord) -> Columns:
    return *names.pairs, names.by_cognates


@PROVIDERS.across("untranslated(entity, entity, number)")
def untranslated(names: _WordForWord) -> Columns:
    return *names.pairs, names.untranslated


@PROVIDERS.across("translationBehind(entity, entity, number)")
def translation_behind(names: _WordForWord, decisions: EntityDecisions) -> Columns:
    competing = names.scores * ~decisions.forbid(*names.pairs)
    return *names.pairs, lags(names.pairs, names.scores, (competing, competing)).round(3)


@PROVIDERS.across("translatedNumbersDiffer(entity, entity)")
def translated_numbers_differ(index: LabelIndex, names: _WordForWord) -> Columns:
    ones, others = (index.numbers[labels] for labels in names.labels)
    return [entities[(ones != others) & (ones != 0) & (others != 0)] for entities in names.pairs]
