"""What a trained network leaves behind, fitted to the workspace's students and resources of today."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.dataset import Dataset
from resourcekg.recommend.matrices import Indices, Mask, Scores
from resourcekg.recommend.terms.patterns import readers_reasons
from resourcekg.training.checkpoint import Checkpoint

ITEM_MESSAGES = "voices"  # the array's name in stored checkpoints

PREDICTED = Phrase(
    "协同：根据你和同学的评分，预计你会给 {rating:.1f} 分",
    "Collaborative: you would rate it about {rating:.1f}",
)
LIKE_YOU = Phrase("协同：与你相近的同学看过它", "Collaborative: students like you viewed it")


@dataclass(frozen=True, eq=False)
class _Vectors:
    students: list[str]
    own: Scores  # a row for each of them, and a last one for everyone else
    resources: Scores
    is_known: Mask  # the resources that somebody had used at training

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {student: row for row, student in enumerate(self.students)}

    def own_of(self, students: Sequence[str]) -> Scores:
        return self.own[[self._rows.get(student, -1) for student in students]]


@dataclass(frozen=True, eq=False)
class Ranker(_Vectors):
    """Propagation is linear, so a student is their own vector plus a message from each resource used by now."""

    item_messages: Scores

    def student_vectors(self, batch: Batch) -> Scores:
        liked = (batch.activity.taste > 0).astype(np.float32)
        degrees = np.maximum(liked @ self.is_known, 1)
        received = liked @ self.item_messages / np.sqrt(degrees)[:, None]
        return (self.own_of(batch.students) + received).astype(np.float32)

    def parts(self, batch: Batch) -> list[Part]:
        taste = batch.activity.taste
        liked = [taste.indices[a:b][taste.data[a:b] > 0] for a, b in pairwise(taste.indptr)]

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            def reason(row: int, resource: int) -> str:
                used = liked[row]
                if not len(used):
                    return LIKE_YOU.say(language)
                source = used[np.argmax(self.item_messages[used] @ self.resources[resource])]
                return readers_reasons(batch, np.array([row]), np.array([source]), language)[0]

            return list(map(reason, rows, resources))

        # Row by row, since a matrix product's last digits depend on the batch.
        scores = np.stack([self.resources @ student for student in self.student_vectors(batch)])
        return [Part(batch.relative(scores), reasons)]


@dataclass(frozen=True, eq=False)
class Rater(_Vectors):
    """The vectors are the two halves of the rating MLP's hidden layer."""

    output: Scores
    offset: float
    scale: list[float]  # the lowest and the highest rating

    def student_vectors(self, batch: Batch) -> Scores:
        return self.own_of(batch.students)

    def rating(self, students: Scores, resources: Scores) -> Scores:
        hidden = np.maximum(students + resources, 0)
        lowest, highest = self.scale
        return np.clip(hidden @ self.output + self.offset, lowest, highest)

    def parts(self, batch: Batch) -> list[Part]:
        predicted = np.stack([self.rating(each, self.resources) for each in self.student_vectors(batch)])

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            return [PREDICTED.say(language, rating=rating) for rating in predicted[rows, resources]]

        scores = np.where(batch.has_history & self.is_known, predicted, 0)
        return [Part(batch.relative(scores), reasons)]


Learned = Ranker | Rater


def learned_from(checkpoint: Checkpoint, dataset: Dataset) -> Learned:
    arrays, about = checkpoint
    rows = {name: row for row, name in enumerate(about["resources"])}
    order = np.array([rows.get(name, -1) for name in dataset.resources], np.intp)

    def today(name: str) -> Scores:
        return np.concatenate([arrays[name], np.zeros_like(arrays[name][:1])])[order]

    shared = (about["students"], arrays["own"], today("resources"), today("is_known").astype(bool))
    if ITEM_MESSAGES in arrays:
        return Ranker(*shared, today(ITEM_MESSAGES))
    return Rater(*shared, arrays["output"], about["offset"], about["scale"])
