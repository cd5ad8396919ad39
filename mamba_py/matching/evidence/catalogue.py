"""All the evidence that mamba-py can supply."""

from mamba_py.matching.evidence import (
    decisions,
    entities,
    label_pairs,
    labels,
    links,
    meanings,
    reasoning,
    rivals,
    structure,
    suggestions,
    tokens,
)

_MODULES = (
    decisions,
    entities,
    label_pairs,
    labels,
    links,
    meanings,
    reasoning,
    rivals,
    structure,
    suggestions,
    tokens,
)
PROVIDERS = {provider.name: provider for module in _MODULES for provider in module.PROVIDERS}
