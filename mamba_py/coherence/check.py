"""Checking any alignment for logical conflicts."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.curation.obsolete import ObsoleteUse, on_obsolete_terms
from mamba_py.errors import MambaWarning
from mamba_py.matching.description import Names
from mamba_py.matching.given_alignment import AlignmentInput, read_aligned
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import OntologyInput
from mamba_py.ontology.reasoning.chain import Link, chain
from mamba_py.ontology.reasoning.reasoner import Conflict, Reasoner
from mamba_py.ontology.reasoning.spelling import spell
from mamba_py.settings import ReadOptions

_DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class Coherence:
    """The `cells` of a conflict are positions in `alignment`, which runs from source to target."""

    source: Ontology
    target: Ontology
    alignment: Alignment
    conflicts: tuple[Conflict, ...]
    already_unsatisfiable: tuple[str, ...]
    """The classes and properties that are unsatisfiable without the alignment."""

    @cached_property
    def unsatisfiable_classes(self) -> tuple[str, ...]:
        """One for each cause. Their subclasses and equivalents are unsatisfiable too."""
        return tuple(sorted({conflict.entity for conflict in self.conflicts if conflict.is_class}))

    @property
    def coherent(self) -> bool:
        """True if the alignment is not seen to make any named class unsatisfiable."""
        return not self.unsatisfiable_classes

    @cached_property
    def obsolete(self) -> list[ObsoleteUse]:
        """The cells on terms that are obsolete by now, with what replaces those."""
        return on_obsolete_terms(self.alignment, self.source, self.target)

    def correspondences(self, conflict: Conflict) -> Iterator[Correspondence]:
        return (self.alignment.correspondences[i] for i in conflict.cells)

    @cached_property
    def names(self) -> Names:
        return Names(self.source, self.target)

    def steps(self, conflict: Conflict) -> list[str]:
        """The conflict in plain words, from the entity that it empties to the contradiction."""
        links = [
            Link(*cell[:3], note=f" (confidence {cell.confidence:g})")
            for cell in self.correspondences(conflict)
        ]
        return chain(conflict, links, self.names.in_sentence)

    def as_json(self) -> dict[str, object]:
        return {
            "coherent": self.coherent,
            "unsatisfiable_classes": self.unsatisfiable_classes,
            "conflicts": [
                {
                    "entity": conflict.entity,
                    "kind": "class" if conflict.is_class else "property",
                    "correspondences": [cell._asdict() for cell in self.correspondences(conflict)],
                    "axioms": [spell(axiom, "<{}>".format) for axiom in conflict.axioms],
                    "steps": self.steps(conflict),
                }
                for conflict in self.conflicts
            ],
            "already_unsatisfiable": self.already_unsatisfiable,
            "obsolete": [use.as_json() for use in self.obsolete],
        }


def check(
    source: OntologyInput,
    target: OntologyInput,
    alignment: AlignmentInput,
    *,
    reading: ReadOptions = _DEFAULTS,
) -> Coherence:
    """The conflicts of an alignment, each as the few correspondences and axioms that cause it."""
    first, second, _, oriented = read_aligned(source, target, alignment, reading)
    # Reading has warned of every other relation that is no axiom.
    if idle := sum(cell.relation in ("?", "%") for cell in oriented):
        message = f"{idle} of {len(oriented)} cells have the relation ? or %, and are not checked"
        warnings.warn(message, MambaWarning, stacklevel=2)
    reasoner = Reasoner(first, second)
    conflicts = reasoner.conflicts([cell[:3] for cell in oriented], properties=True)
    already = (*reasoner.unsatisfiable_classes(), *reasoner.unsatisfiable_properties())
    return Coherence(first, second, oriented, tuple(conflicts), already)
