"""The words and labels on which the correspondences of a result rest."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from mamba_py.matching.decisions import Subject
from mamba_py.matching.symbols.labels import NormalisedLabel
from mamba_py.matching.symbols.table import Symbols
from mamba_py.result import Result
from mamba_py.web.topics import Topic

_WORD_ATOMS = {
    "equiv_t": (Subject.WORDS, slice(2)),
    "ignore": (Subject.MODIFIER, slice(1)),
    "drops": (Subject.MODIFIER, slice(-1, None)),
}
"""By predicate, the decision that overrules an atom, and which of its arguments are words."""


def carried_by_words(result: Result) -> dict[Topic, Collection[Topic]]:
    """The true atoms about words, the dearest first, with the correspondences on each.

    `Result.explain` has the same, but spells every atom, which is slow for a large pair.
    """
    problem, support = result.problem, result.support
    topics: dict[int, Topic] = {}
    weights: dict[Topic, float] = defaultdict(float)
    for predicate, (subject, words) in _WORD_ATOMS.items():
        if candidates := problem.candidates.get(predicate):
            variables = candidates.variables
            for variable in variables[result.solution.state[variables]].tolist():
                arguments = problem.atom(variable).arguments[words]
                topics[variable] = topic_of(result.symbols, subject, arguments)
                weights[topics[variable]] += support.weights[variable]
    carried: dict[Topic, dict[Topic, None]] = {topic: {} for topic in weights}
    pairs = [Topic.pair(*cell[:2]) for cell in result.correspondences.values()]
    positions, atoms = support.grounds(np.array(list(result.correspondences), np.int64))
    for position, atom in zip(positions.tolist(), atoms.tolist(), strict=True):
        if atom in topics:
            carried[topics[atom]][pairs[position]] = None
    order = sorted(carried, key=lambda t: (t.source == t.target, weights[t], -len(carried[t])))
    return {topic: carried[topic] for topic in order}


def matched_labels(
    result: Result, pair: Topic
) -> tuple[list[NormalisedLabel], list[NormalisedLabel]]:
    """Of the source and of the target, the labels by which two entities are mapped, if they are."""
    symbols, problem = result.symbols, result.problem
    ends = [
        symbols.source.entity_constants[pair.source],
        symbols.target.entity_constants[pair.target],
    ]
    variable = problem.variable("map", ends)
    found: tuple[list[NormalisedLabel], list[NormalisedLabel]] = [], []
    if variable is not None and result.solution.state[variable]:
        for atom in map(problem.atom, result.support.grounds(np.array([variable]))[1].tolist()):
            for constant in atom.arguments if atom.predicate == "equiv_l" else ():
                side = symbols.side(constant)
                found[side is symbols.target].append(side.labels[constant - side.label_start])
    return found


def topic_of(symbols: Symbols, subject: Subject, constants: Sequence[int]) -> Topic:
    names = ["", ""]
    for constant in constants:
        side = symbols.side(constant)
        entity = side.entity(constant)
        names[side is symbols.target] = (
            entity.iri if entity else side.words[constant - side.word_start]
        )
    return Topic(subject, *names)
