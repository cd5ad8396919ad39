"""A curator's decisions as evidence."""

import numpy as np

from mamba_py.arrays import Ints, Mask, chain
from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.pairs import ComparedTokens
from mamba_py.matching.candidates.rejected_words import RejectedForms
from mamba_py.matching.candidates.related_tokens import in_all_forms
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.inputs import Declared
from mamba_py.matching.symbols.decided import (
    AcceptedWords,
    EntityDecisions,
    ModifierDecisions,
    RejectedWords,
    as_column,
    as_pairs,
)
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


@PROVIDERS.across("accepted(entity, entity)")
def accepted(decisions: EntityDecisions) -> Columns:
    return as_pairs(decisions.accepted)


@PROVIDERS.across("rejected(entity, entity)")
def rejected(symbols: Symbols, decisions: EntityDecisions, declared: Declared) -> Columns:
    """Rules that do not know `noMatch` are told of each pair that it rejects."""
    found = [as_pairs(decisions.rejected)]
    for (entity,) in decisions.without_match if "noMatch" not in declared else ():
        opposite = symbols.second if entity < symbols.second.start else symbols.first
        others = np.arange(opposite.start, opposite.label_start)
        found.append((np.minimum(entity, others), np.maximum(entity, others)))
    return list(map(chain, zip(*found, strict=True)))


@PROVIDERS.within("noMatch(entity)")
def no_match(decisions: EntityDecisions) -> Columns:
    return [as_column(decisions.without_match)]


@PROVIDERS.across("acceptedWords(token, token)")
def accepted_words(words: AcceptedWords) -> Columns:
    return as_pairs(words.pairs)


@PROVIDERS.across("rejectedWords(token, token)")
def rejected_words(words: RejectedWords) -> Columns:
    return as_pairs(words.pairs)


@PROVIDERS.across("acceptedForms(token, token)")
def accepted_forms(vocabulary: Vocabulary, words: AcceptedWords) -> Columns:
    return in_all_forms(vocabulary, *as_pairs(words.pairs))


@PROVIDERS.across("rejectedForms(token, token)")
def rejected_forms(forms: RejectedForms) -> Columns:
    return forms.firsts, forms.seconds


@PROVIDERS.across("rejectedPhrases(label, label)")
def rejected_phrases(
    symbols: Symbols,
    vocabulary: Vocabulary,
    index: LabelIndex,
    tokens: ComparedTokens,
    words: RejectedWords,
) -> Columns:
    """A phrase that was rejected as one word, `adipose_tissue`, stays so when written out."""

    def have(labels: Ints, token: int) -> Mask:
        side, found = symbols.side(token), np.ones(len(labels), np.bool_)
        for part in symbols.texts(np.array([token]))[0].split("_"):
            # A function word is no part of a label's content.
            if part not in FUNCTION_WORDS:
                form = vocabulary.form[side.word_constants[part]]
                found &= index.find(labels, np.full(len(labels), form))[0]
        return found

    ones, others = tokens.firsts, tokens.seconds
    are_apart = np.zeros(len(ones), np.bool_)
    for a, b in words.pairs:
        if "_" in "".join(symbols.texts(np.array([a, b]))):
            are_apart |= have(ones, a) & have(others, b) & ~(have(others, a) & have(ones, b))
    return tokens.at(are_apart)


@PROVIDERS.within("acceptedIgnore(token)")
def accepted_ignore(modifiers: ModifierDecisions) -> Columns:
    return [as_column(modifiers.ignored)]


@PROVIDERS.within("rejectedIgnore(token)")
def rejected_ignore(modifiers: ModifierDecisions) -> Columns:
    return [as_column(modifiers.kept)]
