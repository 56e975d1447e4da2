"""What students may see."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from fastapi import Response
from pydantic import BaseModel

from resourcekg import Listed, Workspace
from resourcekg.web.preview import Preview
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import Call, Course, Saved, ThisCourse, routers

api, pages = routers()


class Sharing(BaseModel):
    resources: list[str]
    shared: bool = True
    notes: bool | None = None
    """Whether students also get speaker notes, hidden parts and comments."""


class Notes(BaseModel):
    resources: list[str]
    notes: bool


class Earlier(BaseModel):
    states: list[Listed]


@pages.get("/courses/{course_id}/class/sharing")
def sharing_page(site: ThisSite, course: ThisCourse) -> Response:
    with site.open() as workspace:
        chapters = workspace.access.by_chapter(course.name)
    # Neighbouring chapters of one resource each share a card.
    runs = groupby(chapters, lambda chapter: bool(chapter.title) and len(chapter.resources) == 1)
    return site.page(
        "teacher/class-sharing",
        course=course,
        runs=[(are_single, list(run)) for are_single, run in runs],
        resources=[each for chapter in chapters for each in chapter.resources],
        preview_page=Preview(course.id).page,
    )


@api.post("/courses/{course_id}/sharing")
def share_in_course(site: ThisSite, course: ThisCourse, sharing: Sharing) -> Saved:
    with site.open() as workspace:
        before = workspace.access.resources(course=course.name)
        workspace.access.share(
            sharing.resources, shared=sharing.shared, course=course.name, notes=sharing.notes
        )
        changed = _changed(workspace, course, before)
    if sharing.shared:
        message = site.say("已开放 {count} 项资料。", "Shared {count}.", count=len(changed))
    else:
        message = site.say("已收回 {count} 项资料。", "Took back {count}.", count=len(changed))
    return Saved(message, _undo(course, changed))


@api.post("/courses/{course_id}/sharing/notes")
def share_notes(site: ThisSite, course: ThisCourse, choice: Notes) -> Saved:
    """It shares nothing that is not shared already."""
    with site.open() as workspace:
        before = workspace.access.resources(course=course.name)
        shared = {each.resource for each in before if each.shared}
        workspace.access.share(shared.intersection(choice.resources), course=course.name, notes=choice.notes)
        changed = _changed(workspace, course, before)
    if not changed:
        message = site.say("没有变化。", "Nothing has changed.")
    elif choice.notes:
        message = site.say("学生现在也能看到备注了。", "Students now get the notes too.")
    else:
        message = site.say("已收回备注。", "The notes are taken back.")
    return Saved(message, _undo(course, changed))


@api.post("/courses/{course_id}/sharing/undo", status_code=204)
def restore(site: ThisSite, course: ThisCourse, earlier: Earlier) -> None:
    with site.open() as workspace:
        workspace.access.restore(earlier.states, course=course.name)


@api.get("/resources")
def resources(site: ThisSite) -> list[Listed]:
    with site.open() as workspace:
        return workspace.access.resources()


@api.post("/sharing", status_code=204)
def share(site: ThisSite, sharing: Sharing) -> None:
    with site.open() as workspace:
        workspace.access.share(sharing.resources, shared=sharing.shared, notes=sharing.notes)


def _changed(workspace: Workspace, course: Course, before: Sequence[Listed]) -> list[Listed]:
    """Return the earlier states that no longer hold."""
    now = set(workspace.access.resources(course=course.name))
    return [each for each in before if each not in now]


def _undo(course: Course, earlier: Sequence[Listed]) -> Call | None:
    states = [asdict(each) for each in earlier]
    return Call(f"{course.api}/sharing/undo", {"states": states}) if states else None
