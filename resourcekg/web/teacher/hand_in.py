"""What she hands in: the table and its other shapes, and her own forms filled."""

import io
import zipfile
from collections import Counter
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from pydantic import Base64Bytes, BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from resourcekg import Filled, MatrixRow, ResourceKGError, UnclearFormError, Workspace
from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, Site, ThisSite
from resourcekg.web.teacher.delivery import known_as, with_account
from resourcekg.web.teacher.desk import RAW_BODY, ThisCourse, download, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()

Most = Annotated[int, Query(ge=0, le=20)]
Document = Literal["matrix.docx", "matrix.xlsx", "matrix.md", "design.docx", "slides.pptx", "report.html"]

_TITLES = {
    "matrix": Phrase("课程思政表", "civic table"),
    "design": Phrase("课程思政教学设计", "teaching design"),
    "slides": Phrase("课程思政课件", "civic slides"),
    "report": Phrase("课程思政报告", "civic report"),
    "forms": Phrase("已填表格", "filled forms"),
}
_MOST_FORMS = 200
_MOST_FORM_BYTES = 200 * 2**20


class Copy(BaseModel):
    name: str = Field(min_length=1, max_length=400)
    content: Base64Bytes


class Copies(BaseModel):
    files: list[Copy] = Field(max_length=_MOST_FORMS)


@pages.get("/courses/{course_id}/hand-in")
def hand_in(site: ThisSite, course: ThisCourse, most: Most = 3, confirmed_only: bool = False) -> Response:
    rows = []
    obstacle = ""
    with site.open() as workspace:
        try:
            site.check_finished(workspace, course.name)
            rows = workspace.hand_in.matrix(course=course.name, most=most)
        except ResourceKGError as error:
            obstacle = error.say(site.language, on_page=True)
        sources = workspace.packs.sources(course=course.name)
    chapters = [row for row in rows if row.number]
    return site.page(
        "teacher/hand-in",
        course=course,
        most=most,
        confirmed_only=confirmed_only,
        obstacle=obstacle,
        rows=rows,
        chapters=chapters,
        counts=Counter(str(entry.status) for row in rows for entry in row.entries),
        empty=[row for row in chapters if not row.entries],
        unconfirmed=[row for row in chapters if all(entry.status != "confirmed" for entry in row.entries)],
        sources=dict.fromkeys(
            (each.pack, each.credit, each.terms, each.time[:10]) for each in sources if each.course
        ),
    )


@api.get("/matrix")
def matrix(site: ThisSite, course: str | None = None) -> list[MatrixRow]:
    with site.open() as workspace:
        site.check_finished(workspace, course)
        return workspace.hand_in.matrix(course=course)


@api.get("/transfer/matrix.{ending}", response_class=Response)
def download_matrix(
    site: ThisSite, ending: Literal["docx", "xlsx", "md"], course: str | None = None
) -> Response:
    return _document(site, course, f"matrix.{ending}")


@api.get("/transfer/report.html", response_class=Response)
def download_report(site: ThisSite, course: str | None = None) -> Response:
    return _document(site, course, "report.html")


@api.get("/courses/{course_id}/hand-in/{document}", response_class=Response)
def download_document(
    site: ThisSite, course: ThisCourse, document: Document, most: Most = 3, confirmed_only: bool = False
) -> Response:
    """`most` and `confirmed_only` are for the matrix and the design."""
    return _document(site, course.name, document, most, confirmed_only)


