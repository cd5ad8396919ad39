"""The command under a copy of PuLP whose CBC fails as it does on other platforms."""

import os
import shutil
import sys
from pathlib import Path

import pulp
import pytest

PULP = Path(pulp.__file__).parent
CBC = Path(os.path.normpath(pulp.PULP_CBC_CMD.pulp_cbc_path))
FOREIGN = PULP / "solverdir/cbc" / ("linux" if sys.platform == "darwin" else "osx") / "i64/cbc"
BREAKAGES = {
    # Apple silicon without Rosetta, and Linux on POWER or RISC-V.
    "built for another machine": lambda cbc: shutil.copy(FOREIGN, cbc),
    # Windows on ARM.
    "absent": lambda cbc: None,
    # Alpine, NixOS.
    "no loader": lambda cbc: script(cbc, "#!/no/such/loader"),
    "no library": lambda cbc: script(cbc, "#!/bin/sh\necho no libstdc++ >&2; exit 127"),
    "illegal instruction": lambda cbc: script(cbc, "#!/bin/sh\nkill -ILL $$"),
    "silent": lambda cbc: script(cbc, "#!/bin/sh"),
}
# Too many equal choices for presolve, or for trying all states.
ANY_WITH_ANY = """
observed inSource(entity). observed inTarget(entity). hidden map(entity, entity).
candidate map(e, f) if inSource(e) & inTarget(f).
correspondence: 1.0 map(e, f).
one_partner: hard at most one f: map(e, f) | map(f, e).
"""


def script(path, text):
    path.write_text(text + "\n")
    path.chmod(0o755)


@pytest.fixture
def align(run, examples, tmp_path):
    def align(*arguments, breakage=None):
        paths = [os.environ.get("PYTHONPATH", "")]
        if breakage:
            copy = tmp_path / "packages" / "pulp"
            shutil.copytree(PULP, copy, ignore=shutil.ignore_patterns("solverdir", "tests"))
            cbc = copy / CBC.relative_to(PULP)
            cbc.parent.mkdir(parents=True)
            BREAKAGES[breakage](cbc)
            paths.insert(0, str(copy.parent))
        (tmp_path / "any.mln").write_text(ANY_WITH_ANY)
        pair = examples / "museum.ttl", examples / "gallery.ttl", "--rules", tmp_path / "any.mln"
        return run("align", *pair, *arguments, PYTHONPATH=os.pathsep.join(paths))

    return align


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_where_cbc_does_not_run_the_default_is_highs(align, breakage):
    done = align(breakage=breakage)
    assert (done.returncode, done.stdout) == (0, align("--solver", "highs").stdout)
    assert "proved optimal" in done.stderr
    assert "CBC" not in done.stderr


@pytest.mark.parametrize("breakage", ["built for another machine", "no library"])
def test_asking_for_a_cbc_that_does_not_run_is_an_error(align, breakage):
    done = align("--solver", "cbc", breakage=breakage)
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert message.startswith("error: the CBC that comes with PuLP does not run on this machine (")
    assert message.endswith("leave out --solver, or use --solver highs")
