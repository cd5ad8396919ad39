"""The part of a large terminology that a far smaller ontology can reach."""

from collections.abc import Iterable, Sequence

from mamba_py.lexicon.forms import FUNCTION_WORDS
from mamba_py.lexicon.memo import Memo
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.criteria import Criteria
from mamba_py.ontology.model import Entity, Ontology, Scope
from mamba_py.second_process import in_halves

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
    texts = [[label.text for label in entity.labels] for entity in entities]
    are_reached = in_halves(_are_covered, texts, stems, least_share)
    return [
        x if is_reached else _bare(x) for x, is_reached in zip(entities, are_reached, strict=True)
    ]


def _are_covered(texts: Iterable[list[str]], stems: set[str], least_share: float) -> list[bool]:
    """For each entity's texts, whether one has that share of words with one of the stems."""
    needed = round(least_share * _WHOLE)

    def surplus(piece: str) -> int:
        """Its known words, less as many as the share asks for."""
        return sum([_WHOLE * (_stem(word) in stems) - needed for word in tokenise(piece)])

    # A label is covered if the surpluses of its pieces add up to 0 or more. The pieces between
    # spaces recur far more than whole labels do, so it is they that are remembered.
    surplus_of = Memo(surplus).__getitem__
    return [any(sum(map(surplus_of, text.split())) >= 0 for text in own) for own in texts]


def _bare(entity: Entity) -> Entity:
    names = tuple([label for label in entity.labels if label.scope in _NAMES])
    return entity if len(names) == len(entity.labels) else entity._replace(labels=names)


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
