import os
import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path):
    """Run the command as a user would, in an empty folder."""

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, "-m", "mamba_py", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.fixture
def figure1(examples):
    return [examples / "figure1-source.ttl", examples / "figure1-target.ttl"]
