"""`mamba-py explain`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mamba_py.cli.options import (
    Json,
    Source,
    Target,
    solving,
)
from mamba_py.cli.terminal import outcome, show, show_json, tell

if TYPE_CHECKING:
    from mamba_py.matching.explanation import Explanation, TrueAtom
    from mamba_py.matching.options import Options


@solving
def explain_command(
    source: Source,
    target: Target,
    json: Json = False,
    *,
    options: "Options",
) -> None:
    """Show which decisions about words carry which correspondences."""
    from mamba_py.matching.align import align
    from mamba_py.matching.explanation import explain

    result = align(source, target, **options)
    explanation = explain(result)
    if not json:
        show("\n".join(_lines(explanation)))
        return
    show_json(explanation.as_json())
    if not result.optimal:
        tell(outcome(result.objective, result.optimal, result.gap))


def _lines(explanation: "Explanation") -> Iterator[str]:
    shown = set()
    for decision in explanation.decisions:
        count = len(decision.carries)
        carries = f"{count} correspondence{'s' * (count != 1)}"
        if decision.atom:
            yield f"{_line(decision.atom, 0)}  carries {carries}"
            shown.add(decision.atom.text)
        else:
            yield f"{carries} with no decision about words"
        for carried in decision.carries:
            yield _line(carried.correspondence, 1)
            yield from (_line(atom, 2) for atom in carried.through)
            shown.update(atom.text for atom in (carried.correspondence, *carried.through))
        yield ""
    others = [_line(atom, 1) for atom in explanation.atoms if atom.text not in shown]
    others += [f"{weight:+7.3f}    {rule}" for rule, weight in explanation.other_rules.items()]
    if others:
        yield from ("Also true, and carrying no correspondence", *others, "")
    yield outcome(explanation.objective, explanation.optimal, explanation.gap)


def _line(atom: "TrueAtom", depth: int) -> str:
    several = len(atom.rules) > 1
    rules = ", ".join(f"{name} {w:+.3g}" if several else name for name, w in atom.rules.items())
    return f"{atom.weight:+7.3f}  {'  ' * depth}{atom.text}{f'  [{rules}]' if rules else ''}"
