"""Evidence about single labels: their words, their language, and the entities that have them."""

from collections.abc import Callable

import numpy as np

from mamba_py.arrays import Mask, unique
from mamba_py.lexicon.similarity import equal_words
from mamba_py.logic.evidence import Test
from mamba_py.matching.candidates.comparability import Kinds, Languages
from mamba_py.matching.candidates.label_index import LabelIndex, Namesakes
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.labels import Form
from mamba_py.matching.symbols.side import Side
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Scope

PROVIDERS = Providers()


@PROVIDERS.within("hasLabel(entity, label)")
def has_label(symbols: Symbols) -> Columns:
    return symbols.both(lambda side: side.has_given)


@PROVIDERS.within("derivedLabel(entity, label)")
def derived_label(symbols: Symbols) -> Columns:
    return symbols.both(lambda side: side.has_derived)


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


@PROVIDERS.within("repeatedNames(number)")
def repeated_names(index: LabelIndex, kinds: Kinds) -> Columns:
    """Many repeated main names show that an ontology leaves to the hierarchy what a name means."""
    is_name = (index.scope[index.names] == 0) & ~index.is_reworded[index.names]
    names = index.names[is_name & kinds.is_class[index.named]]
    sides = np.split(names, [np.searchsorted(names, index.second_start)])
    share = max(1 - len(unique(own)) / len(own) if len(own) else 0 for own in sides)
    return [np.array([share]).round(2)]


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


@PROVIDERS.within("passive(label)")
def passive(symbols: Symbols) -> Columns:
    def labels(side: Side) -> Columns:
        labels, last = side.words_at(-1)
        return [labels[np.isin(last, [side.word_constants.get(x, -1) for x in ("of", "by")])]]

    return symbols.both(labels)


@PROVIDERS.within("notEnglish(label)")
def not_english(languages: Languages) -> Columns:
    return [np.flatnonzero(languages.are_other_than("en"))]


def _of_length(length: int) -> None:
    @PROVIDERS.within(f"has{length}Token(label)")
    def labels(symbols: Symbols) -> Columns:
        return symbols.both(
            lambda side: [side.label_start + np.flatnonzero(side.label_lengths == length)]
        )


def _word_at(position: int) -> None:
    @PROVIDERS.within(f"pos{position}(label, token)")
    def words(symbols: Symbols) -> Columns:
        return symbols.both(lambda side: side.words_at(position - 1))


for _number in (1, 2, 3):
    _of_length(_number)
    _word_at(_number)
