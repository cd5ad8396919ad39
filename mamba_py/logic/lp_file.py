"""The integer program in the LP format, with names that a person can read."""

import re
import unicodedata
from os import PathLike

from mamba_py.files import replacing
from mamba_py.logic.linear import GATE, linearise
from mamba_py.logic.problem import Problem
from mamba_py.logic.solvers import write_model

_NAME_LENGTH = 80


def write_lp(problem: Problem, path: str | PathLike[str]) -> None:
    linear = linearise(problem)
    columns = [
        _name(problem.spell(variable) if variable < problem.first_gate else "gate", variable)
        for variable in linear.variables.tolist()
    ]
    rows = [
        _name("gate" if rule == GATE else problem.program.rules[rule].name, row)
        for row, rule in enumerate(linear.rules.tolist())
    ]
    with replacing(path) as temporary:
        write_model(linear, columns, rows, temporary)


def _name(text: str, serial: int) -> str:
    """The format takes few characters, so the serial is what keeps names apart."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', plain).strip('_')[:_NAME_LENGTH] or 'x'}.{serial}"
