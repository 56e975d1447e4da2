"""Fit a model once, then list resources for any student as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from resourcekg.activity.interest import InterestSettings
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language
from resourcekg.recommend import archive
from resourcekg.recommend.batch import Batch, Model, Part, batches, total
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import Dataset, Recommendation, StudentState
from resourcekg.recommend.exposure import LIST_LENGTHS, boosts_for, fit_boosts
from resourcekg.recommend.listing import interest_part, list_rows, query_part
from resourcekg.recommend.matrices import Mask, Scores, top
from resourcekg.recommend.models import DEFAULT_MODEL, TUNED_MODELS, check_model, fit_model
from resourcekg.recommend.neural.learned import Learned
from resourcekg.recommend.settings import RecommendSettings
from resourcekg.recommend.terms.popularity import Popularity
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import tuned
from resourcekg.recommend.wishes import Wish

FALLBACK_WEIGHT = 0.001  # popularity orders only what the model has no opinion on
BALANCING_STUDENTS = 20_000  # boosts are fitted on an even sample of a larger class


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
        cls,
        dataset: Dataset,
        settings: RecommendSettings | None = None,
        model: str = DEFAULT_MODEL,
        learned: Learned | None = None,
    ) -> Self:
        check_model(model)
        training = Training.of(dataset, settings or RecommendSettings())
        # A network has seen the events that tuning would hide.
        training = tuned(training) if model in TUNED_MODELS and not learned else training
        return cls.unbalanced(training, model, learned).balanced(dataset)

    @classmethod
    def unbalanced(cls, training: Training, model: str, learned: Learned | None = None) -> Self:
        if not training.catalogue.listable.any():
            raise ResourceKGError(
                "There is nothing to recommend. Score a course that carries an element, or import resources."
            )
        return cls(
            training.catalogue,
            training.settings.interest,
            training.best_rating,
            fit_model(model, training, learned),
            Popularity.fit(training),
            np.ones((len(LIST_LENGTHS), len(training.catalogue.resources)), np.float32),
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
                return list_rows(batch, [part], allowed, allowed, k, language)
            parts = self.parts(batch)
            if wish:
                parts.append(query_part(batch, wish, total(parts)))
            chosen = self.fair_choice(batch, total(parts), k) if balance and not wish else batch.candidates
            return list_rows(batch, parts, batch.candidates, chosen, k, language)

        return (row for batch in self.batches(students, wanted) for row in rows(batch))

    def batches(self, students: Sequence[StudentState], wanted: Mask | None = None) -> Iterator[Batch]:
        return batches(students, self.catalogue, self.interest, self.best_rating, wanted)

    def parts(self, batch: Batch) -> list[Part]:
        fallback = [part.times(FALLBACK_WEIGHT) for part in self.fallback.parts(batch)]
        return self.model.parts(batch) + fallback

    def fair_choice(self, batch: Batch, scores: Scores, k: int) -> Mask:
        """Each student's best k after boosts, which would swamp a newcomer's faint scores and so skip them."""
        has_history = np.diff(batch.activity.used.indptr)[:, None] > 0
        bids = np.where(has_history & (scores > 0), scores * boosts_for(self.boosts, k), scores)
        chosen = np.zeros_like(batch.candidates)
        chosen[top(bids, batch.candidates, k)[:2]] = True
        return chosen
