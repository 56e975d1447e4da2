"""cf(u,r): what other students' clicks, ratings and friendships say about r for u."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Influence, Scores, indicator
from resourcekg.recommend.terms.clicks import click_weights
from resourcekg.recommend.terms.peers import Ratings
from resourcekg.recommend.training import Training

CONVINCING_CLICKS = 0.05  # about what four classmates who share one resource give
CONVINCING_FRIENDS = 5
FRIENDS_WEIGHT = 0.25
MIN_FRIENDS = 2  # a row that rested on one friend would give away what that friend studied

ALSO_USED = Phrase(
    "协同：你学过“{title}”，学过它的同学也学了这份资源",
    "Collaborative: students who studied “{title}”, as you did, also studied this",
)
UNLIKE = Phrase(
    "协同：你不喜欢“{title}”，而这份资源的读者与它不同",
    "Collaborative: its readers differ from those of “{title}”, which you disliked",
)
FRIENDS = Phrase("协同：你的好友中有多人学过", "Collaborative: several of your friends studied it")


@dataclass(frozen=True, eq=False)
class Friends:
    students: list[str]  # those in a friendship
    friends: csr_array  # among them, with a last, empty row for everyone else
    baskets: csr_array

    @classmethod
    def fit(cls, training: Training) -> Self:
        ties = csr_array(training.dataset.friends)
        ties = indicator(ties + ties.T)
        members = np.flatnonzero(np.diff(ties.indptr))
        friends = ties[members][:, members]
        friends.resize(len(members) + 1, len(members))
        return cls([training.dataset.students[i] for i in members], friends, training.baskets[members])

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {student: row for row, student in enumerate(self.students)}

    def part(self, batch: Batch) -> Part:
        def reasons(rows: Indices, _: Indices, language: Language) -> list[str]:
            return [FRIENDS.say(language)] * len(rows)

        rows = [self._rows.get(student, len(self.students)) for student in batch.students]
        counts = (self.friends[rows] @ self.baskets).toarray()
        return Part(batch.relative(counts * (counts >= MIN_FRIENDS), CONVINCING_FRIENDS), reasons)


@dataclass(frozen=True, eq=False)
class Collaborative:
    clicks: Influence
    ratings: Ratings
    best_rating: float
    friends: Friends

    @classmethod
    def fit(cls, training: Training) -> Self:
        clicks = Influence(click_weights(training.baskets))
        ratings = Ratings.fit(training.activity.ratings)
        return cls(clicks, ratings, training.best_rating, Friends.fit(training))

    def parts(self, batch: Batch) -> list[Part]:
        taste = batch.activity.taste
        scores = self.clicks.spread(taste)
        if batch.activity.ratings.nnz and self.best_rating:
            scores *= self._expected_liking(batch.activity.ratings)

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources = self.clicks.sources(taste, rows, resources)
            return [
                (ALSO_USED if liking > 0 else UNLIKE).say(language, title=batch.catalogue.titles[source])
                for source, liking in zip(sources, taste[rows, sources], strict=True)
            ]

        parts = [Part(batch.relative(scores, CONVINCING_CLICKS), reasons)]
        if self.friends.students:
            parts.append(self.friends.part(batch).times(FRIENDS_WEIGHT))
        return parts

    def _expected_liking(self, ratings: csr_array) -> Scores:
        """1 for a resource predicted at the student's own mean rating, more above it and less below."""
        means, predicted = self.ratings.predict(ratings)
        liking: Scores = np.clip(1 + (predicted - means) / self.best_rating, 0, 2)
        return liking
