"""What `align` returns."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from mamba_py.alignment.model import Alignment
from mamba_py.curation.justification import Justifier
from mamba_py.curation.obsolete import ObsoleteUse, on_obsolete_terms
from mamba_py.curation.provenance import with_own_prefixes, with_provenance
from mamba_py.curation.scope import within_pair
from mamba_py.curation.selection import reported_decisions
from mamba_py.matching.candidates.background_links import BackgroundLinks
from mamba_py.matching.decisions import Decision, Decisions
from mamba_py.matching.description import described
from mamba_py.matching.evidence.catalogue import PROVIDERS
from mamba_py.matching.given_alignment import AlignmentInput, read_aligned
from mamba_py.matching.inference import infer
from mamba_py.matching.state import MapState
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.memory import collector_paused
from mamba_py.printable import counted, optimality
from mamba_py.settings import ReadOptions

if TYPE_CHECKING:
    from pandas import DataFrame

    from mamba_py.explanation.appraisal import Appraisal
    from mamba_py.explanation.atoms import Explanation
    from mamba_py.explanation.why import Why


class Result(MapState):
    """An alignment together with the problem that it solves, which can be questioned."""

    def __repr__(self) -> str:
        proof = optimality(self.optimal, self.gap)
        size = counted(len(self.alignment), "correspondence")
        return f"<Result: {size}, objective {self.objective:g}, {proof}>"

    def _repr_html_(self) -> str:
        return self.alignment._repr_html_()

    @cached_property
    def alignment(self) -> Alignment:
        """The correspondences, with what a curator stated and the rows that she wrote."""
        source, target = self.symbols.source.ontology, self.symbols.target.ontology
        decisions, resolver = self._reported_decisions, self.task.workspace[Resolver]
        cells = list(self.correspondences.values())
        stated = resolver.stated(decisions)
        # Only equivalences are atoms. Any other relation is there because a curator said so.
        cells += {c for c in stated.values() if c.relation != "=" and self.is_reported(c)}
        found = described(Alignment(tuple(sorted(cells)), source.iri, target.iri), source, target)
        declared = frozenset(self.task.program.predicates)
        justify = Justifier(source, target, declared, self._terms_between())
        found = with_provenance(found, (source, target), self.task.settings, justify, self.obsolete)
        if not decisions and not decisions.mapping_set:
            return found
        from mamba_py.curation.curated import curated

        found = curated(found, decisions, resolver.placement, stated)
        return with_own_prefixes(found, self.task.settings)

    def _terms_between(self) -> dict[tuple[str, str], str]:
        """For each pair that a background links, the IRI of the term on the source's side."""
        if not self.task.settings.background:
            return {}
        links, iri = self.task.workspace[BackgroundLinks], self.symbols.iri
        pairs = (pair[::-1] if self.symbols.swapped else pair for pair in links.ends)
        return {(iri(one), iri(other)): links.terms_of(one, other)[0].iri for one, other in pairs}

    @cached_property
    def obsolete(self) -> list[ObsoleteUse]:
        """The decisions on terms that are obsolete by now, with what replaces those."""
        ontologies = self.task.ontologies
        return on_obsolete_terms(self._reported_decisions, ontologies.source, ontologies.target)

    @cached_property
    def _reported_decisions(self) -> Decisions:
        source, target = self.task.ontologies.source, self.task.ontologies.target
        return reported_decisions(self.task.settings.decisions, self.task.scope, source, target)

    def write(self, path: str | PathLike[str]) -> None:
        """Write the alignment in the format that the extension names."""
        self.alignment.write(path)

    def to_pandas(self) -> "DataFrame":
        """A row for each correspondence: `source`, `target`, `relation` and `confidence`."""
        return self.alignment.to_pandas()

    def renames(self, table: Hashable = None) -> dict[Hashable, Hashable]:
        """For `DataFrame.rename(columns=...)`: the target's name for each matched source column.

        No two columns end up with one name. If the source has several tables, `table` says which.
        """
        ontologies = self.task.ontologies
        from mamba_py.curation.renaming import renames

        return renames(self.alignment, ontologies.source, ontologies.target, table)

    def explain(self) -> "Explanation":
        """The true hidden atoms, and which decisions about words carry which correspondences."""
        from mamba_py.explanation.atoms import explanation_of

        return explanation_of(self)

    def why(self, source: str, target: str) -> "Why":
        """Why two entities are mapped or not. Each is an IRI, a local name or a label."""
        from mamba_py.explanation.why import why

        with collector_paused():
            return why(self, source, target)

    def appraise(self, alignment: AlignmentInput) -> "Appraisal[Result]":
        """The objective of any alignment under the same rules, or the hard rules that it breaks."""
        from mamba_py.explanation.appraisal import appraise

        ontologies = self.symbols.source.ontology, self.symbols.target.ontology
        return appraise(self, read_aligned(*ontologies, alignment, ReadOptions()).oriented)

    def resolve(self, decisions: Iterable[Decision]) -> "Result":
        """The result under these decisions in place of the present ones, without reading again."""
        given, ontologies = (
            self.task.settings.decisions.replaced_by(decisions),
            self.task.ontologies,
        )
        task = self.task.under(within_pair(given, ontologies.source, ontologies.target))
        with collector_paused():
            return Result(task, *infer(task, PROVIDERS))

    def write_lp(self, path: str | PathLike[str]) -> None:
        """Save the integer program in the LP format, with the lazy rows that it came to need."""
        from mamba_py.alignment.output import check_no_decisions
        from mamba_py.logic.lp_file import write_lp

        check_no_decisions(path)
        write_lp(self.problem.including(self.solution.conflicts), path)
