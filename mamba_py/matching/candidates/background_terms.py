"""Which terms of the background ontologies each entity is, by its labels or its identifiers."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, compress
from typing import NamedTuple, TypeAlias

from mamba_py.lexicon.forms import FUNCTION_WORDS, content_words, head_word, normal_forms
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.criteria import Criteria
from mamba_py.matching.inputs import Backgrounds
from mamba_py.matching.outside import Background
from mamba_py.matching.symbols.labels import Form, words_of
from mamba_py.matching.symbols.table import Symbols
from mamba_py.ontology.model import Entity, Kind, Label, Scope
from mamba_py.ontology.names import identifier

_Key: TypeAlias = tuple[frozenset[str], tuple[str, ...]]
"""A label's content words in their normal forms, and its numbers in their order."""
_PLAIN_WORD = re.compile("[A-Za-z][a-z]+,?")
_LOOSENESS = {Scope.RELATED: 1, Scope.BROAD: 2, Scope.NARROW: 2}


class Tie(NamedTuple):
    """What ties an entity to a term. The smaller is the closer."""

    looseness: int = 0
    """Of the term's label: 0 for its name or an exact synonym, 1 if related, 2 if broad or narrow.
    A broad or narrow synonym of the entity adds 2."""
    by_own_synonym: bool = False
    by_label: bool = False
    by_terms_synonym: bool = False

    @property
    def is_exact(self) -> bool:
        return not self.looseness and not self.by_own_synonym


_BY_IDENTIFIER = Tie()
_BY_SHARED_XREF = Tie(by_own_synonym=True, by_label=True, by_terms_synonym=True)
"""Two cross-references to one entry say about as much as two equal synonyms do."""


class BackgroundTerms:
    """The terms of all backgrounds, numbered one after the other."""

    def __init__(
        self, symbols: Symbols, index: LabelIndex, backgrounds: Backgrounds, criteria: Criteria
    ) -> None:
        used = backgrounds.all if "linkedByBackground" in criteria.most_pairs else ()
        starts = list(accumulate((len(each.terms) for each in used), initial=0))
        self.terms = [term for each in used for term in each.terms]
        self.parents = [
            tuple(start + parent for parent in parents)
            for each, start in zip(used, starts, strict=False)
            for parents in each.parents
        ]
        self.background_of = [at for at, each in enumerate(used) for _ in each.terms]
        self.ties: dict[int, dict[int, Tie]] = {}
        """By entity, and then by term."""
        self.equivalents: dict[int, set[int]] = {}
        """The terms that are stated to be the same as a term, in its background or another."""
        self.unrelated: list[Background] = []
        """Those that know too few names of the two sides, and none of their identifiers."""
        if not used:
            return
        entities = {
            at: entity
            for side in symbols.sides
            for at, entity in enumerate(side.ontology.entities, side.start)
        }
        codes = [identifier(term.iri) for term in self.terms]
        found = list(_by_identifiers(entities, self.terms, codes))
        labels = _EntityLabels(symbols, index)
        for each, start in zip(used, starts, strict=False):
            named = list(labels.ties(each.terms))
            if _share_known(symbols, each, named) >= criteria.least_share_in_background:
                found += [(entity, start + term, tie) for entity, term, tie in named]
            elif not any(start <= term < start + len(each.terms) for _, term, _ in found):
                self.unrelated.append(each)
        for entity, term, tie in found:
            if (entities[entity].kind is Kind.CLASS) == (self.terms[term].kind is Kind.CLASS):
                own = self.ties.setdefault(entity, {})
                own[term] = min(tie, own.get(term, tie))
        self.equivalents = _equivalents(self.terms, codes, self.parents)

    def ancestors(self, term: int, steps: int) -> set[int]:
        found = level = {term}
        for _ in range(steps):
            level = {parent for each in level for parent in self.parents[each]}
            found = found | level
        return found


class _Bearer(NamedTuple):
    entity: int
    scope: Scope
    language: str
    words: Sequence[str]


