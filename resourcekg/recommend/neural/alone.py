"""A neural model as a recommender by itself. Content serves whom and what it has never met."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from resourcekg.recommend.batch import Batch, Part, total
from resourcekg.recommend.neural.learned import Learned
from resourcekg.recommend.terms.content import Content
from resourcekg.recommend.terms.unopened import Unopened
from resourcekg.recommend.training import Training


@dataclass(frozen=True, eq=False)
class NeuralAlone:
    learned: Learned
    content: Content
    unopened: Unopened

    @classmethod
    def fit(cls, training: Training, learned: Learned) -> Self:
        return cls(learned, Content.fit(training), Unopened.fit(training, learned.is_known))

    def parts(self, batch: Batch) -> list[Part]:
        parts = self.learned.parts(batch)
        is_newcomer = np.asarray(~total(parts).any(axis=1, keepdims=True), np.float32)
        content = [part.times(is_newcomer) for part in self.content.parts(batch)]
        return [*parts, *self.unopened.parts(batch, total(parts)), *content]
