"""The program that `read_ahead` starts: a pickled job in, its warnings and outcome out."""

import os
import pickle
import sys
import warnings

from mamba_py.errors import FileError, MambaWarning
from mamba_py.memory import collector_retired


def _main() -> None:
    collector_retired()
    from mamba_py.ontology.packing import Packed, packed
    from mamba_py.ontology.read_ahead import job_for
    from mamba_py.ontology.reader import read_ontology

    job = pickle.load(sys.stdin.buffer)
    if job != job_for(job.target, job.options):
        return
    outcome: Packed | FileError
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            ontology = read_ontology(job.target, job.options)
            outcome = packed(ontology)
        except FileError as error:
            outcome = error
    messages = [str(each.message) for each in caught if each.category is MambaWarning]
    # All at once, since a full pipe would stop the pickling until the parent is ready.
    with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as results:
        results.write(pickle.dumps((messages, outcome), pickle.HIGHEST_PROTOCOL))


if __name__ == "__main__":
    _main()
