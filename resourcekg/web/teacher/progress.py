"""The class's progress."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel

from resourcekg import Answer, ProgressView, Recommendation, StudentProgress, Workspace
from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, ThisSite
from resourcekg.web.teacher.desk import Saved, ThisCourse, download_written, routers

api, pages = routers()

Count = Annotated[int, Query(ge=1, le=200)]
_FILE_NAMES = {
    "student": Phrase("{course}-学习进度.xlsx", "{course}-progress.xlsx"),
    "chapter": Phrase("{course}-各章进度.xlsx", "{course}-progress-by-chapter.xlsx"),
    "element": Phrase("{course}-思政元素学习情况.xlsx", "{course}-progress-by-element.xlsx"),
    "entry": Phrase("{course}-思政内容学习情况.xlsx", "{course}-progress-by-entry.xlsx"),
}


class Who(BaseModel):
    student: str


@pages.get("/courses/{course_id}/class")
def class_page(
    site: ThisSite, course: ThisCourse, by: Literal["student", "chapter", "entry"] = "student"
) -> Response:
    with site.open() as workspace:
        found = workspace.progress(course=course.name)
        return site.page(
            "teacher/class-progress",
            course=course,
            by=by,
            progress=found,
            students=found.students(),
            names=site.names(workspace),
        )


@pages.get("/courses/{course_id}/class/student")
def student_page(site: ThisSite, course: ThisCourse, id: str) -> Response:
    with site.open() as workspace:
        found = workspace.progress(course=course.name)
        student = next((each for each in found.students() if each.student == id), None)
        if student is None:
            raise Refusal(
                404,
                Phrase("这门课没有这名学生。", "This course has no such student."),
                Phrase("请回到“班级”。", "Go back to the class."),
            )
        return site.page(
            "teacher/class-progress-student",
            course=course,
            student=student,
            name=site.names(workspace).get(id, ""),
            history=found.studied_by(id),
            others=[each for each in found.courses_of(id) if each != course.name],
        )


@api.get("/courses/{course_id}/progress")
def progress(site: ThisSite, course: ThisCourse) -> list[StudentProgress]:
    with site.open() as workspace:
        return workspace.progress(course=course.name).students()


@api.get("/courses/{course_id}/progress.xlsx", response_class=Response)
def download_progress(site: ThisSite, course: ThisCourse, by: ProgressView = "student") -> Response:
    def write(workspace: Workspace, path: Path) -> None:
        workspace.progress(course=course.name).write(path, by, names=site.names(workspace))

    return download_written(site, _FILE_NAMES[by].say(site.language, course=course.name), write)


@api.post("/courses/{course_id}/students/removal")
def forget(site: ThisSite, course: ThisCourse, who: Who) -> Saved:
    """From every course, for good."""
    with site.open() as workspace:
        workspace.forget(who.student)
    message = site.say("已删除这名学生及其全部记录。", "The student and all their records are removed.")
    return Saved(message, go_to=f"{course.page}/class")


@api.post("/courses/{course_id}/students/unenrolment")
def unenrol(site: ThisSite, course: ThisCourse, who: Who) -> Saved:
    """From this course alone, for good."""
    with site.open() as workspace:
        workspace.imports.unenrol(who.student, course.name)
    message = site.say("已把这名学生移出本课程。", "The student is out of this course.")
    return Saved(message, go_to=f"{course.page}/class")


@api.get("/recommendations")
def recommendations(site: ThisSite, student: str, k: Count = 10, query: str = "") -> list[Recommendation]:
    with site.open() as workspace:
        return list(workspace.recommend(student, k=k, query=query))


@api.get("/answers")
def answers(site: ThisSite, question: str, k: Count = 3) -> list[Answer]:
    with site.open() as workspace:
        return workspace.ask(question, k=k)
