"""Resource lists for students, from content, other students' activity and the graph."""

from resourcekg.recommend.dataset import Dataset, Entity, Recommendation, StudentState
from resourcekg.recommend.evaluation import Evaluation, evaluate
from resourcekg.recommend.models import DEFAULT_MODEL, MODELS
from resourcekg.recommend.recommender import Recommender
from resourcekg.recommend.settings import RecommendSettings

__all__ = [
    "DEFAULT_MODEL",
    "MODELS",
    "Dataset",
    "Entity",
    "Evaluation",
    "RecommendSettings",
    "Recommendation",
    "Recommender",
    "StudentState",
    "evaluate",
]
