"""The indexed search for candidates against a loop over all pairs of entities.

The loop takes tokens, forms, rarities, credits and anchors from the workspace, so these tests hold
however words are normalised, whichever are related, and whichever count as a naming convention.
"""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mamba_py.matching.candidates.anchors import Anchors
from mamba_py.matching.candidates.label_index import LabelIndex
from mamba_py.matching.candidates.pairs import CandidatePairs
from mamba_py.matching.candidates.related_tokens import RelatedTokens
from mamba_py.matching.criteria import KINDS, Criteria
from mamba_py.matching.rules import load_rules
from mamba_py.matching.task import Task
from mamba_py.options import check_options
from tests.matching.sketch import labelled

SEEDS = range(30)
UNLIMITED = 10**6
WORDS = [
    *("car", "cars", "automobile", "vehicle"),
    *("author", "writer", "person"),
    *("review", "reviewer", "reviewed"),
    *("color", "colour", "red"),
    *("paper", "papers", "article", "kidney", "harbor", "invoice", "glacier"),
]


def random_ontology(rng, name):
    def label():
        return " ".join(rng.sample(WORDS, rng.choice([1, 2, 2, 2, 3, 3])))

    labels = ([label() for _ in range(rng.randint(1, 2))] for _ in range(25))
    return labelled(name, **{f"{name.upper()}_{at:07}": x for at, x in enumerate(labels)})


def random_workspace(seed, **limits):
    """But for the `limits`, the search reads the whole index and keeps every hit."""
    rng = random.Random(seed)
    source, target = (random_ontology(rng, name) for name in "ab")
    workspace = Task.of(source, target, load_rules("default"), check_options({})).workspace
    parameters = {
        "least_similarity": rng.choice([0.3, 0.5, 0.7]),
        "least_similarity_beside_anchor": 0,
        "partners_per_entity": rng.randint(1, 4),
        "credit": {kind: rng.choice([0.3, 0.6, 0.9]) for kind in KINDS["credit"]},
        "most_pairs": {"equalLabel": UNLIMITED},
        "index_entries_per_search": UNLIMITED,
        "labels_per_search": UNLIMITED,
        "least_search_score": 0,
        "least_credit_to_search": 0,
    }
    return workspace.replacing({Criteria: replace(workspace[Criteria], **parameters | limits)})


def similarities_of_all_pairs(workspace):
    """For every two entities of opposite sides, the similarity of their closest labels."""
    index, related = workspace[LabelIndex], workspace[RelatedTokens]
    credits = {}
    for one, other, credit in zip(related.firsts, related.seconds, related.credits, strict=True):
        credits[one, other] = credits[other, one] = credit
    labels = defaultdict(list)
    for entity, label in zip(index.named.tolist(), index.names.tolist(), strict=True):
        entries = np.flatnonzero(index.labels == label)
        labels[entity].append(dict(zip(index.forms[entries], index.tokens[entries], strict=True)))

    def covered(label, other):
        """The share of a label's information that the other has too. Each is {form: token}."""
        unmatched = [token for form, token in other.items() if form not in label]
        found = 0
        for form, token in label.items():
            best = max((credits.get((token, each), 0) for each in unmatched), default=0)
            best = max(best, related.credits_alone[token])
            found += index.rarity[form] * (1 if form in other else best)
        return found / sum(index.rarity[form] for form in label)

    return {
        (first, second): max(
            round((covered(one, other) + covered(other, one)) / 2, 9)
            for one, other in product(labels[first], labels[second])
        )
        for first, second in product(labels, labels)
        if first < index.second_start <= second
    }


def expected_candidates(workspace):
    """Equal labels, and the most similar few for each entity that has no anchor.

    Of equally similar partners, those with lower numbers are kept.
    """
    criteria, partners = workspace[Criteria], workspace[Anchors].partners
    everything = similarities_of_all_pairs(workspace).items()
    similar = {pair: value for pair, value in everything if value >= criteria.least_similarity}
    chosen = {pair for pair, value in similar.items() if value == 1}
    for entity in {entity for pair in similar for entity in pair if partners[entity] < 0}:
        own = [pair for pair in similar if entity in pair]
        own.sort(key=lambda pair: (-similar[pair], pair))
        chosen.update(own[: criteria.partners_per_entity])
    return {pair: similar[pair] for pair in chosen}


def found_candidates(workspace):
    found = workspace[CandidatePairs]
    pairs = zip(found.firsts.tolist(), found.seconds.tolist(), strict=True)
    return dict(zip(pairs, found.similarities.tolist(), strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unlimited_search_finds_what_a_loop_over_all_pairs_finds(seed):
    workspace = random_workspace(seed)
    assert found_candidates(workspace) == pytest.approx(expected_candidates(workspace))


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_a_limited_search_keeps_equal_labels_and_overrates_no_pair(seed):
    workspace = random_workspace(seed, index_entries_per_search=5, labels_per_search=2)
    found, true = found_candidates(workspace), similarities_of_all_pairs(workspace)
    assert {pair for pair in true if true[pair] == 1} <= found.keys()
    least = workspace[Criteria].least_similarity
    assert all(least <= found[pair] <= true[pair] + 1e-9 for pair in found)


def test_the_random_ontologies_have_anchors_related_tokens_and_more_partners_than_are_kept():
    seen = Counter()
    for seed in SEEDS[:10]:
        workspace = random_workspace(seed)
        found = found_candidates(workspace)
        seen["anchors"] += (workspace[Anchors].partners >= 0).any()
        seen["related"] += found != found_candidates(random_workspace(seed, credit={}))
        uncut = found_candidates(random_workspace(seed, partners_per_entity=UNLIMITED))
        seen["cut"] += len(found) < len(uncut)
    assert min(seen.values()) > 5
