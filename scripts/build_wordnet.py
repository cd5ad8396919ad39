"""Pack WordNet 3.0 for mamba_py.lexicon, from the files of Debian's `wordnet-base`.

    python scripts/build_wordnet.py [--source /usr/share/wordnet] [--output FOLDER]

Things are numbered from 0:

- a *form* is a lemma or an irregular inflection, in order of length and then of the alphabet;
- an *entry* is a form in one part of speech, numbered `4 * form + part of speech`;
- a *sense* is an entry in one synset, in order of entry and then of rank;
- *synsets* are in order of part of speech and then of their place in WordNet's files.

An array named `x_per_y` gives the lengths of consecutive runs in the arrays about `x`.
"""

import argparse
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from numpy.typing import NDArray

from mamba_py.lexicon.form_index import FormIndex
from mamba_py.lexicon.pack import write_pack
from mamba_py.lexicon.wordnet import PACK, PartOfSpeech, Relation

DEBIAN_FOLDER = Path("/usr/share/wordnet")
PARTS = dict(zip("nvar", PartOfSpeech, strict=True))
"""NLTK's letter for each part of speech."""

_LEXICOGRAPHER_FILES = 45

Arrays = dict[str, NDArray[Any]]


class _EnglishReader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Map to no other WordNet: that serves translations only, and needs a download."""


@contextmanager
def open_with_nltk(source: Path) -> Iterator[Any]:
    """NLTK's reader on a copy of the database, completed with the file that Debian lacks."""
    with tempfile.TemporaryDirectory() as folder:
        for file in source.iterdir():
            if file.is_file():
                shutil.copy(file, folder)
        # The reader insists on names for the lexicographer files. Only their numbers are packed.
        names = "".join(f"{n:02} {n} 0\n" for n in range(_LEXICOGRAPHER_FILES))
        Path(folder, "lexnames").write_text(names, encoding="ascii")
        nltk.data.path.append(folder)  # NLTK reads corpora only from its data path.
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "The multilingual functions")
                reader = _EnglishReader(folder, None)
            yield reader
        finally:
            nltk.data.path.remove(folder)


def number_synsets(reader: Any) -> dict[Any, int]:
    synsets = (synset for letter in PARTS for synset in reader.all_synsets(letter))
    return {synset: number for number, synset in enumerate(synsets)}


def build(source: Path, output: Path) -> None:
    with open_with_nltk(source) as reader:
        synsets = number_synsets(reader)
        forms = _number_forms(reader)
        arrays = (
            FormIndex.arrays_of(list(forms))
            | _morphology_arrays(reader, forms)
            | _sense_arrays(reader, forms, synsets, _tag_counts(source))
            | _hypernym_arrays(synsets)
            | {"synset_category": np.array([int(s.lexname()) for s in synsets], np.uint8)}
        )
    output.mkdir(parents=True, exist_ok=True)
    write_pack(output / PACK.name, arrays)
    (output / "LICENSE").write_bytes(_licence(source).encode())


def _number_forms(reader: Any) -> dict[str, int]:
    forms = set(reader.all_lemma_names())
    for letter in PARTS:
        for inflection, bases in reader._exception_map[letter].items():
            forms.update((inflection, *bases))
    ordered = sorted(forms, key=lambda form: (len(form), form.replace("_", " ")))
    return {form: number for number, form in enumerate(ordered)}


def _morphology_arrays(reader: Any, forms: dict[str, int]) -> Arrays:
    irregular = sorted(
        (len(PARTS) * forms[inflection] + part, len(PARTS) * forms[base] + part)
        for letter, part in PARTS.items()
        for inflection, bases in reader._exception_map[letter].items()
        for base in bases
    )
    rules = [
        f"{part.value},{ending},{replacement}"
        for letter, part in PARTS.items()
        for ending, replacement in reader.MORPHOLOGICAL_SUBSTITUTIONS[letter]
    ]
    entries, bases = np.array(irregular, np.uint32).T
    return {
        "irregular_entry": entries,
        "irregular_base": bases,
        "suffix_rules": np.array(rules, np.bytes_),
    }


def _sense_arrays(
    reader: Any, forms: dict[str, int], synsets: dict[Any, int], tag_counts: dict[str, int]
) -> Arrays:
    senses: dict[tuple[str, Any], int] = {}
    per_entry = []
    for form in forms:
        for letter in PARTS:
            offsets = reader._lemma_pos_offset_map.get(form, {}).get(letter, [])
            per_entry.append(len(offsets))
            for offset in offsets:
                senses[form, reader.synset_from_pos_and_offset(letter, offset)] = len(senses)

    counts, capitalised = [], []
    links: set[tuple[int, int, Relation]] = set()
    for (form, synset), sense in senses.items():
        # A synset can hold a form twice, as in "Earth" and "earth".
        lemmas = [lemma for lemma in synset.lemmas() if lemma.name().lower() == form]
        counts.append(sum(tag_counts.get(key, 0) for key in {lemma.key() for lemma in lemmas}))
        capitalised.append(not any(lemma.name().islower() for lemma in lemmas))
        links.update(
            (sense, senses[target.name().lower(), target.synset()], relation)
            for lemma in lemmas
            for relation, targets in (
                (Relation.DERIVATION, lemma.derivationally_related_forms()),
                (Relation.PERTAINYM, lemma.pertainyms()),
                (Relation.ANTONYM, lemma.antonyms()),
            )
            for target in targets
        )
    sources, targets, relations = np.array(sorted(links), np.uint32).T
    return {
        "senses_per_entry": np.array(per_entry, np.uint8),
        "sense_synset": np.array([synsets[synset] for _, synset in senses], np.uint32),
        "sense_tag_count": np.array(counts, np.uint16),
        "sense_is_capitalised": np.array(capitalised, np.bool_),
        "link_source": sources,
        "link_target": targets,
        "link_relation": relations.astype(np.uint8),
    }


def _hypernym_arrays(synsets: dict[Any, int]) -> Arrays:
    hypernyms = [
        sorted(synsets[above] for above in synset.hypernyms() + synset.instance_hypernyms())
        for synset in synsets
    ]
    return {
        "hypernyms_per_synset": np.array([len(row) for row in hypernyms], np.uint8),
        "hypernym": np.array([above for row in hypernyms for above in row], np.uint32),
    }


def _tag_counts(source: Path) -> dict[str, int]:
    # NLTK's Lemma.count searches the file anew for each of 200,000 senses.
    lines = (source / "cntlist.rev").read_text(encoding="ascii").splitlines()
    return {key: int(count) for key, _, count in map(str.split, lines)}


def _licence(source: Path) -> str:
    """The notice that heads each database file, as indented and numbered lines."""
    lines = (source / "data.adv").read_text(encoding="ascii").splitlines()
    return "".join(f"{line.strip().partition(' ')[2]}\n" for line in lines if line.startswith(" "))


def main() -> None:
    parser = argparse.ArgumentParser(description="Pack WordNet 3.0 for mamba_py.lexicon.")
    parser.add_argument("--source", type=Path, default=DEBIAN_FOLDER, help="WordNet's database")
    parser.add_argument("--output", type=Path, default=PACK.parent, help="the folder to write to")
    arguments = parser.parse_args()
    if not (arguments.source / "data.noun").is_file():
        parser.error(f"no WordNet in {arguments.source}: run apt-get install wordnet-base")
    build(arguments.source, arguments.output)


if __name__ == "__main__":
    main()
