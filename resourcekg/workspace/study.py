"""`path` and `profile`: one student against their courses."""

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store.students import Student
from resourcekg.study.curriculum import Quiz
from resourcekg.study.path import StudyPath, study_path
from resourcekg.study.profile import History, Profile, profile_of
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
        return profile_of(known_as, lessons, self._history(student), settings, self._context.language)

    def path(self, known_as: str, k: int, course: str | None, *, shared_only: bool) -> StudyPath:
        student = self._store.students.get(known_as)
        if k < 1:
            raise ResourceKGError(
                "",
                Phrase(f"步数不能是 {k}。", f"k is {k}."),
                Phrase("请至少要求一步。", "Ask for one step or more."),
            )
        index = self._store.resources.index()
        courses = {each.id: each.name for each in self._store.courses.all()}
        quizzes = [
            Quiz(
                courses[mark.course] if mark.course else "",
                mark.subject,
                index.name(index[mark.resource]) if mark.resource and mark.resource in index else "",
                mark.share,
            )
            for mark in self._store.marks.of(student.id)
        ]
        visible = visible_resources(self._store, student, course, shared_only=shared_only)
        return study_path(
            known_as,
            curriculum_of(self._context).showing(visible),
            self._history(student),
            quizzes,
            k,
            self._context.language,
        )

    def _history(self, student: Student) -> History:
        with self._store.transaction(writing=False):
            index = self._store.resources.index()
            events = self._store.events.load([student.id], [resource.id for resource in index])
            return History([index.name(resource) for resource in index], events)
