"""A student's path and marks."""

from typing import Literal

from fastapi import Response
from pydantic import BaseModel

from resourcekg import Step
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import Count, routers, shared_material, signed_in

api, pages = routers()


class Event(BaseModel):
    resource: str
    action: Literal["view", "finish", "like", "dislike"]


@api.get("/path")
def my_path(site: ThisSite, token: str, k: Count = 10) -> list[Step]:
    with signed_in(site, token) as (workspace, student):
        return workspace.path(student, k=k, shared_only=True).steps


@api.post("/events", status_code=204)
def record(site: ThisSite, token: str, event: Event) -> None:
    with signed_in(site, token) as (workspace, student):
        workspace.record(student, shared_material(workspace, event.resource).resource, event.action)


@pages.get("/path")
def path_page(site: ThisSite, token: str) -> Response:
    return site.page("student/path", token=token, rows=my_path(site, token))
