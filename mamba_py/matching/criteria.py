"""Which pairs are looked for, as the parameters of a rule file say."""

from collections.abc import Mapping
from dataclasses import dataclass

TOKEN_RELATIONS = (
    "abbreviation",
    "acceptedForms",
    "derivation",
    "edit_distance",
    "interchanged",
    "kind_of",
    "pertains_to",
    "same_lemma",
    "shared_modifiers",
    "shared_sense",
    "shared_stem",
    "spelling_slip",
    "subordinate",
)
LINKS = (
    "assertedEquivalent",
    "equalLabel",
    "linkedByBackground",
    "refersTo",
    "sameDefinition",
    "sameEntry",
    "sameIri",
    "sharedInstances",
    "sharedXref",
)
REWORDINGS = ("acronymLabel", "compoundLabel", "initialLabel", "unqualifiedLabel")


@dataclass(frozen=True)
class Criteria:
    """docs/evidence.md describes each. A kind that a table lacks is not looked for."""

    least_similarity: float
    least_similarity_beside_anchor: float
    few_anchors: int
    partners_per_entity: int
    label_pairs_per_candidate: int
    compare_object_with_data_properties: bool
    least_cosine: float
    partners_in_meaning: int
    partners_in_translation: int
    least_likeness_of_cognates: float
    least_likeness_of_translations: float
    credit_of_conventions: float
    partners_per_node: int
    least_cosine_of_nodes: float
    least_share_in_background: float

    index_entries_per_search: int
    labels_per_search: int
    least_search_score: float
    least_credit_to_search: float
    least_share_to_be_searched: float
    few_labels: int
    least_share_of_known_words: float

    greatest_edit_distance: float
    shortest_stem: int
    greatest_share_of_endings: float
    rarest_sense: int

    parents_by_children: int
    steps_above: int
    levels_of_placing: int
    share_of_parents_in_closeness: float
    contrast_of_rivals: float

    credit: Mapping[str, float]
    """How much a related token counts towards the similarity of two labels, by relation."""
    most_pairs: Mapping[str, float]
    """How many pairs of entities one label or identifier may bring together, by kind of link."""
    longest_reworded: Mapping[str, float]
    """In words, by kind of rewording."""


KINDS = {"credit": TOKEN_RELATIONS, "most_pairs": LINKS, "longest_reworded": REWORDINGS}
"""The kinds that each table may have."""
