"""A curator's decisions, as constants of one pair of ontologies."""

import warnings

import numpy as np

from mamba_py.arrays import Ints, Pairs
from mamba_py.errors import MambaWarning
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.pair import Pair
from mamba_py.matching.side import Side

_LISTED = 5


def constants(pair: Pair, decision: Decision) -> tuple[int, ...] | None:
    """From the first side to the second, or None if an ontology lacks what the decision names."""
    named = ((pair.source, decision.source), (pair.target, decision.target))
    if decision.subject is Subject.ENTITIES:
        found = [side.entity_constants.get(iri) for side, iri in named]
        if None in found:
            # The decision may have been made with source and target the other way round.
            found = [
                side.entity_constants.get(iri)
                for (side, _), (_, iri) in zip(named, named[::-1], strict=True)
            ]
    else:
        is_pair = decision.subject is Subject.WORDS
        found = [_word(side, word) for side, word in named if word or is_pair]
    known = sorted(constant for constant in found if constant is not None)
    return tuple(known) if known and len(known) == len(found) else None


def pairs(pair: Pair, subject: Subject, *, accepted: bool) -> Pairs:
    firsts, seconds = _decided(pair, subject, accepted).reshape(-1, 2).T
    return firsts, seconds


def modifiers(pair: Pair, *, accepted: bool) -> Ints:
    return _decided(pair, Subject.MODIFIER, accepted).ravel()


def warn_of_strays(pair: Pair) -> None:
    strays = [str(each) for each in pair.settings.decisions if constants(pair, each) is None]
    if strays:
        more = f" and {len(strays) - _LISTED} more" if len(strays) > _LISTED else ""
        warnings.warn(
            f"{len(strays)} decision(s) name an entity or word that the ontologies do not have, "
            f"and are kept but have no effect: {'; '.join(strays[:_LISTED])}{more}",
            MambaWarning,
            stacklevel=2,
        )


def _decided(pair: Pair, subject: Subject, accepted: bool) -> Ints:
    found = (constants(pair, decision) for decision in pair.decided(subject, accepted))
    return np.array([known for known in found if known], np.int64)


def _word(side: Side, text: str) -> int | None:
    return side.word_constants.get(text, side.word_constants.get("_".join(tokenise(text))))
