"""The decisions file of a review that names none.

It is called after the two inputs, but many pairs are `source.*` and `target.*`. So a new file notes
a sample of each ontology's entities, by which its pair is known after edits and moves.
"""

import heapq
import re
import warnings
import zlib
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from mamba_py.alignment.content import MappingSet
from mamba_py.alignment.sssom_draft import SssomDraft
from mamba_py.alignment.sssom_rows import as_cell
from mamba_py.alignment.sssom_slots import SIDES
from mamba_py.curation.decision_contents import Contents
from mamba_py.curation.decision_edits import Entry
from mamba_py.curation.decision_file import DecisionFile, read_decisions
from mamba_py.matching.decisions import Decision, Decisions
from mamba_py.matching.symbols.decided import Resolver
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Ontology
from mamba_py.ontology.schemas.nodes import split_iri

ENDING = ".decisions.sssom.tsv"
_SAMPLE_KEY = "mamba_py_pair"
_SAMPLES = re.compile(rf"{_SAMPLE_KEY}=([0-9a-f]*)-([0-9a-f]*)")
_SAMPLE_SIZE = 16
# A bare number, as in benchmark/101/ or untitled-ontology-7, more often names another ontology.
_VERSION = re.compile(r"(?<=[/_-])(?:v\d+|\d+[._-]\d+)(?:[._-]\d+)*")


class PairFile(DecisionFile):
    """`stem` and the ending, or `stem+2` and so on if that holds another pair's decisions.

    `announce` is told which file is in use.
    """

    def __init__(self, stem: str, task: Task, announce: Callable[[str], None]) -> None:
        ontologies = task.symbols.source.ontology, task.symbols.target.ontology
        super().__init__(stem + ENDING, (ontologies[0].iri, ontologies[1].iri))
        self._stem, self._resolver, self._announce = stem, task.workspace[Resolver], announce
        self._profiles = [_Profile(ontology) for ontology in ontologies]
        self._choose()

    def contents(self) -> Contents:
        self._follow_newcomer()
        return super().contents()

    def revise(self, recorded: Iterable[Entry], retracted: Iterable[Decision] = ()) -> None:
        self._follow_newcomer()
        super().revise(recorded, retracted)
        self._is_ours = True

    def _metadata(self, draft: SssomDraft, *, is_new: bool) -> dict[str, object]:
        metadata = super()._metadata(draft, is_new=is_new)
        samples = "-".join(profile.sample for profile in self._profiles)
        return metadata | {"other": f"{metadata['other']}|{_SAMPLE_KEY}={samples}"}

    def _follow_newcomer(self) -> None:
        """The review of another pair may have made the file that we were going to."""
        if not self._is_ours and self.path.exists():
            wanted = self.path
            self._choose()
            if self.path != wanted:
                self._announce(f"Decisions are saved to {self.path.absolute()}")

    def _choose(self) -> None:
        first = Path(self._stem + ENDING)
        files = [first] * first.exists() + sorted(Path().glob(f"{self._stem}+*{ENDING}"))
        fits = {file: self._fit(file) for file in files}
        self._is_ours = any(fits.values())
        if self._is_ours:
            self.path = max(fits, key=fits.__getitem__)
            return
        names = (Path(f"{self._stem}+{number}{ENDING}") for number in count(2))
        self.path = next(name for name in names if name not in fits) if first in fits else first
        for file in files:
            self._announce(f"{file} is for other ontologies; --decisions {file} would use it")

    def _fit(self, file: Path) -> float:
        """How surely the file is this pair's, or 0 if it is another's."""
        with warnings.catch_warnings(action="ignore"):
            decisions = read_decisions(file)
        written = decisions.mapping_set or MappingSet()
        metadata = written.metadata
        iris = [written.expand(as_cell(metadata.get(f"{side}_source"))) for side in SIDES]
        if samples := _SAMPLES.search(str(metadata.get("other"))):
            sides = zip(self._profiles, iris, samples.groups(), strict=True)
            fits = [profile.fit(iri, sample) for profile, iri, sample in sides]
            return sum(fits) if all(fits) else 0
        named_alike = [p.is_named(iri) for p, iri in zip(self._profiles, iris, strict=True)]
        if all(named_alike):
            return 2
        return float(self._is_about_the_pair(decisions, has_other_name=False in named_alike))

    def _is_about_the_pair(self, decisions: Decisions, *, has_other_name: bool) -> bool:
        """For a file without a sample. Words tell least, as unrelated ontologies share them."""
        applies = {each: self._resolver.constants(each) is not None for each in decisions}
        on_entities = [found for each, found in applies.items() if each.is_on_entities]
        if on_entities:
            return 2 * sum(on_entities) >= len(on_entities)
        return not has_other_name and (not applies or any(applies.values()))


class _Profile:
    """What tells one ontology from another, and outlasts an edit, a release or a move."""

    def __init__(self, ontology: Ontology) -> None:
        self._iri = ontology.iri
        digests = {entity.iri: _digest(entity.iri) for entity in ontology.entities}
        self._digests = set(digests.values())
        # Unrelated ontologies may consist mostly of the same import.
        own = {digest for iri, digest in digests.items() if iri.startswith(ontology.iri)}
        self.sample = "".join(heapq.nsmallest(_SAMPLE_SIZE, own or self._digests))

    def is_named(self, iri: str) -> bool | None:
        """Whether it is the ontology that had this IRI. None if the IRIs cannot tell."""
        if not iri:
            return None
        if iri == self._iri:
            return True
        if _is_made_up(iri) and _is_made_up(self._iri):
            return None
        return _without_version(iri).rstrip("#/") == _without_version(self._iri).rstrip("#/")

    def fit(self, iri: str, sample: str) -> float:
        """The share of the sample that it has, or 0 if that is too few to be the same ontology."""
        digests = re.findall(".{8}", sample)
        if not digests:
            return float(self.is_named(iri) is not False)
        share = sum(digest in self._digests for digest in digests) / len(digests)
        declares_the_iri = self.is_named(iri) and not _is_made_up(iri)
        return share if share > 0.5 or declares_the_iri else 0


def _is_made_up(iri: str) -> bool:
    """Whether we derived the IRI from a file's place or content."""
    return iri.startswith("file:") or split_iri(iri) is not None


def _without_version(iri: str) -> str:
    return _VERSION.sub("", iri.replace("https:", "http:", 1))


def _digest(iri: str) -> str:
    """Of the part of an entity's IRI that lasts."""
    if node := split_iri(iri):
        lasting = node.path
    else:
        cut = max(map(iri.rfind, "/#:")) + 1
        lasting = iri[cut:] if iri.startswith("file:") else _without_version(iri[:cut]) + iri[cut:]
    return f"{zlib.crc32(lasting.encode(errors='replace')):08x}"
