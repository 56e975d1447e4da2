"""The casebook: finding and reading cases, and her own."""

from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from resourcekg import Case, ImportedCases, Workspace
from resourcekg.web.site import Site, ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, Call, Saved, download_written, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()
_PAGE_SIZE = 20
_NAMES_SHOWN = 5


class Search(BaseModel):
    q: str = ""
    discipline: str = ""
    element: str = ""
    show: Literal["", "own", "hidden"] = ""
    page: int = 1


class Written(BaseModel):
    """Without an id it is a new case. A field that is left out stays as it is."""

    id: str | None = None
    title: str = ""
    facts: str = ""
    points: str = ""
    element_ids: list[str] | None = None
    courses: str = ""
    discipline: str = ""
    tie: str = ""
    goal: str = ""
    activity: str = ""
    assessment: str = ""
    question: str = ""
    source: str = ""


class OfCase(BaseModel):
    id: str


class Version(OfCase):
    version: int


class Import(BaseModel):
    number: int


@pages.get("/casebook")
def casebook(site: ThisSite, search: Annotated[Search, Query()]) -> Response:
    with site.open() as workspace:
        found = _found(workspace, search)
        last = max(ceil(len(found) / _PAGE_SIZE), 1)
        number = min(max(search.page, 1), last)
        return site.page(
            "teacher/casebook",
            search=search.model_dump(exclude={"page"}),
            cases=found[(number - 1) * _PAGE_SIZE : number * _PAGE_SIZE],
            total=len(found),
            number=number,
            last=last,
            has_hidden=bool(workspace.cases.hidden()),
            **_choices(site, workspace),
        )


@pages.get("/casebook/case")
def read(site: ThisSite, id: str) -> Response:
    with site.open() as workspace:
        hidden = workspace.cases.hidden()
        # After a removal its page stays open, to offer the undo.
        case = next((each for each in (*workspace.cases.all(), *hidden) if each.id == id), None)
        return site.page(
            "teacher/casebook-case",
            case=case,
            id=id,
            version=workspace.cases.version(id),
            is_hidden=case in hidden,
            is_shipped=workspace.cases.is_shipped(id),
            **_choices(site, workspace),
        )


@api.get("/cases")
def cases(site: ThisSite, search: Annotated[Search, Query()]) -> list[Case]:
    """Twenty to a page."""
    start = (max(search.page, 1) - 1) * _PAGE_SIZE
    with site.open() as workspace:
        return _found(workspace, search)[start : start + _PAGE_SIZE]


@api.post("/cases")
def write(site: ThisSite, written: Written) -> Saved:
    fields = written.model_dump(exclude={"id", "element_ids"}, exclude_unset=True)
    with site.open() as workspace:
        old = workspace.cases.get(written.id) if written.id else None
        if written.element_ids is not None:
            # Ticked boxes have no order, and a case's first element is its chief one.
            # One that the library lacks has no box, and stays.
            unticked = {each.id for each in workspace.library.elements} - set(written.element_ids)
            kept = [id for id in old.elements if id not in unticked] if old else []
            fields["elements"] = "、".join(dict.fromkeys([*kept, *written.element_ids]))
        case = workspace.cases.write(written.id or None, **fields)
        if case == old:
            return Saved(site.say("没有改动。", "Nothing changed."))
        message = site.say("已保存“{title}”。", "Saved “{title}”.", title=case.title)
        if not case.elements:
            message += site.say(
                "它还没有思政元素，选上之后才会配给章节。",
                " No chapter is offered it until it has an element.",
            )
        return Saved(message, _undo(workspace, case))


@api.post("/cases/removal")
def remove(site: ThisSite, named: OfCase) -> Saved:
    with site.open() as workspace:
        case = workspace.cases.remove(named.id)
        return Saved(
            site.say("已删除“{title}”。", "Removed “{title}”.", title=case.title), _undo(workspace, case)
        )


@api.post("/cases/hiding")
def hide(site: ThisSite, named: OfCase) -> Saved:
    with site.open() as workspace:
        case = workspace.cases.hide(named.id)
        return Saved(site.say("不再推荐这个案例。", "It is no longer offered."), _undo(workspace, case))


@api.post("/cases/unhiding")
def unhide(site: ThisSite, named: OfCase) -> Saved:
    with site.open() as workspace:
        case = workspace.cases.unhide(named.id)
    return Saved(site.say("已恢复推荐。", "It is offered again."), Call("/api/cases/hiding", {"id": case.id}))


@api.post("/cases/undo")
def undo(site: ThisSite, step: Version) -> Saved:
    with site.open() as workspace:
        workspace.cases.undo(step.id, step.version)
    return Saved(site.say("已撤销。", "Undone."))


@api.post("/cases/import-undo")
def undo_import(site: ThisSite, past: Import) -> Saved:
    with site.open() as workspace:
        workspace.imports.undo(past.number)
    return Saved(site.say("已撤销。", "Undone."))


@api.get("/cases/export", response_class=Response)
def export(site: ThisSite, blank: bool = False) -> Response:
    name = (
        site.say("案例模板.xlsx", "cases-template.xlsx")
        if blank
        else site.say("思政案例库.xlsx", "casebook.xlsx")
    )
    return download_written(site, name, lambda workspace, path: workspace.cases.export(path, blank=blank))


@api.put("/transfer/cases", openapi_extra=RAW_BODY)
async def import_table(site: ThisSite, request: Request, name: str) -> Saved:
    def take(path: Path) -> ImportedCases:
        with site.open() as workspace:
            return workspace.cases.import_table(path)

    with staging(site.folder) as folder:
        imported = await run_in_threadpool(take, await receive_file(request, folder, name))
    lines = [
        site.say(
            "读取 {rows} 个案例，新增或更新 {changed} 个。",
            "Read {rows} cases, {changed} new or changed.",
            rows=imported.rows,
            changed=imported.changed,
        )
    ]
    if imported.unknown_elements:
        names = "、".join(each[:20] for each in imported.unknown_elements[:_NAMES_SHOWN])
        lines.append(
            site.say("词库中没有这些元素，已略过：{names}", "Not in the library: {names}", names=names)
        )
    if count := len(imported.without_element):
        lines.append(
            site.say(
                "{n} 个案例缺少思政元素，已在列表中标出。", "{n} lack an element, and are marked so.", n=count
            )
        )
    return Saved("\n".join(lines), Call("/api/cases/import-undo", {"number": imported.number}))


def _found(workspace: Workspace, search: Search) -> list[Case]:
    return workspace.cases.search(
        search.q,
        discipline=search.discipline,
        element=search.element,
        own=search.show == "own",
        hidden=search.show == "hidden",
    )


def _choices(site: Site, workspace: Workspace) -> dict[str, Any]:
    """Return the names of the elements and of the disciplines, by id."""
    elements = {each.id: each.name_in(site.language) for each in workspace.library.elements}
    return {"elements": elements, "disciplines": workspace.cases.disciplines()}


def _undo(workspace: Workspace, case: Case) -> Call:
    return Call("/api/cases/undo", {"id": case.id, "version": workspace.cases.version(case.id)})
