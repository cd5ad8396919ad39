"""Words of the first and the second side that are akin, by each kind of evidence."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from mamba_py.arrays import Column, Ints, chain, join, unique
from mamba_py.lexicon import kinship, similarity
from mamba_py.lexicon.forms import head_word
from mamba_py.matching import decided
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import neighbours
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.usage import Usage


def compare(
    relation: Callable[[Sequence[str], Sequence[str]], Sequence[Column]], pair: Pair
) -> Sequence[Column]:
    first, second = pair.sides
    i, j, *scores = relation(first.words, second.words)
    return first.word_start + i, second.word_start + j, *scores


close_spellings = partial(compare, similarity.close_spellings)
same_lemma = partial(compare, kinship.same_lemma)
derivations = partial(compare, kinship.derivations)
shared_senses = partial(compare, kinship.shared_senses)
kinds = partial(compare, kinship.kinds)
shared_stems = partial(compare, kinship.shared_stems)


def interchanged(pair: Pair) -> Sequence[Column]:
    return pair.once(Usage).interchanges()


def shared_modifiers(pair: Pair) -> Sequence[Column]:
    first, second = pair.sides
    labels = ([label.words for given in side.given for label in given] for side in pair.sides)
    found = similarity.shared_modifiers(*labels)
    return (
        np.array([first.word_constants[head] for head, _, _ in found], np.int64),
        np.array([second.word_constants[head] for _, head, _ in found], np.int64),
        np.array([count for _, _, count in found], np.float64),
    )


def subordinate(pair: Pair) -> Sequence[Column]:
    """One word is the whole name of an entity, and the other is the head of its parent's name."""
    bags = pair.once(Bags)
    lower, upper = pair.once(neighbours.just_above)
    is_name = (bags.lengths[bags.borne] == 1) & (bags.scope[bags.borne] == 0)
    i, links = join(bags.bearers[is_name], lower)
    found = set()
    for form, entity in zip(
        bags.forms[bags.starts[bags.borne[is_name][i]]].tolist(), upper[links].tolist(), strict=True
    ):
        side = pair.side(entity)
        for label in side.given[entity - side.start]:
            if not label.scope and (head := head_word(label.words)):
                found.add((form, int(bags.form[side.word_constants[head]])))
    ones, others = np.array([*found, *(x[::-1] for x in found)], np.int64).reshape(-1, 2).T
    _, firsts, seconds = bags.spell(ones, others)
    return firsts, seconds


def decided_forms(pair: Pair, *, accepted: bool) -> Sequence[Column]:
    """The word pairs that a curator decided on, in all their inflections."""
    bags = pair.once(Bags)
    firsts, seconds = decided.words(pair, accepted=accepted)
    return bags.spell(bags.form[firsts], bags.form[seconds])[1:]


_accepted = partial(decided_forms, accepted=True)
_CLOSE = (
    _accepted,
    close_spellings,
    same_lemma,
    derivations,
    shared_senses,
    shared_stems,
    interchanged,
)
_DISTANT = (kinds, shared_modifiers, subordinate)


def close_kin(pair: Pair) -> Ints:
    """The words that a search for similar labels follows, as sorted keys."""
    return _keys(pair, _CLOSE)


def distant_kin(pair: Pair) -> Ints:
    """The words that may stand for each other in labels that are similar otherwise."""
    return _keys(pair, _DISTANT)


def _keys(pair: Pair, relations: Sequence[Callable[[Pair], Sequence[Column]]]) -> Ints:
    bags = pair.once(Bags)
    firsts, seconds = (chain(pair.once(find)[at] for find in relations) for at in (0, 1))
    differ = bags.form[firsts] != bags.form[seconds]
    return unique((firsts * len(pair) + seconds)[differ])
