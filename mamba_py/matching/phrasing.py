"""A rule file's wording, filled in with the names, labels and words of two ontologies."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mamba_py.logic.problem import Problem
from mamba_py.logic.program import Program
from mamba_py.logic.wording import Placeholder, Stance, Values, Wording
from mamba_py.matching.candidates.background_links import BackgroundLinks
from mamba_py.matching.candidates.suggested import Opinions
from mamba_py.matching.columns.values import ColumnValues
from mamba_py.matching.decisions import Decision
from mamba_py.matching.description import Names, display_name
from mamba_py.matching.evidence.reasoning import Conflicts
from mamba_py.matching.inputs import Ontologies
from mamba_py.matching.rules import with_wording
from mamba_py.matching.symbols.labels import words_of
from mamba_py.matching.task import Task
from mamba_py.ontology.model import Entity
from mamba_py.ontology.names import identifier
from mamba_py.ontology.reasoning.chain import Link, chain, gist
from mamba_py.printable import brief, listed

_EXAMPLES = 3
_LONGEST_EXAMPLE = 40
_LETTERS = re.compile(r"[^\W\d_]+")


def names_in(ontologies: Ontologies) -> Names:
    """A step of the workspace, so that the namesakes are looked for only once."""
    return Names(ontologies.source, ontologies.target)


class Phrasing:
    """The labels of the entities `in_view` are quoted as their files spell them."""

    def __init__(self, task: Task, problem: Problem, in_view: Sequence[int] = ()) -> None:
        self._symbols, self._problem, self._in_view = task.symbols, problem, in_view
        self._workspace = task.workspace
        self.names = task.workspace[names_in]
        self.program = with_wording(problem.program)
        self._named: set[str] = set()

    def name(self, value: int | float, *, bare: bool = False) -> str:
        """Of a constant or a score. A `bare` entity is not told from its namesakes."""
        if isinstance(value, float):
            return f"{value:.2g}"
        if value >= len(self._symbols):
            return f'"{self._problem.names[value]}"'
        side = self._symbols.side(value)
        if entity := side.entity(value):
            role = "source" if side is self._symbols.source else "target"
            name = (self.names.label if bare else self.names.of)(role, entity.iri, quote=True)
            self._named.add(f"{name} ")
            return name
        own = [label for e in map(side.entity, self._in_view) if e for label in e.labels]
        texts = [" ".join(label.text.split()) for label in sorted(own, key=lambda x: x.scope)]
        if value >= side.word_start:
            return f'"{_as_written(side.words[value - side.word_start], texts)}"'
        words = side.labels[value - side.label_start].words
        plain = " ".join(words).replace("_", " ")
        return f'"{next((text for text in texts if words_of(text) == words), plain)}"'

    def all(self, constants: Sequence[int]) -> str:
        return listed([self.name(constant) for constant in constants])

    def filled(self, wording: Wording, instances: Sequence[Values]) -> str:
        def fill(placeholder: Placeholder) -> str:
            values = placeholder.values(instances)
            if len(placeholder.variables) == 1:
                return listed(list(dict.fromkeys(map(self.name, values))))
            pair = int(values[0]), int(values[-1])
            if placeholder.sign == "&":
                return self._shared_values(*pair)
            if placeholder.sign == "~":
                terms = self._workspace[BackgroundLinks].terms_of(*pair)
                return listed([_term_name(term) for term in terms] or ["no term"])
            if placeholder.sign in "+-":
                files = self._workspace[Opinions].names(*pair, denying=placeholder.sign == "-")
                self._named.update(f"{file}{end}" for file in files for end in " ,")
                return listed(files or ["no file"])
            one, other = (self.name(value, bare=True) for value in (values[0], values[-1]))
            return one if words_of(one) == words_of(other) else f"{one} (or {other})"

        return wording.filled(fill)

    def _shared_values(self, one: int, other: int) -> str:
        profiles = self._workspace[ColumnValues].profiles
        if one not in profiles or other not in profiles:
            return "none"
        examples = profiles[one].examples_shared_with(profiles[other], _EXAMPLES)
        return listed([f'"{brief(value, _LONGEST_EXAMPLE)}"' for value in examples] or ["none"])

    def sentence(self, clause: str) -> str:
        """With a capital, unless it starts with a name, as `pH` and `hasPart` must stay."""
        starts_with_name = any(map(clause.startswith, self._named))
        return f"{clause if starts_with_name else clause[0].upper() + clause[1:]}."

    def claim(self, variable: int) -> str:
        """What a hidden atom says."""
        predicate, constants = self._problem.atom(variable)
        for wording in self.program.wordings:
            if wording.subject == predicate and wording.arguments is not None:
                return self.filled(wording, [dict(zip(wording.arguments, constants, strict=True))])
        return f"{spaced(predicate)} holds" + f" for {self.all(constants)}" * bool(constants)


def _term_name(term: Entity) -> str:
    """A background's term, by its best label and its identifier."""
    if not term.labels:
        return identifier(term.iri)
    return f'"{brief(display_name(term))}" ({identifier(term.iri)})'


def _as_written(word: str, labels: Sequence[str]) -> str:
    """With its accents, and with its capitals if it is a symbol or an acronym: `Sr`, `DNA`."""
    for label in labels:
        for written in _LETTERS.findall(label):
            if words_of(written) == (word,):
                is_symbol = written.isupper() or (written == label and len(label) <= 2)
                return str(written if is_symbol else written.lower())
    return word.replace("_", " ")


def spaced(name: str) -> str:
    """All that can be said of a rule or predicate without wording."""
    return name.replace("_", " ")


def demands(program: Program, rules: Sequence[str]) -> list[str]:
    """What these hard rules say. One that has other wording only restates a decision or a label."""
    said = []
    for rule in rules:
        said += [wording.filled(str) for wording in program.wordings_of(rule, Stance.SAYS)[:1]]
        if not program.is_worded(rule):
            said.append(f'the rule file demands "{spaced(rule)}"')
    return list(dict.fromkeys(filter(None, said)))


class Contradiction(NamedTuple):
    """A conflict step by step, and in one clause if it is simple enough."""

    steps: str
    gist: str


def contradictions(
    task: Task, pairs: Sequence[Sequence[int]], *, proposed: int = 0
) -> Iterator[Contradiction]:
    """Each logical conflict among pairs of entities, of which the first few are only `proposed`."""
    reasoning, iri = task.workspace[Conflicts], task.symbols.iri
    links = [
        Link(iri(one), iri(other), "=", is_proposed=at < proposed)
        for at, (one, other) in enumerate(pairs)
    ]
    links += [Link(*cell[:3], note=", by a curator's decision") for cell in reasoning.stated]
    for conflict in reasoning.among(*np.array(pairs, np.int64).reshape(-1, 2).T, properties=True):
        steps = [links[at] for at in conflict.cells]
        name = task.workspace[names_in].in_sentence
        clauses = chain(conflict, steps, name, brief=True)
        yield Contradiction("; ".join(clauses), gist(conflict, steps, name))


def clash(decisions: Sequence[Decision], names: Names, causes: Sequence[str]) -> str:
    """The message for decisions that cannot all hold."""
    named = "; ".join(names.decision(each) for each in decisions)
    subject = "this decision cannot" if len(decisions) == 1 else "these decisions cannot all"
    return f"{subject} hold: {named}" + f"\nThat is because {listed(causes)}." * bool(causes)
