"""A curator's decisions as evidence."""

from functools import partial

from mamba_py.logic.evidence import Table
from mamba_py.matching import decided
from mamba_py.matching.decisions import Subject
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import kin


def _pairs(subject: Subject, pair: Pair, *, accepted: bool) -> Table:
    return pair.across(*decided.pairs(pair, subject, accepted=accepted))


def _forms(pair: Pair, *, accepted: bool) -> Table:
    return pair.across(*kin.decided_forms(pair, accepted=accepted))


def _modifiers(pair: Pair, *, accepted: bool) -> Table:
    return Table(decided.modifiers(pair, accepted=accepted))


_ENTITIES, _WORDS = ("entity", "entity"), ("token", "token")
PROVIDERS = tuple(
    provider
    for name, accepted in (("accepted", True), ("rejected", False))
    for provider in (
        Provider(name, _ENTITIES, partial(_pairs, Subject.ENTITIES, accepted=accepted)),
        Provider(f"{name}Words", _WORDS, partial(_pairs, Subject.WORDS, accepted=accepted)),
        Provider(f"{name}Forms", _WORDS, partial(_forms, accepted=accepted)),
        Provider(f"{name}Ignore", ("token",), partial(_modifiers, accepted=accepted)),
    )
)
