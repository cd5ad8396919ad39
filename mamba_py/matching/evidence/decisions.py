"""A curator's decisions as evidence."""

import numpy as np

from mamba_py.arrays import chain
from mamba_py.matching.candidates.label_index import Vocabulary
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
def rejected_forms(vocabulary: Vocabulary, words: RejectedWords) -> Columns:
    return in_all_forms(vocabulary, *as_pairs(words.pairs))


@PROVIDERS.within("acceptedIgnore(token)")
def accepted_ignore(modifiers: ModifierDecisions) -> Columns:
    return [as_column(modifiers.ignored)]


@PROVIDERS.within("rejectedIgnore(token)")
def rejected_ignore(modifiers: ModifierDecisions) -> Columns:
    return [as_column(modifiers.kept)]
