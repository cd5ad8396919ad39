"""Which files of a folder make a database."""

from pathlib import Path

from mamba_py.settings import is_table_name
from mamba_py.sources import naming_faults


def table_files(folder: Path) -> list[Path]:
    """In the order of their names. A subfolder counts only if it is one Parquet table."""
    with naming_faults(str(folder)):
        return sorted(filter(_is_table, folder.iterdir()))


def _is_table(path: Path) -> bool:
    return (
        bool(parquet_parts(path)) if path.is_dir() else is_table_name(path.name) and path.is_file()
    )


def parquet_parts(folder: Path) -> list[Path]:
    """Spark and Dask write a table as a folder of parts. Empty for any other folder."""
    with naming_faults(str(folder)):
        return sorted(path for path in folder.glob("part[-.][0-9]*.parquet") if path.is_file())
