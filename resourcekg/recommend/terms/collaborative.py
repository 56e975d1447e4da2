"""cf(u,r): what other students' clicks, ratings and friendships say about r for u."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part, weighted_parts
from resourcekg.recommend.matrices import Indices, Influence, Scores, indicator
from resourcekg.recommend.settings import Mix
from resourcekg.recommend.terms.clicks import click_weights, sharpened
from resourcekg.recommend.terms.factors import Factors
from resourcekg.recommend.terms.patterns import Patterns
from resourcekg.recommend.terms.peers import Ratings
from resourcekg.recommend.terms.popularity import Recent
from resourcekg.recommend.training import Training

CONVINCING_CLICKS = 0.125  # about what four classmates who share one resource give
CONVINCING_FRIENDS = 5
MIN_FRIENDS = 2  # a row that rested on one friend would give away what that friend studied

ALSO_USED = Phrase(
    "协同：看了{source}的同学，也看了这一份", "Collaborative: it was also read by readers of {source}"
)
FRIENDS = Phrase("协同：你的好友中有多人看过", "Collaborative: several of your friends viewed it")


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
        counts[counts < MIN_FRIENDS] = 0
        return Part(batch.relative(counts, CONVINCING_FRIENDS), reasons)


@dataclass(frozen=True, eq=False)
class Collaborative:
    clicks: Influence
    ratings: Ratings
    best_rating: float
    friends: Friends
    patterns: Patterns
    factors: Factors | None
    recent: Recent
    audiences: Scores
    mix: Mix

    @classmethod
    def fit(cls, training: Training) -> Self:
        return cls(
            Influence(sharpened(click_weights(training.baskets))),
            Ratings.fit(training.activity.ratings),
            training.best_rating,
            Friends.fit(training),
            Patterns.fit(training.baskets, training.seed),
            Factors.fit(training.baskets, training.seed) if training.mix.factors else None,
            Recent.fit(training),
            np.maximum(training.baskets.sum(axis=0), 1),
            training.mix,
        )

    def parts(self, batch: Batch) -> list[Part]:
        terms = self.mix.cf(
            clicks=self.click_part,
            patterns=self.patterns.part,
            factors=self.factors.part if self.factors else None,
            friends=self.friends.part if self.friends.students else None,
            recent=self.recent.part,
        )
        return weighted_parts(terms, batch)

    def click_part(self, batch: Batch) -> Part:
        taste = batch.activity.taste
        scores = self.clicks.spread(taste)
        scores /= self.audiences**self.mix.discount
        if batch.activity.ratings.nnz and self.best_rating:
            scores *= self._expected_liking(batch.activity.ratings)

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources = self.clicks.sources(taste, rows, resources)
            return batch.citing(ALSO_USED, rows, sources, language)

        return Part(batch.relative(scores, CONVINCING_CLICKS), reasons)

    def _expected_liking(self, ratings: csr_array) -> Scores:
        """Return 1 for a resource predicted at the student's own mean rating, more above it and less below."""
        means, predicted = self.ratings.predict(ratings)
        liking: Scores = np.clip(1 + (predicted - means) / self.best_rating, 0, 2)
        return liking
