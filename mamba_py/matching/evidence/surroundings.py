"""Evidence about the pairs of entities on the shortlist: identifiers, rivals and neighbours."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mamba_py.arrays import (
    Floats,
    Ints,
    Pairs,
    among,
    distinct,
    find_all,
    greatest,
    group_rows,
    mark,
    occurrences,
    total,
    unique,
)
from mamba_py.logic.evidence import Table
from mamba_py.matching.evidence.provider import Provider
from mamba_py.matching.pair import Pair
from mamba_py.matching.shortlist import anchors, neighbours
from mamba_py.matching.shortlist.bags import Bags
from mamba_py.matching.shortlist.shortlist import Shortlist
from mamba_py.ontology.model import Kind

_PARENTS = 0.2
_CONTRAST = 20
"""A rival that is closer by 1 / this counts e times as much."""


def _scored(pair: Pair, scores: Floats) -> Table:
    shortlist, scores = pair.once(Shortlist), scores.round(4)
    rows = scores != 0
    return pair.across(shortlist.firsts[rows], shortlist.seconds[rows], scores[rows])


def _listed(relation: Callable[[Pair], Pairs], pair: Pair) -> Table:
    return pair.across(*pair.once(relation))


def _counts(pair: Pair, firsts: Ints, seconds: Ints) -> Floats:
    """How often each pair on the shortlist is among these."""
    shortlist = pair.once(Shortlist)
    listed = shortlist.firsts * len(pair) + shortlist.seconds
    return occurrences(np.sort(firsts * len(pair) + seconds), listed).astype(np.float64)


def _differ_in_kind(pair: Pair) -> Table:
    shortlist = pair.once(Shortlist)
    differ = ~pair.same_kind(shortlist.firsts, shortlist.seconds)
    return pair.across(shortlist.firsts[differ], shortlist.seconds[differ])


def _anchor(pair: Pair) -> Table:
    partners = pair.once(anchors.anchors)
    firsts = np.flatnonzero(partners[: pair.first.label_start] >= 0)
    return pair.across(firsts, partners[firsts])


def _more_equal_labels(pair: Pair) -> Table:
    equal, bags = pair.once(anchors.equal_labels), pair.once(Bags)
    names = np.unique(bags.content[equal.first_labels], return_inverse=True)[1]
    rows, _ = group_rows((equal.firsts, equal.seconds, names), len(names))
    return _scored(pair, np.log(_counts(pair, *equal.take(rows)[:2]).clip(1)))


def _shared_instances(pair: Pair) -> Table:
    shortlist = pair.once(Shortlist)
    sizes = pair.of_entities(lambda entity: len(entity.instances)) + 1
    shared = _counts(pair, *pair.once(anchors.shared_instances))
    return _scored(pair, shared / np.sqrt(sizes[shortlist.firsts] * sizes[shortlist.seconds]))


def _closeness(pair: Pair) -> Floats:
    """What rivals are compared by: their labels, and to settle near ties their parents' too."""
    overlaps = pair.once(Shortlist).overlaps
    return (overlaps + _PARENTS * pair.once(_words_above)) * (overlaps > 0)


def _behind(pair: Pair) -> Table:
    shortlist, closeness = pair.once(Shortlist), pair.once(_closeness)
    lags = [
        greatest(e, closeness, len(pair))[e] - closeness
        for e in (shortlist.firsts, shortlist.seconds)
    ]
    return _scored(pair, (lags[0] + lags[1]) * (closeness > 0))


def _rivals(pair: Pair) -> Table:
    shortlist, closeness = pair.once(Shortlist), pair.once(_closeness)
    strengths = np.exp(_CONTRAST * closeness)
    crowds = [
        total(e, strengths, len(pair))[e] / strengths for e in (shortlist.firsts, shortlist.seconds)
    ]
    return _scored(pair, (1 - 1 / (crowds[0] * crowds[1])) * (closeness > 0))


def _namesakes(pair: Pair) -> Floats:
    """For each label, the number of entities on its side that have an equal one."""
    bags = pair.once(Bags)
    sides = (bags.borne >= pair.second.start).astype(np.uint64)
    _, names = np.unique(bags.content[bags.borne] + sides, return_inverse=True)
    bearers = np.ones(len(pair))
    bearers[bags.borne] = np.bincount(names[distinct(names, bags.bearers)])[names]
    return bearers


def _ambiguity(pair: Pair) -> Table:
    shortlist, bearers = pair.once(Shortlist), pair.once(_namesakes)
    firsts, seconds, ones, others = shortlist.compared
    rows, groups = group_rows((firsts, seconds), len(firsts))
    least = -greatest(groups, -np.log(bearers[ones] * bearers[others]), len(rows), -np.inf)
    return pair.across(firsts[rows][least > 0], seconds[rows][least > 0], least[least > 0].round(4))


def _shared_anchors(relation: Callable[[Pair], Pairs], pair: Pair) -> Table:
    """The cosine between the two entities' sets of anchored neighbours."""
    shortlist, partners, size = pair.once(Shortlist), pair.once(anchors.anchors), len(pair)
    firsts, seconds = shortlist.firsts, shortlist.seconds
    starts, ends = pair.once(relation)
    starts, ends = starts[partners[ends] >= 0], ends[partners[ends] >= 0]
    rows, links = find_all(starts, firsts)
    hits = among(starts * size + ends, seconds[rows] * size + partners[ends[links]])
    counts = np.bincount(starts, minlength=size).clip(1)
    return _scored(pair, total(rows, hits, len(firsts)) / np.sqrt(counts[firsts] * counts[seconds]))


