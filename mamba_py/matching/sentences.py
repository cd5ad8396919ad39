"""Atoms, weights and conflicts in plain sentences."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from mamba_py.alignment.model import Correspondence
from mamba_py.arrays import Mask
from mamba_py.matching import decided
from mamba_py.matching.description import long_name, namer
from mamba_py.matching.evidence import reasoning
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist.anchors import anchors
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.readings import Readings
from mamba_py.ontology.reasoning.spelling import spell

if TYPE_CHECKING:
    from mamba_py.matching.result import Result

_LISTED = 8
_CONFLICTS = 3
_MEANINGS = {
    "map": "{} corresponds to {}",
    "equiv_l": "the label {} means the same as {}",
    "equiv_t": "the word {} means the same as {}",
    "ignore": "the modifier {} is ignored",
    "drops": "the word {2} is left out",
}


def name(pair: Pair, constant: int) -> str:
    side = pair.side(constant)
    entity = side.entity(constant)
    return long_name(entity, side.number) if entity else f'"{side.name(constant)}"'


def both(pair: Pair, entities: Sequence[int]) -> str:
    return " and ".join(name(pair, entity) for entity in entities)


def claim(result: "Result", variable: int) -> str:
    predicate, arguments = result.problem.atom(variable)
    meaning = _MEANINGS.get(predicate, "")
    if len(arguments) < max(meaning.count("{}"), 3 * ("{2}" in meaning), 1) or not meaning:
        return f"{result.problem.spell(variable)} holds"
    return meaning.format(*(name(result.pair, constant) for constant in arguments))


def carrying(result: "Result", variable: int) -> Iterator[str]:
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


def rival(result: "Result", other: int, rule: str) -> str:
    return f"A rival won: {claim(result, other)}. By the rule {rule}, it would have to give way."


def surcharge(result: "Result", other: int, rule: str) -> str:
    return f"The rule {rule} adds to the price, because {claim(result, other)}."


def too_many(result: "Result", atoms: Sequence[int], rule: str) -> str:
    claims = " and that ".join(claim(result, atom) for atom in atoms[:_LISTED])
    return f"It would follow that {claims}, which the rule {rule} forbids."


def conflicts(result: "Result", state: Mask, variable: int) -> Iterator[str]:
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
            yield from _axioms(result.pair, [problem.atom(m).arguments for m in members.tolist()])


def forbidden(result: "Result", variable: int, rules: Sequence[str]) -> Iterator[str]:
    state, pair = result.solution.state, result.pair
    change = "Dropping" if state[variable] else "Adding"
    yield f"{change} the correspondence would break the hard rules {', '.join(rules)}."
    entities = set(result.problem.atom(variable).arguments)
    sides = [pair.side(entity) for entity in entities]
    words = {
        side.word_constants[word]
        for side, entity in zip(sides, entities, strict=True)
        for label in side.given[entity - side.start]
        for word in label.words
    }
    for decision in pair.settings.decisions:
        if not (entities | words).isdisjoint(decided.constants(pair, decision) or ()):
            yield f"A decision bears on it: {decision}."
    if not state[variable]:
        yield from conflicts(result, state | (np.arange(len(state)) == variable), variable)


def consequences(
    result: "Result",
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
    sources, targets = result.pair.source.entity_constants, result.pair.target.entity_constants
    for verb, cells in (("add", added), ("remove", removed)):
        pairs = [(sources[cell.entity1], targets[cell.entity2]) for cell in cells[:_LISTED]]
        listed = "; ".join(" = ".join(name(result.pair, e) for e in each) for each in pairs)
        more = f"; and {len(cells) - _LISTED} more" if len(cells) > _LISTED else ""
        if cells:
            yield f"It would also {verb} {listed}{more}."
    if not added and not removed:
        yield "No other correspondence would change."


def lacking(result: "Result", entities: tuple[int, int]) -> Iterator[str]:
    """Why a pair is no candidate."""
    pair = result.pair
    ones, others = (np.array([entity]) for entity in sorted(entities))
    if not pair.comparable(ones, others)[0]:
        kinds = [e.kind for entity in entities if (e := pair.side(entity).entity(entity))]
        yield f"There is no evidence for them: one is a {kinds[0]}, and the other a {kinds[1]}."
        return
    bags = pair.once(Bags)
    firsts, seconds = (bags.borne[bags.bearers == entity] for entity in (ones, others))
    firsts, seconds = np.repeat(firsts, len(seconds)), np.tile(seconds, len(firsts))
    comparable = pair.same_language(firsts, seconds)
    if not comparable.any():
        why = (
            "no label of one is in a language of the other's" if len(firsts) else "one has no label"
        )
        yield f"There is no evidence for them: {why}."
        return
    readings = Readings(pair, firsts[comparable], seconds[comparable])
    best = int(readings.overlaps.argmax())
    labels = sorted((int(readings.firsts[best]), int(readings.seconds[best])), reverse=pair.swapped)
    yield "There is no evidence for them that the rules accept."
    yield f"Their closest labels are {both(pair, labels)}."
    is_own = readings.odd_rows == best
    odd = bags.tokens[readings.odd_entries[is_own]]
    if len(alone := odd[readings.credit[is_own] == 0]):
        words = ", ".join(name(pair, word) for word in alone[:_LISTED].tolist())
        yield f"These words have no related word in the other label: {words}."
    if len(numbers := odd[bags.is_numeral[odd]]):
        yield f"The other label lacks the number {both(pair, numbers[:_LISTED].tolist())}."
    elif bags.numbers[labels[0]] != bags.numbers[labels[1]]:
        yield "Their numbers differ."
    elif not is_own.any():
        yield "The labels are equal, but too many entities bear them, or a closer pair does."
    for entity in entities:
        if (partner := int(pair.once(anchors)[entity])) >= 0 and partner not in entities:
            yield f"{name(pair, entity)} is named exactly like {name(pair, partner)}."


def _axioms(pair: Pair, cells: Sequence[Sequence[int]]) -> Iterator[str]:
    named = namer(pair.source.ontology, pair.target.ontology)
    for conflict in reasoning.conflicts(pair, *np.array(cells).T, properties=True)[:1]:
        axioms = "; ".join(spell(axiom, named) for axiom in conflict.axioms)
        stated = reasoning.subsumptions(pair)
        for cell in (stated[at - len(cells)] for at in conflict.cells if at >= len(cells)):
            yield f"A curator stated {named(cell.entity1)} {cell.relation} {named(cell.entity2)}."
        yield f"{named(conflict.entity)} would be unsatisfiable, by the axioms: {axioms}."


def _weights(result: "Result", variable: int) -> str:
    rules = ", ".join(f"{rule} {w:+.3g}" for rule, w in result.support.rules(variable).items())
    return f" ({rules})" if rules else ""


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]
