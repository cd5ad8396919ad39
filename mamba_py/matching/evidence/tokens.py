"""Evidence that two words may mean the same, and about single words."""

import numpy as np

from mamba_py.arrays import unique
from mamba_py.lexicon import similarity
from mamba_py.lexicon.wordnet import read_wordnet
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.related_tokens import LexicalRelations, ObservedRelations
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


@PROVIDERS.across("equal(token, token)")
def equal(relations: LexicalRelations) -> Columns:
    return relations.across(similarity.equal_words)


@PROVIDERS.across("synonym(token, token)")
def synonym(relations: LexicalRelations) -> Columns:
    return relations.across(similarity.synonyms)


@PROVIDERS.across("initial(token, token)")
def initial(relations: LexicalRelations) -> Columns:
    return relations.across(similarity.initials)


def _lexical(predicate: str) -> None:
    @PROVIDERS.across(predicate)
    def pairs(relations: LexicalRelations) -> Columns:
        columns: Columns = getattr(relations, predicate.partition("(")[0])
        return columns


_lexical("edit_distance(token, token, number)")
_lexical("shared_modifiers(token, token, number)")
_lexical("spelling_slip(token, token)")
_lexical("abbreviation(token, token, number)")
_lexical("same_lemma(token, token)")
_lexical("derivation(token, token)")
_lexical("pertains_to(token, token)")
_lexical("shared_sense(token, token, number)")
_lexical("kind_of(token, token, number)")
_lexical("shared_stem(token, token, number)")


@PROVIDERS.across("interchanged(token, token, number)")
def interchanged(relations: ObservedRelations) -> Columns:
    return relations.interchanged


@PROVIDERS.across("subordinate(token, token)")
def subordinate(relations: ObservedRelations) -> Columns:
    return relations.subordinate


@PROVIDERS.across("other_modifiers(token, token, number)")
def other_modifiers(symbols: Symbols, relations: LexicalRelations) -> Columns:
    firsts, seconds, shared = relations.shared_modifiers
    modifiers = np.bincount(symbols.both(lambda side: side.endings)[1], minlength=len(symbols))
    return firsts, seconds, 1 - shared / np.sqrt(modifiers[firsts] * modifiers[seconds])


@PROVIDERS.within("in_dictionary(token)")
def in_dictionary(symbols: Symbols) -> Columns:
    return symbols.both(lambda side: [side.word_start + read_wordnet().senses(side.words).word])


@PROVIDERS.within("numeral(token)")
def numeral(vocabulary: Vocabulary) -> Columns:
    return [np.flatnonzero(vocabulary.is_numeral)]


@PROVIDERS.within("rarity(token, number)")
def rarity(vocabulary: Vocabulary, index: LabelIndex) -> Columns:
    tokens = unique(index.tokens)
    return tokens, index.rarity[vocabulary.form[tokens]].round(4)
