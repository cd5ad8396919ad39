"""The similarity matrix of two ontologies or schemas, by a first-line matcher."""

from collections import Counter

import numpy as np

from mamba_py.arrays import Floats
from mamba_py.comparison.first_line import classic
from mamba_py.comparison.first_line.lexical import lexical_cells
from mamba_py.comparison.first_line.values import value_cells
from mamba_py.matching.description import display_name
from mamba_py.matrix.model import SimilarityMatrix
from mamba_py.memory import collector_paused
from mamba_py.ontology.model import Entity, Kind, Ontology
from mamba_py.ontology.names import is_opaque, local_name
from mamba_py.ontology.reader import OntologyInput, read_pair
from mamba_py.option_checks import check_choice
from mamba_py.settings import Matcher, ReadOptions

MAX_DENSE_CELLS = 1_000_000
"""A larger matrix of the matchers `mamba` and `values` is a SciPy sparse array."""

_SPARSE = {Matcher.MAMBA: lexical_cells, Matcher.VALUES: value_cells}
_CLASSIC = {
    Matcher.TERM: classic.term,
    Matcher.TOKEN_PATH: classic.token_path,
    Matcher.WORDNET: classic.wordnet,
}


def similarity_matrix(
    source: OntologyInput,
    target: OntologyInput,
    matcher: Matcher | str = "mamba",
    *,
    reading: ReadOptions = ReadOptions(),
) -> SimilarityMatrix:
    """How similar each entity of the source, a row, is to each of the target, a column.

    Both come in the order of `Ontology.entities`. Entities of different kinds have 0.
    The matchers are `mamba`, `values`, `term`, `token-path` and `wordnet`. The last three raise
    `MambaError` above `classic.MAX_PAIRS` pairs.
    """
    matcher = check_choice("matcher", matcher, Matcher)
    with collector_paused():
        source, target = read_pair(source, target, reading)
        names = entity_names(source), entity_names(target)
        if matcher in _CLASSIC:
            values = _CLASSIC[matcher](source, target)
            return SimilarityMatrix(_within_kinds(values, source, target), *names)
        rows, columns, scores = _SPARSE[matcher](source, target)
    shape = len(source.entities), len(target.entities)
    if shape[0] * shape[1] > MAX_DENSE_CELLS:
        from scipy.sparse import csr_array

        return SimilarityMatrix(csr_array((scores, (rows, columns)), shape), *names)
    values = np.zeros(shape)
    values[rows, columns] = scores
    return SimilarityMatrix(values, *names)


def entity_names(ontology: Ontology) -> tuple[str, ...]:
    """Local names, with a label before one that is a code, and the IRI for one that is shared."""
    names = list(map(_name, ontology.entities))
    uses = Counter(names)
    uses.update(entity.iri for entity in ontology.entities)
    return tuple(
        name if name and uses[name] == 1 else entity.iri
        for name, entity in zip(names, ontology.entities, strict=True)
    )


def _name(entity: Entity) -> str:
    name = local_name(entity.iri)
    if entity.labels and is_opaque(entity.iri):
        label = display_name(entity)
        name = name if label == name else f"{label} ({name})"
    return " ".join(name.split())


def _within_kinds(values: Floats, source: Ontology, target: Ontology) -> Floats:
    numbers = {kind: number for number, kind in enumerate(Kind)}
    kinds = ([numbers[entity.kind] for entity in side.entities] for side in (source, target))
    agree = np.array([[one.agrees_with(other) for other in Kind] for one in Kind])
    values[~agree[np.ix_(*kinds)]] = 0
    # Sums in another order differ in the last bits, which would decide ties.
    return np.ascontiguousarray(values.round(9, out=values))
