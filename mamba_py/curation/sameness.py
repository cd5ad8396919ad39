"""When two decisions answer the same question, as far as one can tell without the ontologies."""

from mamba_py.alignment.orientation import converse
from mamba_py.alignment.prefixes import namespace
from mamba_py.lexicon.tokens import tokenise
from mamba_py.matching.decisions import Decision, Subject
from mamba_py.ontology.schemas.nodes import split_iri


def question(decision: Decision) -> Decision:
    """One spelling for a decision and its opposite, whichever way round they were written."""
    subject, source, target, _, relation = decision
    if not decision.is_on_entities:
        one, other = ("_".join(tokenise(word)) or word for word in (source, target))
        return Decision(subject, one, other)
    one, other = _lasting(source), _lasting(target)
    if subject is Subject.ENTITIES and is_turned(decision):
        return Decision(subject, other, one, relation=converse(relation))
    return Decision(subject, one, other, relation=relation)


def is_turned(decision: Decision) -> bool:
    """Whether `question` has the two entities the other way round."""
    one, other = _lasting(decision.source), _lasting(decision.target)
    # Two releases of one ontology share their IRIs, and there a = b is not b = a.
    return one > other and _home(decision.source) != _home(decision.target)


def _home(iri: str) -> str:
    node = split_iri(iri)
    return node.file if node else namespace(iri)


def _lasting(iri: str) -> str:
    """The IRI of a schema's node changes with the file, except for these parts."""
    node = split_iri(iri)
    return f"urn:schema:{node.file}#{node.path}" if node else iri
