"""An entity's labels as sequences of words, and the rewordings that follow from them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, partial
from itertools import chain, filterfalse
from operator import attrgetter
from typing import NamedTuple

from mamba_py.deadline import check_deadline, until_deadline
from mamba_py.lexicon.derived import of_inverted, without_class_name
from mamba_py.lexicon.notation import notations, respelt
from mamba_py.lexicon.numbers import with_plain_numbers, with_whole_numbers
from mamba_py.lexicon.opposites import restricts
from mamba_py.lexicon.rewording import Words, acronyms, compounds, numbered_initials, splits
from mamba_py.lexicon.segmenting import segmented
from mamba_py.lexicon.tokens import tokenise
from mamba_py.lexicon.typography import Style, notation_of, style_of, without_qualifier
from mamba_py.lexicon.wordnet import read_wordnet
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Entity, Scope
from mamba_py.second_process import aside, in_halves

_LONGEST_MNEMONIC = 3
_LONGEST_CLIPPING = 4
_ROMAN_WITH_LETTER = re.compile(r"(?<![A-Z])([IVX]{2,})(?=[a-h](?![a-z0-9]))")
_STRESSED = re.compile(r"\b(?:ON|AT|AS|IS|BE|AN)\b")
_NEEDS_A_CLOSER_LOOK = re.compile(r"I|XV|XX|ii|\.\d|ON|A[TSN]|BE|- to|− to|econd| of$")
"""A quick test for all that `words_of` does beyond tokenising. Extend the two together."""


class Form(IntEnum):
    AS_GIVEN = 0
    COMPOUND = 1
    ACRONYM = 2
    INITIAL = 3
    UNQUALIFIED = 4


class NormalisedLabel(NamedTuple):
    """A label's words, and its language without the region. A local name counts as preferred."""

    words: Words
    language: str
    scope: Scope
    form: Form = Form.AS_GIVEN
    style: int = 0

    def __str__(self) -> str:
        scope = f"{self.scope.name} synonym" if self.scope else ""
        notes = ", ".join(filter(None, (scope, self.form.name if self.form else ""))).lower()
        language = f"@{self.language}" if self.language else ""
        return f"{' '.join(self.words)}{language}{f' ({notes})' if notes else ''}"


# For labels in bulk, these take a fraction of the time of the usual spellings.
_as_label = partial(tuple.__new__, NormalisedLabel)
_LOCAL_NAME, _AS_GIVEN = Scope.LOCAL_NAME, Form.AS_GIVEN


def words_of(text: str) -> Words:
    """Its tokens. A function word in capitals, as in `ON bipolar cell`, keeps them and is none."""
    text = respelt(text)
    if not _NEEDS_A_CLOSER_LOOK.search(text):
        return with_whole_numbers(tokenise(text))
    words = tokenise(_ROMAN_WITH_LETTER.sub(r"\1 ", text))
    if ", " in text and words[-1:] == ("of",):
        words = words[:-1] or words
    if not text.isupper() and len(words) > 1:
        stressed = set(_STRESSED.findall(text))
        words = tuple(word.upper() if word.upper() in stressed else word for word in words)
    return with_plain_numbers(with_whole_numbers(words))


def _words_and_styles(texts: Iterable[str]) -> list[tuple[Words, int]]:
    return [
        (words := words_of(text), style_of(text, len(words)) | notation_of(text, words))
        for text in until_deadline(texts)
    ]


def normalised_labels(entity: Entity) -> list[NormalisedLabel]:
    """One for each sequence of words and language, with the best scope that it is given in."""
    return _normalised(entity, iter(_words_and_styles(label.text for label in entity.labels)))


def _normalised(entity: Entity, read: Iterator[tuple[Words, int]]) -> list[NormalisedLabel]:
    """`read` goes on with the words and style of each of the entity's labels."""
    best: dict[tuple[Words, str], NormalisedLabel] = {}
    is_tagged = False
    for text, language, scope in entity.labels:
        words, style = next(read)
        if words:
            if language:
                language, is_tagged = language.partition("-")[0], True
            if scope is _LOCAL_NAME:
                scope, style = _as_local_name(text, style, entity)
            elif scope and len(text) <= _LONGEST_CLIPPING and _is_clipped(text, entity):
                style |= Style.TERSE.value
            label = _as_label((words, language, scope, _AS_GIVEN, style))
            known = best.setdefault((words, language), label)
            if known is not label and label < known:
                best[words, language] = label
    if not is_tagged:
        return list(best.values())
    # An untagged label matches in every language, so the same words with a tag may add nothing.
    return [
        label
        for (words, language), label in best.items()
        if not language or (words, "") not in best or best[words, ""].scope > label.scope
    ]