def _shared_words(relation: Callable[[Pair], Pairs], pair: Pair) -> Floats:
    """The cosine between the words of the two entities' neighbours. Rare words weigh more."""
    shortlist, bags, size = pair.once(Shortlist), pair.once(Bags), len(pair)
    starts, ends = pair.once(relation)
    mentioners, forms = np.divmod(bags.mentions, size)
    links, words = find_all(mentioners, ends)
    keys = unique(starts[links] * size + forms[words])
    owners, forms = np.divmod(keys, size)
    norms = np.sqrt(total(owners, bags.rarity[forms] ** 2, size)).clip(1e-9)
    rows, words = find_all(owners, shortlist.firsts)
    products = bags.rarity[forms[words]] ** 2 * among(
        keys, shortlist.seconds[rows] * size + forms[words]
    )
    dots = total(rows, products, len(shortlist.firsts))
    cosines: Floats = dots / (norms[shortlist.firsts] * norms[shortlist.seconds])
    return cosines


_words_above = partial(_shared_words, neighbours.just_above)
_words_linked = partial(_shared_words, neighbours.linked)


def _distinctive(pair: Pair) -> Table:
    """Labels that differ, but share a word that no other entity has, except those below."""
    shortlist, bags, size = pair.once(Shortlist), pair.once(Bags), len(pair)
    firsts, seconds, ones, others = shortlist.compared
    rows, entries = bags.entries(ones)
    is_common, _ = bags.find(others[rows], bags.forms[entries])
    is_common &= (bags.content[ones] != bags.content[others])[rows]
    rows, forms = rows[is_common], bags.forms[entries[is_common]]
    mentioners, mentioned = np.divmod(bags.mentions, size)
    groups = 2 * pair.is_property + (np.arange(size + 1) >= pair.second.start)
    lower, upper = pair.once(neighbours.above)
    links, words = find_all(mentioners, lower)
    everywhere = np.sort(groups[mentioners] * size + mentioned)
    beneath = np.sort(upper[links] * size + mentioned[words])
    namesakes = sum(
        occurrences(everywhere, groups[own] * size + forms)
        - occurrences(beneath, own * size + forms)
        - 1
        for own in (firsts[rows], seconds[rows])
    )
    rows = rows[namesakes <= 0]
    return pair.across(firsts[rows], seconds[rows])


def _missed_names(pair: Pair) -> Table:
    shortlist, bags = pair.once(Shortlist), pair.once(Bags)
    names = np.log(
        np.bincount(bags.bearers[~bags.is_reworded[bags.borne]], minlength=len(pair)).clip(1)
    )
    return _scored(
        pair, (names[shortlist.firsts] + names[shortlist.seconds]) * (shortlist.overlaps < 1)
    )


def _is_top(pair: Pair) -> Table:
    """In a flat list nothing is above any class, so neither side's tops can be set against it."""
    has_above = mark(pair.once(neighbours.just_above)[0], len(pair))
    classes = np.flatnonzero(pair.of_entities(lambda entity: entity.kind is Kind.CLASS))
    sides = np.split(classes, [np.searchsorted(classes, pair.second.start)])
    are_hierarchies = all(2 * has_above[side].sum() >= len(side) for side in sides)
    return Table(classes[~has_above[classes] & are_hierarchies])


def _generality_gap(pair: Pair) -> Table:
    shortlist = pair.once(Shortlist)
    generality = np.log1p(np.bincount(pair.once(neighbours.above)[1], minlength=len(pair)))
    return _scored(
        pair, np.tanh(np.abs(generality[shortlist.firsts] - generality[shortlist.seconds]) / 2)
    )


_ENTITIES = ("entity", "entity")
_SCORED = (*_ENTITIES, "number")
PROVIDERS = (
    Provider("sameIri", _ENTITIES, partial(_listed, anchors.same_iri)),
    Provider("sharedXref", _ENTITIES, partial(_listed, anchors.shared_xrefs)),
    Provider("refersTo", _ENTITIES, partial(_listed, anchors.referring)),
    Provider("assertedEquivalent", _ENTITIES, partial(_listed, anchors.asserted)),
    Provider("differInKind", _ENTITIES, _differ_in_kind),
    Provider("sharedInstances", _SCORED, _shared_instances),
    Provider("anchor", _ENTITIES, _anchor),
    Provider("moreEqualLabels", _SCORED, _more_equal_labels),
    Provider("distinctive", _ENTITIES, _distinctive),
    Provider("generalityGap", _SCORED, _generality_gap),
    Provider("missedNames", _SCORED, _missed_names),
    Provider("behind", _SCORED, _behind),
    Provider("ambiguity", _SCORED, _ambiguity),
    Provider(
        "repeatedLabel", ("label",), lambda pair: Table(np.flatnonzero(pair.once(_namesakes) > 1))
    ),
    Provider("isTop", ("entity",), _is_top),
    Provider("rivals", _SCORED, _rivals),
    Provider("anchorsJustAbove", _SCORED, partial(_shared_anchors, neighbours.just_above)),
    Provider("anchorsAbove", _SCORED, partial(_shared_anchors, neighbours.above)),
    Provider("anchorsBelow", _SCORED, partial(_shared_anchors, neighbours.below)),
    Provider("wordsAbove", _SCORED, lambda pair: _scored(pair, pair.once(_words_above))),
    Provider("wordsLinked", _SCORED, lambda pair: _scored(pair, pair.once(_words_linked))),
)
