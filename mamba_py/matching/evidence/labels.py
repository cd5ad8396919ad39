"""Evidence about single labels: their words, their language, and the entities that have them."""

from collections.abc import Callable

import numpy as np

from mamba_py.arrays import Mask, Pairs
from mamba_py.lexicon.similarity import equal_words
from mamba_py.logic.evidence import Test
from mamba_py.matching.candidates.comparability import Languages
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.labels import Form, NormalisedLabel
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Scope

PROVIDERS = Providers()


@PROVIDERS.within("hasLabel(entity, label)")
def has_label(symbols: Symbols) -> Columns:
    return symbols.both(lambda side: side.labelled(side.given))


@PROVIDERS.within("derivedLabel(entity, label)")
def derived_label(symbols: Symbols) -> Columns:
    return symbols.both(lambda side: side.labelled(side.derived))


@PROVIDERS.across("equalLabel(label, label)")
def equal_label(symbols: Symbols) -> Columns:
    i, j = equal_words(*([" ".join(x.words) for x in side.labels] for side in symbols.sides))
    return symbols.first.label_start + i, symbols.second.label_start + j


@PROVIDERS.test("sameLanguage(label, label)")
def same_language(languages: Languages) -> Test:
    return Test(languages.agree)


@PROVIDERS.within("repeatedLabel(label)")
def repeated_label(namesakes: Namesakes) -> Columns:
    return [np.flatnonzero(namesakes.counts > 1)]


def _in_index(name: str, condition: Callable[[LabelIndex], Mask]) -> None:
    @PROVIDERS.within(f"{name}(label)")
    def labels(index: LabelIndex) -> Columns:
        return [np.flatnonzero(condition(index))]


_in_index("exactSynonym", lambda index: index.scope == Scope.EXACT)
_in_index("relatedSynonym", lambda index: index.scope == Scope.RELATED)
_in_index("broadSynonym", lambda index: index.scope == Scope.BROAD)
_in_index("narrowSynonym", lambda index: index.scope == Scope.NARROW)
_in_index("compoundLabel", lambda index: index.rewording == Form.COMPOUND)
_in_index("acronymLabel", lambda index: index.rewording == Form.ACRONYM)
_in_index("initialLabel", lambda index: index.rewording == Form.INITIAL)
_in_index("unqualifiedLabel", lambda index: index.rewording == Form.UNQUALIFIED)
_in_index("shorthand", lambda index: index.is_shorthand)


def _labels_that(name: str, condition: Callable[[NormalisedLabel], bool]) -> None:
    @PROVIDERS.within(f"{name}(label)")
    def labels(symbols: Symbols) -> Columns:
        return [np.flatnonzero(symbols.of_labels(condition))]


_labels_that("passive", lambda label: label.words[-1] in ("of", "by"))
_labels_that("notEnglish", lambda label: label.language not in ("", "en"))
_labels_that("has1Token", lambda label: len(label.words) == 1)
_labels_that("has2Token", lambda label: len(label.words) == 2)
_labels_that("has3Token", lambda label: len(label.words) == 3)


def _word_at(position: int) -> None:
    def columns(side: Side) -> Pairs:
        lengths = side.label_lengths
        labels = np.flatnonzero(lengths >= position)
        starts = (np.cumsum(lengths) - lengths)[labels]
        return side.label_start + labels, side.label_words[starts + position - 1]

    @PROVIDERS.within(f"pos{position}(label, token)")
    def words(symbols: Symbols) -> Columns:
        return symbols.both(columns)


_word_at(1)
_word_at(2)
_word_at(3)
