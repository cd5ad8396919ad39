"""The `mamba` matcher: how the aligner reads two labels, and how alike their trigrams are."""

import numpy as np

from mamba_py.arrays import Floats, Ints
from mamba_py.matching.rules import load_rules
from mamba_py.matching.similarity import Similarities
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Ontology
from mamba_py.options import check_options


def lexical_cells(source: Ontology, target: Ontology) -> tuple[Ints, Ints, Floats]:
    """The row, column and value of each cell above 0, for entities of one kind."""
    task = Task.of(source, target, load_rules("default"), check_options({}))
    rows, columns = (np.arange(len(side.entities)) for side in (source, target))
    return Similarities(task.workspace).between(rows, columns)
