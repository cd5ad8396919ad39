"""Setting up `.venv` in the checkout. Needs nothing but Python 3.11 or later."""

import os
import subprocess
import sys
import tomllib
import venv
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_VENV = ROOT / ".venv"


def prepare(*, development: bool) -> Path:
    """Install the project unless that is done, and return the environment's Python."""
    python = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stamp = _VENV / ("installed-for-tests" if development else "installed")
    if not (python.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == project):
        print(f"Installing into {_VENV}", file=sys.stderr)
        if not python.exists():
            venv.create(_VENV, with_pip=True, symlinks=os.name != "nt")
        declared = tomllib.loads(project)
        extras = declared["project"]["optional-dependencies"].values()
        tools = list(chain(declared["dependency-groups"]["dev"], *extras)) if development else []
        pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, "--editable", ROOT, *tools], stdout=sys.stderr):
            sys.exit("The installation failed; pip's message is above.")
        stamp.write_text(project, encoding="utf-8")
    return python
