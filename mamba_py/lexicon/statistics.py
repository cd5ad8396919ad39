"""What WordNet as a whole shows about English. `scripts/build_statistics.py` counts it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Prefix

from mamba_py.arrays import (
    Column,
    Floats,
    Ints,
    Mask,
    Pairs,
    among,
    greatest,
    group_rows,
    mark,
    total,
)
from mamba_py.lexicon.forms import head_word
from mamba_py.lexicon.pack import read_pack
from mamba_py.lexicon.wordnet import PartOfSpeech, read_wordnet

PACK = Path(__file__).parent / "data" / "statistics.pack"
_TOO_BROAD = 0.88
_COMMON_SENSES = 3


def endings_of(one: str, other: str) -> str:
    """What is left of two words after their common start."""
    stem = Prefix.similarity(one, other)
    return "/".join(sorted((one[stem:], other[stem:])))


def relatedness_of_endings(ones: Sequence[str], others: Sequence[str]) -> Floats:
    """For each two words, how often words that end as they do are synonyms or derivations.

    >>> relatedness_of_endings(["blorpal", "blorpate"], ["blorpum", "blorpite"]) > 0.5
    array([ True, False])
    """
    known, percents = _arrays()["endings"], _arrays()["related_percent"]
    keys = _keys(ones, others)
    rows = np.searchsorted(known, keys).clip(max=len(known) - 1)
    shares: Floats = percents[rows] * (known[rows] == keys) / 100
    return shares


def have_contrasting_endings(ones: Sequence[str], others: Sequence[str]) -> Mask:
    """Whether each two words end as two unrelated ones of the dictionary do.

    >>> have_contrasting_endings(["myoblast", "enviroment"], ["myoclast", "environment"]).tolist()
    [True, False]
    """
    return among(_arrays()["contrasting_endings"], _keys(ones, others))


def _keys(ones: Sequence[str], others: Sequence[str]) -> Column:
    return np.array([endings_of(*pair).encode() for pair in zip(ones, others, strict=True)], "S32")


def are_mostly(part: PartOfSpeech, words: Sequence[str]) -> Mask:
    """Whether each word is used as a noun more than as an adjective, or the other way round."""
    senses = read_wordnet().senses(words)
    is_counted = np.isin(senses.part_of_speech, (PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE))
    votes = np.where(senses.part_of_speech == part, 1, -1) * is_counted * (senses.tag_count + 1)
    mostly: Mask = total(senses.word, votes, len(words)) > 0
    return mostly


def are_nouns_of_their_own(words: Sequence[str]) -> Mask:
    """Whether WordNet lists each word as a noun just as it is spelt.

    >>> are_nouns_of_their_own(["customs", "keels"]).tolist()
    [True, False]
    """
    bases = read_wordnet().base_forms(words)
    is_itself = np.array(words, object)[bases.word] == np.array(bases.lemma, object)
    return mark(bases.word[is_itself & (bases.part_of_speech == PartOfSpeech.NOUN)], len(words))


def are_proper_names(words: Sequence[str]) -> Mask:
    """Whether each word's commonest sense as a noun is written with a capital.

    >>> are_proper_names(["boston", "town"]).tolist()
    [True, False]
    """
    senses = read_wordnet().senses(words)
    is_commonest = (senses.part_of_speech == PartOfSpeech.NOUN) & (senses.rank == 1)
    return mark(senses.word[is_commonest & senses.is_capitalised], len(words))


def differ_when_joined(phrases: Sequence[Sequence[str]]) -> Mask:
    """Whether WordNet has an adjective and its noun as one word, and not as two with that sense.

    >>> differ_when_joined([("black", "bird"), ("fresh", "water"), ("eye", "lid")]).tolist()
    [True, False, False]
    """
    wordnet, size = read_wordnet(), len(phrases)
    joined, apart = (wordnet.senses([*map(gap.join, phrases)]) for gap in ("", " "))
    is_shared = among(np.sort(apart.synset * size + apart.word), joined.synset * size + joined.word)
    describes = are_mostly(PartOfSpeech.ADJECTIVE, [phrase[0] for phrase in phrases])
    return describes & mark(joined.word, size) & ~mark(joined.word[is_shared], size)


def generality(words: Sequence[str]) -> Floats:
    """From 0 to 1, the log of the number of kinds of each noun, in its broadest common sense."""
    senses, descendants = read_wordnet().senses(words), _arrays()["descendants"]
    is_common = (senses.part_of_speech == PartOfSpeech.NOUN) & (senses.rank <= 2)
    scores = descendants[senses.synset[is_common]] / descendants.max()
    return greatest(senses.word[is_common], scores, len(words))


def categories(words: Sequence[str], rarest_sense: float = _COMMON_SENSES) -> Ints:
    """For each word, one bit for WordNet's broad category of each of its senses as a noun.

    >>> measles, mumps, vaccine = categories(["measles", "mumps", "vaccine"])
    >>> bool(measles & mumps), bool(measles & vaccine)
    (True, False)
    """
    wordnet, bits = read_wordnet(), np.zeros(len(words), np.int64)
    senses = wordnet.senses(words)
    is_common = (senses.part_of_speech == PartOfSpeech.NOUN) & (senses.rank <= rarest_sense)
    found = _arrays()["category"][senses.synset[is_common]].astype(np.int64)
    np.bitwise_or.at(bits, senses.word[is_common], (1 << found) * (found > 0))
    return bits


def ambiguity(words: Sequence[str]) -> Floats:
    """The share of each noun's uses that lie outside its commonest category.

    >>> (ambiguity(["bank", "kidney"]) > 0.3).tolist()
    [True, False]
    """
    wordnet = read_wordnet()
    senses = wordnet.senses(words)
    is_noun = senses.part_of_speech == PartOfSpeech.NOUN
    owners, uses = senses.word[is_noun], senses.uses[is_noun]
    rows, groups = group_rows((owners, wordnet.categories(senses.synset[is_noun])), len(owners))
    commonest = greatest(owners[rows], total(groups, uses, len(rows)), len(words))
    all_uses = total(owners, uses, len(words))
    shares: Floats = (all_uses - commonest) / all_uses.clip(1e-9)
    return shares


def are_abstract(words: Sequence[str]) -> Mask:
    """Whether each word's commonest sense as a noun is nothing physical."""
    return _are_kinds_of("abstract entity", words, rarest_sense=1)


