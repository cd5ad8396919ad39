"""From the prefixes and branches that a curator is responsible for to the entities in them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from rapidfuzz import fuzz, process

from mamba_py.alignment.prefixes import PrefixMap, namespace
from mamba_py.errors import MambaError, OptionError
from mamba_py.explanation.lookup import find_entity
from mamba_py.matching.decisions import Decision, Decisions
from mamba_py.matching.inputs import Selection, Settings
from mamba_py.matching.obsolete_terms import ObsoleteTerms
from mamba_py.matching.placement import Placement
from mamba_py.matching.scope import Scope
from mamba_py.matching.symbols.labels import Wordings
from mamba_py.matching.symbols.side import Side
from mamba_py.ontology.graph import reach
from mamba_py.ontology.hierarchy import Hierarchy
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.names import identifier

_ROLES = ("source", "target")
_LISTED = 5


def scope_of(source: Ontology, target: Ontology, settings: Settings) -> Scope:
    """Raises OptionError for a prefix or branch that selects nothing."""
    sides = enumerate(zip((source, target), settings.selections, strict=True))
    return Scope(
        *(
            _Selector(ontology, at).select(selection) if any(selection) else None
            for at, (ontology, selection) in sides
        )
    )


def reported_decisions(
    decisions: Decisions, scope: Scope, source: Ontology, target: Ontology
) -> Decisions:
    """Without those on an entity that was not chosen. A term that is gone may have been chosen."""
    if not scope.is_limited or not decisions:
        return decisions
    placement = Placement(source, target)
    left_out = [
        set() if chosen is None else {term.iri for term in ontology.terms} - chosen
        for ontology, chosen in zip((source, target), scope, strict=True)
    ]

    def is_reported(decision: Decision) -> bool:
        if not decision.is_on_entities:
            return True
        if cell := placement.cell(decision):
            return cell.entity1 not in left_out[0] and cell.entity2 not in left_out[1]
        return all(side.isdisjoint(decision[1:3]) for side in left_out)

    return decisions.replaced_by(filter(is_reported, decisions))


class _Selector:
    def __init__(self, ontology: Ontology, at: int) -> None:
        self._ontology, self._at, self._role = ontology, at, _ROLES[at]
        self._own = frozenset(entity.iri for entity in ontology.entities)

    def select(self, selection: Selection) -> frozenset[str]:
        """The terms that have any of the prefixes and lie in any of the branches."""
        parts = [
            frozenset[str]().union(*map(select, names))
            for select, names in zip((self._with_prefix, self._in_branch), selection, strict=True)
            if names
        ]
        selected = frozenset.intersection(*parts)
        if selected.isdisjoint(self._own):
            raise OptionError(
                f"no entity of the {self._role} has the prefix {' or '.join(selection.prefixes)} "
                f"and lies in the branch {' or '.join(selection.branches)}"
            )
        return selected

    def _with_prefix(self, given: str) -> set[str]:
        # An older alignment may have cells on her terms that are obsolete by now.
        terms = {term.iri for term in self._ontology.terms} | self._ontology.retired
        start = self._expanded(given)
        found = {iri for iri in terms if iri.startswith(start)}
        if found.isdisjoint(self._own) and given.removesuffix(":").isalnum():
            # Such as MA for MA_0000368, which no file declares.
            code = f"{given.removesuffix(':').upper()}:"
            found = {iri for iri in terms if identifier(iri).startswith(code)}
        if found.isdisjoint(self._own):
            choices = {f"{prefix} <{iri}>": iri for prefix, iri in self._in_use.items()}
            texts = choices if "/" in given else dict(zip(choices, self._in_use, strict=True))
            near = process.extract(given, texts, scorer=fuzz.WRatio, processor=str.lower)
            listed = ", ".join(choice for _, _, choice in near[:_LISTED])
            raise OptionError(
                f"--{self._role}-prefix: no entity of the {self._role} has the prefix {given!r}"
                + (listed and f"; nearest are {listed}")
            )
        return found

    def _in_branch(self, given: str) -> set[str]:
        found = reach({self._root(given)}, self._below.__getitem__)
        if self._own.isdisjoint(found):
            cause = f"the {self._role} only mentions {given!r}, and has no entity below it"
            raise OptionError(f"--{self._role}-branch: {cause}")
        return set(map(str, found))

    def _root(self, given: str) -> str:
        iri, terms = self._expanded(given), self._whole.entities
        if any(term.iri == iri for term in terms):
            return iri
        if iri in self._ontology.retired:
            sentence = ObsoleteTerms(self._ontology).describe(iri).sentence
            raise OptionError(f"--{self._role}-branch: {sentence}")
        labels = Wordings(terms)
        side = Side(self._whole, self._at + 1, 0, labels, [], derive=False)
        try:
            return terms[find_entity(side, given)].iri
        except MambaError as error:
            raise OptionError(f"--{self._role}-branch: {error}") from error

    def _expanded(self, given: str) -> str:
        """The IRI, or its start, that a CURIE or a bare prefix stands for."""
        prefix, _, rest = (text := given.strip().strip("<>")).partition(":")
        known = {**self._in_use, **self._ontology.prefixes}
        start = known.get(prefix) or {p.lower(): i for p, i in known.items()}.get(prefix.lower())
        return start + rest if start and not rest.startswith("//") else text

    @cached_property
    def _in_use(self) -> Mapping[str, str]:
        """The prefixes that the entities get in a mapping set."""
        prefixes = PrefixMap({}, self._ontology.prefixes)
        for iri in {namespace(iri): iri for iri in sorted(self._own)}.values():
            prefixes.compress(iri)
        return prefixes.declared

    @cached_property
    def _whole(self) -> Ontology:
        """A branch may start at, or pass through, a term of another vocabulary."""
        return self._ontology.adopting({term.iri for term in self._ontology.mentioned})

    @cached_property
    def _below(self) -> defaultdict[object, list[str]]:
        hierarchy, terms = Hierarchy(self._whole), self._whole.entities
        below: defaultdict[object, list[str]] = defaultdict(list)
        for term, parents, broader in zip(terms, hierarchy.parents, hierarchy.broader, strict=True):
            for above in (*parents, *broader):
                below[terms[above].iri].append(term.iri)
        return below
