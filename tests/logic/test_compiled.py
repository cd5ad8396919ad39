import os
import pickle

import pytest

from mamba_py.logic.compiled import read_cached_program
from mamba_py.logic.parser import read_program
from mamba_py.matching.rules import RULES_FOLDER


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.setenv("MAMBA_PY_CACHE", str(tmp_path / "cache"))
    (tmp_path / "mine.mln").write_bytes((RULES_FOLDER / "paper.mln").read_bytes())
    return tmp_path / "mine.mln"


def test_the_copy_is_the_program_and_spares_the_parser(rules, monkeypatch):
    parsed = read_cached_program(rules)
    monkeypatch.delattr("mamba_py.logic.parser.read_program")
    assert read_cached_program(rules) == parsed == read_program(rules)


def test_an_edit_takes_effect_at_once(rules):
    read_cached_program(rules)
    rules.write_text(rules.read_text().replace("correspondence: 0.5", "correspondence: 0.7"))
    weights = {rule.name: rule.weight for rule in read_cached_program(rules).rules}
    assert weights["correspondence"][0].value == 0.7


def test_a_damaged_or_foreign_copy_is_not_used(rules, tmp_path):
    class Intruder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    program, copy = read_cached_program(rules), tmp_path / "cache" / "rules" / "mine.pickle"
    for content in (copy.read_bytes()[32:500], pickle.dumps(Intruder())):
        copy.write_bytes(copy.read_bytes()[:32] + content)
        assert read_cached_program(rules) == program
    assert not (tmp_path / "made").exists()


def test_a_cache_that_cannot_be_written_is_no_error(rules, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert read_cached_program(rules) == read_program(rules)
