"""Set up the checkout if need be, then lint, check types and test. Arguments go to pytest."""

import subprocess
import sys

from environment import ROOT, prepare

if __name__ == "__main__":
    tools = prepare(development=True).parent
    for step in (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports", "--no-cache"],
        ["pytest", "-q", "--numprocesses", "auto", *sys.argv[1:]],
    ):
        if status := subprocess.call([tools / step[0], *step[1:]], cwd=ROOT):
            sys.exit(status)
