"""Which resources a student may be given."""

from collections.abc import Collection

from resourcekg.course.resources import Resource
from resourcekg.store import Store
from resourcekg.store.students import Student


def visible_resources(
    store: Store, student: Student | None, course: str | None, *, shared_only: bool
) -> dict[str, Resource]:
    """Return, by name, the resources of the student's courses and of none. With no enrolment, that is all."""
    courses: Collection[int] | None = None
    if course is not None:
        courses = [store.courses.get(course).id]
    elif student:
        courses = store.students.courses(student).get(student.id)
    shared = store.resources.shared() if shared_only else None
    index = store.resources.index()
    return {
        index.name(resource): resource
        for resource in index
        if (courses is None or resource.course is None or resource.course_id in courses)
        and (shared is None or resource.id in shared)
    }
