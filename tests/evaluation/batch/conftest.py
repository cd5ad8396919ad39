import shutil

import pytest


@pytest.fixture
def library(tmp_path, examples, monkeypatch):
    """A working folder with the example ontologies."""
    folder = shutil.copytree(examples, tmp_path / "library").resolve()
    monkeypatch.chdir(folder)
    return folder
