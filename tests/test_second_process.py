import os
import time

import psutil
import pytest

from mamba_py import align, second_process
from mamba_py.ontology import read_ahead
from mamba_py.ontology.reader import read_ontology
from mamba_py.second_process import aside


@pytest.fixture
def process(monkeypatch):
    """One that has started, and whose answers are always waited for."""
    monkeypatch.setattr(second_process, "cores", lambda: 2)
    monkeypatch.setattr(second_process.Attempt, "withdraw", lambda _: False)
    with second_process.second_process() as started:
        started.start()
        yield started


def test_a_call_is_made_there_until_the_last_and_then_here(process):
    child = aside(os.getpid)()
    assert child == aside(os.getpid, is_last=True)() != os.getpid()
    assert aside(os.getpid)() == os.getpid()
    process.close()
    assert not psutil.pid_exists(child)


def test_without_a_process_a_call_is_made_here():
    assert aside(os.getpid)() == os.getpid()


def test_an_error_is_raised_here_and_the_process_goes_on(process):
    with pytest.raises(ZeroDivisionError):
        aside(divmod, 1, 0)()
    assert aside(os.getpid)() != os.getpid()


def test_calls_are_made_here_once_the_process_has_died(process):
    psutil.Process(aside(os.getpid)()).kill()
    assert [aside(len, bytes(size))() for size in (1, 10**6, 2)] == [1, 10**6, 2]


def test_long_calls_and_answers_do_not_block_each_other(process):
    answers = [aside(bytes, bytes(10**6)) for _ in range(3)]
    assert [len(answer()) for answer in answers] == [10**6] * 3


def test_a_busy_process_holds_up_neither_a_call_nor_the_end_of_the_block(monkeypatch):
    monkeypatch.setattr(second_process, "cores", lambda: 2)
    with second_process.second_process() as process:
        process.start()
        aside(time.sleep, 10**6)
        assert aside(os.getpid)() == os.getpid()


def test_the_alignment_is_the_same_with_its_help(process, examples, monkeypatch):
    files = examples / "library.ttl", examples / "bookshop.owl"
    answered = []
    result = second_process.Attempt.result
    monkeypatch.setattr(
        second_process.Attempt, "result", lambda x: answered.append(result(x)) or answered[-1]
    )
    monkeypatch.setattr(read_ahead, "_MANY_LABELS", 0)
    monkeypatch.setattr(second_process, "_MANY_ITEMS", 0)
    helped = align(*files)
    assert answered
    assert None not in answered
    alone = align(*map(read_ontology, files))
    assert (list(helped.alignment), helped.objective) == (list(alone.alignment), alone.objective)
