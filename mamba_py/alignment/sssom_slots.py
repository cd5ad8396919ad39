"""The slots of SSSOM 1.1."""

import re

from mamba_py.alignment.vocabulary import SSSOM

SIDES = ("subject", "object")
ID_SLOTS = ("subject_id", "predicate_id", "object_id")

PROPAGATABLE = (
    "cardinality_scope",
    "curation_rule",
    "curation_rule_text",
    "mapping_date",
    "mapping_provider",
    "mapping_tool",
    "mapping_tool_id",
    "mapping_tool_version",
    "predicate_type",
    "similarity_measure",
    *(
        f"{side}_{slot}"
        for side in SIDES
        for slot in ("match_field", "preprocessing", "source", "source_version", "type")
    ),
)
"""In a set's metadata, one of these says something about every row."""

ROW_SLOTS = (
    *PROPAGATABLE,
    *(f"{side}_{slot}" for side in SIDES for slot in ("id", "label", "category")),
    *(f"{role}_{slot}" for role in ("author", "reviewer", "creator") for slot in ("id", "label")),
    "comment",
    "confidence",
    "issue_tracker_item",
    "license",
    "mapping_cardinality",
    "mapping_justification",
    "mapping_source",
    "match_string",
    "other",
    "predicate_id",
    "predicate_label",
    "predicate_modifier",
    "publication_date",
    "record_id",
    "review_date",
    "reviewer_agreement",
    "see_also",
    "similarity_score",
)

SET_SLOTS = (
    *PROPAGATABLE,
    *(
        f"mapping_set_{slot}"
        for slot in ("id", "version", "source", "title", "description", "confidence")
    ),
    "comment",
    "creator_id",
    "creator_label",
    "issue_tracker",
    "license",
    "other",
    "publication_date",
    "see_also",
    "sssom_version",
)
"""Those of a set's metadata that hold texts, which leaves out its prefixes and extensions."""

ENTITY_SLOT = re.compile(
    r"(?!mapping_set_).*_(?:id|source|match_field|preprocessing)"
    r"|mapping_justification|curation_rule|issue_tracker_item|property|type_hint"
)
"""Matches the slots whose values name something, by a CURIE or an IRI."""

NO_LICENCE = SSSOM + "license/unspecified"

LITERAL = "rdfs literal"
ENTITY_TYPES = {
    "class": "owl class",
    "object property": "owl object property",
    "data property": "owl data property",
    "property": "rdf property",
    "concept": "skos concept",
}
"""By the kind of an entity."""
ALL_ENTITY_TYPES = (
    *ENTITY_TYPES.values(),
    "owl annotation property",
    "owl named individual",
    "rdfs resource",
    "rdfs class",
    "rdfs datatype",
    LITERAL,
    "composed entity expression",
)

LEXICAL = "semapv:LexicalMatching"
LOGICAL = "semapv:LogicalReasoning"
CHAINING = "semapv:MappingChaining"
COMPOSITE = "semapv:CompositeMatching"
MANUAL = "semapv:ManualMappingCuration"
REVIEW = "semapv:MappingReview"
UNSPECIFIED = "semapv:UnspecifiedMatching"
MATCH_TYPES = {
    # First, so that it prevails in a cell that lists several.
    "humancurated": MANUAL,
    "lexical": LEXICAL,
    "logical": LOGICAL,
    "complex": COMPOSITE,
    "semanticsimilarity": "semapv:SemanticSimilarityThresholdMatching",
    "unspecified": UNSPECIFIED,
}
"""The justification for each `match_type`, the slot that held it before SSSOM 1.0."""
MATCH_TERM_TYPES = {
    "classmatch": "owl class",
    "conceptmatch": "skos concept",
    "datapropertymatch": "owl data property",
    "individualmatch": "owl named individual",
    "objectpropertymatch": "owl object property",
    "termmatch": LITERAL,
}
"""The type of both sides for each `match_term_type`, the slot that held it before SSSOM 1.0."""
