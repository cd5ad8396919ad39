import json
import math
from types import SimpleNamespace

import pytest

from mamba_py.aligner import align
from mamba_py.errors import MambaWarning, SolverError
from mamba_py.matching.decisions import Decision, Decisions, Subject
from mamba_py.matching.symbols.labels import words_of
from tests.matching.sketch import cells, sketch

SOURCE = sketch("a", "Boat Ship Anchor Sails Hull", disjoint=[("Boat", "Ship")])
TARGET = sketch("b", "Boat Ship Anchor MainSail Hull", below=[("Boat", "Ship")])


@pytest.fixture(autouse=True)
def no_allowance(monkeypatch):
    monkeypatch.setattr("mamba_py.matching.inference._LEAST_SECONDS", 0)


def test_without_time_for_the_evidence_equal_names_are_matched_coherently():
    decisions = [
        Decision(Subject.ENTITIES, f"{SOURCE.iri}#Hull", f"{TARGET.iri}#Hull", accepted=False),
        Decision(Subject.ENTITIES, f"{SOURCE.iri}#Sails", f"{TARGET.iri}#MainSail", accepted=True),
    ]
    with pytest.warns(MambaWarning, match="only equal names"):
        result = align(SOURCE, TARGET, time_limit=1e-9, decisions=Decisions.of(decisions))
    sure = {("Anchor", "Anchor"), ("Sails", "MainSail")}
    assert cells(result) in (sure | {("Boat", "Boat")}, sure | {("Ship", "Ship")})
    assert not result.optimal
    assert json.dumps(result.explain().as_json(), allow_nan=False)
    assert "no time" in result.why("Anchor", "Anchor").summary
    assert not result.why("Hull", "Boat").mapped


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "paper"},
        {"decisions": Decisions.of([Decision(Subject.WORDS, "hull", "hull", accepted=False)])},
    ],
)
def test_equal_names_do_not_stand_in_for_what_they_would_ignore(options, monkeypatch):
    if "rules" in options:
        monkeypatch.setattr("mamba_py.matching.inference.GRACE", 0)
    with pytest.raises(SolverError, match="time limit of 1e-09 s is too short"):
        align(SOURCE, TARGET, time_limit=1e-9, **options)


def test_indexing_the_labels_is_left_midway_when_time_runs_out(monkeypatch):
    read = []

    def slow_words_of(text):
        read.append(text)
        monkeypatch.setattr("mamba_py.deadline.time", SimpleNamespace(monotonic=lambda: math.inf))
        return words_of(text)

    monkeypatch.setattr("mamba_py.matching.symbols.labels.words_of", slow_words_of)
    many = sketch("a", " ".join(f"Part{number}" for number in range(3_000)))
    with pytest.raises(SolverError, match="300 s is too short to index the labels"):
        align(many, sketch("b", " ".join(f"Piece{number}" for number in range(3_000))))
    assert 0 < len(read) < 3_000
