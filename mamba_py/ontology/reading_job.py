"""What `read_ahead` has the second process do."""

import warnings

from mamba_py.errors import FileError, MambaWarning
from mamba_py.ontology.packing import Packed, packed
from mamba_py.ontology.read_ahead import Job, job_for
from mamba_py.ontology.reader import read_ontology


def read(job: Job) -> tuple[list[str], Packed | FileError] | None:
    """The warnings and the outcome. None if the name means another file here."""
    if job != job_for(job.target, job.options):
        return None
    outcome: Packed | FileError
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            outcome = packed(read_ontology(job.target, job.options))
        except FileError as error:
            outcome = error
    return [str(each.message) for each in caught if each.category is MambaWarning], outcome
