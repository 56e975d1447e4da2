"""What every model learns from."""

from dataclasses import dataclass
from typing import Self

from scipy.sparse import csr_array

from resourcekg.recommend.batch import Activity
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import Dataset
from resourcekg.recommend.matrices import indicator
from resourcekg.recommend.settings import RecommendSettings


@dataclass(frozen=True, eq=False)
class Training:
    dataset: Dataset
    settings: RecommendSettings
    catalogue: Catalogue
    best_rating: float
    activity: Activity
    baskets: csr_array  # students × resources, 1 where the student's taste is positive

    @classmethod
    def of(cls, dataset: Dataset, settings: RecommendSettings) -> Self:
        ratings = dataset.events.rating
        best_rating = float(ratings[ratings > 0].max(initial=0))
        shape = (len(dataset.students), len(dataset.resources))
        activity = Activity.of(dataset.events, shape, settings.interest, best_rating)
        return cls(dataset, settings, Catalogue.of(dataset), best_rating, activity, indicator(activity.taste))
