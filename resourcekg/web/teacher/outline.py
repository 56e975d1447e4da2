"""Editing a course's chapters, in a dialog over her table. Each change names the version that she saw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from fastapi import Response
from pydantic import BaseModel

from resourcekg.web.site import Refusal, Site, ThisSite
from resourcekg.web.teacher.desk import Call, Course, Saved, ThisCourse, routers
from resourcekg.workspace.outline_editor import (
    MAX_TITLE,
    OutlineChange,
    OutlineEditor,
    OutlineView,
    StaleOutline,
)

api, pages = routers()
_OUTLINE = "/courses/{course_id}/outline"


class Seen(BaseModel):
    version: str


class OfChapter(Seen):
    number: int


class Title(OfChapter):
    title: str


class Points(OfChapter):
    points: str


class Destination(OfChapter):
    to: int


class NewChapter(Seen):
    title: str
    after: int = 0
    """0 puts it last."""


class Placing(Seen):
    resource: str
    at: int = 0
    to: int
    """0 is further material."""


class Split(Seen):
    resource: str
    at: int
    title: str = ""


@dataclass(frozen=True)
class Edited(Saved):
    chapter: int | None = None
    """The number of the chapter to show next, if another."""


@contextmanager
def _editing(site: Site, course: Course, version: str | None = None) -> Iterator[OutlineEditor]:
    with site.open() as workspace:
        try:
            yield workspace.outline.editor(course=course.name, version=version)
        except StaleOutline as stale:
            raise Refusal(409, stale.problem.cause, stale.problem.remedy) from stale


def _edited(course: Course, change: OutlineChange, message: str, chapter: int | None = None) -> Edited:
    # The page keeps what undoes a change, so undoing outlasts a restart.
    return Edited(message, Call(f"{course.api}/outline/undo", asdict(change)), chapter=chapter)


@pages.get(_OUTLINE)
def editor(site: ThisSite, course: ThisCourse, chapter: int = 1, id: int = 0) -> Response:
    """The dialog's content at the chapter with this id, else this number; 0 is further material."""
    view = outline(site, course)
    numbers = {each.id: number for number, each in enumerate(view.chapters, 1)}
    number = numbers.get(id, max(0, min(chapter, len(view.chapters))))
    return site.page("teacher/outline-editor", course=course, view=view, number=number, longest=MAX_TITLE)


@pages.get(f"{_OUTLINE}/cuts")
def cuts(site: ThisSite, course: ThisCourse, version: str, resource: str, at: int = 0) -> Response:
    with _editing(site, course, version) as editing:
        found = editing.cuts(resource, at)
    return site.page("teacher/outline-cuts", cuts=found, longest=MAX_TITLE)


@api.get(_OUTLINE)
def outline(site: ThisSite, course: ThisCourse) -> OutlineView:
    with _editing(site, course) as editing:
        return editing.view()


@api.get(f"{_OUTLINE}/points")
def points(site: ThisSite, course: ThisCourse, number: int) -> list[str]:
    """Apart from the outline, since drafting them takes time."""
    with site.open() as workspace:
        return list(workspace.outline.points_of(number, course=course.name))


@api.post(f"{_OUTLINE}/title")
def rename(site: ThisSite, course: ThisCourse, asked: Title) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.rename(asked.number, asked.title)
    return _edited(course, change, site.say("已改名。", "Renamed."))


@api.post(f"{_OUTLINE}/points")
def set_points(site: ThisSite, course: ThisCourse, asked: Points) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.set_points(asked.number, asked.points)
    return _edited(course, change, site.say("已保存知识点。", "The knowledge points are saved."))


@api.post(f"{_OUTLINE}/chapters")
def add(site: ThisSite, course: ThisCourse, asked: NewChapter) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.add(asked.title, asked.after or None)
    number = (asked.after or len(change.before)) + 1
    return _edited(course, change, site.say("已添加一章。", "The chapter is added."), number)


@api.post(f"{_OUTLINE}/removal")
def delete(site: ThisSite, course: ThisCourse, asked: OfChapter) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.delete(asked.number)
    message = site.say(
        "已删除“{title}”，其中的内容归入其他材料。",
        "Deleted {title}. What it held is now further material.",
        title=change.before[asked.number - 1].title,
    )
    return _edited(course, change, message)


@api.post(f"{_OUTLINE}/position")
def move(site: ThisSite, course: ThisCourse, asked: Destination) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.move(asked.number, asked.to)
    return _edited(course, change, site.say("已移到第 {to} 位。", "Moved to position {to}.", to=asked.to))


@api.post(f"{_OUTLINE}/merger")
def merge(site: ThisSite, course: ThisCourse, asked: Destination) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.merge(asked.number, asked.to)
    message = site.say("已并入“{title}”。", "Merged into {title}.", title=change.before[asked.to - 1].title)
    return _edited(course, change, message, asked.to - 1 if asked.number < asked.to else asked.to)


@api.post(f"{_OUTLINE}/placing")
def place(site: ThisSite, course: ThisCourse, asked: Placing) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.place(asked.resource, asked.to or None, asked.at)
    title = change.before[asked.to - 1].title if asked.to else site.say("其他材料", "further material")
    return _edited(course, change, site.say("已移到“{title}”。", "Moved to {title}.", title=title))


@api.post(f"{_OUTLINE}/split")
def split(site: ThisSite, course: ThisCourse, asked: Split) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.split(asked.resource, asked.at, asked.title)
        earlier = {chapter.id for chapter in change.before}
        new = (number for number, each in enumerate(editing.view().chapters, 1) if each.id not in earlier)
        return _edited(
            course, change, site.say("已拆出新的一章。", "A new chapter is split off."), next(new, None)
        )


@api.post(f"{_OUTLINE}/reset")
def reset(site: ThisSite, course: ThisCourse, asked: Seen) -> Edited:
    with _editing(site, course, asked.version) as editing:
        change = editing.reset()
    return _edited(course, change, site.say("已恢复为自动划分的章节。", "The proposed outline is back."))


@api.post(f"{_OUTLINE}/undo")
def undo(site: ThisSite, course: ThisCourse, change: OutlineChange) -> Saved:
    with _editing(site, course) as editing:
        editing.undo(change)
    return Saved(site.say("已撤销。", "Undone."))
