"""`mamba-py explain`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from mamba_py.cli.options import (
    JsonOption,
    SourceArgument,
    TargetArgument,
    head_start,
    solving,
)
from mamba_py.cli.terminal import outcome, show, show_json, tell
from mamba_py.memory import collector_retired
from mamba_py.printable import counted

if TYPE_CHECKING:
    from mamba_py.explanation.atoms import Explanation, TrueAtom
    from mamba_py.options import Options


@solving
def explain_command(
    source: SourceArgument,
    target: TargetArgument,
    entities: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ENTITY1 ENTITY2]", help="IRIs, CURIEs, names or labels."),
    ] = None,
    predicate: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Show only the atoms of this predicate. Repeatable."),
    ] = None,
    word: Annotated[
        str | None,
        typer.Option("--word", metavar="WORD", help="Show only what has or rests on this word."),
    ] = None,
    alignment: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Explain this alignment: its objective, or what it breaks."
        ),
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Show the weights and the names of the rules.")
    ] = False,
    json: JsonOption = False,
    *,
    options: "Options",
) -> None:
    """Show which words carry the alignment, or why two entities are mapped or not."""
    collector_retired()
    if entities and (len(entities) != 2 or predicate or word or alignment):
        raise typer.BadParameter("give two entities, and no --predicate, --word or --alignment")
    with head_start(source, target, options):
        from mamba_py.aligner import align

        result = align(source, target, **options)
    if entities:
        answer = result.why(*entities)
        return show_json(answer.as_json()) if json else show(answer.text(details=details))
    verdict = {}
    if alignment:
        appraisal = result.appraise(alignment)
        if appraisal.result is None:
            return show_json(appraisal.as_json()) if json else show(str(appraisal))
        result, verdict = appraisal.result, appraisal.as_json()
    for name in set(predicate or ()) - result.problem.candidates.keys():
        raise typer.BadParameter(f"{name} is not one of {', '.join(result.problem.candidates)}")
    explanation = result.explain()
    if predicate or word:
        explanation = explanation.filtered(predicate or (), word)
    summary = outcome(result.objective, result.optimal, result.gap)
    if not json and (details or predicate):
        lines = [_line(atom, 0) for atom in explanation.atoms] if predicate else _lines(explanation)
        return show("\n".join([*lines, str(appraisal) if alignment else summary]))
    if not result.optimal:
        tell(summary)
    if json:
        return show_json(explanation.as_json() | verdict)
    return show(f"{explanation}\n\n{appraisal}" if alignment else str(explanation))


def _lines(explanation: "Explanation") -> Iterator[str]:
    shown = set()
    for decision in explanation.decisions:
        carries = counted(len(decision.carries), "correspondence")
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


def _line(atom: "TrueAtom", depth: int) -> str:
    several = len(atom.rules) > 1
    rules = ", ".join(f"{name} {w:+.3g}" if several else name for name, w in atom.rules.items())
    return f"{atom.weight:+7.3f}  {'  ' * depth}{atom.text}{f'  [{rules}]' if rules else ''}"
