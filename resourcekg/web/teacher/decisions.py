"""The teacher's decisions on entries. Each answers with the call that takes it back."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Literal

from pydantic import BaseModel

from resourcekg import Entry, Finding, ReviewStep, Workspace
from resourcekg.web.site import Site, ThisSite
from resourcekg.web.teacher.desk import Call, Course, Saved, ThisCourse, routers

api, pages = routers()


class OnEntry(BaseModel):
    entry: str


class Rewording(OnEntry):
    """What is left empty stays as it is."""

    text: str = ""
    element: str = ""
    point: str = ""
    goal: str = ""
    method: str = ""
    assessment: str = ""


class Addition(BaseModel):
    """One of a spare entry, a case, a passage of a resource, and her own text."""

    chapter: int = 0
    replacing: str = ""
    """The entry that is rejected for it."""
    element: str = ""
    spare: str = ""
    case: str = ""
    resource: str = ""
    at: int | None = None
    quotation: str = ""
    text: str = ""


class Verdict(BaseModel):
    """On one entry, or on all of a resource's entries for an element."""

    entry: str | None = None
    resource: str = ""
    element: str = ""
    action: Literal["accept", "reject", "undo"]


@api.get("/findings")
def findings(site: ThisSite, element: str | None = None, all_elements: bool = False) -> list[Finding]:
    with site.open() as workspace:
        return list(workspace.findings(element=element, all_elements=all_elements))


@api.post("/decisions", status_code=204)
def decide(site: ThisSite, verdict: Verdict) -> None:
    with site.open() as workspace:
        getattr(workspace.review, verdict.action)(verdict.resource, verdict.element, entry=verdict.entry)


@api.get("/entries")
def entries(site: ThisSite, course: str | None = None, all: bool = False) -> list[Entry]:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return workspace.hand_in.entries(course=course, all=all)


@api.post("/courses/{course_id}/entries/accept")
def accept(site: ThisSite, course: ThisCourse, on: OnEntry) -> Saved:
    undo = _step(site, course, lambda workspace: workspace.review.accept(entry=on.entry))
    return Saved(site.say("已确认并保存。", "Confirmed and saved."), undo)


@api.post("/courses/{course_id}/entries/reject")
def reject(site: ThisSite, course: ThisCourse, on: OnEntry) -> Saved:
    undo = _step(site, course, lambda workspace: workspace.review.reject(entry=on.entry))
    return Saved(site.say("已否决并保存。", "Rejected and saved."), undo)


@api.post("/courses/{course_id}/entries/reset")
def reset(site: ThisSite, course: ThisCourse, on: OnEntry) -> Saved:
    """Drops the decision and the rewording."""
    undo = _step(site, course, lambda workspace: workspace.review.undo(entry=on.entry))
    return Saved(
        site.say("已撤回对这一条的确认和修改。", "Its confirmation and rewording are dropped."), undo
    )


@api.post("/courses/{course_id}/entries/delete")
def delete(site: ThisSite, course: ThisCourse, on: OnEntry) -> Saved:
    """An entry that she wrote."""
    undo = _step(site, course, lambda workspace: workspace.review.undo(entry=on.entry))
    return Saved(site.say("已删除这一条。", "The entry is deleted."), undo)


@api.post("/courses/{course_id}/entries/edit")
def edit(site: ThisSite, course: ThisCourse, new: Rewording) -> Saved:
    undo = _step(site, course, lambda workspace: workspace.review.edit(**new.model_dump()))
    return Saved(site.say("已保存修改，并确认了这一条。", "Reworded and confirmed."), undo)


@api.post("/courses/{course_id}/entries/keep")
def keep(site: ThisSite, course: ThisCourse, on: OnEntry) -> Saved:
    """As a case of her own."""
    undo = _step(site, course, lambda workspace: workspace.cases.save(on.entry))
    return Saved(site.say("已存入您的案例库。", "Kept in your casebook."), undo)


@api.post("/courses/{course_id}/entries/add")
def add(site: ThisSite, course: ThisCourse, new: Addition) -> Saved:
    undo = _step(site, course, lambda workspace: _add(workspace, course, new))
    if new.replacing:
        return Saved(site.say("已更换并保存。", "Swapped and saved."), undo)
    return Saved(site.say("已添加并保存。", "Added and saved."), undo)


@api.post("/courses/{course_id}/entries/undo")
def take_back(site: ThisSite, course: ThisCourse, step: ReviewStep) -> Saved:
    with site.open() as workspace:
        site.check_finished(workspace, course.name)
        workspace.review.take_back(step)
    return Saved(site.say("已撤销。", "Undone."))


def _add(workspace: Workspace, course: Course, new: Addition) -> None:
    review = workspace.review
    if new.replacing:
        ground = new.model_dump(exclude={"chapter", "replacing", "text"})
        review.swap(new.replacing, **ground)
    elif new.spare:
        review.accept(entry=new.spare)
    elif new.case:
        review.add_case(new.chapter, new.case, new.element, course=course.name)
    elif new.resource:
        review.add(new.resource, new.element, new.quotation, at=new.at, course=course.name)
    else:
        review.write(new.chapter, new.element, new.text, course=course.name)


def _step(site: Site, course: Course, change: Callable[[Workspace], object]) -> Call:
    """Makes the change, and returns the call that takes it back."""
    with site.open() as workspace:
        site.check_finished(workspace, course.name)
        with workspace.review.step() as step:
            change(workspace)
    return Call(f"{course.api}/entries/undo", asdict(step))