class _EntityLabels:
    """The labels of both sides, to be looked up by a background's. An abbreviation is left out
    where its entity has a full name, as it may stand for anything in a third ontology.
    """

    def __init__(self, symbols: Symbols, index: LabelIndex) -> None:
        self._forms: dict[str, str] = {}
        self._learn([*symbols.first.words, *symbols.second.words])
        self._known = {*self._forms.values()}
        self._bearers: dict[_Key, list[_Bearer]] = defaultdict(list)
        is_used = ~index.is_shorthand[index.names]
        for entity, constant in zip(
            index.named[is_used].tolist(), index.names[is_used].tolist(), strict=True
        ):
            side = symbols.side(constant)
            label = side.labels[constant - side.label_start]
            if label.form in (Form.AS_GIVEN, Form.COMPOUND):
                bearer = _Bearer(entity, label.scope, label.language, label.words)
                self._bearers[self._key(label.words)].append(bearer)

    def ties(self, terms: Sequence[Entity]) -> Iterator[tuple[int, int, Tie]]:
        """Each entity and term with an equal label."""
        labels = [(term, x, words_of(x.text)) for term, x in self._familiar(terms)]
        self._learn(word for _, _, words in labels for word in words)
        for term, (text, tag, scope), words in labels:
            for bearer in self._bearers.get(self._key(words), ()):
                languages = {bearer.language, tag.partition("-")[0]} - {""}
                # Milk chocolate is no chocolate milk, but `Abdomen, Acute` is an acute abdomen.
                if len(languages) < 2 and (
                    "," in text or self._head(bearer.words) == self._head(words)
                ):
                    looseness = _LOOSENESS.get(scope, 0) + 2 * (bearer.scope > Scope.RELATED)
                    is_synonym = bearer.scope >= Scope.EXACT, scope >= Scope.EXACT
                    yield bearer.entity, term, Tie(looseness, is_synonym[0], True, is_synonym[1])

    def _familiar(self, terms: Sequence[Entity]) -> list[tuple[int, Label]]:
        """Most labels have a word that neither side has, and reading them takes far longer than
        seeing that. For most of those, the first word shows it.
        """
        firsts = [label.text.partition(" ")[0] for term in terms for label in term.labels]
        strange = self._strange(set(firsts))
        given = ((at, label) for at, term in enumerate(terms) for label in term.labels)
        left = list(compress(given, (first not in strange for first in firsts)))
        chunks = [label.text.replace("-", " ").split() for _, label in left]
        strange = self._strange(set(chain.from_iterable(chunks)))
        return list(compress(left, map(strange.isdisjoint, chunks)))

    def _strange(self, chunks: Collection[str]) -> set[str]:
        """The pieces of labels that are one plain word, which neither side has in any form."""
        plain = [chunk for chunk in chunks if _PLAIN_WORD.fullmatch(chunk)]
        words = [chunk.rstrip(",").lower() for chunk in plain]
        self._learn(words)
        return {
            chunk
            for chunk, word in zip(plain, words, strict=True)
            if self._forms[word] not in self._known and word not in FUNCTION_WORDS
        }

    def _learn(self, words: Iterable[str]) -> None:
        new = list(set(words) - self._forms.keys())
        self._forms.update(zip(new, normal_forms(new), strict=True))

    def _key(self, words: Sequence[str]) -> _Key:
        forms = [self._forms[word] for word in content_words(words)]
        return frozenset(forms), tuple(form for form in forms if not form.isalpha())

    def _head(self, words: Sequence[str]) -> str:
        return self._forms.get(head_word(words), "")


def _share_known(
    symbols: Symbols, background: Background, ties: Sequence[tuple[int, int, Tie]]
) -> float:
    """Of the source, the target or the background, whichever is greatest. A background from
    another field shares a few names by chance, and in other senses.
    """
    exact = [(entity, term) for entity, term, tie in ties if tie.is_exact]
    entities = {entity for entity, _ in exact}
    shares = [
        sum(side.start <= entity < side.end for entity in entities) / max(len(side.given), 1)
        for side in symbols.sides
    ]
    return max(*shares, len({term for _, term in exact}) / max(len(background.terms), 1))


def _by_identifiers(
    entities: Mapping[int, Entity], terms: Sequence[Entity], codes: Sequence[str]
) -> Iterator[tuple[int, int, Tie]]:
    """One is the other, or refers to it, or both refer to a third."""
    owners, referrers = defaultdict(list), defaultdict(list)
    for at, entity in entities.items():
        owners[identifier(entity.iri)].append(at)
        for xref in entity.xrefs:
            referrers[xref].append(at)
    for term, code in enumerate(codes):
        for at in (*owners.get(code, ()), *referrers.get(code, ())):
            yield at, term, _BY_IDENTIFIER
        for xref in terms[term].xrefs:
            yield from ((at, term, _BY_IDENTIFIER) for at in owners.get(xref, ()))
            yield from ((at, term, _BY_SHARED_XREF) for at in referrers.get(xref, ()))


def _equivalents(
    terms: Sequence[Entity], codes: Sequence[str], parents: Sequence[tuple[int, ...]]
) -> dict[int, set[int]]:
    """For each term the others that have its identifier, refer to it or are referred to, or lie
    both above and below it.
    """
    by_code = defaultdict(list)
    for term, code in enumerate(codes):
        by_code[code].append(term)
    found = defaultdict(set)
    for term, code in enumerate(codes):
        others = [other for key in (code, *terms[term].xrefs) for other in by_code.get(key, ())]
        others += [parent for parent in parents[term] if term in parents[parent]]
        for other in others:
            if other != term:
                found[term].add(other)
                found[other].add(term)
    return dict(found)
