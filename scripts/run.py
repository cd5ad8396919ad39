"""Set up the checkout if need be, and run `mamba-py` with the given arguments."""

import subprocess
import sys

from environment import prepare

if __name__ == "__main__":
    sys.exit(subprocess.call([prepare(development=False), "-m", "mamba_py", *sys.argv[1:]]))
