"""Finding the entity that a person names."""

from rapidfuzz import fuzz, process

from mamba_py.errors import MambaError
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.description import display_name
from mamba_py.matching.obsolete_terms import ObsoleteTerms
from mamba_py.matching.owner_names import EntityFinder, NodeFinder, finder_in
from mamba_py.matching.symbols.labels import words_of
from mamba_py.matching.symbols.side import Side
from mamba_py.ontology.model import Entity, Scope
from mamba_py.ontology.names import identifier, local_name

_LISTED = 5


def find_entity(side: Side, name: str) -> int:
    """The constant of the entity with this IRI, column name, path, local name, CURIE or label."""
    entities = side.ontology.entities
    name = name.strip().removeprefix(f"{side.number}#")
    if name.strip("<>") in side.entity_constants:
        return side.entity_constants[name.strip("<>")]
    finder = finder_in(side.ontology)
    meant = [iri for iri in finder.find(name) if iri in side.entity_constants]
    if len(meant) == 1:
        return side.entity_constants[meant[0]]
    words, code = words_of(name), identifier(name)
    for bears in (
        lambda at: local_name(entities[at].iri) == name,
        lambda at: identifier(entities[at].iri) == code,
        lambda at: any(
            label.text == name and label.scope < Scope.EXACT for label in entities[at].labels
        ),
        lambda at: any(label.words == words and not label.scope for label in side.given[at]),
        lambda at: any(label.words == words for label in side.with_all_synonyms[at]),
    ):
        found = list(filter(bears, range(len(entities))))
        if len(found) == 1:
            return side.start + found[0]
        if found:
            listed = _list([entities[at] for at in found[:_LISTED]], finder)
            raise MambaError(f"{name!r} names {len(found)} entities of the {_role(side)}: {listed}")
    for iri in side.ontology.retired:
        if identifier(iri) == code or local_name(iri) == name:
            sentence = ObsoleteTerms(side.ontology).describe(iri).sentence
            raise MambaError(f"in the {_role(side)}, {sentence}")
    for entity in entities:
        if name.casefold() in map(str.casefold, entity.instances):
            raise MambaError(
                f"in the {_role(side)}, {name!r} is an individual of {display_name(entity)};"
                " only classes and properties are matched"
            )
    nearest = _list(nearest_entities(side, name, _LISTED), finder)
    raise MambaError(
        f"the {_role(side)} has no entity {name!r}" + (nearest and f"; nearest are {nearest}")
    )


def nearest_entities(side: Side, name: str, limit: int) -> list[Entity]:
    """The entities whose labels are most like the name, the likest first."""
    owners = [at for at, labels in enumerate(side.with_all_synonyms) for _ in labels]
    texts = [" ".join(label.words) for labels in side.with_all_synonyms for label in labels]
    query = " ".join(tokenise(local_name(name) if "://" in name else name))
    hits = process.extract(query, texts, scorer=fuzz.WRatio, limit=5 * limit)
    found = dict.fromkeys(owners[at] for _, _, at in hits)
    return [side.ontology.entities[at] for at in found][:limit]


def _role(side: Side) -> str:
    return "source" if side.number == 1 else "target"


def _list(entities: list[Entity], finder: NodeFinder | EntityFinder) -> str:
    if isinstance(finder, NodeFinder):
        return ", ".join(finder.spell(entity.iri) for entity in entities)
    return ", ".join(f"{display_name(entity)} <{entity.iri}>" for entity in entities)
