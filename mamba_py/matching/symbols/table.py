"""The symbol table: the constants of both ontologies, whichever of them is the source."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mamba_py.arrays import Column, Ints
from mamba_py.lexicon.cognates import compound_parts
from mamba_py.lexicon.segmenting import segments
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.inputs import Declared, EmbeddingModel, Ontologies
from mamba_py.matching.symbols.labels import NormalisedLabel, Wordings, reworded_labels
from mamba_py.matching.symbols.languages import LanguagesOfFiles
from mamba_py.matching.symbols.reach import is_far_larger, within_reach
from mamba_py.matching.symbols.side import Side
from mamba_py.ontology.model import Entity, Ontology
from mamba_py.ontology.schemas.nodes import SchemaOntology


class Symbols(Sequence[str]):
    """The name of each constant. Those of the `first` side come before those of the `second`.

    Which ontology is first depends on their content alone. Evidence is computed from first to
    second, and only then turned to run from source to target. That is why swapping source and
    target gives exactly the mirrored alignment.
    """

    def __init__(
        self, ontologies: Ontologies, criteria: Criteria, declared: Declared, model: EmbeddingModel
    ) -> None:
        """Labels are derived or reworded only if the declared evidence has a use for them."""
        source, target = ontologies.source, ontologies.target
        self.swapped = _precedes(target, source)
        first, second = (target, source) if self.swapped else (source, target)
        self.are_far_larger = [
            is_far_larger(a, b, criteria) for a, b in ((first, second), (second, first))
        ]
        """For each side, whether it is a terminology that dwarfs the other."""
        # A model finds meanings in words that the other side lacks.
        least_known = 0 if model else criteria.least_share_of_known_words
        ones, others = _read_labels(first, second, self.are_far_larger, least_known)
        self.are_schemas = all(isinstance(x, SchemaOntology) for x in (source, target))
        self.segments = (
            segments(ones.vocabulary | others.vocabulary)
            if self.are_schemas and criteria.partners_per_node
            else {}
        )
        """The words of a schema's names that are several run together, with those."""
        self.languages = LanguagesOfFiles(
            (first, ones.given), (second, others.given), cuts=self.segments
        )
        # Only a model can tell another language from codes, so without one no guess counts.
        self.share_no_language = self.languages.differ or (bool(model) and self._seem_apart())
        self.are_translated = (
            self.share_no_language and not self.are_schemas and criteria.partners_in_translation > 0
        )
        """Whether their names are compared word for word."""
        reworded = [
            reworded_labels(
                own,
                opposite,
                criteria.longest_reworded,
                compound_parts(own.vocabulary, opposite.vocabulary)
                if self.are_translated
                else self.segments,
            )
            if "compared" in declared or self.segments
            else []
            for own, opposite in ((ones, others), (others, ones))
        ]
        derive = "derivedLabel" in declared
        self.first = Side(first, 1 + self.swapped, 0, ones, reworded[0], derive=derive)
        self.second = Side(
            second, 2 - self.swapped, self.first.end, others, reworded[1], derive=derive
        )
        self.sides = (self.first, self.second)
        self.source, self.target = self.sides[::-1] if self.swapped else self.sides

    def __len__(self) -> int:
        return self.second.end

    def __getitem__(self, constant: Any) -> Any:
        if not 0 <= constant < len(self):
            raise IndexError(constant)
        return self.side(constant).name(constant)

    def side(self, constant: int) -> Side:
        return self.first if constant < self.first.end else self.second

    def constants(self, kind: str) -> dict[str, int]:
        """The entities, labels or tokens by name. An entity also answers to `1#` and its IRI."""
        found: dict[str, int] = {}
        for side in self.sides:
            bounds = {
                "entity": (side.start, side.label_start),
                "label": (side.label_start, side.word_start),
                "token": (side.word_start, side.end),
            }
            found |= {side.name(at): at for at in range(*bounds.get(kind, (0,)))}
            if kind == "entity":
                found |= {f"{side.number}#{iri}": at for iri, at in side.entity_constants.items()}
        return found

    def iri(self, constant: int) -> str:
        entity = self.side(constant).entity(constant)
        return entity.iri if entity else self.side(constant).name(constant)

    def words(self, labels: Ints) -> list[tuple[str, ...]]:
        """The words of each of these labels."""
        words: list[tuple[str, ...]] = self._wordings[labels].tolist()
        return words

    def both(self, columns: Callable[[Side], Sequence[Column]]) -> list[Column]:
        """The columns of the first side, continued by those of the second."""
        return list(map(np.concatenate, zip(*map(columns, self.sides), strict=True)))

    def of_labels(self, value: Callable[[NormalisedLabel], int]) -> Ints:
        """A number for each label, by its constant. Other constants have 0."""
        values = np.zeros(len(self) + 1, np.int64)
        for side in self.sides:
            own = np.fromiter(map(value, side.labels), np.int64, len(side.labels))
            values[side.label_start : side.word_start] = own
        return values

    def texts(self, tokens: Ints) -> list[str]:
        """The word that each of these tokens is."""
        texts: list[str] = self._wordings[tokens].tolist()
        return texts

    def of_entities(self, value: Callable[[Entity], int]) -> Ints:
        """A number for each entity, by its constant. Other constants have 0."""
        values = np.zeros(len(self) + 1, np.int64)
        for side in self.sides:
            values[side.start : side.label_start] = list(map(value, side.ontology.entities))
        return values

    @cached_property
    def _wordings(self) -> Column:
        """By constant: a label's words, or a token's word."""
        wordings = np.empty(len(self), object)
        for side in self.sides:
            own = [label.words for label in side.labels] + side.words
            wordings[side.label_start : side.end] = np.fromiter(own, object, len(own))
        return wordings

    def _seem_apart(self) -> bool:
        """The rules on schemas take only clear translations, so neither need be in English."""
        languages = self.languages
        return languages.seem_to_differ if self.are_schemas else languages.english_and_another


def _read_labels(
    first: Ontology, second: Ontology, are_far_larger: Sequence[bool], least_known: float
) -> tuple[Wordings, Wordings]:
    if not least_known or not any(are_far_larger):
        return Wordings(first.entities), Wordings(second.entities)
    large, small = (first, second) if are_far_larger[0] else (second, first)
    whole = Wordings(small.entities)
    reached = Wordings(within_reach(large.entities, whole.vocabulary, least_known))
    return (reached, whole) if are_far_larger[0] else (whole, reached)


def _precedes(one: Ontology, other: Ontology) -> bool:
    if (one.iri, one.entities) != (other.iri, other.entities):
        return (one.iri, one.entities) < (other.iri, other.entities)
    return _spell(one.axioms - other.axioms) < _spell(other.axioms - one.axioms)


def _spell(part: object) -> str:
    """Like `repr`, but with sets sorted, so that the hash seed does not show."""
    if isinstance(part, frozenset):
        return f"{{{','.join(sorted(map(_spell, part)))}}}"
    if is_dataclass(part):
        inside = ",".join(_spell(getattr(part, field.name)) for field in fields(part))
        return f"{type(part).__name__}({inside})"
    return repr(part)
