"""The part of a large terminology that a far smaller ontology can reach."""

from collections.abc import Iterable, Sequence
from functools import cache

from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.criteria import Criteria
from mamba_py.ontology.model import Entity, Ontology, Scope

_STEM = 5
"""Letters that two words share at their start if one is likely to be a form of the other."""
_NAMES = (Scope.PREFERRED, Scope.LOCAL_NAME)


def is_far_larger(own: Ontology, opposite: Ontology, criteria: Criteria) -> bool:
    more, fewer = (sum(len(entity.labels) for entity in x.entities) for x in (own, opposite))
    return more > criteria.few_labels and fewer < criteria.least_share_to_be_searched * more


def within_reach(
    entities: Sequence[Entity], vocabulary: Iterable[str], least_share: float
) -> list[Entity]:
    """The entities, each with its synonyms only if the vocabulary covers one of its labels."""
    stems = set(map(_stem, (*vocabulary, *FUNCTION_WORDS)))
    is_known = cache(lambda word: _stem(word) in stems)

    def is_covered(text: str) -> bool:
        words = tokenise(text)
        return sum(map(is_known, words)) >= least_share * len(words)

    def reached(entity: Entity) -> Entity:
        names = tuple(label for label in entity.labels if label.scope in _NAMES)
        if len(names) == len(entity.labels) or any(is_covered(x.text) for x in entity.labels):
            return entity
        return entity._replace(labels=names)

    return list(map(reached, entities))


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
