"""What most students use: a baseline, and the last resort for a student of whom nothing is known."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Scores
from resourcekg.recommend.training import Training

POPULAR = Phrase("热度：已有 {count} 位同学学过", "Popularity: {count} students have studied it")
OPENED = Phrase("热度：已有同学学过", "Popularity: it has been studied before")


@dataclass(frozen=True, eq=False)
class Popularity:
    students: Scores  # by resource

    @classmethod
    def fit(cls, training: Training) -> Self:
        return cls(training.baskets.sum(axis=0))

    def parts(self, batch: Batch) -> list[Part]:
        def reasons(_: Indices, resources: Indices, language: Language) -> list[str]:
            counts = self.students[resources].astype(int)
            return [(POPULAR if count > 1 else OPENED).say(language, count=count) for count in counts]

        return [Part(batch.relative(np.broadcast_to(self.students, batch.candidates.shape)), reasons)]
