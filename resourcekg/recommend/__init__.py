"""Resource lists for students, from content, other students' activity and the graph."""

from resourcekg.recommend.dataset import Dataset, Entity, Recommendation, StudentState

__all__ = ["Dataset", "Entity", "Recommendation", "StudentState"]
