"""The workbench: a course's chapters and entries, and her decisions on them."""

from typing import Literal

from pydantic import BaseModel

from resourcekg import Entry, Finding
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import routers

api, pages = routers()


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
