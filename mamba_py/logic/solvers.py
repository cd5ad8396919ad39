"""The boundary to the integer program solvers. No other module imports PuLP."""

import math
import re
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
import pulp

from mamba_py.children import run_child, scratch_folder
from mamba_py.errors import SolverError
from mamba_py.logic.linear import Answer, LinearProgram
from mamba_py.settings import SolverName
from mamba_py.threads import computing_aside

_GRACE = 1.0
"""Seconds that CBC gets beyond its limit to write what it has."""
_LONGEST_WAIT = 1e6
"""Seconds; the system's timers overflow not far above."""
_TRIAL_SECONDS = 10.0

_cbc_is_unusable = Event()
"""Set once CBC has shown that it does not run on this machine."""


class _CbcError(Exception):
    """CBC did not start, or ended without an answer. The message says how."""


def optimise(linear: LinearProgram, solver: SolverName | None, deadline: float) -> Answer:
    """Search until the `time.monotonic` deadline. No `solver` is CBC if it runs, or else HiGHS."""
    if time.monotonic() >= deadline:
        return Answer(None, finished=False)
    names = [f"x{column:08}" for column in range(linear.width)]
    model, columns = _model(linear, names, [f"r{row}" for row in range(linear.height)])
    # Both solvers minimise, which keeps the sign of their bounds beyond doubt.
    model.sense = pulp.LpMinimize
    model.objective = -model.objective
    solver, lower_bound = _run(model, solver, deadline)
    if model.status == pulp.LpStatusInfeasible:
        # Stopped in its preprocessing, CBC calls a feasible program infeasible.
        return Answer(None, finished=time.monotonic() < deadline)
    values = np.array([(column.varValue or 0) > 0.5 for column in columns], np.bool_)
    if model.sol_status == pulp.LpSolutionOptimal and not linear.violated(values).any():
        return Answer(values, finished=True)
    # PuLP's `status` says "Optimal" after a stop at the time limit too. The values may then be
    # those of the relaxation, rounded, which is still a good start for the repair heuristic.
    if time.monotonic() < deadline - _GRACE and model.sol_status != pulp.LpSolutionIntegerFeasible:
        raise SolverError(f"{solver} stopped without a result; try the other solver")
    return Answer(values if values.any() else None, False, -lower_bound)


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


def _run(model: Any, chosen: SolverName | None, deadline: float) -> tuple[SolverName, float]:
    """Solve, and return the solver that did and its lower bound.

    PuLP bundles no CBC for Apple silicon, Windows on ARM or Linux without glibc, and yet may call
    it available there. Only running it tells, so the first real problem is the test.
    """

    def seconds_left() -> float:
        return min(max(deadline - time.monotonic(), 0.001), _LONGEST_WAIT)

    if chosen is SolverName.CBC or (chosen is None and not _cbc_is_unusable.is_set()):
        try:
            return SolverName.CBC, _run_cbc(model, seconds_left())
        except _CbcError as error:
            if _cbc_solves_a_trivial_model():
                raise SolverError(f"CBC failed ({error}); try --solver highs") from None
            _cbc_is_unusable.set()
            if chosen is SolverName.CBC:
                raise SolverError(
                    f"the CBC that comes with PuLP does not run on this machine ({error}); "
                    "leave out --solver, or use --solver highs"
                ) from None
    return SolverName.HIGHS, _run_highs(model, seconds_left())


def _cbc_solves_a_trivial_model() -> bool:
    model = pulp.LpProblem("trial")
    column = model.add_variable("x", cat=pulp.LpBinary)
    model.setObjective(-column)
    model.addConstraint(column <= 1)
    try:
        _run_cbc(model, _TRIAL_SECONDS)
    except _CbcError:
        return False
    return bool(model.sol_status == pulp.LpSolutionOptimal)


def _run_cbc(model: Any, seconds: float) -> float:
    """Solve and return a lower bound.

    PuLP's own `solve` cannot stop a CBC that overruns its limit, leaves it running on Ctrl-C, and
    fails if the temporary folder has a space in its name. So the process is started here.
    """
    cbc = pulp.COIN_CMD(path=pulp.PULP_CBC_CMD.pulp_cbc_path)
    limit = f"-timeMode elapsed -sec {seconds:.3f}"
    # After our own presolve the relaxation is nearly integral, and CBC's preprocessing and
    # feasibility pump would take most of the time, as would its hundred passes of cuts.
    search = "-ratio 0 -allow 0 -increment 1e-8 -preprocess off -feas off -passCuts 5"
    # After "-" it reads its commands from standard input.
    command = [cbc.path, *f"{limit} {search} -".split()]
    script = b"import in.mps\nsolve\nsolution out\nquit\n"
    with scratch_folder() as folder:
        columns, column_names, row_names, _ = model.writeMPS(folder / "in.mps", rename=True)
        try:
            done = run_child(command, input=script, cwd=folder, timeout=seconds + _GRACE)
        except subprocess.TimeoutExpired:
            return -math.inf
        except OSError as error:
            raise _CbcError(f"{cbc.path}: {error.strerror}") from None
        if done.returncode or not (folder / "out").exists():
            raise _CbcError(_how_it_ended(done))
        status, values, *_, solution_status = cbc.readsol_MPS(
            folder / "out", model, columns, column_names, row_names
        )
    model.assignVarsVals(values)
    model.assignStatus(status, solution_status)
    bound = re.search(rb"^Lower bound: +(\S+)", done.stdout, re.MULTILINE)
    # The log rounds the bound to three decimals.
    return float(bound[1]) - 0.001 if bound else -math.inf


def _how_it_ended(done: subprocess.CompletedProcess[bytes]) -> str:
    if done.returncode < 0:
        return signal.strsignal(-done.returncode) or f"signal {-done.returncode}"
    last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return last_words or f"it ended with status {done.returncode} and no solution"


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
    with computing_aside(model.solve, [(highs,)], threads=1) as results:
        try:
            next(results)
        finally:
            is_abandoned.set()
    return float(model.solverModel.getInfo().mip_dual_bound)
