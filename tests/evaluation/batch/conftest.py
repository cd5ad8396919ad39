import shutil
import time

import pytest


@pytest.fixture
def library(tmp_path, examples, monkeypatch):
    """A working folder with the example ontologies."""
    folder = shutil.copytree(examples, tmp_path / "library").resolve()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def until():
    def until(condition):
        deadline = time.monotonic() + 50
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return found

    return until
