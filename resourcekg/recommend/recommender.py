"""Fit a model once, then list resources for any student as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from resourcekg.activity.events import Events
from resourcekg.activity.interest import InterestSettings
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language
from resourcekg.recommend import archive
from resourcekg.recommend.batch import Activity, Batch, Model, Part, total
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import Dataset, Recommendation, StudentState
from resourcekg.recommend.exposure import fit_boosts
from resourcekg.recommend.listing import interest_part, list_rows, query_part
from resourcekg.recommend.matrices import Mask, Scores, blocks
from resourcekg.recommend.models import DEFAULT_MODEL, MODELS, check_model
from resourcekg.recommend.settings import RecommendSettings
from resourcekg.recommend.terms.popularity import Popularity
from resourcekg.recommend.training import Training
from resourcekg.recommend.wishes import Wish

FALLBACK_WEIGHT = 0.001  # popularity orders only what the model has no opinion on
BALANCING_STUDENTS = 20_000  # boosts are fitted on an even sample of a larger class
MIN_BATCH_WIDTH = 1_000  # bounds the students in a batch however small the catalogue


@dataclass(frozen=True, eq=False)
class Recommender:
    catalogue: Catalogue
    interest: InterestSettings
    best_rating: float
    model: Model
    fallback: Popularity
    boosts: Scores

    @classmethod
    def fit(
        cls, dataset: Dataset, settings: RecommendSettings | None = None, model: str = DEFAULT_MODEL
    ) -> Self:
        check_model(model)
        return cls.unbalanced(Training.of(dataset, settings or RecommendSettings()), model).balanced(dataset)

    @classmethod
    def unbalanced(cls, training: Training, model: str) -> Self:
        if not training.catalogue.listable.any():
            raise ResourceKGError(
                "There is nothing to recommend. Score a course that carries an element, or import resources."
            )
        return cls(
            training.catalogue,
            training.settings.interest,
            training.best_rating,
            MODELS[model](training),
            Popularity.fit(training),
            np.ones(len(training.catalogue.resources), np.float32),
        )

    def balanced(self, dataset: Dataset) -> Self:
        active = np.unique(dataset.events.student)
        students = dataset.states(active[:: 1 + len(active) // BALANCING_STUDENTS])
        scored = ((total(self.parts(batch)), batch.candidates) for batch in self.batches(students))
        return replace(self, boosts=fit_boosts(scored, len(students), self.catalogue.listable))

    def save(self, path: Path) -> None:
        archive.write(self, path)

    @classmethod
    def load(cls, path: Path) -> Self:
        loaded: Self = archive.read(path)
        return loaded

    @property
    def resources(self) -> list[str]:
        """The ids that the resource indices of a `StudentState` refer to."""
        return self.catalogue.resources

    def recommend(
        self,
        students: Sequence[StudentState],
        *,
        k: int,
        query: str = "",
        element: str | None = None,
        revisit: bool = False,
        balance: bool = True,
        language: Language = "zh",
    ) -> Iterator[Recommendation]:
        """Up to k rows for each student in turn. A bad request fails here, before the first row."""
        if k < 1:
            raise ResourceKGError(f"A list cannot have {k} rows. Ask for 1 or more.")
        wanted = self.catalogue.listable
        if element:
            wanted = wanted & self.catalogue.carrying(element)
        wish = Wish.of(query, self.catalogue) if query.strip() else None
        if wish and not wish.scores[wanted].any():
            raise ResourceKGError(f"No resource matches {query!r}. Try other words, or leave the query out.")

        def rows(batch: Batch) -> Iterator[Recommendation]:
            if revisit:
                part = interest_part(batch)
                allowed = wanted & (part.scores > 0) & (wish.scores > 0 if wish else True)
                return list_rows(batch, [part], part.scores, allowed, k, language)
            parts = self.parts(batch)
            if wish:
                parts.append(query_part(batch, wish, total(parts)))
            scores = self.boost(batch, total(parts)) if balance and not wish else total(parts)
            return list_rows(batch, parts, scores, batch.candidates, k, language)

        return (row for batch in self.batches(students, wanted) for row in rows(batch))

    def batches(self, students: Sequence[StudentState], wanted: Mask | None = None) -> Iterator[Batch]:
        wanted = self.catalogue.listable if wanted is None else wanted
        for block in blocks(len(students), max(len(wanted), MIN_BATCH_WIDTH)):
            states = students[block]
            events = Events.stack([state.events for state in states])
            activity = Activity.of(events, (len(states), len(wanted)), self.interest, self.best_rating)
            ids, profiles = [state.id for state in states], [state.profile for state in states]
            yield Batch(ids, profiles, activity, wanted & (activity.used.toarray() == 0), self.catalogue)

    def parts(self, batch: Batch) -> list[Part]:
        fallback = [part.times(FALLBACK_WEIGHT) for part in self.fallback.parts(batch)]
        return self.model.parts(batch) + fallback

    def boost(self, batch: Batch, scores: Scores) -> Scores:
        """Boosts are fitted on students with a history. They would swamp a newcomer's faint scores."""
        has_history = np.diff(batch.activity.used.indptr)[:, None] > 0
        return np.where(has_history & (scores > 0), scores * self.boosts, scores)
