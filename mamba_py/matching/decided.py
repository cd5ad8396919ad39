"""A curator's decisions, as constants of one pair of ontologies."""

import warnings

import numpy as np

from mamba_py.alignment.model import Correspondence
from mamba_py.alignment.orientation import turned
from mamba_py.arrays import Ints, Pairs
from mamba_py.errors import MambaWarning
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.pair import Pair
from mamba_py.matching.side import Side

_LISTED = 5


def constants(pair: Pair, decision: Decision) -> tuple[int, ...] | None:
    """From the first side to the second, or None if an ontology lacks what the decision names."""
    if decision.subject in (Subject.ENTITIES, Subject.NO_MATCH):
        found = _entities(pair, decision)
    else:
        named = ((pair.source, decision.source), (pair.target, decision.target))
        is_pair = decision.subject is Subject.WORDS
        found = [_word(side, word) for side, word in named if word or is_pair]
    known = sorted(constant for constant in found if constant is not None)
    return tuple(known) if known and len(known) == len(found) else None


def stated(pair: Pair) -> list[tuple[Decision, Correspondence]]:
    """Each accepted decision on two known entities, with its cell from source to target."""
    cells = []
    for decision in pair.decided(Subject.ENTITIES, True):
        one, other = _entities(pair, decision)
        if one is not None and other is not None:
            cell = Correspondence(pair.iri(one), pair.iri(other), decision.relation)
            cells.append((decision, cell if pair.side(one) is pair.source else turned(cell)))
    return cells


def equivalences(pair: Pair, *, accepted: bool) -> Pairs:
    """To call one entity broader than another, or only close to it, rejects their equivalence."""
    verdicts = pair.decided(Subject.ENTITIES, True)
    found = {constants(pair, d) for d in verdicts if d.relation == "="}
    if not accepted:
        found = {constants(pair, d) for d in verdicts if d.relation != "="} - found
        denials = pair.decided(Subject.ENTITIES, False)
        found |= {constants(pair, d) for d in denials if d.relation == "="}
    firsts, seconds = np.array(sorted(filter(None, found)), np.int64).reshape(-1, 2).T
    return firsts, seconds


def words(pair: Pair, *, accepted: bool) -> Pairs:
    firsts, seconds = _decided(pair, Subject.WORDS, accepted).reshape(-1, 2).T
    return firsts, seconds


def without_match(pair: Pair) -> Ints:
    return _decided(pair, Subject.NO_MATCH, True).ravel()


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


def _entities(pair: Pair, decision: Decision) -> list[int | None]:
    """In the decision's order. It may have been made with the two sides the other way round."""
    iris = decision.source, decision.target
    is_pair = decision.subject is Subject.ENTITIES
    for sides in ((pair.source, pair.target), (pair.target, pair.source)):
        named = zip(sides, iris, strict=True)
        found = [pair.find(side, iri) for side, iri in named if iri or is_pair]
        if None not in found:
            break
    return found


def _word(side: Side, text: str) -> int | None:
    return side.word_constants.get(text, side.word_constants.get("_".join(tokenise(text))))
