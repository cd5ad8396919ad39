"""The boundary to the integer program solvers. No other module imports PuLP."""

import math
import re
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
import pulp

from mamba_py.errors import SolverError
from mamba_py.logic.linear import Answer, LinearProgram
from mamba_py.settings import SolverName

_GRACE = 1.0
"""Seconds that CBC gets beyond its limit to write what it has."""
_LONGEST_WAIT = 1e6
"""Seconds; the system's timers overflow not far above."""


def optimise(linear: LinearProgram, solver: SolverName, deadline: float) -> Answer:
    """Search until the `time.monotonic` deadline."""
    if time.monotonic() >= deadline:
        return Answer(None, finished=False)
    names = [f"x{column:08}" for column in range(linear.width)]
    model, columns = _model(linear, names, [f"r{row}" for row in range(linear.height)])
    # Both solvers minimise, which keeps the sign of their bounds beyond doubt.
    model.sense = pulp.LpMinimize
    model.objective = -model.objective
    run = _run_cbc if solver is SolverName.CBC else _run_highs
    bound = -run(model, min(max(deadline - time.monotonic(), 0.001), _LONGEST_WAIT))
    if model.status == pulp.LpStatusInfeasible:
        # Stopped in its preprocessing, CBC calls a feasible program infeasible.
        return Answer(None, finished=time.monotonic() < deadline)
    values = np.array([(column.varValue or 0) > 0.5 for column in columns], np.bool_)
    if model.sol_status == pulp.LpSolutionOptimal and not linear.violated(values).any():
        return Answer(values, finished=True)
    # PuLP's `status` says "Optimal" after a stop at the time limit too. The values may then be
    # those of the relaxation, rounded, which is still a good place to retreat from.
    if time.monotonic() < deadline - _GRACE and model.sol_status != pulp.LpSolutionIntegerFeasible:
        raise SolverError(f"{solver} stopped without a result; try the other solver")
    return Answer(values if values.any() else None, False, bound)


def write_model(
    linear: LinearProgram, column_names: Sequence[str], row_names: Sequence[str], path: Path
) -> None:
    model, _ = _model(linear, column_names, row_names)
    if linear.constant:
        # The LP format has no place for a constant.
        model.objective += linear.constant * model.add_variable("constant", 1, 1)
    model.writeLP(str(path))


def _model(
    linear: LinearProgram, column_names: Sequence[str], row_names: Sequence[str]
) -> tuple[Any, list[Any]]:
    model = pulp.LpProblem("map_state", pulp.LpMaximize)
    columns = [model.add_variable(name, cat=pulp.LpBinary) for name in column_names]
    model.setObjective(pulp.LpAffineExpression(zip(columns, linear.weights.tolist(), strict=True)))
    rows: list[dict[Any, int]] = [{} for _ in row_names]
    entries = linear.rows.tolist(), linear.columns.tolist(), linear.coefficients.tolist()
    for row, column, coefficient in zip(*entries, strict=True):
        rows[row][columns[column]] = coefficient
    for name, terms, limit in zip(row_names, rows, linear.limits.tolist(), strict=True):
        expression = pulp.LpAffineExpression(terms)
        model.addConstraint(pulp.LpConstraint(expression, pulp.LpConstraintLE, rhs=limit), name)
    return model, columns


def _run_cbc(model: Any, seconds: float) -> float:
    """Solve and return a lower bound.

    PuLP's own `solve` cannot stop a CBC that overruns its limit, leaves it running on Ctrl-C, and
    fails if the temporary folder has a space in its name. So the process is started here.
    """
    cbc = pulp.COIN_CMD(path=pulp.PULP_CBC_CMD.pulp_cbc_path)
    with tempfile.TemporaryDirectory(prefix="mamba-py-") as folder:
        columns, column_names, row_names, _ = model.writeMPS(Path(folder, "in.mps"), rename=True)
        limit = f"-timeMode elapsed -sec {seconds:.3f}"
        # After our own presolve the relaxation is nearly integral, and CBC's preprocessing and
        # feasibility pump would take most of the time.
        search = "-ratio 0 -allow 0 -increment 1e-8 -preprocess off -feas off"
        options = f"in.mps {limit} {search} -solve -solution out"
        try:
            log = subprocess.run(
                [cbc.path, *options.split()],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=seconds + _GRACE,
                check=True,
            ).stdout
            status, values, *_, solution_status = cbc.readsol_MPS(
                Path(folder, "out"), model, columns, column_names, row_names
            )
        except subprocess.TimeoutExpired:
            return -math.inf
        except (OSError, subprocess.CalledProcessError) as error:
            raise SolverError(f"CBC failed ({error}); try --solver highs") from None
    model.assignVarsVals(values)
    model.assignStatus(status, solution_status)
    bound = re.search(r"^Lower bound: +(\S+)", log, re.MULTILINE)
    # The log rounds the bound to three decimals.
    return float(bound[1]) - 0.001 if bound else -math.inf


def _run_highs(model: Any, seconds: float) -> float:
    from highspy import cb

    is_abandoned = Event()

    def poll(_kind: int, _message: str, _progress: Any, reply: Any, _data: None) -> None:
        reply.user_interrupt = is_abandoned.is_set()

    highs = pulp.HiGHS(
        msg=False,
        gapRel=0,
        gapAbs=0,
        timeLimit=seconds,
        callbackTuple=(poll, None),
        callbacksToActivate=[cb.HighsCallbackType.kCallbackMipInterrupt],
    )
    # Ctrl-C reaches only a main thread that is not inside HiGHS.
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(model.solve, highs).result()
        finally:
            is_abandoned.set()
    return float(model.solverModel.getInfo().mip_dual_bound)