@api.put("/transfer/courses/{course_id}/form", openapi_extra=RAW_BODY, response_class=Response)
async def fill_form(
    site: ThisSite,
    course: ThisCourse,
    request: Request,
    name: Annotated[str, Query(max_length=255)],
    most: Most = 2,
    confirmed_only: bool = False,
    column: Annotated[str, Query(max_length=100)] = "",
    chapter: int | None = None,
    add_column: bool = False,
) -> Response:
    """Answers with an `account`, which may ask something, and the filled `file`. Nothing is kept."""
    _check_size(request)
    given = PureWindowsPath(name)
    filled_name = site.say(
        "{stem}（{course}，已填）{ending}",
        "{stem} ({course}, filled){ending}",
        stem=given.stem,
        course=course.name,
        ending=given.suffix,
    )

    def fill(form: Path) -> Response:
        copy = form.with_name(f"filled-{form.name}")
        filled = None
        problem = None
        with site.open() as workspace, known_as("", form.parent):
            site.check_finished(workspace, course.name)
            try:
                filled = workspace.hand_in.fill(
                    form,
                    copy,
                    course=course.name,
                    most=most,
                    confirmed_only=confirmed_only,
                    column=column,
                    chapter=chapter,
                    add_column=add_column,
                )
                question = filled.question
            except UnclearFormError as error:
                problem = error.problem.for_page()
                question = error.question
            is_asked = question and question.needs_chapter
            rows = workspace.hand_in.matrix(course=course.name) if is_asked else []
        return with_account(
            site,
            "hand-in-form",
            copy if filled and filled.filled else None,
            filled_name,
            filled=filled,
            blanks=_by_reason(site, filled) if filled else {},
            problem=problem,
            question=question,
            chapters=[row for row in rows if row.number],
        )

    with staging(site.folder) as folder:
        return await run_in_threadpool(fill, await receive_file(request, folder, given.name))


@api.put("/transfer/courses/{course_id}/forms.zip", response_class=Response)
async def zip_forms(site: ThisSite, course: ThisCourse, request: Request) -> Response:
    """Packs `files`, each a `name` and a base64 `content`. The page holds the filled forms; the server does not."""
    _check_size(request)
    try:
        copies = Copies.model_validate_json(await request.body())
    except ValidationError as error:
        raise Refusal(
            422,
            Phrase(
                f"无法打包，一次最多 {_MOST_FORMS} 份。", f"They cannot be zipped; {_MOST_FORMS} is the most."
            ),
            Phrase("请逐份下载。", "Download them one by one."),
        ) from error
    packed = io.BytesIO()
    seen: Counter[str] = Counter()
    with zipfile.ZipFile(packed, "w") as archive:
        for copy in copies.files:
            path = PureWindowsPath(copy.name)
            seen[path.name] += 1
            name = path.name if seen[path.name] == 1 else f"{path.stem} ({seen[path.name]}){path.suffix}"
            archive.writestr(name, copy.content)
    return download(packed.getvalue(), _file_name(site, course.name, "forms.zip"))


def _document(
    site: Site, course: str | None, document: str, most: int = 3, confirmed_only: bool = False
) -> Response:
    with site.open() as workspace, staging(site.folder) as folder, known_as("", folder):
        site.check_finished(workspace, course)
        path = folder / document
        hand_in = workspace.hand_in
        if path.stem == "report":
            hand_in.write_report(path, course=course)
        elif path.stem == "slides":
            hand_in.write_slides(path, course=course)
        elif path.stem == "design":
            hand_in.write_design(path, course=course, most=most, confirmed_only=confirmed_only)
        else:
            hand_in.write_matrix(path, course=course, most=most, confirmed_only=confirmed_only)
        return download(path.read_bytes(), _file_name(site, course or _only_course(workspace), document))


def _only_course(workspace: Workspace) -> str:
    names = list(workspace.course_names().values())
    return names[0] if len(names) == 1 else ""


def _file_name(site: Site, course: str, document: str) -> str:
    kind, ending = document.split(".")
    title = _TITLES[kind].say(site.language)
    return f"{course}-{title}.{ending}" if course else f"{title}.{ending}"


def _by_reason(site: Site, filled: Filled) -> dict[str, list[str]]:
    """Return the places that stay blank, under each reason."""
    places: dict[str, list[str]] = {}
    for problem in filled.left_blank:
        reason = problem.of("").say(site.language, on_page=True)
        if problem.about:
            places.setdefault(reason, []).append(str(problem.about))
    return places


def _check_size(request: Request) -> None:
    if int(request.headers.get("content-length", 0)) > _MOST_FORM_BYTES:
        megabytes = _MOST_FORM_BYTES >> 20
        raise Refusal(
            413,
            Phrase(f"表格超过 {megabytes} MB。", f"That is more than {megabytes} MB."),
            Phrase("请压缩其中的图片，或分几次处理。", "Compress its pictures, or send less at a time."),
        )
