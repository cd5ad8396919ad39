"""Someone's alignment, read against the two ontologies that it is about."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from mamba_py.alignment.model import Alignment
from mamba_py.alignment.orientation import orient
from mamba_py.credentials import without_credentials
from mamba_py.matching.owner_names import named_nodes, with_iris
from mamba_py.matching.placement import Placement
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import OntologyInput, read_pair
from mamba_py.settings import ReadOptions
from mamba_py.sources import Location

AlignmentInput: TypeAlias = Location | Alignment


class Aligned(NamedTuple):
    """Two ontologies and an alignment, as given and turned to run from source to target."""

    source: Ontology
    target: Ontology
    given: Alignment
    oriented: Alignment


def read_aligned(
    source: OntologyInput, target: OntologyInput, alignment: AlignmentInput, reading: ReadOptions
) -> Aligned:
    if isinstance(alignment, Alignment):
        name = "the alignment"
    else:
        from mamba_py.alignment.formats import read_alignment

        name, alignment = without_credentials(alignment), read_alignment(alignment)
    first, second = read_pair(source, target, reading)
    alignment = with_iris(alignment, first, second, name)
    return Aligned(first, second, alignment, fitted(alignment, first, second, name))


def fitted(alignment: Alignment, source: Ontology, target: Ontology, name: str) -> Alignment:
    """From source to target, and with today's IRIs. A warning starts with `name`.

    Alignments outlive releases, so they may have cells on entities that are obsolete by now.
    """
    sources, targets = ({e.iri for e in each.terms} | each.retired for each in (source, target))
    alignment = with_iris(alignment, source, target, name)
    cells = tuple(map(Placement(source, target).renewed, alignment))
    nodes = {**alignment.nodes, **named_nodes(source, target)}
    return orient(replace(alignment, correspondences=cells, nodes=nodes), sources, targets, name)
