"""A resource's page."""

from fastapi import Response

from resourcekg import Material
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import routers, shared_material, signed_in

api, pages = routers()


@api.get("/resource")
def material(site: ThisSite, token: str, id: str) -> Material:
    with signed_in(site, token) as (workspace, _):
        return shared_material(workspace, id)


@pages.get("/resource")
def resource_page(site: ThisSite, token: str, id: str) -> Response:
    """Its script records the view, so a chat program's preview of the link counts for nothing."""
    with signed_in(site, token) as (workspace, _):
        found = shared_material(workspace, id)
        has_file = workspace.access.has_download(id)
    return site.page("student/resource", token=token, material=found, has_file=has_file)
