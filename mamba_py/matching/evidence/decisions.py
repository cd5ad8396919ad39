"""A curator's decisions as evidence."""

from functools import partial

import numpy as np

from mamba_py.arrays import chain
from mamba_py.logic.evidence import Table
from mamba_py.matching import decided
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import kin


def _accepted(pair: Pair) -> Table:
    return pair.across(*decided.equivalences(pair, accepted=True))


def _rejected(pair: Pair) -> Table:
    """Rules that do not know `noMatch` are told of each pair that it rejects."""
    found = [decided.equivalences(pair, accepted=False)]
    if "noMatch" not in pair.declared:
        for entity in decided.without_match(pair).tolist():
            opposite = pair.second if pair.side(entity) is pair.first else pair.first
            others = np.arange(opposite.start, opposite.label_start)
            found.append((np.minimum(entity, others), np.maximum(entity, others)))
    return pair.across(*map(chain, zip(*found, strict=True)))


def _words(pair: Pair, *, accepted: bool) -> Table:
    return pair.across(*decided.words(pair, accepted=accepted))


def _forms(pair: Pair, *, accepted: bool) -> Table:
    return pair.across(*kin.decided_forms(pair, accepted=accepted))


def _modifiers(pair: Pair, *, accepted: bool) -> Table:
    return Table(decided.modifiers(pair, accepted=accepted))


_ENTITIES, _WORDS = ("entity", "entity"), ("token", "token")
PROVIDERS = (
    Provider("accepted", _ENTITIES, _accepted),
    Provider("rejected", _ENTITIES, _rejected),
    Provider("noMatch", ("entity",), lambda pair: Table(decided.without_match(pair))),
    Provider("acceptedWords", _WORDS, partial(_words, accepted=True)),
    Provider("rejectedWords", _WORDS, partial(_words, accepted=False)),
    Provider("acceptedForms", _WORDS, partial(_forms, accepted=True)),
    Provider("rejectedForms", _WORDS, partial(_forms, accepted=False)),
    Provider("acceptedIgnore", ("token",), partial(_modifiers, accepted=True)),
    Provider("rejectedIgnore", ("token",), partial(_modifiers, accepted=False)),
)
