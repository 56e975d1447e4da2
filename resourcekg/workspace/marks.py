"""`mark` and `history`: a student's marks, on one resource and on all."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from resourcekg.activity.events import ACTIONS
from resourcekg.course.resources import Resource
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store.students import Student
from resourcekg.study.curriculum import Curriculum, Placement
from resourcekg.study.history import MARKS, History, Marked
from resourcekg.text import natural_key
from resourcekg.workspace.context import Context
from resourcekg.workspace.curriculum import curriculum_of
from resourcekg.workspace.handouts import Handouts
from resourcekg.workspace.study import Study, history_of
from resourcekg.workspace.visible import visible_resources

_Row = tuple[Resource, str, Placement | None]
"""A resource, its name, and its chapter if it has one."""


class Marks:
    """A student has each mark at most once on a resource, and never both like and dislike."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def record(
        self, student: str, resource: str, action: str = "view", *, rating: float | None = None
    ) -> None:
        """One event, now. Finishing again renews the mark's time, which is what clears a review."""
        _check(action, ACTIONS, Phrase("可记录的行为", "an action"))
        store = self._store
        with store.transaction():
            who = store.students.get(student)
            what = store.resources.index().get(resource)
            store.events.add(who.id, what.id, ACTIONS.index(action), time.time(), rating)

    def clear(self, student: str, resource: str, mark: str) -> None:
        """Takes back finish, like or dislike, if it holds. An imported one is hidden, not deleted."""
        _check(mark, MARKS, Phrase("可以撤销的标记", "a mark"))
        store = self._store
        with store.transaction():
            who = store.students.get(student)
            index = store.resources.index()
            what = index.get(resource)
            if mark in ("finish", history_of(store, who).opinion(index.name(what))):
                store.events.unmark(who.id, what.id, ACTIONS.index(mark), time.time())

    def of(self, student: str, resource: str, *, shared_only: bool = False) -> Marked:
        """Return the marks on one resource. `shared_only` is for the path, which says whether it is to be reviewed."""
        who = self._store.students.get(student)
        index = self._store.resources.index()
        what = index.get(resource)
        history = history_of(self._store, who)
        name = index.name(what)
        outline = self._store.outlines.of(what.course)
        placements = (
            Placement(what.course_name, number, outline.title(number), name)
            for number in outline.numbers_holding(what.id)
        )
        [marked] = self._marked(who, history, [(what, name, next(placements, None))], shared_only)
        return marked

    def history(self, student: str, *, course: str | None = None, shared_only: bool = False) -> list[Marked]:
        """Return the resources that the student has opened or marked, the latest first."""
        who = self._store.students.get(student)
        history = history_of(self._store, who)
        visible = visible_resources(self._store, who, course, shared_only=shared_only)
        placements = _by_resource(curriculum_of(self._context))
        names = sorted(
            (name for name in visible if name in history.opened), key=history.last_time, reverse=True
        )
        rows = [
            (visible[name], name, placements[name][0][1] if name in placements else None) for name in names
        ]
        return self._marked(who, history, rows, shared_only)

    def by_chapter(
        self, student: str, *, course: str | None = None, shared_only: bool = False
    ) -> list[Marked]:
        """Return all of the student's resources, by course in the outline's order, with further material last.

        A file that runs through several chapters has a row in each.
        """
        who = self._store.students.get(student)
        visible = visible_resources(self._store, who, course, shared_only=shared_only)
        resources = tuple((name, each) for name, each in visible.items() if not each.is_stand_in)
        rows = _in_order(curriculum_of(self._context), resources)
        return self._marked(who, history_of(self._store, who), rows, shared_only)

    def is_shared(self, resource: str) -> bool:
        """Return whether students may see and mark it, without reading it."""
        try:
            found = self._store.resources.index().get(resource)
        except ResourceKGError:
            return False
        return found.id in self._store.resources.shared()

    def start_of_chapter(self, resource: str, number: int) -> int | None:
        """Return the passage, of those that students get, at which a chapter begins; None unless it is shared."""
        store = self._store
        with store.transaction(writing=False):
            if not self.is_shared(resource):
                return None
            found = store.resources.index().get(resource)
            stored = store.contents.passages(found.id)
            stretches = store.outlines.of(found.course).stretches(found.id, len(stored))
            given = Handouts(store).passages(found)
        first = next((each.first for each in stretches if each.number == number), 0)
        if len(given) == len(stored):
            return first
        return sum(not passage.is_private for passage in stored[:first])

    def _marked(
        self, student: Student, history: History, rows: Collection[_Row], shared_only: bool
    ) -> list[Marked]:
        review: Collection[str] = ()
        if any(name in history.finished for _, name, _ in rows):
            review = Study(self._context).to_review(student, history, shared_only=shared_only)
        marked = []
        for resource, name, placement in rows:
            opinion = history.opinion(name)
            marked.append(
                Marked(
                    student=student.code,
                    course=resource.course_name,
                    number=placement.number if placement else None,
                    chapter=placement.chapter if placement else "",
                    resource=name,
                    title=resource.title,
                    type="case" if resource.case else resource.type,
                    opened=name in history.opened,
                    finished=name in history.finished,
                    like=opinion == "like",
                    dislike=opinion == "dislike",
                    review=name in review,
                    last=history.last(name),
                )
            )
        return marked


@lru_cache(maxsize=2)
def _by_resource(curriculum: Curriculum) -> dict[str, list[tuple[int, Placement]]]:
    """Return each resource's placements, with their positions among all."""
    placements = defaultdict(list)
    for position, placement in enumerate(curriculum.placements):
        placements[placement.resource].append((position, placement))
    return dict(placements)


@lru_cache(maxsize=32)
def _in_order(curriculum: Curriculum, resources: Iterable[tuple[str, Resource]]) -> list[_Row]:
    """Return the rows that all students share who are given these resources. Those of no course come last."""
    placements = _by_resource(curriculum)
    further = [(len(curriculum.placements), None)]
    keyed: list[tuple[tuple[object, ...], _Row]] = []
    for name, resource in resources:
        course = (not resource.course, natural_key(resource.course_name), resource.course_name)
        for position, placement in placements.get(name, further):
            keyed.append(((course, position, natural_key(name)), (resource, name, placement)))
    return [row for _, row in sorted(keyed, key=lambda each: each[0])]


def _check(action: str, allowed: Collection[str], what: Phrase) -> None:
    if action not in allowed:
        raise ResourceKGError(
            "",
            Phrase(f"“{action}”不是{what.zh}。", f"“{action}” is not {what.en}."),
            Phrase(f"可用的有：{'、'.join(allowed)}。", f"Use one of {', '.join(allowed)}."),
        )
