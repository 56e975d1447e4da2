"""A course's files, and scoring them. An upload is the raw body, so none is read before the token is checked."""

import posixpath
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from fastapi import Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from resourcekg import Added, CourseFile, FileState, ResourceKGError, Workspace
from resourcekg.web.jobs import Job
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, Call, Saved, ThisCourse, receive_file, routers
from resourcekg.workspace.course_files import Namesakes
from resourcekg.workspace.uploads import MAX_UPLOAD_BYTES, UNDO_SECONDS, staged_name, staging

api, pages = routers()


class Withdrawal(BaseModel):
    course: str
    path: str


class FilePath(BaseModel):
    path: str
    """Of a file or a folder, inside the course."""


class FilePaths(BaseModel):
    paths: list[str]


@pages.get("/courses/{course_id}/files")
def files_page(site: ThisSite, course: ThisCourse) -> Response:
    # Asked first, so that a run which ends meanwhile is not taken for one that was cut off.
    job = site.scoring.of(course.name)
    with site.open() as workspace:
        own = workspace.course(course.name).files
        listed = own.all()
        folders: dict[str, list[CourseFile]] = defaultdict(list)
        for file in listed:
            folders[posixpath.dirname(file.path)].append(file)
        return site.page(
            "teacher/files",
            course=course,
            job=job,
            files=listed,
            folders=sorted(folders.items(), key=lambda each: each[0] != ""),
            deleted=own.deleted(),
            on_disk=[folder.name for folder in own.folders_on_disk()],
            is_unfinished=own.is_unfinished(),
            lacks_model=bool(job.error) and not workspace.model.is_here(),
            most_bytes=MAX_UPLOAD_BYTES,
            undo_minutes=UNDO_SECONDS // 60,
        )


@api.get("/courses/{course_id}/files")
def course_files(site: ThisSite, course: ThisCourse) -> list[CourseFile]:
    with site.open() as workspace:
        return workspace.course(course.name).files.all()


@api.put("/transfer/courses/{course_id}/file", openapi_extra=RAW_BODY)
async def upload(
    site: ThisSite,
    course: ThisCourse,
    request: Request,
    name: str,
    namesakes: Namesakes = "ask",
    replaces: str = "",
    admit: bool = False,
) -> Added:
    """Adds a file or a zip's files, or `replaces` the one with that path. POST …/scoring then scores them."""

    def keep(staged: Path) -> Added:
        with site.open() as workspace:
            own = workspace.course(course.name).files
            if replaces:
                return own.replace(replaces, staged, name=name, admit=admit)
            return own.add(staged, name=name, namesakes=namesakes, admit=admit)

    with staging(site.folder) as folder:
        return await run_in_threadpool(keep, await receive_file(request, folder, staged_name(name)))


@api.post("/courses/{course_id}/files/removal")
def remove(site: ThisSite, course: ThisCourse, file: FilePath) -> Saved:
    with site.open() as workspace:
        own = workspace.course(course.name).files
        restorable = own.remove(file.path)
        if own.is_unfinished():
            site.scoring.start(course.name)
    purging = threading.Timer(UNDO_SECONDS + 1, _purge, [site.folder])
    purging.daemon = True
    purging.start()
    return Saved(
        site.say(
            "已从课程中删除“{name}”。", "Removed {name} from the course.", name=posixpath.basename(file.path)
        ),
        Call(f"{course.api}/files/restoration", {"paths": restorable}) if restorable else None,
    )


def _purge(folder: Path) -> None:
    with suppress(ResourceKGError):
        if folder.exists():
            with Workspace(folder) as workspace:
                workspace.uploads.purge()


@api.post("/courses/{course_id}/files/restoration")
def restore(site: ThisSite, course: ThisCourse, files: FilePaths) -> Saved:
    with site.open() as workspace:
        workspace.course(course.name).files.restore(*files.paths)
    site.scoring.start(course.name)
    return Saved(site.say("已恢复，正在重新读取。", "Restored. It is being read again."))


@api.post("/courses/{course_id}/files/admission")
def admit_file(site: ThisSite, course: ThisCourse, file: FilePath) -> Saved:
    with site.open() as workspace:
        opened = workspace.course(course.name)
        # `admit` also takes a path on the server's disk.
        opened.admit(opened.files.get(file.path).path)
    site.scoring.start(course.name)
    return Saved(
        site.say("已作为教学材料读取。", "It is read as teaching material."),
        Call(f"{course.api}/files/withdrawal", {"path": file.path}),
    )


@api.post("/courses/{course_id}/files/withdrawal")
def withdraw_file(site: ThisSite, course: ThisCourse, file: FilePath) -> Saved:
    with site.open() as workspace:
        opened = workspace.course(course.name)
        opened.withdraw(file.path)
        if opened.files.is_unfinished():
            site.scoring.start(course.name)
    return Saved(site.say("已撤回，其中的学生信息已清除。", "Withdrawn. What it says of students is erased."))


@api.post("/courses/{course_id}/files/rereading")
def reread(site: ThisSite, course: ThisCourse) -> Saved:
    """Brings the course up to date from its folders on disk."""
    with site.open() as workspace:
        workspace.course(course.name).files.expect_changes()
    site.scoring.start(course.name)
    return Saved(site.say("正在重新读取文件夹。", "The folder is being read again."))


@api.post("/courses/{course_id}/scoring")
def score_course(site: ThisSite, course: ThisCourse) -> Saved:
    site.scoring.start(course.name)
    return Saved(site.say("已开始评分。", "Scoring has begun."))


@api.get("/courses/{course_id}/scoring")
def course_scoring(site: ThisSite, course: ThisCourse) -> Job:
    return site.scoring.of(course.name)


@api.get("/files")
def files(site: ThisSite) -> list[FileState]:
    with site.open() as workspace:
        return workspace.files()


@api.post("/files/withdrawal", status_code=204)
def withdraw(site: ThisSite, file: Withdrawal) -> None:
    """Takes back the teacher's word that a file is material."""
    with site.open() as workspace:
        workspace.course(file.course).withdraw(file.path)


@api.post("/scoring")
def start_scoring(site: ThisSite, course: str | None = None) -> Job:
    """Scores a course's uploads, or else brings the whole workspace up to date."""
    return site.scoring.start(course)


@api.get("/scoring")
def scoring(site: ThisSite) -> Job:
    return site.scoring.job


@api.put("/transfer/file", status_code=204, openapi_extra=RAW_BODY)
async def add_file(site: ThisSite, request: Request, course: str, name: str, admit: bool = False) -> None:
    """Keeps a course file in the workspace. POST /api/scoring then scores it.

    Students' work and lists of students are discarded, and GET /api/files lists them. `admit` overrules that.
    """

    def place() -> Path:
        with site.open() as workspace:
            return workspace.uploads.place(course, name)

    def keep(staged: Path) -> None:
        with site.open() as workspace:
            workspace.uploads.keep(course, name, staged, admit=admit)

    # A name that cannot be used is refused before the body is read.
    await run_in_threadpool(place)
    with staging(site.folder) as folder:
        staged = await receive_file(request, folder, staged_name(name))
        await run_in_threadpool(keep, staged)
