"""The true hidden atoms of a result, and which word decision carries which correspondences."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Any

import numpy as np

from mamba_py.explanation.reasons import Reasons
from mamba_py.lexicon.tokens import tokenise
from mamba_py.logic.wording import Stance
from mamba_py.matching.phrasing import Phrasing
from mamba_py.matching.state import MapState
from mamba_py.printable import counted


@dataclass(frozen=True)
class TrueAtom:
    """`arguments` has entities as IRIs; `text` has them as `1#Paper`, as a rule file does."""

    predicate: str
    arguments: tuple[str, ...]
    text: str
    weight: float
    rules: Mapping[str, float]
    variable: int = field(repr=False)


@dataclass(frozen=True)
class Carried:
    """A correspondence, and the atoms between it and a word decision."""

    correspondence: TrueAtom
    through: tuple[TrueAtom, ...]


@dataclass(frozen=True)
class WordDecision:
    """An atom about words. None stands for the correspondences that need no such atom."""

    atom: TrueAtom | None
    carries: tuple[Carried, ...]


@dataclass(frozen=True)
class Explanation:
    """The dearest word decisions come first. `other_rules` weigh no single atom."""

    objective: float
    optimal: bool
    gap: float
    atoms: tuple[TrueAtom, ...]
    decisions: tuple[WordDecision, ...]
    other_rules: Mapping[str, float]
    _result: MapState = field(repr=False, compare=False)

    def __str__(self) -> str:
        """The correspondences in plain words, under what each takes words to mean."""
        return "\n\n".join(self._groups()) or "There are no correspondences to show."

    def _groups(self) -> Iterator[str]:
        phrasing = Phrasing(self._result.task, self._result.problem)
        reasons = Reasons(self._result, phrasing)

        def group(title: str, pairs: Collection[tuple[str, ...]]) -> str:
            count = counted(len(pairs), "correspondence")
            lines = sorted((f"  {phrasing.names.pair(*pair)}" for pair in pairs), key=str.casefold)
            return "\n".join((f"{phrasing.sentence(title)[:-1]} ({count}):", *lines))

        rest = {c.correspondence.arguments for d in self.decisions for c in d.carries}
        everything = len(rest)
        for decision in self.decisions:
            atom = decision.atom
            if atom and (said := list(reasons.weighing(atom.variable))):
                best = max(said, key=lambda reason: (reason.stance is Stance.FOR, reason.rank))
                pairs = {each.correspondence.arguments for each in decision.carries}
                rest -= pairs
                yield group(best.clause, pairs)
        if rest:
            rests = "these rest" if len(rest) == everything else "the others rest"
            yield group(f"{rests} on equal words or on other evidence", rest)

    def filtered(self, predicates: Collection[str] = (), word: str | None = None) -> "Explanation":
        """Only the atoms of these predicates, and only those that have the word or rest on it."""
        wanted = tokenise(word.removeprefix("1:").removeprefix("2:")) if word else ()

        def has_word(atom: TrueAtom) -> bool:
            return set(wanted) <= set(tokenise(atom.text.partition("(")[2]))

        decisions = tuple(d for d in self.decisions if not word or (d.atom and has_word(d.atom)))
        carried = {
            a.text for d in decisions for c in d.carries for a in (c.correspondence, *c.through)
        }
        atoms = tuple(
            atom
            for atom in self.atoms
            if (not predicates or atom.predicate in predicates)
            and (has_word(atom) or atom.text in carried)
        )
        kept = {atom.text for atom in atoms}
        decisions = tuple(
            d for d in decisions if (d.atom.text in kept if d.atom else not predicates)
        )
        return replace(self, atoms=atoms, decisions=decisions, other_rules={})

    def as_json(self) -> dict[str, Any]:
        carried = {
            decision.atom.text: [list(each.correspondence.arguments) for each in decision.carries]
            for decision in self.decisions
            if decision.atom
        }
        atoms = [
            {
                "predicate": atom.predicate,
                "arguments": list(atom.arguments),
                "weight": atom.weight,
                "rules": dict(atom.rules),
                **({"carries": carried[atom.text]} if atom.text in carried else {}),
            }
            for atom in self.atoms
        ]
        return {
            "objective": self.objective,
            "optimal": self.optimal,
            "gap": self.gap if isfinite(self.gap) else None,
            "atoms": atoms,
            "other_rules": dict(self.other_rules),
        }


def explanation_of(result: MapState) -> Explanation:
    """The atoms behind an alignment. Without `only`, their weights add up to the objective."""
    problem = result.problem
    grounds = _grounds(result, list(result.correspondences))
    if result.only or result.task.scope.is_limited:
        variables = sorted(set(grounds).union(*grounds.values()))
    else:
        variables = np.flatnonzero(result.solution.state[: problem.first_gate])[1:].tolist()
    atoms = {variable: _true_atom(result, variable) for variable in variables}

    def is_about_words(variable: int) -> bool:
        return set(problem.program.predicates[atoms[variable].predicate].types) == {"token"}

    below = _grounds(result, sorted(set().union(*grounds.values())))
    carried: dict[int | None, list[Carried]] = defaultdict(list)
    for variable, needed in grounds.items():
        between = [atom for atom in needed if not is_about_words(atom)]
        words: list[int | None] = [atom for atom in needed if atom not in between]
        for word in words or [None]:
            through = [atoms[a] for a in between if word is None or word in below[a]]
            carried[word].append(Carried(atoms[variable], tuple(reversed(through))))
    decisions = sorted(
        (WordDecision(None if w is None else atoms[w], tuple(c)) for w, c in carried.items()),
        key=lambda d: (d.atom.weight, -len(d.carries), d.atom.text) if d.atom else (np.inf, 0, ""),
    )
    return Explanation(
        result.objective,
        result.optimal,
        result.gap,
        tuple(sorted(atoms.values(), key=lambda atom: (atom.predicate, atom.arguments))),
        tuple(decisions),
        result.support.rules(0),
        result,
    )


def _grounds(result: MapState, variables: list[int]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {variable: [] for variable in variables}
    positions, atoms = result.support.grounds(np.array(variables, np.int64))
    for position, atom in zip(positions.tolist(), atoms.tolist(), strict=True):
        found[variables[position]].append(atom)
    return found


def _true_atom(result: MapState, variable: int) -> TrueAtom:
    problem = result.problem
    predicate, constants = problem.atom(variable)
    arguments = tuple(
        result.symbols.iri(c) if c < len(result.symbols) else problem.names[c] for c in constants
    )
    weight = float(result.support.weights[variable])
    return TrueAtom(
        predicate,
        arguments,
        problem.spell(variable),
        weight,
        result.support.rules(variable),
        variable,
    )
