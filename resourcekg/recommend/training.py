"""What every model learns from."""

from dataclasses import dataclass, replace
from typing import Any, Self

from scipy.sparse import csr_array

from resourcekg.activity.events import Events
from resourcekg.recommend.batch import Activity
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import Dataset
from resourcekg.recommend.matrices import indicator
from resourcekg.recommend.settings import Mix, RecommendSettings


@dataclass(frozen=True, eq=False)
class Training:
    dataset: Dataset
    settings: RecommendSettings
    catalogue: Catalogue
    best_rating: float
    activity: Activity
    baskets: csr_array  # students × resources, 1 where the student's taste is positive
    mix: Mix
    seed: int = 0  # of the part that tuning hides, and of every random start

    @classmethod
    def of(cls, dataset: Dataset, settings: RecommendSettings) -> Self:
        ratings = dataset.events.rating
        best_rating = float(ratings[ratings > 0].max(initial=0))
        shape = (len(dataset.students), len(dataset.resources))
        activity = Activity.of(dataset.events, shape, settings.interest, best_rating)
        mix = replace(Mix(), **dict[str, Any](settings.by_hand))
        baskets = indicator(activity.taste)
        return cls(dataset, settings, Catalogue.of(dataset), best_rating, activity, baskets, mix)

    def with_events(self, events: Events) -> Self:
        activity = Activity.of(events, self.baskets.shape, self.settings.interest, self.best_rating)
        dataset = replace(self.dataset, events=events)
        return replace(self, dataset=dataset, activity=activity, baskets=indicator(activity.taste))
