"""The weights and rule names behind an answer, for whoever edits the rules."""

from collections.abc import Iterator, Sequence

import numpy as np

from mamba_py.matching.state import MapState
from mamba_py.printable import counted


def weights(result: MapState, variable: int) -> Iterator[str]:
    """A true correspondence and the atoms that it rests on, with the rules that weigh each."""
    support = result.support
    _, atoms = support.grounds(np.array([variable]))
    _, used = support.grounds(result.mapped)
    for atom in (variable, *reversed(atoms.tolist())):
        rules = ", ".join(f"{rule} {weight:+.3g}" for rule, weight in support.rules(atom).items())
        others = int((used == atom).sum()) - 1
        shared = f", shared with {counted(others, 'other correspondence')}" * (others > 0)
        line = f"{result.problem.spell(atom)}: {support.weights[atom]:+.3g}"
        yield line + f" ({rules})" * bool(rules) + shared
    yield f"Together, with shared atoms in full: {support.weights[[variable, *atoms]].sum():+.3g}."


def in_the_way(result: MapState, rule: str, atoms: Sequence[int]) -> str:
    spelt = " and ".join(map(result.problem.spell, atoms))
    return f"The rule {rule} {f'sets it against {spelt}' if atoms else 'forbids it'}."


def broken(mapped: bool, rules: Sequence[str]) -> str:
    change = "Dropping" if mapped else "Adding"
    return f"{change} the correspondence would break the hard rules {', '.join(rules)}."


def change_of_objective(mapped: bool, change: float, *, exact: bool) -> str:
    effect = f"lower the objective by {-change:.3g}" if change else "leave the objective as it is"
    caveat = "" if exact else ", as far as the search got within the time limit"
    return f"{'Forbidding' if mapped else 'Forcing'} the correspondence would {effect}{caveat}."
