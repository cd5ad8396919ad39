"""Atoms, weights and conflicts in plain sentences."""

from collections.abc import Iterator, Sequence

import numpy as np

from mamba_py.alignment.content import Correspondence
from mamba_py.arrays import Mask
from mamba_py.matching.description import long_name, namer
from mamba_py.matching.evidence.reasoning import Conflicts
from mamba_py.matching.state import MapState
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.reasoning.spelling import spell

_LISTED = 8
_CONFLICTS = 3
_MEANINGS = {
    "map": "{} corresponds to {}",
    "equiv_l": "the label {} means the same as {}",
    "equiv_t": "the word {} means the same as {}",
    "ignore": "the modifier {} is ignored",
    "drops": "the word {2} is left out",
}


def name(symbols: Symbols, constant: int) -> str:
    side = symbols.side(constant)
    entity = side.entity(constant)
    return long_name(entity, side.number) if entity else f'"{side.name(constant)}"'


def both(symbols: Symbols, entities: Sequence[int]) -> str:
    return " and ".join(name(symbols, entity) for entity in entities)


def claim(result: MapState, variable: int) -> str:
    predicate, arguments = result.problem.atom(variable)
    meaning = _MEANINGS.get(predicate, "")
    if len(arguments) < max(meaning.count("{}"), 3 * ("{2}" in meaning), 1) or not meaning:
        return f"{result.problem.spell(variable)} holds"
    return meaning.format(*(name(result.symbols, constant) for constant in arguments))


def carrying(result: MapState, variable: int) -> Iterator[str]:
    """The atoms that a true correspondence rests on, and the rules that weigh each."""
    _, atoms = result.support.grounds(np.array([variable]))
    _, used = result.support.grounds(result.mapped)
    order = {"equiv_l": 0, "equiv_t": 1}
    for atom in sorted(
        atoms.tolist(), key=lambda a: order.get(result.problem.atom(a).predicate, 2)
    ):
        others = int((used == atom).sum()) - 1
        shared = (
            f" {others} other correspondence{'s rest' if others > 1 else ' rests'} on that too."
        )
        yield f"{_sentence(claim(result, atom))}{_weights(result, atom)}.{shared * bool(others)}"
    weights = result.support.weights
    yield f"The correspondence itself adds {weights[variable]:+.3g}{_weights(result, variable)}."
    whole = weights[[variable, *atoms]].sum()
    yield f"Together, with shared decisions in full, that is {whole:+.3g}."


def rival(result: MapState, other: int, rule: str) -> str:
    return f"A rival won: {claim(result, other)}. By the rule {rule}, it would have to give way."


def surcharge(result: MapState, other: int, rule: str) -> str:
    return f"The rule {rule} adds to the price, because {claim(result, other)}."


def too_many(result: MapState, atoms: Sequence[int], rule: str) -> str:
    claims = " and that ".join(claim(result, atom) for atom in atoms[:_LISTED])
    return f"It would follow that {claims}, which the rule {rule} forbids."


def conflicts(result: MapState, state: Mask, variable: int) -> Iterator[str]:
    """The conflicts that one atom would have with the others of the state."""
    problem = result.problem
    found = [
        (problem.program.rules[rule], literals[rows == row] >> 1)
        for rule, rows, literals, _ in problem.conflicts(state)
        for row in rows[literals == 2 * variable].tolist()
    ]
    for rule, members in found[:_CONFLICTS]:
        others = " and ".join(claim(result, m) for m in members.tolist() if m != variable)
        yield (
            f"A logical conflict: the rule {rule.name} forbids it"
            f"{f' as long as {others}' if others else ''}."
        )
        if all(problem.atom(member).predicate == "map" for member in members.tolist()):
            yield from _axioms(result, [problem.atom(m).arguments for m in members.tolist()])


def forbidden(result: MapState, variable: int, rules: Sequence[str]) -> Iterator[str]:
    state, symbols = result.solution.state, result.symbols
    change = "Dropping" if state[variable] else "Adding"
    yield f"{change} the correspondence would break the hard rules {', '.join(rules)}."
    entities = set(result.problem.atom(variable).arguments)
    sides = [symbols.side(entity) for entity in entities]
    words = {
        side.word_constants[word]
        for side, entity in zip(sides, entities, strict=True)
        for label in side.given[entity - side.start]
        for word in label.words
    }
    for decision in result.task.settings.decisions:
        if not (entities | words).isdisjoint(
            result.task.workspace[Resolver].constants(decision) or ()
        ):
            yield f"A decision bears on it: {decision}."
    if not state[variable]:
        yield from conflicts(result, state | (np.arange(len(state)) == variable), variable)


def consequences(
    result: MapState,
    mapped: bool,
    change: float,
    added: Sequence[Correspondence],
    removed: Sequence[Correspondence],
    *,
    exact: bool,
) -> Iterator[str]:
    act = "Forbidding" if mapped else "Forcing"
    effect = (
        f"would lower the objective by {-change:.3g}"
        if change
        else "would leave the objective as it is"
    )
    caveat = "" if exact else ", as far as the search got within the time limit"
    yield f"{act} the correspondence {effect}{caveat}."
    sources, targets = (
        result.symbols.source.entity_constants,
        result.symbols.target.entity_constants,
    )
    for verb, cells in (("add", added), ("remove", removed)):
        pairs = [(sources[cell.entity1], targets[cell.entity2]) for cell in cells[:_LISTED]]
        listed = "; ".join(" = ".join(name(result.symbols, e) for e in each) for each in pairs)
        more = f"; and {len(cells) - _LISTED} more" if len(cells) > _LISTED else ""
        if cells:
            yield f"It would also {verb} {listed}{more}."
    if not added and not removed:
        yield "No other correspondence would change."


def _axioms(result: MapState, cells: Sequence[Sequence[int]]) -> Iterator[str]:
    symbols, reasoning = result.symbols, result.task.workspace[Conflicts]
    named = namer(symbols.source.ontology, symbols.target.ontology)
    for conflict in reasoning.among(*np.array(cells).T, properties=True)[:1]:
        axioms = "; ".join(spell(axiom, named) for axiom in conflict.axioms)
        stated = reasoning.stated
        for cell in (stated[at - len(cells)] for at in conflict.cells if at >= len(cells)):
            yield f"A curator stated {named(cell.entity1)} {cell.relation} {named(cell.entity2)}."
        yield f"{named(conflict.entity)} would be unsatisfiable, by the axioms: {axioms}."


def _weights(result: MapState, variable: int) -> str:
    rules = ", ".join(f"{rule} {w:+.3g}" for rule, w in result.support.rules(variable).items())
    return f" ({rules})" if rules else ""


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]
