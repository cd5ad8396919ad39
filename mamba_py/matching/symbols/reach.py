"""The part of a large terminology that a far smaller ontology can reach."""

from collections.abc import Iterable, Sequence

from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.lexicon.memo import Memo
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.criteria import Criteria
from mamba_py.ontology.model import Entity, Ontology, Scope

_STEM = 5
"""Letters that two words share at their start if one is likely to be a form of the other."""
_WHOLE = 1_000_000
"""Shares are counted in whole parts, which add up exactly."""
_NAMES = (Scope.PREFERRED, Scope.LOCAL_NAME)


def is_far_larger(own: Ontology, opposite: Ontology, criteria: Criteria) -> bool:
    more, fewer = (sum(len(entity.labels) for entity in x.entities) for x in (own, opposite))
    return more > criteria.few_labels and fewer < criteria.least_share_to_be_searched * more


def within_reach(
    entities: Sequence[Entity], vocabulary: Iterable[str], least_share: float
) -> list[Entity]:
    """The entities, each with its synonyms only if the vocabulary covers one of its labels."""
    stems = set(map(_stem, (*vocabulary, *FUNCTION_WORDS)))
    needed = round(least_share * _WHOLE)

    def surplus(piece: str) -> int:
        """Its known words, less as many as the share asks for. Pieces recur, labels do not."""
        return sum([_WHOLE * (_stem(word) in stems) - needed for word in tokenise(piece)])

    surplus_of = Memo(surplus).__getitem__

    def reached(entity: Entity) -> Entity:
        for label in entity.labels:
            if sum(map(surplus_of, label.text.split())) >= 0:
                return entity
        names = tuple([label for label in entity.labels if label.scope in _NAMES])
        return entity if len(names) == len(entity.labels) else entity._replace(labels=names)

    return list(map(reached, entities))


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
