"""The languages that an ontology is written in."""

import re
import unicodedata
from collections import Counter

from mamba_py.ontology.model import Ontology, Scope

_SAMPLE = 200
_LETTERS = re.compile(r"[^\W\d_]{2,}")


def main_languages(ontology: Ontology) -> set[str]:
    """Those that a tenth of the labelled entities have a label in, without their regions.

    There are none if most labels have no tag, since those could be in any language.
    """
    local_name = Scope.LOCAL_NAME
    tag_sets = Counter(
        frozenset([language for _, language, scope in entity.labels if scope is not local_name])
        for entity in ontology.entities
    )
    labelled = tag_sets.total() - tag_sets[frozenset()]
    counts: Counter[str] = Counter()
    for tags, entities in tag_sets.items():
        counts.update({tag.partition("-")[0]: entities for tag in tags})
    if 2 * counts.pop("", 0) > labelled:
        return set()
    return {language for language, count in counts.items() if 10 * count >= labelled}


def main_scripts(ontology: Ontology) -> set[str]:
    """Those that a tenth of the entities have a label in, as Unicode calls them: `latin`, `cjk`."""
    sample = ontology.entities[:: 1 + len(ontology.entities) // _SAMPLE]
    counts = Counter(
        script
        for entity in sample
        for script in {
            unicodedata.name(word[0], "").partition(" ")[0].lower()
            for label in entity.labels
            for word in _LETTERS.findall(label.text)
        }
    )
    return {script for script, count in counts.items() if 10 * count >= len(sample)}
