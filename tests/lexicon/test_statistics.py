import subprocess
import sys

from mamba_py.lexicon.statistics import PACK
from scripts import build_statistics


def test_the_script_rebuilds_the_committed_bytes(tmp_path):
    subprocess.run([sys.executable, build_statistics.__file__, tmp_path / PACK.name], check=True)
    same = (tmp_path / PACK.name).read_bytes() == PACK.read_bytes()
    assert same, f"{PACK.name} differs from a fresh build"
