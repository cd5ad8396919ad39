"""Suggestions for many pairs: folders in which each file is named after the case that it is for."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from mamba_py.errors import FileError, MambaWarning
from mamba_py.evaluation.tracks import FileIndex, list_folder
from mamba_py.matching.inputs import Settings
from mamba_py.matching.outside import Suggestions, read_suggestions


def suggestions_by_case(
    settings: Settings, names: Sequence[str]
) -> dict[str, tuple[Suggestions, ...]]:
    """For each case, the files given for all cases and then its own in each folder."""
    found = dict.fromkeys(names, settings.suggestions)
    for folder in settings.suggestion_folders:
        for name, file in files_by_case(folder, names, "gives no suggestions").items():
            found[name] += (read_suggestions(file),)
    return found


def files_by_case(folder: Path, names: Sequence[str], if_missing: str) -> dict[str, Path]:
    """The alignments in a folder. A case without one gets a warning that ends in `if_missing`."""
    files = FileIndex.of_alignments(list_folder(folder))
    if names and not any(name in files for name in names):
        raise FileError(folder, f"holds no alignment named after a case, such as {names[0]}.rdf")
    for name in names:
        if name not in files:
            message = f"{folder / name}.rdf is missing, and {if_missing}"
            warnings.warn(message, MambaWarning, stacklevel=4)
    return {name: files[name] for name in names if name in files}
