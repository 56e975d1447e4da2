"""Which discipline a course is of."""

from resourcekg.cases.book import GENERAL
from resourcekg.cases.matching import matcher_with
from resourcekg.course.resources import Course
from resourcekg.store import Store


def discipline_of(store: Store, course: Course) -> str:
    """Return the one that the teacher has set, or else what the course's name or text tells."""
    if chosen := store.courses.discipline(course):
        return chosen
    matcher = matcher_with(store.cases.all())
    by_name = matcher.discipline_of(course.name)
    if by_name != GENERAL:
        return by_name
    text = "\n".join(map(store.contents.text, store.contents.having_text(course)))
    return matcher.discipline_of(course.name, text)
