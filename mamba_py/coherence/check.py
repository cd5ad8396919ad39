"""Checking any alignment for logical conflicts."""

import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.curation.obsolete import ObsoleteUse, on_obsolete_terms
from mamba_py.deadline import OutOfTimeError, check_deadline, ending_at
from mamba_py.errors import MambaWarning
from mamba_py.matching.description import Names
from mamba_py.matching.given_alignment import AlignmentInput, read_aligned
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.reader import OntologyInput
from mamba_py.ontology.reasoning.chain import Link, chain
from mamba_py.ontology.reasoning.reasoner import Conflict, Reasoner, UnfinishedSearchError
from mamba_py.ontology.reasoning.spelling import spell
from mamba_py.option_checks import check_seconds
from mamba_py.settings import DEFAULT_TIME_LIMIT, ReadOptions

_DEFAULTS = ReadOptions()
_SHARE_OF_SEARCH = 0.7
"""Of the time limit. The rest is for putting the conflicts into words."""


@dataclass(frozen=True)
class Coherence:
    """The `cells` of a conflict are positions in `alignment`, which runs from source to target."""

    source: Ontology
    target: Ontology
    alignment: Alignment
    conflicts: tuple[Conflict, ...]
    already_unsatisfiable: tuple[str, ...]
    """The classes and properties that are unsatisfiable without the alignment."""
    complete: bool = True
    """False if the time limit ended the search, so that there may be more conflicts."""
    _steps: dict[Conflict, list[str]] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def unsatisfiable_classes(self) -> tuple[str, ...]:
        """One for each cause. Their subclasses and equivalents are unsatisfiable too."""
        return tuple(sorted({conflict.entity for conflict in self.conflicts if conflict.is_class}))

    @property
    def coherent(self) -> bool | None:
        """True if the alignment is not seen to make any named class unsatisfiable.

        None if the time ran out before one was found.
        """
        return False if self.unsatisfiable_classes else self.complete or None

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
        if conflict not in self._steps:
            links = [
                Link(*cell[:3], note=f" (confidence {cell.confidence:g})")
                for cell in self.correspondences(conflict)
            ]
            self._steps[conflict] = chain(conflict, links, self.names.in_sentence)
        return self._steps[conflict]

    def as_json(self) -> dict[str, object]:
        return {
            "coherent": self.coherent,
            "complete": self.complete,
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
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Coherence:
    """The conflicts of an alignment, each as the few correspondences and axioms that cause it.

    If `time_limit` seconds after reading are not enough, the result is not `complete`.
    """
    check_seconds("the time limit", time_limit)
    first, second, _, oriented = read_aligned(source, target, alignment, reading)
    # Reading has warned of every other relation that is no axiom.
    if idle := sum(cell.relation in ("?", "%") for cell in oriented):
        message = f"{idle} of {len(oriented)} cells have the relation ? or %, and are not checked"
        warnings.warn(message, MambaWarning, stacklevel=2)
    reasoner, deadline = Reasoner(first, second), time.monotonic() + time_limit
    found: list[Conflict] = []
    already: tuple[str, ...] = ()
    searched = False
    with suppress(OutOfTimeError), ending_at(deadline - (1 - _SHARE_OF_SEARCH) * time_limit):
        already = (*reasoner.unsatisfiable_classes(), *reasoner.unsatisfiable_properties())
        try:
            found = reasoner.conflicts([cell[:3] for cell in oriented], properties=True)
        except UnfinishedSearchError as stop:
            found = stop.found
        else:
            searched = True
    return _worded(Coherence(first, second, oriented, tuple(found), already, searched), deadline)


def _worded(coherence: Coherence, deadline: float) -> Coherence:
    """With as many conflicts as there is time to put into words, and one in any case."""
    with suppress(OutOfTimeError), ending_at(deadline):
        for conflict in coherence.conflicts[1:]:
            check_deadline()
            coherence.steps(conflict)
        return coherence
    return replace(
        coherence, conflicts=(*coherence.conflicts[:1], *coherence._steps), complete=False
    )
