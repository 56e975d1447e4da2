"""Her courses: the home page, and each course's settings."""

from fastapi import Response
from pydantic import BaseModel

from resourcekg import CourseState
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import Call, Saved, ThisCourse, routers

api, pages = routers()


class Name(BaseModel):
    name: str


class Discipline(BaseModel):
    discipline: str
    """Its id or name, or `auto`."""


@pages.get("/")
def home(site: ThisSite) -> Response:
    with site.open() as workspace:
        lacks_model = not workspace.model.is_here()
    return site.page(
        "teacher/home", states=courses(site), scoring=site.scoring.courses(), lacks_model=lacks_model
    )


@pages.get("/courses/{course_id}/settings")
def settings(site: ThisSite, course: ThisCourse) -> Response:
    with site.open() as workspace:
        return site.page(
            "teacher/settings",
            course=course,
            discipline=workspace.course(course.name).chosen_discipline(),
            disciplines=workspace.cases.disciplines(),
        )


@api.get("/courses")
def courses(site: ThisSite) -> list[CourseState]:
    with site.open() as workspace:
        return workspace.course_states()


@api.post("/courses")
def add_course(site: ThisSite, new: Name) -> Saved:
    with site.open() as workspace:
        added = workspace.add_course(new.name)
    return Saved(
        site.say("已新建课程，请添加文件。", "The course is made. Add its files."),
        go_to=f"/courses/{added.id}/files",
    )


@api.post("/sample")
def add_sample(site: ThisSite) -> Saved:
    with site.open() as workspace:
        added = workspace.add_sample()
    site.scoring.start(added.name)
    return Saved(
        site.say("已添加示例课程。", "The sample course is added."), go_to=f"/courses/{added.id}/files"
    )


@api.post("/courses/{course_id}/name")
def rename(site: ThisSite, course: ThisCourse, new: Name) -> Saved:
    with site.open() as workspace:
        site.check_finished(workspace, course.name)
        workspace.course(course.name).rename(new.name.strip())
    return Saved(site.say("已改名。", "Renamed."), Call(f"{course.api}/name", {"name": course.name}))


@api.post("/courses/{course_id}/discipline")
def set_discipline(site: ThisSite, course: ThisCourse, new: Discipline) -> Saved:
    with site.open() as workspace:
        opened = workspace.course(course.name)
        old = opened.chosen_discipline()
        opened.set_discipline(new.discipline)
    return Saved(
        site.say("已更新学科。", "The discipline is set."),
        Call(f"{course.api}/discipline", {"discipline": old}),
    )


@api.post("/courses/{course_id}/copy")
def copy(site: ThisSite, course: ThisCourse, new: Name) -> Saved:
    with site.open() as workspace:
        site.check_finished(workspace, course.name)
        workspace.course(course.name).copy(new.name.strip())
    return Saved(site.say("已复制为“{name}”。", "Copied to {name}.", name=new.name), go_to="/")


@api.post("/courses/{course_id}/removal")
def remove(site: ThisSite, course: ThisCourse) -> Saved:
    """With its decisions, uploads and activity, for good."""
    with site.open() as workspace:
        if course.name in site.scoring.courses():
            site.check_finished(workspace, course.name)
        workspace.course(course.name).remove()
    return Saved(site.say("已删除“{name}”。", "Removed {name}.", name=course.name), go_to="/")
