"""`path` and `profile`: one student against their courses."""

import math
from collections.abc import Collection
from datetime import datetime

from resourcekg.activity.interest import SECONDS_PER_DAY
from resourcekg.activity.times import moment_at
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store import Store
from resourcekg.store.students import Student
from resourcekg.study.curriculum import Quiz
from resourcekg.study.history import History
from resourcekg.study.path import PASS_MARK, Planner, StudyPath, planner_of
from resourcekg.study.profile import Profile, profile_of
from resourcekg.workspace.context import Context
from resourcekg.workspace.curriculum import curriculum_of
from resourcekg.workspace.visible import visible_resources


class Study:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def profile(self, known_as: str, course: str | None) -> Profile:
        student = self._store.students.get(known_as)
        visible = visible_resources(self._store, student, course, shared_only=False)
        lessons = [lesson for lesson in curriculum_of(self._context).lessons if lesson.id in visible]
        settings = self._context.settings.recommending.interest
        history = history_of(self._store, student)
        return profile_of(known_as, lessons, history, settings, self._context.language)

    def path(self, known_as: str, k: int, course: str | None, *, shared_only: bool) -> StudyPath:
        student = self._store.students.get(known_as)
        if k < 1:
            raise ResourceKGError(
                "",
                Phrase(f"步数不能是 {k}。", f"k is {k}."),
                Phrase("请至少要求一步。", "Ask for one step or more."),
            )
        planner = self._planner(student, course, shared_only=shared_only)
        history = history_of(self._store, student)
        return planner.path(known_as, history, self._quizzes(student), k, self._context.language)

    def to_review(self, student: Student, history: History, *, shared_only: bool) -> Collection[str]:
        """Return the finished resources that a failed quiz has put back on the path."""
        quizzes = self._quizzes(student)
        if all(quiz.share >= PASS_MARK for quiz in quizzes):
            return ()
        return self._planner(student, None, shared_only=shared_only).to_review(history, quizzes)

    def _planner(self, student: Student, course: str | None, *, shared_only: bool) -> Planner:
        visible = visible_resources(self._store, student, course, shared_only=shared_only)
        return planner_of(curriculum_of(self._context), frozenset(visible))

    def _quizzes(self, student: Student) -> list[Quiz]:
        store = self._store
        with store.transaction(writing=False):
            index = store.resources.index()
            courses = {each.id: each.name for each in store.courses.all()}
            known_since = store.marks.known_since(student.id)
            scores = store.marks.of(student.id)
        return [
            Quiz(
                courses[score.course] if score.course else "",
                score.subject,
                index.name(index[score.resource]) if score.resource and score.resource in index else "",
                score.share,
                _taken_by(score.time, known_since.get((score.subject, score.time, score.share), score.time)),
            )
            for score in scores
        ]


def history_of(store: Store, student: Student) -> History:
    with store.transaction(writing=False):
        index = store.resources.index()
        events = store.events.load([student.id], [resource.id for resource in index])
    return History([index.name(resource) for resource in index], events)


def _taken_by(time: float, imported: float) -> float:
    """Return the latest moment at which a quiz can have been taken. A bare date is stored as midnight."""
    if math.isinf(time):
        return imported
    if moment_at(time).time() == datetime.min.time():
        time += SECONDS_PER_DAY
    return min(time, imported)
