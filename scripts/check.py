"""Set up the checkout if need be, then lint, check types and test. Arguments go to pytest."""

import subprocess
import sys

from environment import ROOT, prepare

if __name__ == "__main__":
    python = prepare(development=True)
    for step in (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["pytest", "-q", "--numprocesses", "auto", *sys.argv[1:]],
    ):
        if status := subprocess.call([python, "-m", *step], cwd=ROOT):
            sys.exit(status)
