"""Evidence about labels: their words, their language, and the entities that bear them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mamba_py.arrays import Ints
from mamba_py.lexicon.similarity import equal_words
from mamba_py.logic.evidence import Table, Test
from mamba_py.logic.program import Mode
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.side import Side
from mamba_py.matching.wordings import Form, Wording
from mamba_py.ontology.model import Scope


def _has_label(pair: Pair) -> Table:
    return pair.within(lambda side: side.bearers(side.given))


def _derived_label(pair: Pair) -> Table:
    return pair.within(lambda side: side.bearers(side.derived))


def _such(condition: Callable[[Wording], bool], pair: Pair) -> Table:
    return Table(np.flatnonzero(pair.of_labels(condition)))


def _of_scope(scope: Scope, pair: Pair) -> Table:
    return _such(lambda label: label.scope is scope, pair)


def _of_form(form: Form, pair: Pair) -> Table:
    return _such(lambda label: label.form is form, pair)


def _word_at(position: int, pair: Pair) -> Table:
    def columns(side: Side) -> tuple[Ints, Ints]:
        lengths = side.label_lengths
        labels = np.flatnonzero(lengths >= position)
        starts = (np.cumsum(lengths) - lengths)[labels]
        return side.label_start + labels, side.label_words[starts + position - 1]

    return pair.within(columns)


def _of_length(length: int, pair: Pair) -> Table:
    return pair.within(lambda s: [s.label_start + np.flatnonzero(s.label_lengths == length)])


def _equal_label(pair: Pair) -> Table:
    first, second = pair.sides
    i, j = equal_words(*([" ".join(label.words) for label in side.labels] for side in pair.sides))
    return pair.across(first.label_start + i, second.label_start + j)


PROVIDERS = (
    Provider("hasLabel", ("entity", "label"), _has_label),
    Provider("derivedLabel", ("entity", "label"), _derived_label),
    *(Provider(f"pos{n}", ("label", "token"), partial(_word_at, n)) for n in (1, 2, 3)),
    *(Provider(f"has{n}Token", ("label",), partial(_of_length, n)) for n in (1, 2, 3)),
    Provider("equalLabel", ("label", "label"), _equal_label),
    Provider("sameLanguage", ("label", "label"), lambda pair: Test(pair.same_language), Mode.TEST),
    Provider("exactSynonym", ("label",), partial(_of_scope, Scope.EXACT)),
    Provider("relatedSynonym", ("label",), partial(_of_scope, Scope.RELATED)),
    Provider("broadSynonym", ("label",), partial(_of_scope, Scope.BROAD)),
    Provider("narrowSynonym", ("label",), partial(_of_scope, Scope.NARROW)),
    Provider("compoundLabel", ("label",), partial(_of_form, Form.COMPOUND)),
    Provider("acronymLabel", ("label",), partial(_of_form, Form.ACRONYM)),
)