def are_containers(words: Sequence[str]) -> Mask:
    """Whether each word also means as much as it holds.

    >>> are_containers(["glass", "wall"]).tolist()
    [True, False]
    """
    return _are_kinds_of("containerful", words, _COMMON_SENSES)


def _are_kinds_of(kind: str, words: Sequence[str], rarest_sense: int) -> Mask:
    wordnet = read_wordnet()
    senses = wordnet.senses(words)
    is_common = (senses.part_of_speech == PartOfSpeech.NOUN) & (senses.rank <= rarest_sense)
    rows, above = wordnet.ancestors(senses.synset[is_common])
    is_kind = np.isin(above, wordnet.senses([kind]).synset)
    return mark(senses.word[is_common][rows[is_kind]], len(words))


def fit_names(senses: Pairs, owners: Ints, names: Sequence[Sequence[str]]) -> Mask:
    """For each (owner, synset): whether it is a kind of one of its owner's names, or of its head.

    A sense as broad as `object` or `entity` has nearly all below it, and does not count.
    """
    wordnet, descendants = read_wordnet(), _arrays()["descendants"]
    named = wordnet.senses([*map(" ".join, names), *map(head_word, names)])
    keys = np.tile(owners, 2)[named.word] * len(descendants) + named.synset
    keys = np.sort(keys[descendants[named.synset] < _TOO_BROAD * descendants.max()])
    rows, above = wordnet.ancestors(senses[1])
    return mark(rows[among(keys, senses[0][rows] * len(descendants) + above)], len(senses[1]))


@cache
def _arrays() -> dict[str, Column]:
    return read_pack(PACK)
