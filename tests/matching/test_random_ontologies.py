"""The paper's model, written again without any rule, is the oracle here."""

import random
from itertools import combinations, product

import pytest

from mamba_py.aligner import align
from tests.matching.sketch import cells, sketch

HEADS = ["Car", "Automobile", "Zebra", "Sponsorship", "Sponsership"]
MODIFIERS = ["Red", "Old"]
KNOWN = {frozenset({"Car", "Automobile"}): -0.01, frozenset(HEADS[3:]): -1 / 11}


class Random:
    def __init__(self, rng, name, size):
        forms = [(h,) for h in HEADS] * 2 + list(product(MODIFIERS, HEADS))
        forms += [("Old", "Red", "Car"), ("Red", "Old", "Zebra")]
        self.labels = list(dict.fromkeys(rng.sample(forms, size)))
        self.parent = {
            c: rng.choice(self.labels[:at]) for at, c in enumerate(self.labels) if at > 1
        }
        apart = [(a, b) for a, b in combinations(self.labels, 2) if a not in self.above(b)]
        self.disjoint = rng.sample(apart, min(len(apart), rng.randint(0, 2)))
        self.words = sorted({word for label in self.labels for word in label})
        self.ontology = sketch(
            name,
            " ".join(map("".join, self.labels)),
            below=[map("".join, edge) for edge in self.parent.items()],
            disjoint=[map("".join, group) for group in self.disjoint],
        )

    def above(self, label):
        return {label} | (self.above(self.parent[label]) if label in self.parent else set())

    def apart(self, one, other):
        both = set(product(self.above(one), self.above(other)))
        return any((a, b) in both or (b, a) in both for a, b in self.disjoint)

    def modifiers(self, head):
        return {label[-2] for label in self.labels if len(label) > 1 and label[-1] == head}


def subsets(items):
    return (set(c) for size in range(len(items) + 1) for c in combinations(items, size))


def one_to_one(pairs):
    return len({a for a, _ in pairs}) == len({b for _, b in pairs}) == len(pairs)


def valid_states(left, right):
    """Each as its objective and its correspondences."""
    prices = {}
    for a, b in product(left.words, right.words):
        if a == b or frozenset({a, b}) in KNOWN:
            prices[a, b] = KNOWN.get(frozenset({a, b}), 0)
        elif len(left.modifiers(a) & right.modifiers(b)) >= 2:
            prices[a, b] = -0.9
    ignorable = {(s, c[0]) for s in (left, right) for c in s.labels if len(c) == 2}
    for same, ignored in product(filter(one_to_one, subsets(prices)), list(subsets(ignorable))):
        forced, optional = set(), set()
        for k, m in product(left.labels, right.labels):
            if (k[-1], m[-1]) not in same:
                continue
            if len(k) == len(m):
                if set(zip(k, m, strict=True)) <= same:
                    forced.add((k, m))
            elif {len(k), len(m)} == {1, 2}:
                if ((left, k[0]) if len(k) == 2 else (right, m[0])) in ignored:
                    forced.add((k, m))
            elif same & set(product(k[:-1], m[:-1])):
                optional.add((k, m))
        for chosen in subsets(optional):
            mapped = forced | chosen
            if one_to_one(mapped) and not any(
                (b in left.above(a) and right.apart(x, y))
                or (y in right.above(x) and left.apart(a, b))
                for (a, x), (b, y) in product(mapped, repeat=2)
            ):
                cost = sum(map(prices.get, same)) - 0.95 * len(ignored) - 0.3 * len(chosen)
                yield 0.5 * len(mapped) + cost, mapped


@pytest.mark.parametrize("seed", range(80))
def test_the_map_state_equals_brute_force_and_is_mirrored(seed):
    rng = random.Random(seed)
    left, right = Random(rng, "a", 6), Random(rng, "b", 6)
    result = align(left.ontology, right.ontology, rules="paper")
    assert result.objective == pytest.approx(max(s for s, _ in valid_states(left, right)))
    mirrored = align(right.ontology, left.ontology, rules="paper")
    assert {(e, f) for f, e in cells(mirrored)} == cells(result)
