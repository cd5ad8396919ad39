"""A name for an alignment, for the formats that must have one."""

import json
from uuid import NAMESPACE_URL, uuid5

from mamba_py.alignment.content import AlignmentContent


def alignment_iri(alignment: AlignmentContent) -> str:
    """An IRI that depends on the content alone, so that one result always gives one file."""
    content = [alignment.source, alignment.target, *(cell[:3] for cell in alignment)]
    return uuid5(NAMESPACE_URL, json.dumps(content)).urn
