"""Fit a model once, then list resources for any student as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from resourcekg.activity.interest import InterestSettings
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.recommend import archive
from resourcekg.recommend.batch import Batch, Model, Part, batches, total
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import Dataset, Recommendation, StudentState
from resourcekg.recommend.exposure import LIST_LENGTHS, boosts_for, fit_boosts
from resourcekg.recommend.hybrid import Hybrid
from resourcekg.recommend.listing import Listing, best_scores, interest_part, query_part, resume_part
from resourcekg.recommend.matrices import Mask, Scores, top
from resourcekg.recommend.models import DEFAULT_MODEL, TUNED_MODELS, check_model, fit_model
from resourcekg.recommend.neural.learned import Learned
from resourcekg.recommend.query import NoMatchError, Query
from resourcekg.recommend.settings import RecommendSettings
from resourcekg.recommend.terms.graph import start_part
from resourcekg.recommend.terms.popularity import Popularity
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import tuned

FALLBACK_WEIGHT = 0.001  # popularity orders only what the model has no opinion on
START_WEIGHT = 0.7  # of the first resource of a course not yet begun, beside 1 for a clear stated interest
FAINT = 10 * FALLBACK_WEIGHT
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
        if model in TUNED_MODELS and not learned:
            training = tuned(training)
        return cls.unbalanced(training, model, learned).balanced(dataset)

    @classmethod
    def unbalanced(cls, training: Training, model: str, learned: Learned | None = None) -> Self:
        if not (training.catalogue.listable | training.catalogue.others).any():
            raise ResourceKGError(
                "",
                Phrase("还没有可以推荐的资源。", "There is nothing to recommend."),
                Phrase(
                    "请先分析一门含有思政元素的课程，或导入资源。",
                    "Score a course that carries an element, or import resources.",
                ),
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
        """Return the ids that the resource indices of a `StudentState` refer to."""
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
        """Return up to k rows for each student in turn: the catalogue, then the other resources.

        A query lists all that matches it, used or not. A bad request fails here, before the first row.
        A query or an element is refused if it finds nothing in the scope of any of the students.
        """
        check_length(k)
        wanted = self.catalogue.listable | self.catalogue.others
        in_any_scope = _joint_scope(students, len(wanted))
        if element:
            wanted = wanted & self.catalogue.carrying(element)
            if not (wanted & in_any_scope).any():
                raise ResourceKGError(
                    "",
                    Phrase(
                        f"可推荐的资源中，没有体现思政元素“{element}”的。",
                        f"No resource in the catalogue carries the element {element!r}.",
                    ),
                    Phrase(
                        "请核对元素编号，或先分析含有该元素的材料。",
                        "Check its id, or score material that has it.",
                    ),
                )
        search = Query.of(query, self.catalogue) if query.strip() else None
        if search and not search.scores[wanted & in_any_scope].any():
            raise NoMatchError(query)
        if search:
            wanted = wanted & (search.scores > 0)

        # A passing mention of an interest, or the fallback, must not outweigh the outline.
        least_best = max(FAINT, self.model.mix.alpha if isinstance(self.model, Hybrid) else 0)

        def used_rows(batch: Batch) -> Iterator[Recommendation]:
            part = interest_part(batch)
            listing = Listing(batch, [part], k, language, element=element)
            return listing.rows([wanted & batch.scope & (part.scores > 0)])

        def new_rows(batch: Batch) -> Iterator[Recommendation]:
            parts = self.parts(batch)
            scores = total(parts)
            if search:
                parts.append(query_part(batch, search, scores))
                return Listing(batch, parts, k, language, search).rows([wanted & batch.scope])
            parts.append(start_part(batch).times(START_WEIGHT * best_scores(batch, scores, least_best)))
            if batch.opened.any():
                parts.append(resume_part(batch, total(parts)))
            chosen = self.fair_choice(batch, total(parts), k) if balance else batch.candidates
            others = wanted & self.catalogue.others & batch.scope & batch.unused
            listing = Listing(batch, parts, k, language, element=element)
            return listing.rows([chosen, others], passed_over=batch.candidates & ~chosen)

        rows_of = used_rows if revisit else new_rows
        leading = wanted & self.catalogue.listable
        return (row for batch in self.batches(students, leading) for row in rows_of(batch))

    def batches(self, students: Sequence[StudentState], wanted: Mask | None = None) -> Iterator[Batch]:
        return batches(students, self.catalogue, self.interest, self.best_rating, wanted)

    def parts(self, batch: Batch) -> list[Part]:
        fallback = [part.times(FALLBACK_WEIGHT) for part in self.fallback.parts(batch)]
        return self.model.parts(batch) + fallback

    def fair_choice(self, batch: Batch, scores: Scores, k: int) -> Mask:
        """Return each student's best k after boosts. A newcomer gets none: they would swamp such faint scores."""
        bids = np.where(batch.has_history & (scores > 0), scores * boosts_for(self.boosts, k), scores)
        rows, resources, _ = top(bids, batch.candidates, k)
        chosen = np.zeros_like(batch.candidates)
        chosen[rows, resources] = True
        return chosen


def check_length(k: int) -> None:
    if k < 1:
        raise ResourceKGError(
            "",
            Phrase(f"推荐条数不能是 {k}。", f"A list cannot have {k} rows."),
            Phrase("请至少取 1 条。", "Ask for 1 or more."),
        )


def _joint_scope(students: Sequence[StudentState], size: int) -> Mask:
    """Return the resources that are in some student's scope, or all if there is no student."""
    joint = np.full(size, not students)
    for student in students:
        if student.scope is None:
            return np.ones(size, bool)
        joint |= student.scope
    return joint
