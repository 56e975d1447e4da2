"""A resource's page and its pictures."""

from fastapi import Response

from resourcekg import Display, Material
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import not_shared, routers, shared_material, signed_in

api, pages = routers()


@api.get("/resource")
def material(site: ThisSite, token: str, id: str) -> Material:
    with signed_in(site, token) as (workspace, _):
        return shared_material(workspace, id)


@api.get("/display")
def display(site: ThisSite, token: str, id: str, at: int | None = None) -> Display:
    with signed_in(site, token) as (workspace, _):
        if not workspace.access.is_shared(id):
            raise not_shared()
        return workspace.displays.show(id, at=at)


@pages.get("/resource")
def resource_page(site: ThisSite, token: str, id: str, at: str = "") -> Response:
    """A script records the view, so a chat program's preview of the link counts for nothing."""
    # A link that was cut or garbled in a chat still opens, at the top.
    passage = int(at) if at.isdecimal() and len(at) < 10 else None
    with signed_in(site, token) as (workspace, _):
        found = shared_material(workspace, id)
        shown = workspace.displays.show(id, at=passage)
    return site.page("student/resource", token=token, material=found, display=shown)


@pages.get("/figure")
def figure(site: ThisSite, token: str, id: str, number: int) -> Response:
    with signed_in(site, token) as (workspace, _):
        found = workspace.displays.figure(id, number) if workspace.access.is_shared(id) else None
    if found is None:
        raise not_shared()
    return Response(found.data, media_type=found.media_type)