def _is_clipped(synonym: str, entity: Entity) -> bool:
    """`Dr.` is, and so is `min` on an entity named `minute`."""
    names = (label.text.casefold() for label in entity.labels if label.scope is Scope.PREFERRED)
    return synonym.endswith(".") or any(name.startswith(synonym.casefold()) for name in names)


def _with_acronyms(labels: Sequence[Sequence[NormalisedLabel]]) -> set[Words]:
    """Those with capitals in a row, and short words that no dictionary has, such as `dob`."""
    capitals = Style.HAS_ACRONYM.value
    found = {label.words for own in labels for label in own if label.style & capitals}
    short = list(
        {
            x.words[0]
            for own in labels
            for x in own
            if len(x.words) == 1 and not x.scope and len(x.words[0]) < 6
        }
    )
    known = set(read_wordnet().senses(short).word.tolist())
    return found | {(word,) for at, word in enumerate(short) if at not in known}


def _as_local_name(text: str, style: int, entity: Entity) -> tuple[Scope, int]:
    """A local name counts as preferred, unless it is short for a label as `mr` is for `march`."""
    if len(text) > _LONGEST_MNEMONIC:
        return Scope.PREFERRED, style
    names = [label.text for label in entity.labels if label.scope is Scope.PREFERRED]
    if names and not any(x == tokenise(text) or text.casefold() in x for x in map(tokenise, names)):
        return Scope.EXACT, style | Style.TERSE.value
    return Scope.PREFERRED, style


def unqualified_labels(entity: Entity) -> list[NormalisedLabel]:
    """Its labels that end in brackets, without those, unless they restrict the meaning."""
    shorter = [
        label._replace(text=text)
        for label in entity.labels
        if (text := without_qualifier(label.text))
        and not restricts(tokenise(label.text[len(text) :]))
    ]
    if not shorter:
        return []
    labels = normalised_labels(entity._replace(labels=tuple(shorter)))
    return [label._replace(form=Form.UNQUALIFIED) for label in labels]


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


class Wordings:
    """One side's labels as bare words, each once. In their given order they lie together in memory,
    and are passed over twice as fast as in that of a set.
    """

    def __init__(self, entities: Sequence[Entity]) -> None:
        self.entities = entities
        texts = [label.text for entity in entities for label in entity.labels]
        read = iter(in_halves(_words_and_styles, texts))
        self.given = [_normalised(entity, read) for entity in until_deadline(entities)]
        self.labels = dict.fromkeys(map(attrgetter("words"), chain.from_iterable(self.given)))
        self.vocabulary = set(chain.from_iterable(self.labels))


def reworded_labels(
    own: Wordings,
    opposite: Wordings,
    longest: Mapping[str, float],
    segments: Mapping[str, Words],
) -> list[list[NormalisedLabel]]:
    """For each entity, its labels without qualifiers, or joined or cut as the other side does."""
    unmet = list(filterfalse(opposite.labels.__contains__, own.labels))
    up_to = cache(lambda length: [label for label in unmet if len(label) <= length])
    joinable, shortenable, initialled = (
        up_to(longest.get(kind, 0)) for kind in ("compoundLabel", "acronymLabel", "initialLabel")
    )
    vocabulary = opposite.vocabulary
    joined_and_cut = aside(_joined_and_cut, joinable, vocabulary)
    found: dict[Words, list[tuple[Words, Form]]] = {}

    def add(form: Form, changes: Iterable[tuple[Words, Words]]) -> None:
        check_deadline()
        for old, new in changes:
            found.setdefault(old, []).append((new, form))

    add(Form.COMPOUND, segmented(own.labels, segments))
    add(Form.COMPOUND, notations(unmet if "compoundLabel" in longest else (), vocabulary))
    add(Form.ACRONYM, acronyms(shortenable, _with_acronyms(opposite.given)))
    add(Form.INITIAL, numbered_initials(initialled, opposite.labels))
    reworded = list(map(unqualified_labels, until_deadline(own.entities)))
    add(Form.COMPOUND, joined_and_cut())

    most = longest.get("unqualifiedLabel", 0)
    for labels, further in zip(own.given, reworded, strict=True):
        if further:
            given = {label[:3] for label in labels}
            further[:] = (x for x in further if x[:3] not in given and len(x.words) <= most)
        for label in labels:
            if label.words in found:
                further += (label._replace(words=w, form=form) for w, form in found[label.words])
    return reworded


def _joined_and_cut(labels: Sequence[Words], others: set[str]) -> list[tuple[Words, Words]]:
    return [*compounds(labels, others), *splits(labels, others)]
