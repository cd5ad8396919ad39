"""An entity's labels as sequences of words, and the rewordings that follow from them."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from mamba_py.lexicon.derived import of_inverted, without_class_name
from mamba_py.lexicon.rewording import Words, acronyms, compounds, splits
from mamba_py.lexicon.tokens import tokenise
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Entity, Scope


class Form(IntEnum):
    AS_GIVEN = 0
    COMPOUND = 1
    ACRONYM = 2


class NormalisedLabel(NamedTuple):
    """A label's words, and its language without the region. A local name counts as preferred."""

    words: Words
    language: str
    scope: Scope
    form: Form = Form.AS_GIVEN

    def __str__(self) -> str:
        scope = f"{self.scope.name} synonym" if self.scope else ""
        notes = ", ".join(filter(None, (scope, self.form.name if self.form else ""))).lower()
        language = f"@{self.language}" if self.language else ""
        return f"{' '.join(self.words)}{language}{f' ({notes})' if notes else ''}"


def normalised_labels(entity: Entity) -> list[NormalisedLabel]:
    scopes: dict[tuple[Words, str], Scope] = {}
    for text, language, scope in entity.labels:
        if words := tokenise(text):
            key = words, language.partition("-")[0]
            scope = Scope.PREFERRED if scope is Scope.LOCAL_NAME else scope
            if key not in scopes or scope < scopes[key]:
                scopes[key] = scope
    # An untagged label matches in every language, so the same words with a tag may add nothing.
    return [
        NormalisedLabel(words, language, scope)
        for (words, language), scope in scopes.items()
        if not language or scopes.get((words, ""), scope + 1) > scope
    ]


def derived_labels(
    given: Sequence[Sequence[NormalisedLabel]], hierarchy: Hierarchy
) -> list[list[NormalisedLabel]]:
    """For each entity, the alternative labels of the MAMBA paper's section 5."""

    def derive(entity: int) -> Iterator[NormalisedLabel]:
        classes = (*hierarchy.domains[entity], *hierarchy.ranges[entity])
        names = [label.words for named in classes for label in given[named]]
        for label in given[entity]:
            shorter = (without_class_name(label.words, name) for name in names)
            for words in (of_inverted(label.words), *shorter):
                if words and label._replace(words=words) not in given[entity]:
                    yield label._replace(words=words)

    return [list(derive(entity)) for entity in range(len(given))]


def reworded_labels(
    given: Sequence[Sequence[NormalisedLabel]],
    opposite: Sequence[Sequence[NormalisedLabel]],
    longest: Mapping[str, float],
) -> list[list[NormalisedLabel]]:
    """For each entity, its labels with the compounds and acronyms that the opposite side uses."""
    others = {label.words for labels in opposite for label in labels}
    vocabulary = {word for label in others for word in label}
    unmet = {label.words for labels in given for label in labels} - others
    joinable, shortenable = (
        [label for label in unmet if len(label) <= longest.get(kind, 0)]
        for kind in ("compoundLabel", "acronymLabel")
    )
    found: dict[Words, list[tuple[Words, Form]]] = {}
    for form, changes in (
        (Form.COMPOUND, compounds(joinable, vocabulary)),
        (Form.COMPOUND, splits(joinable, vocabulary)),
        (Form.ACRONYM, acronyms(shortenable, others)),
    ):
        for old, new in changes:
            found.setdefault(old, []).append((new, form))
    return [
        [
            label._replace(words=words, form=form)
            for label in labels
            for words, form in found.get(label.words, ())
        ]
        for labels in given
    ]
