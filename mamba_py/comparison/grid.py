"""The one similarity matrix on which all alignments are scored, addressed by IRI."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from mamba_py.arrays import Floats
from mamba_py.comparison.matrices import similarity_matrix
from mamba_py.comparison.weighted_vote import IriPair, IriPairs
from mamba_py.matching.description import display_name
from mamba_py.matrix import predictors
from mamba_py.matrix.baselines import dominant
from mamba_py.matrix.cells import MatrixCells
from mamba_py.matrix.model import Match, SimilarityMatrix, Values, is_sparse
from mamba_py.matrix.objective import competitor_deviation, quality
from mamba_py.ontology.model import Kind, Ontology
from mamba_py.settings import Matcher, Only


class Grid:
    def __init__(
        self, source: Ontology, target: Ontology, matcher: Matcher | str, only: Only | None
    ) -> None:
        self._sources, self._targets = source.entities, target.entities
        self._rows = {entity.iri: at for at, entity in enumerate(source.entities)}
        self._columns = {entity.iri: at for at, entity in enumerate(target.entities)}
        whole = similarity_matrix(source, target, matcher)
        values = whole.values if only is None else _of_kind(whole.values, source, only)
        self.matrix = SimilarityMatrix(values, whole.rows, whole.columns)
        self._row_labels = _distinct_labels(source, whole.rows)
        self._column_labels = _distinct_labels(target, whole.columns)

    def __contains__(self, link: IriPair) -> bool:
        return link[0] in self._rows and link[1] in self._columns

    def links(self, match: Match) -> list[IriPair]:
        cells = zip(match[0].tolist(), match[1].tolist(), strict=True)
        return [(self._sources[row].iri, self._targets[column].iri) for row, column in cells]

    def labels(self, link: IriPair) -> tuple[str, str]:
        """An entity that its ontology lacks goes by its IRI, a namesake by its matrix name."""
        row, column = self._rows.get(link[0]), self._columns.get(link[1])
        return (
            link[0] if row is None else self._row_labels[row],
            link[1] if column is None else self._column_labels[column],
        )

    def similarities(self, links: Iterable[IriPair]) -> dict[IriPair, float]:
        """The values of the cells that lie in the matrix."""
        known = [link for link in links if link in self]
        return dict(zip(known, self._cells.at(self._match(known)).tolist(), strict=True))

    def dominants(self) -> dict[IriPair, float]:
        """The values of the cells that top their row and column."""
        return self.similarities(self.links(self._cells.match(dominant(self._cells))))

    def predict(self, links: IriPairs, beta: float) -> dict[str, float]:
        """Every match predictor. In MCD and Q, a cell outside the matrix has a Δ of 0."""
        match = self._match(sorted(link for link in links if link in self))
        found = {
            name: predictor(self.matrix.values, match)
            for name, predictor in predictors.MATCH_PREDICTORS.items()
        }
        delta = found["mcd"] ** 2 * len(match[0])
        found["mcd"] = float(competitor_deviation(len(links), delta))
        found["q"] = float(quality(len(links), found["mwbm"], delta, beta))
        return found

    @cached_property
    def _cells(self) -> MatrixCells:
        return MatrixCells.from_matrix(self.matrix)

    def _match(self, links: list[IriPair]) -> Match:
        return (
            np.array([self._rows[link[0]] for link in links], np.int64),
            np.array([self._columns[link[1]] for link in links], np.int64),
        )


def _distinct_labels(ontology: Ontology, names: Sequence[str]) -> list[str]:
    labels = [display_name(entity) for entity in ontology.entities]
    uses = Counter(labels)
    return [label if uses[label] == 1 else name for label, name in zip(labels, names, strict=True)]


def _of_kind(values: Values, source: Ontology, only: Only) -> Values:
    """Cells between kinds are 0 already, so emptying rows changes the Δ of no other cell."""
    is_class = np.array([entity.kind is Kind.CLASS for entity in source.entities], np.bool_)
    kept: Floats = (is_class == (only is Only.CLASSES)).astype(np.float64)[:, None]
    return values.multiply(kept).tocsr() if is_sparse(values) else values * kept  # type: ignore[union-attr]
