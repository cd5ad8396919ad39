"""Terms and relations in a message, spelt so that a curator finds them in her mapping set."""

from mamba_py.alignment.prefixes import PrefixMap
from mamba_py.ontology.names import local_name


def spell_term(iri: str, label: str, prefixes: PrefixMap) -> str:
    """Its CURIE, with its label where that says something else."""
    curie, label = prefixes.compress(iri), " ".join(label.split())
    if curie.endswith(":"):
        curie = f"<{iri}>"
    return f'{curie} "{label}"' if label and label != local_name(iri) else curie


def spell_relation(relation: str) -> str:
    return local_name(relation) if "/" in relation else relation
