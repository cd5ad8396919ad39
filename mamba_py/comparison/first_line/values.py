"""The `values` matcher: how alike the cells of two columns are, whatever their names."""

from mamba_py.arrays import Floats, Ints
from mamba_py.errors import MambaError
from mamba_py.lexicon.nearest import nearest_in_any
from mamba_py.matching.columns.scores import ValueScores
from mamba_py.matching.columns.values import ColumnValues
from mamba_py.matching.rules import load_rules
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Ontology
from mamba_py.options import check_options

NEAREST = 20
"""The columns that each is compared with in each view of their values."""


def value_cells(source: Ontology, target: Ontology) -> tuple[Ints, Ints, Floats]:
    """The row, column and value of each cell above 0."""
    task = Task.of(source, target, load_rules("default"), check_options({}))
    symbols, values = task.symbols, task.workspace[ColumnValues]
    if not values.profiles:
        raise MambaError("the matcher values needs two tables that both have rows")
    pairs = nearest_in_any(values.vectors, symbols.second.start, NEAREST, least_cosine=0)
    scores = ValueScores(values, pairs).overall.round(9)
    rows, columns = (x[scores > 0] for x in pairs[:: -1 if symbols.swapped else 1])
    return rows - symbols.source.start, columns - symbols.target.start, scores[scores > 0]
