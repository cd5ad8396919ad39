"""All the evidence that mamba-py can supply."""

from mamba_py.matching.evidence import (
    decisions,
    descriptions,
    dropped_words,
    entities,
    label_forms,
    label_pairs,
    labels,
    links,
    meanings,
    names,
    numerals,
    places,
    reasoning,
    rivals,
    structure,
    suggestions,
    tokens,
    word_pairs,
)

_MODULES = (
    decisions,
    descriptions,
    dropped_words,
    entities,
    label_forms,
    label_pairs,
    labels,
    links,
    meanings,
    names,
    numerals,
    places,
    reasoning,
    rivals,
    structure,
    suggestions,
    tokens,
    word_pairs,
)
PROVIDERS = {provider.name: provider for module in _MODULES for provider in module.PROVIDERS}
