"""A conflict in plain words: the steps from the entity that it empties to the contradiction."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import NamedTuple, TypeAlias

from mamba_py.ontology.axioms import (
    Axiom,
    Disjoint,
    Domain,
    Expression,
    Intersection,
    Opaque,
    Range,
    SubClass,
    SubProperty,
    Union,
)
from mamba_py.ontology.reasoning.reasoner import Conflict
from mamba_py.ontology.reasoning.spelling import MOST_LISTED, PlainEnglish, spell
from mamba_py.ontology.vocabulary import NOTHING, THING
from mamba_py.printable import listed

_MAX_FOLLOWED_CASES = 2


class Link(NamedTuple):
    """A cell of the conflict, and a `note` to follow it."""

    one: str
    other: str
    relation: str
    is_proposed: bool = False
    note: str = ""


class _SubclassPath(NamedTuple):
    """Named classes, each a subclass of the next."""

    classes: tuple[str, ...]


_Step: TypeAlias = Link | Axiom


def chain(
    conflict: Conflict, links: Sequence[Link], name: Callable[[str], str], *, brief: bool = False
) -> list[str]:
    """A clause for each step, and one for what follows. `name` spells an IRI.

    One of a union's many cases is followed. The others' cells are listed, or if `brief` counted.
    """
    words, entity = PlainEnglish(name), conflict.entity
    steps, skipped = _split_off_other_cases(
        _in_order(entity, _trimmed(entity, [*links, *conflict.axioms]))
    )
    clauses = [_clause(words, step) for step in _with_paths(_trimmed(entity, steps))]
    if skipped:
        cells = [step for step in skipped if isinstance(step, Link)]
        count = f"{len(cells)} more correspondence{'s' * (len(cells) > 1)}"
        spelt = listed([_clause(words, cell) for cell in cells], most=len(cells))
        cause = f", through {count}" if brief else f", as {spelt}"
        clauses.append(f"the other cases clash too{cause if cells else ''}")
    subject = name(entity)
    outcome = f"nothing could be {subject}" if conflict.is_class else f"{subject} could never hold"
    return [*clauses, f"so {outcome}"]


def gist(conflict: Conflict, links: Sequence[Link], name: Callable[[str], str]) -> str:
    """The chain's end as one clause, if it only climbs to two disjoint classes. Else empty."""
    entity = conflict.entity
    steps = [x for x in _trimmed(entity, [*links, *conflict.axioms]) if not _is_plain_step_up(x)]
    match steps:
        case [Disjoint(members)] if len(members) == 2 and members == _iris(members):
            others = sorted(map(name, _iris(members) - {entity}))
            kinds = f"{'both ' * (len(others) > 1)}{listed(others)}"
            return (
                f"{name(entity)} would then be a kind of {kinds}, "
                "and one of the files says that nothing can be both"
            )
    return ""


def _is_plain_step_up(step: _Step) -> bool:
    match step:
        case Link() | SubClass(str(), str()):
            return True
    return False


def _iris(part: object) -> set[str]:
    if isinstance(part, str):
        return {part} - {THING}
    if isinstance(part, Link):
        return {part.one, part.other}
    if isinstance(part, Opaque):
        return {part.description, part.within}
    if isinstance(part, frozenset):
        return set().union(*map(_iris, part))
    if is_dataclass(part):
        return set().union(*(_iris(getattr(part, field.name)) for field in fields(part)))
    return set()


def _trimmed(entity: str, steps: list[_Step]) -> list[_Step]:
    """The steps without the members of lists that nothing else in the conflict speaks of."""
    while True:
        uses = Counter(iri for part in (entity, *steps) for iri in _iris(part))
        fewer = [_without_unused_members(step, uses) for step in steps]
        if fewer == steps:
            return steps
        steps = fewer


def _without_unused_members(step: _Step, uses: Counter[str]) -> _Step:
    def needed(members: frozenset[Expression], least: int) -> frozenset[Expression]:
        # Two restrictions on one property may clash with each other.
        within = Counter(iri for member in members for iri in _iris(member))
        kept = frozenset(m for m in members if any(uses[x] > 1 or within[x] > 1 for x in _iris(m)))
        return kept if len(kept) >= least else members

    def narrowed(part: Expression, kind: type[Union | Intersection]) -> Expression:
        if not isinstance(part, kind):
            return part
        kept = needed(part.members, 1)
        return kind(kept) if len(kept) > 1 else next(iter(kept), part)

    match step:
        case Disjoint(members):
            return Disjoint(needed(members, 2))
        case SubClass(sub, sup):
            return SubClass(narrowed(sub, Union), narrowed(sup, Intersection))
    return step


