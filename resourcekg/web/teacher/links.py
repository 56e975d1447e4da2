"""Students' links."""

from typing import Literal

from pydantic import BaseModel

from resourcekg import Link
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import routers

api, pages = routers()


class LinkChange(BaseModel):
    student: str
    action: Literal["renew", "revoke"]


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
