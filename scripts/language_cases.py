"""Split multilingual thesauri into cases whose two sides share no language.

    python scripts/language_cases.py DH_TRACK TRACK

Each side gets its own three quarters of the concepts, with new IRIs and the labels of one language.
Unlike MultiFarm, these cases have hundreds of concepts, and many rare words.
"""

import json
import random
import sys
from pathlib import Path

from mamba_py.alignment.content import Correspondence
from mamba_py.alignment.model import Alignment
from mamba_py.ontology.model import Ontology, Scope
from mamba_py.ontology.reader import read_ontology

SPLITS = (
    # The case of the track dh, its file, and two of that file's languages.
    ("dha-unesco", "target", "en", "ar"),
    ("dha-unesco", "target", "es", "ru"),
    ("idai-pactols", "source", "it", "fr"),
    ("defc-pactols", "source", "de", "en"),
)
_SHARE = 0.75


def write_track(dh: Path, track: Path) -> None:
    for case, file, *languages in SPLITS:
        thesaurus = read_ontology(next((dh / case).glob(f"{file}.*")))
        folder = track / "-".join([case, *languages])
        folder.mkdir(parents=True, exist_ok=True)
        ones, others = (
            _write_side(thesaurus, language, folder / f"{side}.ttl")
            for language, side in zip(languages, ("source", "target"), strict=True)
        )
        cells = tuple(Correspondence(ones[iri], others[iri]) for iri in ones if iri in others)
        Alignment(cells).write(folder / "reference.rdf")


def _write_side(thesaurus: Ontology, language: str, path: Path) -> dict[str, str]:
    """Returns the new IRI of each concept that it keeps."""
    concepts = [e for e in thesaurus.entities if any(x.language == language for x in e.labels)]
    kept = random.Random(language).sample(concepts, round(_SHARE * len(concepts)))
    iris = {e.iri: f"https://example.org/{language}#C{at:04}" for at, e in enumerate(kept)}
    lines = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    for concept in kept:
        facts = [f"skos:broader <{iris[above]}>" for above in concept.broader if above in iris]
        for text, tag, scope in concept.labels:
            if tag == language:
                kind = "prefLabel" if scope is Scope.PREFERRED else "altLabel"
                facts.append(f"skos:{kind} {json.dumps(text, ensure_ascii=False)}@{tag}")
        lines.append(f"<{iris[concept.iri]}> a skos:Concept ; {' ; '.join(facts)} .")
    path.write_text("\n".join([*lines, ""]), encoding="utf-8")
    return iris


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_track(Path(sys.argv[1]), Path(sys.argv[2]))
