"""A curator's decisions, as constants.

Each kind of decision is a value of its own, so that a new decision leaves alone all the evidence
that rests on the other kinds. Pairs run from the first side to the second.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mamba_py.alignment.content import Correspondence
from mamba_py.arrays import Ints, Mask, Pairs, among, mark
from mamba_py.lexicon.numbers import with_plain_numbers
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.placement import Placement
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.symbols.table import Symbols


class Resolver:
    """Finds the constants that a decision names."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols

    @cached_property
    def placement(self) -> Placement:
        return Placement(self._symbols.source.ontology, self._symbols.target.ontology)

    def constants(self, decision: Decision) -> tuple[int, ...] | None:
        """None if an ontology lacks what the decision names."""
        sides = self._symbols.source, self._symbols.target
        if decision.is_on_entities:
            cell = self.placement.cell(decision)
            named = zip(sides, cell[:2] if cell else ("", ""), strict=True)
            found = [side.entity_constants.get(iri) for side, iri in named if iri]
        else:
            named = zip(sides, decision[1:3], strict=True)
            found = [_word(side, word) for side, word in named if word]
        known = sorted(constant for constant in found if constant is not None)
        is_pair = decision.subject in (Subject.ENTITIES, Subject.WORDS)
        return tuple(known) if len(known) == 1 + is_pair else None

    def all(self, decisions: Iterable[Decision]) -> frozenset[tuple[int, ...]]:
        return frozenset(filter(None, map(self.constants, decisions)))

    def stated(self, decisions: Decisions) -> dict[Decision, Correspondence]:
        """Each accepted decision on two known entities, with its cell from source to target."""
        known = filter(self.constants, _on(decisions, Subject.ENTITIES, accepted=True))
        return {each: cell for each in known if (cell := self.placement.cell(each))}


@dataclass(init=False)
class EntityDecisions:
    accepted: frozenset[tuple[int, ...]]
    rejected: frozenset[tuple[int, ...]]
    """To call one entity broader than another, or only close to it, rejects their equivalence."""
    without_match: frozenset[tuple[int, ...]]

    def __init__(self, symbols: Symbols, resolver: Resolver, decisions: Decisions) -> None:
        self._size = len(symbols)
        affirmed, denied = (_on(decisions, Subject.ENTITIES, accepted=x) for x in (True, False))
        self.accepted = resolver.all(each for each in affirmed if each.relation == "=")
        self.rejected = resolver.all(each for each in affirmed) - self.accepted
        self.rejected |= resolver.all(each for each in denied if each.relation == "=")
        self.without_match = resolver.all(_on(decisions, Subject.NO_MATCH, accepted=True))

    def __bool__(self) -> bool:
        return bool(self.accepted or self.rejected or self.without_match)

    def forbid(self, firsts: Ints, seconds: Ints) -> Mask:
        """Whether a decision rules out each of these pairs."""
        ones, others = as_pairs(self.rejected)
        is_alone = mark(as_column(self.without_match), self._size)
        is_rejected = among(ones * self._size + others, firsts * self._size + seconds)
        forbidden: Mask = is_rejected | is_alone[firsts] | is_alone[seconds]
        return forbidden


@dataclass(init=False)
class Subsumptions:
    """The broad and narrow matches that a curator stated, which hold beside any alignment."""

    cells: list[Correspondence]

    def __init__(self, resolver: Resolver, decisions: Decisions) -> None:
        stated = resolver.stated(decisions).values()
        self.cells = sorted({cell for cell in stated if cell.relation in ("<", ">")})


@dataclass(init=False)
class AcceptedWords:
    pairs: frozenset[tuple[int, ...]]

    def __init__(self, resolver: Resolver, decisions: Decisions) -> None:
        self.pairs = resolver.all(_on(decisions, Subject.WORDS, accepted=True))


@dataclass(init=False)
class RejectedWords:
    pairs: frozenset[tuple[int, ...]]

    def __init__(self, resolver: Resolver, decisions: Decisions) -> None:
        self.pairs = resolver.all(_on(decisions, Subject.WORDS, accepted=False))


@dataclass(init=False)
class ModifierDecisions:
    ignored: frozenset[tuple[int, ...]]
    kept: frozenset[tuple[int, ...]]

    def __init__(self, resolver: Resolver, decisions: Decisions) -> None:
        self.ignored = resolver.all(_on(decisions, Subject.MODIFIER, accepted=True))
        self.kept = resolver.all(_on(decisions, Subject.MODIFIER, accepted=False))


def as_pairs(decided: Iterable[tuple[int, ...]]) -> Pairs:
    firsts, seconds = np.array(sorted(decided), np.int64).reshape(-1, 2).T
    return firsts, seconds


def as_column(decided: Iterable[tuple[int, ...]]) -> Ints:
    return np.array(sorted(decided), np.int64).ravel()


def _on(decisions: Decisions, subject: Subject, *, accepted: bool) -> list[Decision]:
    return [each for each in decisions if (each.subject, each.accepted) == (subject, accepted)]


def _word(side: Side, text: str) -> int | None:
    """Labels may have the word in another form: `on` as `ON`, or `2.50` as `2.5`."""
    plain = "_".join(tokenise(text))
    forms = (text, plain, plain.upper(), with_plain_numbers((plain, "g"))[0])
    return next((side.word_constants[x] for x in forms if x in side.word_constants), None)
