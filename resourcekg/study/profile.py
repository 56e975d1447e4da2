"""Which material a student used, how much of it and when. It says nothing of what they believe."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import numpy as np

from resourcekg.activity.interest import InterestSettings, interest
from resourcekg.activity.times import moment_at
from resourcekg.language import Language, Phrase
from resourcekg.study.curriculum import Lesson
from resourcekg.study.history import History

SESSION_GAP_SECONDS = 30 * 60
Part = tuple[str, str | None]
"""A course, and one of its chapters or None for the whole."""


@dataclass(frozen=True)
class Interest:
    name: str
    share: float
    """Of the student's interest, the part that went to resources on this topic."""


@dataclass(frozen=True)
class Completion:
    course: str
    chapter: str | None
    """None for the whole course."""
    opened: int
    finished: int
    total: int


@dataclass(frozen=True)
class Rhythm:
    """In Beijing time. Weekdays (Monday is 0) and hours are those in which most sessions began."""

    active_days: int
    sessions: int
    weekdays: list[int]
    hours: list[int]
    last_activity: datetime


@dataclass(frozen=True)
class Profile:
    student: str
    has_activity: bool
    elements: list[Interest]
    knowledge_points: list[Interest]
    progress: list[Completion]
    rhythm: Rhythm | None
    """None if no event has a time."""


def profile_of(
    student: str, lessons: Sequence[Lesson], history: History, settings: InterestSettings, language: Language
) -> Profile:
    events = history.events
    row = interest(events, (1, len(history.resources)), settings).toarray()[0]
    liking = dict(zip(history.resources, row.tolist(), strict=True))
    elements = {lesson.id: [Phrase(*names).say(language) for names in lesson.elements] for lesson in lessons}
    return Profile(
        student,
        has_activity=bool(len(events)),
        elements=interests(elements, liking),
        knowledge_points=interests({lesson.id: lesson.points for lesson in lessons}, liking),
        progress=completion(parts_of(lessons), history),
        rhythm=rhythm(events.time[~np.isnan(events.time)].tolist()),
    )


def interests(topics: Mapping[str, Iterable[str]], liking: Mapping[str, float]) -> list[Interest]:
    """Return the topics by their share of the interest. `topics` and `liking` are by resource."""
    liked = {id: value for id, value in liking.items() if value > 0}
    whole = sum(liked.values())
    totals: dict[str, float] = defaultdict(float)
    for id, value in liked.items():
        for topic in topics.get(id, ()):
            totals[topic] += value
    ranked = sorted(totals, key=lambda topic: (-totals[topic], topic))
    return [Interest(topic, round(totals[topic] / whole, 4)) for topic in ranked]


def completion(parts: Mapping[Part, Set[str]], history: History) -> list[Completion]:
    return [
        Completion(*part, len(history.opened & ids), len(history.finished & ids), len(ids))
        for part, ids in parts.items()
    ]


def parts_of(lessons: Sequence[Lesson]) -> dict[Part, set[str]]:
    """Return the lessons of each course, and of each of its chapters."""
    parts: dict[Part, set[str]] = defaultdict(set)
    for lesson in lessons:
        parts[lesson.course, None].add(lesson.id)
        for chapter in lesson.chapters:
            parts[lesson.course, chapter].add(lesson.id)
    return parts


def rhythm(times: Iterable[float]) -> Rhythm | None:
    moments = [moment_at(time) for time in sorted(times)]
    if not moments:
        return None
    starts = moments[:1] + [b for a, b in pairwise(moments) if (b - a).total_seconds() > SESSION_GAP_SECONDS]
    # A date without a time of day is stored as midnight.
    clocked = [start for start in starts if start.time() != datetime.min.time()]
    return Rhythm(
        active_days=len({moment.date() for moment in moments}),
        sessions=len(starts),
        weekdays=_usual(start.weekday() for start in starts),
        hours=_usual(start.hour for start in clocked),
        last_activity=moments[-1],
    )


def _usual(values: Iterable[int]) -> list[int]:
    return [value for value, _ in Counter(values).most_common(3)]
