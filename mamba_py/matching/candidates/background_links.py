"""The pairs of entities that a background's term brings together, and those that it holds apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress, product
from typing import NamedTuple

from mamba_py.matching.candidates.background_terms import BackgroundTerms, Tie
from mamba_py.matching.candidates.comparability import Kinds
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.symbols.decided import as_pairs
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Entity


class End(NamedTuple):
    """An entity at one end of a link, with its term."""

    tie: Tie
    is_outdone: bool
    """The entity has a closer term, or the term a closer entity on this side."""
    rivals: int
    """How many further terms of the entity, and entities of the term, are as close."""
    term: int
    entity: int


class BackgroundLinks:
    """`ends` has the closest link of each pair, by its entity of the first and the second side."""

    def __init__(
        self, symbols: Symbols, background: BackgroundTerms, kinds: Kinds, criteria: Criteria
    ) -> None:
        self._background = background
        found: dict[tuple[int, int], tuple[End, End]] = {}
        firsts, seconds = (self._ends(side.start, side.end) for side in symbols.sides)
        for term, ones in firsts.items():
            others = [end for same in self._same(term) for end in seconds.get(same, ())]
            if len(ones) * len(others) <= criteria.most_pairs["linkedByBackground"]:
                for link in product(ones, others):
                    pair = link[0].entity, link[1].entity
                    found[pair] = min(link, found.get(pair, link), key=_distance)
        kept = compress(sorted(found), kinds.are_comparable(*as_pairs(found)))
        self.ends = {pair: found[pair] for pair in kept}
        self.pairs = as_pairs(self.ends)

    def different_terms(self, first: int, second: int) -> tuple[int, int] | None:
        """Two terms of one background that the entities surely are, if no synonym joins them."""
        ties = self._background.ties
        if first not in ties or second not in ties:
            return None
        if any(same in ties[second] for term in ties[first] for same in self._same(term)):
            return None
        ones, others = (dict(self._sure_terms(entity)) for entity in (first, second))
        return next(((ones[at], others[at]) for at in sorted(ones) if at in others), None)

    def terms_of(self, one: int, other: int) -> list[Entity]:
        """Those that link two entities, or else the two that they are, in the entities' order."""
        first, second = sorted((one, other))
        link = self.ends.get((first, second))
        terms = [end.term for end in link] if link else self.different_terms(first, second) or ()
        found = [self._background.terms[term] for term in terms][:: 1 if one < other else -1]
        return list({term.iri: term for term in found}.values())

    def _same(self, term: int) -> list[int]:
        return [term, *sorted(self._background.equivalents.get(term, ()))]

    def _by_background(self, entity: int) -> dict[int, dict[int, Tie]]:
        found: dict[int, dict[int, Tie]] = defaultdict(dict)
        for term, tie in self._background.ties[entity].items():
            found[self._background.background_of[term]][term] = tie
        return found

    def _sure_terms(self, entity: int) -> Iterator[tuple[int, int]]:
        """Each background in which the entity's name or identifier is of just one term."""
        for background, ties in self._by_background(entity).items():
            if len(exact := [term for term, tie in ties.items() if tie.is_exact]) == 1:
                yield background, exact[0]

    def _ends(self, start: int, end: int) -> dict[int, list[End]]:
        """For each term, the entities of one side that are tied to it."""
        entities = [entity for entity in self._background.ties if start <= entity < end]
        ties_of_term: dict[int, Counter[Tie]] = defaultdict(Counter)
        for entity in entities:
            for term, tie in self._background.ties[entity].items():
                ties_of_term[term][tie] += 1
        found = defaultdict(list)
        for entity in entities:
            for ties in self._by_background(entity).values():
                own = Counter(ties.values())
                for term, tie in ties.items():
                    is_outdone = min(*own, *ties_of_term[term]) < tie
                    rivals = own[tie] + ties_of_term[term][tie] - 2
                    found[term].append(End(tie, is_outdone, rivals, term, entity))
        return found


def _distance(link: tuple[End, End]) -> tuple[object, ...]:
    one, other = link
    return one.is_outdone + other.is_outdone, max(one.tie, other.tie), link
