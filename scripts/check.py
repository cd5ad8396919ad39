"""Set up the checkout if need be, and run the tests. Arguments go to pytest.

With --lint, style, types and the direction of imports are checked first.
"""

import subprocess
import sys

from environment import ROOT, prepare

_LINT = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-cache"])

if __name__ == "__main__":
    tools = prepare(development=True).parent
    arguments = [argument for argument in sys.argv[1:] if argument != "--lint"]
    tests = ["pytest", "-q", "--numprocesses", "auto", *arguments]
    for tool, *options in (*(_LINT if "--lint" in sys.argv else ()), tests):
        if status := subprocess.call([tools / tool, *options], cwd=ROOT):
            sys.exit(status)
