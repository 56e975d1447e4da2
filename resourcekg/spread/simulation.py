"""Synthetic sharing: independent cascades with delays, on a Barabási–Albert network or on given friendships."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from resourcekg.errors import ResourceKGError
from resourcekg.spread.cascades import ROLES, SENTIMENTS

HEADER = ("cascade", "source", "target", "time", "role", "sentiment")
MAX_PERSON_STEPS = 1_500_000
PEOPLE_BY_ROLE, CREATED_BY_ROLE = (0.1, 0.2, 0.4, 0.3), (0.56, 0.32, 0.12, 0.0)
PASSING_BY_ROLE = (1.0, 0.8, 0.5, 0.0)
ITEMS_PER_PERSON_STEP = 0.38
_NEW_TIES = 3
_USUAL_APPEAL, _APPEAL_SPREAD, _MOST_APPEAL = 0.125, 0.75, 4.0
"""Appeal is the number of people whom a person with the mean number of ties would reach. It is log-normal."""
_PROMPTNESS, _COMMENTING = 0.5, 0.3

Numbers = NDArray[np.int64]


def check_size(people: int, steps: int) -> None:
    if people < 2 or steps < 1 or people * steps > MAX_PERSON_STEPS:
        raise ResourceKGError(
            f"{people} people and {steps} steps: use 2 people or more, and a product up to {MAX_PERSON_STEPS:,}."
        )


def network(people: int, seed: int) -> csr_array:
    """Each newcomer ties to people in proportion to the ties that they have."""
    ends = [0, 1]
    for person, draws in enumerate(np.random.default_rng(seed).random((people - 2, _NEW_TIES)).tolist(), 2):
        ends += [
            end
            for other in sorted({ends[int(draw * len(ends))] for draw in draws})
            for end in (person, other)
        ]
    return csr_array((np.ones(len(ends) // 2), (ends[::2], ends[1::2])), shape=(people, people))


def simulate(ties: csr_array, steps: int, seed: int) -> Iterator[tuple[str, ...]]:
    """Rows under HEADER. One with no target is an item's creation. People go by numbers that say nothing about them."""
    random, ties = np.random.default_rng(seed), csr_array(ties + ties.T)
    people, degrees = ties.shape[0], np.diff(ties.indptr)
    # The best connected contribute most.
    ranks = np.argsort(np.argsort(-degrees + random.random(people)))
    roles = np.searchsorted(np.cumsum(PEOPLE_BY_ROLE)[:-1] * people, ranks, side="right")
    creating = np.array(CREATED_BY_ROLE)[roles] / np.bincount(roles)[roles]
    count = max(round(ITEMS_PER_PERSON_STEP * people * steps), 1)
    authors, born = (
        random.choice(people, count, p=creating / creating.sum()),
        np.sort(random.integers(0, steps, count)),
    )
    appeal = (
        np.minimum(_USUAL_APPEAL * random.lognormal(0, _APPEAL_SPREAD, count), _MOST_APPEAL) / degrees.mean()
    )
    moods = random.dirichlet((3, 2, 1), count).cumsum(axis=1)
    names, role_names, labels = (
        [f"p{number}" for number in random.permutation(people)],
        list(ROLES),
        [*SENTIMENTS, ""],
    )

    due: dict[int, list[Numbers]] = defaultdict(list)
    reached = np.arange(count) * people + authors
    for step in range(steps + 1):
        item, source, target = np.concatenate([np.empty((3, 0), np.int64), *due.pop(step, ())], axis=1)
        keys, first = np.unique(item * people + target, return_index=True)
        is_new = ~np.isin(keys, reached, assume_unique=True)
        item, source, target = (column[first[is_new]] for column in (item, source, target))
        reached = np.r_[reached, keys[is_new]]
        said = (random.random((len(item), 1)) > moods[item, :2]).sum(axis=1)
        said[random.random(len(item)) > _COMMENTING] = -1
        for id, one, other, time, label in np.c_[item, source, target, step - born[item], said].tolist():
            yield str(id), names[one], names[other], str(time), "", labels[label]
        created = np.flatnonzero(born == step)
        yield from (
            (str(id), names[authors[id]], "", "0", role_names[roles[authors[id]]], "") for id in created
        )

        passes = random.random(len(target)) < np.array(PASSING_BY_ROLE)[roles[target]]
        item, holder = np.r_[item[passes], created], np.r_[target[passes], authors[created]]
        tries = ties[holder].tocoo()
        taken = random.random(tries.nnz) < appeal[item[tries.row]]
        shares = np.stack([item[tries.row], holder[tries.row], tries.col])[:, taken]
        delays = random.geometric(_PROMPTNESS, shares.shape[1])
        for delay in np.unique(delays).tolist():
            due[step + delay].append(shares[:, delays == delay])