def _ends(step: _Step) -> tuple[set[str], set[str]]:
    """What a step starts from, and what it leads to."""
    match step:
        case Link(one, other):
            return {one}, {other}
        case (
            SubClass(start, end) | SubProperty(start, end) | Domain(start, end) | Range(start, end)
        ):
            return _iris(start), _iris(end)
    return _iris(step), set()


def _in_order(entity: str, steps: list[_Step]) -> list[_Step]:
    """Depth first from the entity, with each cell turned to run that way, and disjointness last."""
    last = [step for step in steps if isinstance(step, Disjoint)]
    pending = [_narrower_first(step) for step in steps if step not in last]
    ordered: list[_Step] = []
    reached = [entity]
    while pending:
        # A step that nothing leads to, as after an inverse, starts a new branch.
        at, step = next(_next_steps(reached, pending), (0, pending[0]))
        del pending[at]
        ordered.append(step)
        reached += sorted(_ends(step)[1], reverse=True)
    return ordered + last


def _split_off_other_cases(steps: list[_Step]) -> tuple[list[_Step], list[_Step]]:
    """The steps without and with those that follow only from further members of a long union.

    The member that is kept is the one that leads to the proposed cell, if there is one.
    """
    unions = (step.sup for step in steps if isinstance(step, SubClass))
    union = next(
        (x for x in unions if isinstance(x, Union) and len(x.members) > _MAX_FOLLOWED_CASES), None
    )
    if union is None:
        return steps, []
    cases: dict[Expression, list[_Step]] = {}
    for member in sorted(union.members, key=spell):
        reached, cases[member] = _iris(member), []
        for step in steps:
            starts, ends = _ends(step)
            if ends and not reached.isdisjoint(starts):
                reached |= ends
                cases[member].append(step)
    followed = max(
        cases.values(),
        key=lambda case: (any(isinstance(x, Link) and x.is_proposed for x in case), bool(case)),
    )
    skipped = [x for x in steps if x not in followed and any(x in case for case in cases.values())]
    return [step for step in steps if step not in skipped], skipped


def _with_paths(steps: list[_Step]) -> list[_Step | _SubclassPath]:
    """Each run up the hierarchy is one step."""
    found: list[_Step | _SubclassPath] = []
    for step in steps:
        match step, found[-1:]:
            case SubClass(str(sub), str(sup)), [_SubclassPath(run)] if (
                run[-1] == sub and sup != NOTHING
            ):
                found[-1] = _SubclassPath((*run, sup))
            case SubClass(str(sub), str(sup)), _ if sup != NOTHING:
                found.append(_SubclassPath((sub, sup)))
            case _:
                found.append(step)
    return found


def _narrower_first(step: _Step) -> _Step:
    if isinstance(step, Link) and step.relation == ">":
        return step._replace(one=step.other, other=step.one, relation="<")
    return step


def _next_steps(reached: list[str], pending: list[_Step]) -> Iterator[tuple[int, _Step]]:
    """Those that start from the latest IRI come first."""
    for iri in reversed(reached):
        for at, step in enumerate(pending):
            if iri in _ends(step)[0]:
                yield at, step
            elif isinstance(step, Link) and (step.other, step.relation) == (iri, "="):
                yield at, step._replace(one=step.other, other=step.one)


def _clause(words: PlainEnglish, step: _Step | _SubclassPath) -> str:
    match step:
        case _SubclassPath(classes):
            lowest, *between, highest = classes
            way = f" (by way of {listed(list(map(words.name, between)), most=MOST_LISTED)})"
            return f"{words.noun(lowest)} {words.predicate(highest)}{way if between else ''}"
        case Link(one, other, relation, is_proposed, note):
            verb = "would correspond to" if is_proposed else "corresponds to"
            verb = verb if relation == "=" else "is mapped as narrower than"
            return f"{words.name(one)} {verb} {words.name(other)}{note}"
    return words.axiom(step)
