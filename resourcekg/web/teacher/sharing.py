"""What students may see."""

from pydantic import BaseModel

from resourcekg import Listed
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import routers

api, pages = routers()


class Sharing(BaseModel):
    resources: list[str]
    shared: bool = True
    notes: bool | None = None
    """Whether students also get speaker notes, hidden parts and comments."""


@api.get("/resources")
def resources(site: ThisSite) -> list[Listed]:
    with site.open() as workspace:
        return workspace.access.resources()


@api.post("/sharing", status_code=204)
def share(site: ThisSite, sharing: Sharing) -> None:
    with site.open() as workspace:
        workspace.access.share(sharing.resources, shared=sharing.shared, notes=sharing.notes)
