"""One matching task: two ontologies, a model and settings, with all that is computed from them."""

import time
from dataclasses import dataclass, field, replace

from mamba_py.logic.program import Program
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.decisions import Decisions, Subject
from mamba_py.matching.inputs import (
    Backgrounds,
    Declared,
    EmbeddingModel,
    OneToOne,
    Ontologies,
    SecondOpinions,
    Settings,
)
from mamba_py.matching.rules import read_criteria
from mamba_py.matching.scope import EVERYTHING, Scope
from mamba_py.matching.symbols.table import Symbols
from mamba_py.matching.workspace import Workspace
from mamba_py.ontology.model import Ontology


@dataclass(frozen=True, eq=False)
class Task:
    ontologies: Ontologies
    program: Program
    settings: Settings
    workspace: Workspace
    scope: Scope = EVERYTHING
    started: float = field(default_factory=time.monotonic)
    """The time limit counts from here."""

    @classmethod
    def of(cls, source: Ontology, target: Ontology, program: Program, settings: Settings) -> "Task":
        ontologies = Ontologies(source, target)
        given = {
            Ontologies: _with_decided_terms(ontologies, settings.decisions),
            Decisions: settings.decisions.binding(),
            Criteria: read_criteria(program),
            Declared: frozenset(program.predicates),
            EmbeddingModel: settings.embeddings or "",
            OneToOne: settings.one_to_one,
            Backgrounds: Backgrounds(settings.background),
            SecondOpinions: SecondOpinions(settings.suggestions),
        }
        return cls(ontologies, program, settings, Workspace(given))

    @property
    def symbols(self) -> Symbols:
        return self.workspace[Symbols]

    def under(self, decisions: Decisions) -> "Task":
        """The same task under other decisions, with the evidence that they do not touch."""
        changed = {
            Decisions: decisions.binding(),
            Ontologies: _with_decided_terms(self.ontologies, decisions),
        }
        return replace(
            self,
            settings=replace(self.settings, decisions=decisions),
            workspace=self.workspace.replacing(changed),
            started=time.monotonic(),
        )


def _with_decided_terms(ontologies: Ontologies, decisions: Decisions) -> Ontologies:
    """A decision binds even if it names a term that its ontology only mentions."""
    pairs = [d[1:3] for d in decisions if d.subject is Subject.ENTITIES]

    def adopting(ontology: Ontology, opposite: Ontology) -> Ontology:
        if not pairs or not ontology.mentioned:
            return ontology
        known = {entity.iri for entity in opposite.entities}
        partners = {one for ends in pairs for one, other in (ends, ends[::-1]) if other in known}
        return ontology.adopting(partners - known)

    source, target = ontologies.source, ontologies.target
    return Ontologies(adopting(source, target), adopting(target, source))
