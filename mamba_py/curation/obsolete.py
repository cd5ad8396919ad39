"""The cells and decisions on terms that a new release has retired, and what replaces those."""

from collections.abc import Iterable
from typing import NamedTuple

from mamba_py.alignment.content import Correspondence
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.matching.obsolete_terms import ObsoleteTerms
from mamba_py.matching.spelling import spell_relation
from mamba_py.ontology.model import Ontology


class ObsoleteUse(NamedTuple):
    """A cell or decision that names an obsolete term of the `side` `source` or `target`."""

    item: Correspondence | Decision
    side: str
    iri: str
    label: str
    replaced_by: tuple[str, ...]
    consider: tuple[str, ...]
    sentence: str

    def as_json(self) -> dict[str, object]:
        kind = "decision" if isinstance(self.item, Decision) else "correspondence"
        fields = self._asdict()
        return {kind: fields.pop("item")._asdict(), **fields}


def on_obsolete_terms(
    items: Iterable[Correspondence | Decision], source: Ontology, target: Ontology
) -> list[ObsoleteUse]:
    """One for each obsolete, merged or superseded term that these name, in either direction."""
    sides = {"source": source, "target": target}
    terms = {side: ObsoleteTerms(ontology) for side, ontology in sides.items()}
    found = []
    for item in items:
        ends = _ends(item)
        if not any(iri in ontology.retired for iri in ends for ontology in (source, target)):
            continue
        # Two releases share their IRIs, and a term is obsolete only on the side that says so.
        placed = max(
            (dict(zip(order, ends, strict=True)) for order in (sides, reversed(sides))),
            key=lambda placed: sum(iri in terms[side] for side, iri in placed.items()),
        )
        what = _spell(item, [terms[side].name(iri) for side, iri in placed.items() if iri])
        for side, iri in placed.items():
            if iri in sides[side].retired:
                term = terms[side].describe(iri)
                sentence = f"In the {side}, {term.sentence}. It is in {what}."
                found.append(ObsoleteUse(item, side, *term._replace(sentence=sentence)))
    return found


def _ends(item: Correspondence | Decision) -> tuple[str, ...]:
    if isinstance(item, Correspondence):
        return item.entity1, item.entity2
    return item[1:3] if item.is_on_entities else ()


def _spell(item: Correspondence | Decision, names: list[str]) -> str:
    pair = f" {spell_relation(item.relation)} ".join(names)
    if isinstance(item, Correspondence):
        return f"the correspondence {pair}"
    if item.subject is Subject.NO_MATCH:
        return f"the decision that it has {'no' if item.accepted else 'a'} match"
    return f"the decision to {'accept' if item.accepted else 'reject'} {pair}"
