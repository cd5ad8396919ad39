"""What to tell a user whose two files fit together badly."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mamba_py.alignment.model import Alignment
from mamba_py.errors import MambaWarning
from mamba_py.lexicon.forms import content_words
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.candidates.links import Links
from mamba_py.matching.description import display_name
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.task import Task
from mamba_py.ontology.languages import main_languages, main_scripts
from mamba_py.ontology.model import Entity, Kind, Scope

_NEARLY_EMPTY = 0.02
"""Of the smaller side's entities."""
_UNRELATED = 0.2
"""Of the shared IRIs that have labels. Between two releases, far fewer are renamed outright."""
_SAMPLE = 2000
_STEM = 3
_ROLES = ("source", "target")


class Coverage(NamedTuple):
    """How many of one side's entities have a partner."""

    matched: int
    read: int


def coverage(task: Task, alignment: Alignment) -> list[Coverage]:
    """Of the source, then of the target."""
    return [
        Coverage(len({cell[at] for cell in alignment}), len(side.ontology.entities))
        for at, side in enumerate((task.symbols.source, task.symbols.target))
    ]


def warn_of_misfit(task: Task) -> None:
    for message in (*_languages_apart(task), *_iris_reused(task)):
        warnings.warn(message, MambaWarning, stacklevel=3)


def why_so_few(task: Task, alignment: Alignment) -> str | None:
    """The likeliest cause of an empty or nearly empty alignment, or None if it is neither."""
    if any(side.matched > _NEARLY_EMPTY * side.read for side in coverage(task, alignment)):
        return None
    sides = dict(zip(_ROLES, (task.symbols.source, task.symbols.target), strict=True))
    only = task.settings.only
    for role, side in sides.items():
        if not side.ontology.entities:
            return f"the {role} has no class or property of its own"
        if only and (only == "classes") not in _has_classes(side):
            return f"only {only} are reported, and the {role} has none"
        if 2 * sum(map(bool, side.given)) < len(side.given):
            return (
                f"most entities of the {role} have a code and no label; "
                "if another property holds their names, give it with --label-property"
            )
    if _has_classes(task.symbols.source).isdisjoint(_has_classes(task.symbols.target)):
        return "one side has only classes, and the other only properties"
    if task.symbols.share_no_language:
        return "the two share no language"
    if task.symbols.languages.english_and_another:
        return (
            "one seems to be in English and the other not; --embeddings adds a multilingual model"
        )
    if any(not d.accepted or d.relation != "=" or "" in d[1:3] for d in task.settings.decisions):
        return "few names are alike, or the decisions rule them out"
    common = len(set(task.symbols.source.words).intersection(task.symbols.target.words))
    ones, others = (side.words for side in sides.values())
    return (
        f"few names are alike (their labels have {common:,} words in common, of {len(ones):,} and "
        f"{len(others):,}); `explain` tells why a pair is not mapped"
    )


def _has_classes(side: Side) -> set[bool]:
    """True among these if the side has a class, and False if it has a property."""
    return {entity.kind is Kind.CLASS for entity in side.ontology.entities}


def _languages_apart(task: Task) -> Iterator[str]:
    if task.symbols.share_no_language and not task.settings.embeddings:
        ones, others = (
            ", ".join(sorted(main_languages(side.ontology)))
            or f"untagged labels in {', '.join(sorted(main_scripts(side.ontology)))} script"
            for side in (task.symbols.source, task.symbols.target)
        )
        yield (
            f"the two share no language (the source has {ones}, and the target {others}), "
            "so labels match only if they are spelt alike; --embeddings adds a multilingual model"
        )


def _iris_reused(task: Task) -> Iterator[str]:
    """As when two files were saved under an editor's default namespace, or number their terms."""
    firsts, seconds = task.workspace[Links].same_iri
    rows = np.arange(0, len(firsts), 1 + len(firsts) // _SAMPLE)
    ends = zip(
        map(task.symbols.first.entity, firsts[rows]),
        map(task.symbols.second.entity, seconds[rows]),
        strict=True,
    )
    verdicts = [(one, other, _are_related(one, other)) for one, other in ends if one and other]
    judged = [verdict for verdict in verdicts if verdict[2] is not None]
    unrelated = [(one, other) for one, other, are_related in judged if not are_related]
    if unrelated and len(unrelated) >= _UNRELATED * len(judged):
        one, other = unrelated[0][:: -1 if task.symbols.swapped else 1]
        share = len(unrelated) / len(judged)
        yield (
            f"the two share {len(firsts):,} IRIs, and each is mapped to itself, but {share:.0%} of "
            f"those with labels have unrelated labels: {one.iri} is "
            f"{display_name(one)!r} and {display_name(other)!r}. If they are different things, "
            "give one file a namespace of its own"
        )


def _are_related(one: Entity, other: Entity) -> bool | None:
    """Whether their labels have a word's start in common. None if they cannot be compared."""
    ones, others = (
        [label for label in entity.labels if label.scope is not Scope.LOCAL_NAME]
        for entity in (one, other)
    )
    tags = [{label.language.partition("-")[0] for label in labels} for labels in (ones, others)]
    if not all(tags) or (tags[0].isdisjoint(tags[1]) and "" not in tags[0] | tags[1]):
        return None
    stems = [
        {word[:_STEM] for label in labels for word in content_words(tokenise(label.text))}
        for labels in (ones, others)
    ]
    return not stems[0].isdisjoint(stems[1])
