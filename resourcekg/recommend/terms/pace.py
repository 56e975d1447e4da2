"""Where a class is now. It moves through a course in step, so old favourites say little about next week."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from resourcekg.activity.interest import SECONDS_PER_DAY
from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Scores
from resourcekg.recommend.training import Training

RECENT_HALF_LIFE_DAYS = 3
HALF_REACH = 0.25  # a resource this share of the course ahead counts half

RECENT = Phrase("热度：最近有同学在学", "Popularity: classmates have been studying it lately")
AHEAD = Phrase(
    "图谱：你最近学到“{title}”，按课程顺序再往后第 {steps} 份就是它",
    "Graph: in course order it comes {steps} after “{title}”, which you studied last",
)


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
        def reasons(rows: Indices, _: Indices, language: Language) -> list[str]:
            return [RECENT.say(language)] * len(rows)

        return Part(batch.relative(np.broadcast_to(self.audience, batch.candidates.shape), 1), reasons)


@dataclass(frozen=True, eq=False)
class Ahead:
    """What follows, in course order, the resource that the student used last. Undated, the furthest one."""

    courses: list[list[int]]

    def part(self, batch: Batch) -> Part:
        scores = np.zeros(batch.candidates.shape, np.float32)
        last, steps = np.zeros_like(scores, np.int32), np.zeros_like(scores, np.int32)
        events = batch.activity.events
        for course in map(np.array, self.courses):
            place = np.full(len(batch.catalogue.resources), -1)
            place[course] = np.arange(len(course))
            own = events[place[events.resource] >= 0]
            own = own[np.lexsort((place[own.resource], np.nan_to_num(own.time)))[::-1]]
            students, newest = np.unique(own.student, return_index=True)
            reached, cells = own.resource[newest][:, None], np.ix_(students, course)
            gap = place[course] - place[reached]
            scores[cells] = (gap > 0) / (1 + np.abs(gap) / (HALF_REACH * len(course)))
            last[cells], steps[cells] = reached, gap

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            return [
                AHEAD.say(language, title=batch.catalogue.titles[source], steps=gap)
                for source, gap in zip(last[rows, resources], steps[rows, resources], strict=True)
            ]

        return Part(scores, reasons)
