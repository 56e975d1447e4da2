"""A student's marks on one resource. Each request names the state that it wants, so sending it twice does no harm."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from pydantic import BaseModel

from resourcekg import Marked, Workspace
from resourcekg.web.site import Site, ThisSite
from resourcekg.web.student.visit import not_shared, routers, signed_in

api, pages = routers()


class Event(BaseModel):
    resource: str
    action: Literal["view", "finish", "like", "dislike"]


@api.post("/events", status_code=204)
def record(site: ThisSite, token: str, event: Event) -> None:
    with _marking(site, token, event.resource) as (workspace, student):
        workspace.record(student, event.resource, event.action)


@api.get("/marks")
def my_marks(site: ThisSite, token: str, id: str) -> Marked:
    with _marking(site, token, id) as (workspace, student):
        return workspace.marks.of(student, id, shared_only=True)


@api.delete("/marks", status_code=204)
def clear_mark(site: ThisSite, token: str, id: str, mark: Literal["finish", "like", "dislike"]) -> None:
    with _marking(site, token, id) as (workspace, student):
        workspace.marks.clear(student, id, mark)


@contextmanager
def _marking(site: Site, token: str, resource: str) -> Iterator[tuple[Workspace, str]]:
    with signed_in(site, token) as (workspace, student):
        if not workspace.marks.is_shared(resource):
            raise not_shared()
        yield workspace, student
