"""The keyword library: its elements, their keywords and examples, and a school's own list."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from fastapi import Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from resourcekg import Element, Workspace
from resourcekg.web.site import Site, ThisSite
from resourcekg.web.teacher.desk import RAW_BODY, Call, Saved, download_written, receive_file, routers
from resourcekg.workspace.uploads import staging

api, pages = routers()


class OfElement(BaseModel):
    element: str


class Words(OfElement):
    words: str
    action: Literal["add", "remove"] = "add"
    weight: float | None = None
    classical: bool = False


class NewElement(BaseModel):
    name: str
    words: str
    group: str = ""
    description: str = ""


class Texts(OfElement):
    name: str | None = None
    group: str | None = None
    description: str | None = None
    method: str | None = None


class Passage(OfElement):
    text: str
    old: str = ""
    """The example that it replaces."""
    classical: bool = False


class Removal(OfElement):
    words: list[str] = []
    examples: list[str] = []
    exclude: list[str] = []


class Step(BaseModel):
    number: int


@pages.get("/library")
def library(site: ThisSite, q: str = "", element: str = "") -> Response:
    with site.open() as workspace:
        library = workspace.library
        keywords = workspace.keywords
        groups: dict[str, list[Element]] = defaultdict(list)
        found = keywords.search(q)
        for each in library.elements:
            if each.id in found:
                groups[library.group_in(each, site.language)].append(each)
        return site.page(
            "teacher/library-element" if element else "teacher/library",
            library=library,
            # After a removal its page stays open, to offer the undo.
            element=next((each for each in library.elements if each.id == element), None),
            element_id=element,
            query=q.strip(),
            found=found,
            groups=groups,
            is_shipped=keywords.is_shipped(),
            last_change=keywords.last_change(),
            stale=keywords.stale_courses(),
            job=site.scoring.job,
        )


@api.get("/keywords")
def keywords(site: ThisSite) -> dict[str, list[str]]:
    with site.open() as workspace:
        return {
            element.id: [keyword.word for keyword in element.keywords]
            for element in workspace.library.elements
        }


@api.post("/keywords", status_code=204)
def change_keywords(site: ThisSite, change: Words) -> None:
    if change.action == "add":
        add_words(site, change)
    else:
        remove(site, Removal(element=change.element, words=[change.words]))


@api.post("/library/elements")
def create(site: ThisSite, new: NewElement) -> Saved:
    return _change(
        site,
        site.say("已新建“{name}”。", "Created {name}.", name=new.name.strip()),
        lambda w: w.keywords.create(new.name, [new.words], group=new.group, description=new.description),
    )


@api.post("/library/texts")
def edit(site: ThisSite, texts: Texts) -> Saved:
    return _change(site, site.say("已保存。", "Saved."), lambda w: w.keywords.edit(**texts.model_dump()))


@api.post("/library/words")
def add_words(site: ThisSite, new: Words) -> Saved:
    return _change(
        site,
        site.say("已添加关键词。", "The keywords are added."),
        lambda w: w.keywords.add(new.element, [new.words], weight=new.weight, classical=new.classical),
    )


@api.post("/library/weight")
def reweigh(site: ThisSite, new: Words) -> Saved:
    return _change(
        site,
        site.say("已调整“{words}”。", "Changed {words}.", words=new.words),
        lambda w: w.keywords.reweigh(new.element, [new.words], weight=new.weight, classical=new.classical),
    )


@api.post("/library/exclusions")
def exclude(site: ThisSite, new: Words) -> Saved:
    return _change(
        site,
        site.say("已添加排除短语。", "The phrases are excluded."),
        lambda w: w.keywords.add(new.element, exclude=[new.words]),
    )


@api.post("/library/examples")
def write_example(site: ThisSite, new: Passage) -> Saved:
    def write(workspace: Workspace) -> None:
        if new.old:
            workspace.keywords.reword_example(new.element, new.old, new.text)
        else:
            workspace.keywords.add(new.element, examples=[new.text], classical=new.classical)

    return _change(site, site.say("已保存例句。", "The example is saved."), write)


@api.post("/library/removal")
def remove(site: ThisSite, gone: Removal) -> Saved:
    what = "、".join([*gone.words, *gone.exclude, *(f"{text[:12]}…" for text in gone.examples)])
    return _change(
        site,
        site.say("已删除“{what}”。", "Removed “{what}”.", what=what),
        lambda w: w.keywords.remove(**gone.model_dump()),
    )


@api.post("/library/elements/removal")
def remove_element(site: ThisSite, gone: OfElement) -> Saved:
    return _change(
        site,
        site.say("已删除这个元素。", "The element is removed."),
        lambda w: w.keywords.remove_element(gone.element),
    )


@api.post("/library/reset")
def reset(site: ThisSite) -> Saved:
    return _change(
        site, site.say("已恢复内置词库。", "The shipped library is back."), lambda w: w.keywords.reset()
    )


@api.post("/library/undo")
def undo(site: ThisSite, step: Step) -> Saved:
    with site.open() as workspace:
        workspace.keywords.undo(step.number)
        _score_stale(site, workspace)
    return Saved(site.say("已撤销。", "Undone."))


@api.post("/library/scoring")
def score_again(site: ThisSite) -> Saved:
    """For when scoring failed, or the library was changed from outside."""
    with site.open() as workspace:
        _score_stale(site, workspace)
    return Saved(site.say("已开始重新评分。", "Scoring has begun."))


@api.get("/library/export", response_class=Response)
def export(site: ThisSite, blank: bool = False) -> Response:
    name = (
        site.say("词库模板.xlsx", "library-template.xlsx")
        if blank
        else site.say("思政词库.xlsx", "library.xlsx")
    )
    return download_written(site, name, lambda workspace, path: workspace.keywords.export(path, blank=blank))


@api.put("/transfer/library-preview", openapi_extra=RAW_BODY)
async def preview(site: ThisSite, request: Request, name: str, replace: bool = False) -> list[dict[str, str]]:
    """What importing this list would change: a line for each element."""

    def compare(path: Path) -> list[dict[str, str]]:
        with site.open() as workspace:
            found = workspace.keywords.preview_list(path, replace=replace)
        return [
            {"element": each.element, "state": each.state, "line": each.say(site.language)} for each in found
        ]

    with staging(site.folder) as folder:
        return await run_in_threadpool(compare, await receive_file(request, folder, name))


@api.put("/transfer/library", openapi_extra=RAW_BODY)
async def import_list(site: ThisSite, request: Request, name: str, replace: bool = False) -> Saved:
    message = site.say("已导入词表。", "The list is imported.")
    with staging(site.folder) as folder:
        path = await receive_file(request, folder, name)
        return await run_in_threadpool(
            _change, site, message, lambda w: w.keywords.import_list(path, replace=replace)
        )


def _change(site: Site, message: str, change: Callable[[Workspace], object]) -> Saved:
    """Return the answer to a change of the library, having made it and set the scoring going."""
    with site.open() as workspace:
        before = workspace.keywords.last_change()
        change(workspace)
        number = workspace.keywords.last_change()
        if number == before:
            return Saved(
                site.say("词库里已是这样，没有改动。", "The library was already so. Nothing changed.")
            )
        if _score_stale(site, workspace):
            message += site.say("课程正在后台重新评分。", " Your courses are being scored again.")
    return Saved(message, Call("/api/library/undo", {"number": number}))


def _score_stale(site: Site, workspace: Workspace) -> bool:
    """Return whether any course is out of date. Quick changes share one waiting run."""
    is_stale = bool(workspace.keywords.stale_courses())
    # A run that is under way has the library as it was, and would leave its scores behind.
    if is_stale or site.scoring.job.running:
        site.scoring.start(None)
    return is_stale
