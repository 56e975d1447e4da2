from itertools import combinations
from math import exp, sqrt

import numpy as np
import pandas as pd
import pytest
from mlxtend import frequent_patterns
from scipy.sparse import csr_matrix

from resourcekg.graph import association_rules, matching
from resourcekg.graph.matching import knowledge_matching


def random_baskets(seed, shape=(40, 12), density=0.3):
    rng = np.random.default_rng(seed)
    return (rng.random(shape) < density) * rng.integers(1, 4, shape)


def test_matching_equals_a_worked_example():
    students = csr_matrix([[2, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1]])
    concepts = csr_matrix([[1, 1, 0], [0, 0, 1]])
    alpha = 2 / (1 + exp(-2 / 5)) - 1  # two shared students
    similarity = 3 / (sqrt(6) * sqrt(2))
    association = (3 / 4 + 3 / 3) / 2
    m = alpha * similarity + (1 - alpha) * association
    expected = np.array([[0, m, 0], [m, 0, 0], [0, 0, 0]])
    assert knowledge_matching(students, concepts).toarray() == pytest.approx(expected)
    assert m == pytest.approx(0.8732, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_matching_in_small_blocks_equals_the_formula_pair_by_pair(seed, monkeypatch):
    monkeypatch.setattr(matching, "BLOCK_CELLS", 30)
    students, concepts = random_baskets(seed), random_baskets(seed + 50, (8, 12))
    baskets = np.vstack([students, concepts]) > 0
    baskets = baskets[baskets.any(axis=1)]
    found = knowledge_matching(csr_matrix(students), csr_matrix(concepts))
    for i, j in combinations(range(12), 2):
        a, b = students[:, i], students[:, j]
        alpha = 2 / (1 + exp(-np.count_nonzero(a * b) / 5)) - 1
        first, second, both = baskets[:, i].sum(), baskets[:, j].sum(), (baskets[:, i] & baskets[:, j]).sum()
        asso = (both / first + both / second) / 2 if both * len(baskets) > first * second else 0
        expected = alpha * (a @ b) / sqrt((a @ a) * (b @ b)) + (1 - alpha) * asso
        assert found[i, j] == found[j, i] == pytest.approx(expected)


def test_each_item_keeps_its_best_neighbours():
    students, none = csr_matrix(random_baskets(1, (60, 30))), csr_matrix((0, 30))
    full = knowledge_matching(students, none, neighbours=30).toarray()
    few = knowledge_matching(students, none, neighbours=3)
    assert few.nnz <= 2 * 3 * 30
    assert np.sort(few.toarray())[:, -3:] == pytest.approx(np.sort(full)[:, -3:])


def test_equal_items_share_their_matches_evenly():
    concepts = csr_matrix([[1] * 200 + [0], [0] * 200 + [1]])
    degrees = knowledge_matching(csr_matrix((0, 201)), concepts, neighbours=4).getnnz(axis=1)[:200]
    assert degrees.min() >= 4 and degrees.max() <= 8


def test_a_hub_concept_pairs_nothing():
    items = matching.HUB_ITEMS + 2
    concepts = csr_matrix([[1] * (items - 1) + [0], [0] * (items - 1) + [1]])
    assert knowledge_matching(csr_matrix((0, items)), concepts).nnz == 0


def mlxtend_rules(baskets, min_support, max_length, min_confidence):
    itemsets = frequent_patterns.fpgrowth(pd.DataFrame(baskets > 0), min_support, max_len=max_length)
    return frequent_patterns.association_rules(itemsets, len(baskets), min_threshold=min_confidence)


@pytest.mark.parametrize("seed", range(5))
def test_matching_by_concepts_alone_equals_mlxtends_associations(seed):
    baskets = random_baskets(seed)
    baskets = baskets[baskets.any(axis=1)]
    expected = np.zeros((12, 12))
    for rule in mlxtend_rules(baskets, 0.001, 2, 0).itertuples():
        if rule.lift > 1 + 1e-9:
            (i,), (j,) = rule.antecedents, rule.consequents
            expected[[i, j], [j, i]] += rule.confidence / 2
    assert expected.any()
    assert knowledge_matching(csr_matrix((0, 12)), csr_matrix(baskets)).toarray() == pytest.approx(expected)


def rules_of(baskets, **options):
    defaults = {"min_support": 0.1, "min_confidence": 0.5, "max_length": 3, "limit": 10_000}
    names = [f"{item:02}" for item in range(baskets.shape[1])]
    return association_rules(csr_matrix(baskets), names, **(defaults | options))


def test_a_rule_equals_a_worked_example():
    baskets = np.array([[1, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1]])
    (rule,) = rules_of(baskets, min_confidence=0.9)
    assert rule[:2] == (("01",), ("00",))
    assert rule[2:] == pytest.approx((0.5, 1, 4 / 3))


def test_bounding_loses_no_rule_of_a_small_input():
    baskets = random_baskets(3, density=0.5)
    expected = {
        (rule.antecedents, rule.consequents) for rule in mlxtend_rules(baskets, 0.1, 3, 0.51).itertuples()
    }
    found = rules_of(baskets, min_confidence=0.51)
    assert {tuple(frozenset(map(int, side)) for side in rule[:2]) for rule in found} == expected


@pytest.mark.parametrize("max_length", [3, 40])
def test_two_students_with_the_same_forty_files_do_not_exhaust_memory(max_length):
    rules = rules_of(np.ones((2, 40)), max_length=max_length, limit=5)
    assert [rule[2:] for rule in rules] == [(1, 1, 1)] * 5


@pytest.mark.parametrize("baskets", [np.zeros((0, 0)), np.zeros((3, 2)), np.eye(3)])
def test_baskets_without_pairs_give_no_rules(baskets):
    assert rules_of(baskets) == []
