"""`courses status`: how far each course has come, and what to do next."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from resourcekg.course.resources import Course
from resourcekg.matrix.entry import Status
from resourcekg.store.courses import Reading
from resourcekg.workspace.context import Context
from resourcekg.workspace.score import Scoring

NextStep = Literal["add files", "score", "review", "hand in", "share", "follow"]


@dataclass(frozen=True)
class CourseState:
    id: int
    course: str
    chapters: int
    resources: int
    unread: int
    """Files that could not be read."""
    confirmed: int
    students: int
    shared: int
    next_step: NextStep


def course_states(context: Context) -> list[CourseState]:
    store = context.store
    with store.transaction(writing=False):
        index = store.resources.index()
        material = [each for each in index if not each.is_stand_in]
        resources = Counter(each.course_id for each in material if not each.case)
        shared_ids = store.resources.shared()
        shared = Counter(each.course_id for each in material if each.id in shared_ids)
        students = Counter(course for own in store.students.courses().values() for course in own)
        confirmed = Counter(
            index[verdict.resource].course_id
            if verdict.resource and verdict.resource in index
            else verdict.course
            for verdict in store.verdicts.all()
            if verdict.status == Status.CONFIRMED
        )

        def state(course: Course) -> CourseState:
            chapters = len(store.outlines.of(course).chapters)
            step: NextStep
            if Scoring(context).is_unfinished(course):
                step = "score"
            elif not resources[course.id]:
                step = "add files"
            elif shared[course.id]:
                step = "follow"
            elif confirmed[course.id] < max(chapters, 1):
                step = "review"
            else:
                step = "share" if students[course.id] else "hand in"
            return CourseState(
                course.id,
                course.name,
                chapters,
                resources[course.id],
                sum(file.reading == Reading.UNREAD for file in store.files.of(course).values()),
                confirmed[course.id],
                students[course.id],
                shared[course.id],
                step,
            )

        return list(map(state, store.courses.all()))
