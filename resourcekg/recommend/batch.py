"""What every term reads, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.activity.interest import InterestSettings, interest
from resourcekg.language import Language, Phrase
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import StudentState
from resourcekg.recommend.matrices import Indices, Mask, Scores, blocks

MIN_BATCH_WIDTH = 1_000  # bounds the students in a batch however small the catalogue

FINISHED = Phrase("你学过的“{title}”", "“{title}”, which you studied")
LIKED = Phrase("你觉得有用的“{title}”", "“{title}”, which you found useful")
OPENED = Phrase("你打开过的“{title}”", "“{title}”, which you opened")
VIEWED = Phrase("你看过的“{title}”", "“{title}”, which you viewed")
_FINISH, _LIKE, _DISLIKE = map(ACTIONS.index, ("finish", "like", "dislike"))


@dataclass(frozen=True, eq=False)
class Activity:
    """A log as students × resources matrices."""

    events: Events
    used: csr_array  # 1 for any event, however old
    interest: csr_array
    taste: csr_array  # interest on a log scale, so that one much-opened file does not drown the rest
    ratings: csr_array  # the latest of each student for each resource; a stored 0 is a rating

    @classmethod
    def of(cls, events: Events, shape: tuple[int, int], settings: InterestSettings, best: float) -> Self:
        """`best` is the top of the rating scale. A rating under half of it turns taste negative."""
        used = csr_array((np.ones(len(events), np.float32), (events.student, events.resource)), shape=shape)
        used.data[:] = 1
        interests = interest(events, shape, settings)
        ratings = _latest_ratings(events, shape)
        taste = csr_array(interests, dtype=np.float32, copy=True)
        taste.data[:] = np.sign(interests.data) * np.log1p(np.abs(interests.data))
        if (ratings.data < best / 2).any():
            panned = ratings.copy()
            panned.data = (ratings.data < best / 2).astype(np.float32)
            taste = taste - 2 * taste.maximum(0).multiply(panned)
        taste.sort_indices()
        return cls(events, used, interests, taste, ratings)


def _latest_ratings(events: Events, shape: tuple[int, int]) -> csr_array:
    if np.isnan(events.rating).all():
        return csr_array(shape, dtype=np.float32)
    rated = events[~np.isnan(events.rating)]
    rated = rated[np.argsort(rated.time, kind="stable")[::-1]]
    _, latest = np.unique(rated.student.astype(np.int64) * shape[1] + rated.resource, return_index=True)
    rated = rated[latest]
    return csr_array((rated.rating, (rated.student, rated.resource)), shape=shape)


@dataclass(frozen=True, eq=False)
class Batch:
    """The students being served, one row each."""

    students: list[str]
    profiles: list[str]
    activity: Activity
    scope: Mask  # what each student may be listed
    candidates: Mask  # in the catalogue, in scope and not yet used
    catalogue: Catalogue
    opened: Mask  # only opened on the pages, which is not yet using it
    unused: Mask

    @cached_property
    def taste(self) -> Scores:
        """Return the activity's, as a dense array."""
        taste: Scores = self.activity.taste.toarray()
        return taste

    @cached_property
    def actions(self) -> NDArray[np.int8]:
        """Return students × resources, with a bit for each of ACTIONS that the student has taken."""
        events = self.activity.events
        actions = np.zeros(self.scope.shape, np.int8)
        np.bitwise_or.at(actions, (events.student, events.resource), 1 << events.action)
        return actions

    def mention(self, row: int, resource: int, language: Language) -> str:
        """Return how a reason speaks of a resource from the student's history; "" if it must not."""
        if resource < 0 or not self.catalogue.nameable[resource] or self.taste[row, resource] <= 0:
            return ""
        actions = int(self.actions[row, resource])
        if actions >> _DISLIKE & 1:
            return ""
        if actions >> _LIKE & 1:
            wording = LIKED
        elif actions >> _FINISH & 1:
            wording = FINISHED
        else:
            wording = OPENED if self.opened[row, resource] else VIEWED
        return wording.say(language, title=self.catalogue.titles[resource])

    def citing(self, wording: Phrase, rows: Indices, sources: Indices, language: Language) -> list[str]:
        """Return the wording with each `{source}` mentioned, or "" where it must not be."""
        mentions = (self.mention(row, source, language) for row, source in zip(rows, sources, strict=True))
        return [mention and wording.say(language, source=mention) for mention in mentions]

    @property
    def has_history(self) -> Mask:
        """Return a column that says which students have any event."""
        return np.diff(self.activity.used.indptr)[:, None] > 0

    def relative(self, scores: Scores, convincing: float = 0) -> Scores:
        """Return the scores as shares of each student's best candidate, so that weights mean what they say.

        A best score under `convincing` is thin evidence, and stays under 1.
        """
        peak = (scores * self.candidates).max(axis=1, keepdims=True, initial=convincing)
        return np.asarray(scores / np.where(peak > 1e-30, peak, 1), np.float32)


def batches(
    students: Sequence[StudentState],
    catalogue: Catalogue,
    settings: InterestSettings,
    best_rating: float,
    wanted: Mask | None = None,
) -> Iterator[Batch]:
    wanted = catalogue.listable if wanted is None else wanted
    for block in blocks(len(students), max(len(wanted), MIN_BATCH_WIDTH)):
        states = students[block]
        events = Events.stack([state.events for state in states])
        activity = Activity.of(events, (len(states), len(wanted)), settings, best_rating)
        scope = np.ones((len(states), len(wanted)), bool)
        opened = np.zeros_like(scope)
        for row, state in enumerate(states):
            opened[row, list(state.opened)] = True
            if state.scope is not None:
                scope[row] = state.scope
        unused = opened | (activity.used.toarray() == 0)
        yield Batch(
            students=[state.id for state in states],
            profiles=[state.profile for state in states],
            activity=activity,
            scope=scope,
            candidates=wanted & scope & unused,
            catalogue=catalogue,
            opened=opened,
            unused=unused,
        )


class Part(NamedTuple):
    """One summand of the score, students × resources, and its reasons for chosen (row, resource) cells.

    A reason is "" where the part has nothing to say that is true and may be said.
    """

    scores: Scores
    reasons: Callable[[Indices, Indices, Language], list[str]]

    def times(self, weight: float | Scores) -> "Part":
        return Part(self.scores * weight, self.reasons)


def weighted_parts(terms: Sequence[tuple[float, Callable[[Batch], Part] | None]], batch: Batch) -> list[Part]:
    """Return each term's part times its weight. A term that is absent or weighs nothing is not computed."""
    return [part_of(batch).times(weight) for weight, part_of in terms if weight and part_of]


def total(parts: list[Part]) -> Scores:
    return sum((part.scores for part in parts[1:]), parts[0].scores)


class Model(Protocol):
    """A score is the sum of the parts, and the largest part gives its reason."""

    def parts(self, batch: Batch) -> list[Part]: ...
