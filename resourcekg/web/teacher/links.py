"""Students' links: to copy, download and print, on an address that their phones can reach."""

from typing import Literal

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel

from resourcekg import Card, Link
from resourcekg.reports.pages import TEMPLATES
from resourcekg.web.network import Network, ThisNetwork
from resourcekg.web.preview import Preview
from resourcekg.web.site import Site, ThisSite
from resourcekg.web.teacher.desk import (
    RAW_BODY,
    Call,
    Course,
    Saved,
    ThisCourse,
    download,
    receive_file,
    routers,
)
from resourcekg.workspace.uploads import staging

api, pages = routers()


class LinkChange(BaseModel):
    student: str
    action: Literal["renew", "revoke"]


class Listening(BaseModel):
    host: str
    """One of this computer's addresses, or empty for none."""


@pages.get("/courses/{course_id}/class/links")
def links_page(site: ThisSite, course: ThisCourse, network: ThisNetwork) -> Response:
    cards = _cards(site, course, network)
    with site.open() as workspace:
        return site.page(
            "teacher/class-links",
            course=course,
            cards=cards,
            namesakes=site.rosters.namesakes(workspace),
            network=network,
            choices=network.choices(),
            last_host=workspace.access.network_host,
            is_any_shared=any(each.shared for each in workspace.access.resources(course=course.name)),
            preview_of=lambda student: Preview(course.id, student).page,
        )


@pages.get("/courses/{course_id}/class/links/cards")
def cards_page(site: ThisSite, course: ThisCourse, network: ThisNetwork) -> Response:
    cards = [card for card in _cards(site, course, network) if card.link]
    return site.page("teacher/class-links-cards", course=course, cards=cards, network=network)


@pages.get("/cards.css")
def cards_style() -> Response:
    return FileResponse(TEMPLATES / "cards.css")


@api.get("/courses/{course_id}/links.xlsx")
def workbook(site: ThisSite, course: ThisCourse, network: ThisNetwork) -> Response:
    cards = _cards(site, course, network)
    with site.open() as workspace:
        content = workspace.access.link_workbook(cards)
    return download(content, site.say("{name} 学生链接.xlsx", "{name} links.xlsx", name=course.name))


@api.post("/courses/{course_id}/links")
def change_in_course(site: ThisSite, course: ThisCourse, change: LinkChange) -> Saved:
    """It cannot be undone, so the page asks first."""
    if change_link(site, change).token:
        return Saved(
            site.say("已生成新链接，请发给这名学生。", "There is a new link. Give it to the student.")
        )
    return Saved(site.say("链接已停用。", "The link is switched off."))


@api.post("/network")
def listen(site: ThisSite, network: ThisNetwork, listening: Listening) -> Saved:
    """Opens the students' pages to a network over plain HTTP, or closes them."""
    before = network.host
    network.choose(listening.host)
    if listening.host:
        message = site.say(
            "已开放，同一网络里的手机可以打开链接了。", "Phones on that network can open the links now."
        )
    else:
        message = site.say("已关闭，手机打不开链接了。", "Closed. Phones can no longer open the links.")
    return Saved(message, Call("/api/network", {"host": before}))


@api.put("/transfer/roster", openapi_extra=RAW_BODY)
async def pick_roster(site: ThisSite, request: Request, name: str) -> Saved:
    """Its names are shown until the server stops. The file is not kept."""
    with staging(site.folder) as folder:
        path = await receive_file(request, folder, name)

        def remember() -> int:
            with site.open() as workspace:
                site.remember_roster(workspace, path)
                return len(site.names(workspace))

        count = await run_in_threadpool(remember)
    if not count:
        return Saved(
            site.say("名单里的学号和已导入的学生都对不上。", "Nobody on that list has been imported.")
        )
    return Saved(site.say("已显示 {count} 名学生的姓名。", "{count} students are named now.", count=count))


@api.get("/links")
def links(site: ThisSite) -> list[Link]:
    with site.open() as workspace:
        return workspace.access.links()


@api.post("/links")
def change_link(site: ThisSite, change: LinkChange) -> Link:
    with site.open() as workspace:
        return (workspace.access.renew if change.action == "renew" else workspace.access.revoke)(
            change.student
        )


def _cards(site: Site, course: Course, network: Network) -> list[Card]:
    with site.open() as workspace:
        links = workspace.access.links(course=course.name, unenrolled=True)
        return workspace.access.cards(links, network.address, site.names(workspace))
