"""Where the program keeps what it can make or fetch again."""

import os
from pathlib import Path

from platformdirs import user_cache_dir


def cache_folder() -> Path:
    return Path(os.environ.get("MAMBA_PY_CACHE") or user_cache_dir("mamba-py")).expanduser()
