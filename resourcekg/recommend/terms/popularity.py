"""What most students use: ever, which is a baseline and the last resort, and lately, which is part of cf."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from resourcekg.activity.interest import SECONDS_PER_DAY
from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Scores
from resourcekg.recommend.training import Training

RECENT_HALF_LIFE_DAYS = 3

# A reason gives no count, which would be that of the last fitting. One reader may be the student.
SEVERAL = 2
MANY = 10

RECENT = Phrase("热度：最近有同学在看", "Popularity: classmates have been viewing it lately")
POPULAR = Phrase("热度：不少同学看过", "Popularity: many classmates have viewed it")
OPENED = Phrase("热度：已有同学看过", "Popularity: classmates have viewed it")


@dataclass(frozen=True, eq=False)
class Popularity:
    students: Scores  # by resource

    @classmethod
    def fit(cls, training: Training) -> Self:
        return cls(training.baskets.sum(axis=0))

    def parts(self, batch: Batch) -> list[Part]:
        def reasons(_: Indices, resources: Indices, language: Language) -> list[str]:
            return [
                (POPULAR if count >= MANY else OPENED).say(language) if count >= SEVERAL else ""
                for count in self.students[resources]
            ]

        return [Part(batch.relative(np.broadcast_to(self.students, batch.candidates.shape)), reasons)]


@dataclass(frozen=True, eq=False)
class Recent:
    """Each resource's audience, every student fading with the age of their first use on the class's clock."""

    audience: Scores

    @classmethod
    def fit(cls, training: Training) -> Self:
        events = training.dataset.events
        dated = events[~np.isnan(events.time)]
        dated = dated[np.argsort(dated.time, kind="stable")]
        _, first = np.unique(dated.student.astype(np.int64) << 32 | dated.resource, return_index=True)
        age = (dated.time[-1:] - dated.time[first]) / SECONDS_PER_DAY
        freshness = 0.5 ** (age / RECENT_HALF_LIFE_DAYS)
        audience = np.bincount(dated.resource[first], freshness, len(training.dataset.resources))
        return cls(audience.astype(np.float32))

    def part(self, batch: Batch) -> Part:
        def reasons(_: Indices, resources: Indices, language: Language) -> list[str]:
            return [RECENT.say(language) if audience > 1 else "" for audience in self.audience[resources]]

        return Part(batch.relative(np.broadcast_to(self.audience, batch.candidates.shape), 1), reasons)
