"""Whether a word that only one of two labels has makes a difference."""

from itertools import pairwise

import numpy as np

from mamba_py.arrays import Floats, Ints, Pairs, among, chain, find_all, join, mark, unique
from mamba_py.lexicon.numbers import number
from mamba_py.lexicon.statistics import are_abstract
from mamba_py.lexicon.statistics import generality as generality_of
from mamba_py.lexicon.typography import Style
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet
from mamba_py.matching.candidates.anchors import AnchorSearch
from mamba_py.matching.candidates.conventions import Conventions
from mamba_py.matching.candidates.label_index import LabelIndex, Vocabulary
from mamba_py.matching.candidates.neighbours import Neighbours
from mamba_py.matching.candidates.pairs import CandidatePairs, ComparedTokens
from mamba_py.matching.candidates.usage import Usage
from mamba_py.matching.evidence.provider import Columns, Providers
from mamba_py.matching.symbols.table import Symbols

PROVIDERS = Providers()


class _Lacking:
    """Each unmatched token, with each two candidates whose labels it is unmatched between."""

    def __init__(self, index: LabelIndex, pairs: CandidatePairs, tokens: ComparedTokens) -> None:
        self._index, self._tokens = index, tokens
        firsts, seconds, ones, others = pairs.compared
        keys = (tokens.firsts * index.size + tokens.seconds)[tokens.unmatched_rows]
        self._unmatched, rows = join(keys, ones * index.size + others)
        self._entries = tokens.unmatched_entries[self._unmatched]
        is_first = index.labels[self._entries] < index.second_start
        self.having = np.where(is_first, firsts[rows], seconds[rows])
        self.lacking = np.where(is_first, seconds[rows], firsts[rows])

    def mentioned_by(self, relation: Pairs, *entities: Ints) -> Columns:
        """The tokens that are in a label of something to which one of the entities is related."""
        index, (starts, ends) = self._index, relation
        found = []
        for column in entities:
            rows, links = find_all(starts, column)
            hits = among(
                index.mentions, ends[links] * index.size + index.forms[self._entries[rows]]
            )
            found.append(self._unmatched[rows[hits]])
        return self._tokens.unmatched(mark(chain(found), len(self._tokens.unmatched_rows)))


@PROVIDERS.across("impliedAbove(label, label, token)")
def implied_above(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.above, tokens.lacking)


@PROVIDERS.across("namesEnd(label, label, token)")
def names_end(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.ends, tokens.lacking, tokens.having)


@PROVIDERS.across("impliedByLink(label, label, token)")
def implied_by_link(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.linked, tokens.lacking)


@PROVIDERS.across("impliedBySynonym(label, label, token)")
def implied_by_synonym(tokens: _Lacking, neighbours: Neighbours) -> Columns:
    return tokens.mentioned_by(neighbours.itself, tokens.lacking)


@PROVIDERS.across("introducesNumber(label, label, token)")
def introduces_number(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    """As `type` does in `diabetes type 2`: an abstract noun between a word and a number."""
    labels = index.labels[tokens.unmatched_entries]
    rows = np.flatnonzero(index.numbers[labels])
    words = symbols.texts(index.tokens[tokens.unmatched_entries[rows]])
    introduces = [
        any(each == word and number(following) for each, following in pairwise(label[1:]))
        for word, label in zip(words, symbols.words(labels[rows]), strict=True)
    ]
    return tokens.unmatched(
        mark(rows[np.array(introduces, np.bool_) & are_abstract(words)], len(labels))
    )


@PROVIDERS.across("typePrefix(label, label, token)")
def type_prefix(symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> Columns:
    entries = tokens.unmatched_entries
    rows = np.flatnonzero(index.style[index.labels[entries]] & Style.TYPE_PREFIX.value)
    is_letter = [len(word) == 1 for word in symbols.texts(index.tokens[entries[rows]])]
    return tokens.unmatched(mark(rows[np.array(is_letter, np.bool_)], len(entries)))


class _Unmatched:
    """The words that are unmatched in any two compared labels."""

    def __init__(self, symbols: Symbols, index: LabelIndex, tokens: ComparedTokens) -> None:
        self.tokens = unique(index.tokens[tokens.unmatched_entries])
        self.words = symbols.texts(self.tokens)

    def scored(self, scores: Floats) -> Columns:
        return self.tokens[scores > 0], scores[scores > 0].round(4)


@PROVIDERS.within("convention(token, number)")
def convention(unmatched: _Unmatched, conventions: Conventions) -> Columns:
    return unmatched.scored(conventions.strengths[unmatched.tokens])


@PROVIDERS.within("timesAdded(token, number)")
def times_added(unmatched: _Unmatched, conventions: Conventions) -> Columns:
    return unmatched.scored(conventions.uses[unmatched.tokens])


@PROVIDERS.within("shareAdded(token, number)")
def share_added(symbols: Symbols, unmatched: _Unmatched, conventions: Conventions) -> Columns:
    ones, others = (len(side.given) for side in symbols.sides)
    entities = np.where(unmatched.tokens < symbols.second.start, ones, others)
    return unmatched.scored((conventions.uses[unmatched.tokens] / entities).round(4))


@PROVIDERS.within("namesAnchor(token)")
def names_anchor(
    vocabulary: Vocabulary, index: LabelIndex, anchors: AnchorSearch, unmatched: _Unmatched
) -> Columns:
    is_whole_name = (index.lengths[index.names] == 1) & (index.scope[index.names] == 0)
    names = index.names[is_whole_name & (anchors.undecided.partners[index.named] >= 0)]
    forms = unique(index.forms[index.starts[names]])
    return [unmatched.tokens[among(forms, vocabulary.form[unmatched.tokens])]]


@PROVIDERS.within("abstract(token)")
def abstract(unmatched: _Unmatched) -> Columns:
    return [unmatched.tokens[are_abstract(unmatched.words)]]


@PROVIDERS.within("generality(token, number)")
def generality(unmatched: _Unmatched) -> Columns:
    return unmatched.scored(generality_of(unmatched.words))


@PROVIDERS.within("adjective(token)")
def adjective(unmatched: _Unmatched) -> Columns:
    senses = read_wordnet().senses(unmatched.words)
    return [unmatched.tokens[senses.word[senses.part_of_speech == PartOfSpeech.ADJECTIVE]]]


@PROVIDERS.within("outdone(token, number)")
def outdone(unmatched: _Unmatched, conventions: Conventions) -> Columns:
    return unmatched.scored(conventions.outdone[unmatched.tokens])


@PROVIDERS.within("granularity(number)")
def granularity(usage: Usage) -> Columns:
    return [np.array([usage.granularity()]).round(4)]
