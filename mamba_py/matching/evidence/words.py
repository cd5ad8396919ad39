"""Evidence that two words may mean the same."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from mamba_py.arrays import Column, unique
from mamba_py.lexicon import similarity
from mamba_py.lexicon.wordnet import read_wordnet
from mamba_py.logic.evidence import Table
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import kin
from mamba_py.matching.shortlist.bags import Bags


def _across(find: Callable[[Pair], Sequence[Column]], pair: Pair) -> Table:
    return pair.across(*pair.once(find))


def _numeral(pair: Pair) -> Table:
    return Table(np.flatnonzero(pair.once(Bags).is_numeral))


def _in_dictionary(pair: Pair) -> Table:
    return pair.within(lambda side: [side.word_start + read_wordnet().senses(side.words).word])


def _modifier_overlap(pair: Pair) -> Table:
    firsts, seconds, shared = pair.once(kin.shared_modifiers)
    counts = np.zeros(len(pair))
    for side in pair.sides:
        endings = {label.words[-2:] for given in side.given for label in given}
        heads = [side.word_constants[ending[1]] for ending in endings if len(ending) == 2]
        counts += np.bincount(np.array(heads, np.int64), minlength=len(pair))
    return pair.across(firsts, seconds, 1 - shared / np.sqrt(counts[firsts] * counts[seconds]))


def _rarity(pair: Pair) -> Table:
    bags = pair.once(Bags)
    words = unique(bags.tokens)
    return Table(words, bags.rarity[bags.form[words]].round(4))


_WORDS = ("token", "token")
_SCORED = (*_WORDS, "number")
PROVIDERS = (
    Provider("equal", _WORDS, partial(_across, partial(kin.compare, similarity.equal_words))),
    Provider("synonym", _WORDS, partial(_across, partial(kin.compare, similarity.synonyms))),
    Provider("edit_distance", _SCORED, partial(_across, kin.close_spellings)),
    Provider("initial", _WORDS, partial(_across, partial(kin.compare, similarity.initials))),
    Provider("shared_modifiers", _SCORED, partial(_across, kin.shared_modifiers)),
    Provider("same_lemma", _WORDS, partial(_across, kin.same_lemma)),
    Provider("derivation", _WORDS, partial(_across, kin.derivations)),
    Provider("shared_sense", _SCORED, partial(_across, kin.shared_senses)),
    Provider("kind_of", _SCORED, partial(_across, kin.kinds)),
    Provider("shared_stem", _SCORED, partial(_across, kin.shared_stems)),
    Provider("interchanged", _SCORED, partial(_across, kin.interchanged)),
    Provider("subordinate", _WORDS, partial(_across, kin.subordinate)),
    Provider("other_modifiers", _SCORED, _modifier_overlap),
    Provider("in_dictionary", ("token",), _in_dictionary),
    Provider("rarity", ("token", "number"), _rarity),
    Provider("numeral", ("token",), _numeral),
)
